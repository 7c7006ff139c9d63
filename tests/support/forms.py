"""Fills in a page's form as a browser would: by label, sending whatever the page had preset."""

import lxml.html


class Page:
    def __init__(self, client, response, url):
        assert response.status_code == 200, response.status_code
        self.client, self.response = client, response
        self.url = response.redirect_chain[-1][0] if response.redirect_chain else url
        self.main = lxml.html.fromstring(response.text).get_element_by_id("main")

    @classmethod
    def open(cls, client, url):
        return cls(client, client.get(url, follow=True), url)

    @property
    def text(self):
        return " ".join(self.main.text_content().split())

    @property
    def heading(self):
        return self.main.find(".//h1").text_content()

    def reload(self):
        return Page.open(self.client, self.url)

    def control(self, label):
        """An input, a select, a text area, or the radio buttons of a named group."""
        found = self.main.xpath(
            "//*[@id=//label[normalize-space()=$label]/@for or @aria-label=$label or @name=$label]"
            " | //*[@aria-labelledby=//span[normalize-space()=$label]/@id]//input",
            label=label,
        )
        [name] = {element.name for element in found}
        return self.main.forms[0].inputs[name]

    def fill(self, values):
        for label, value in values.items():
            self.control(label).value = value
        return self

    def submit(self, button=None, **files):
        data = {button: ""} if button else {}
        for name, value in self.main.forms[0].form_values():
            data.setdefault(name, []).append(value)
        return Page(self.client, self.client.post(self.url, data | files, follow=True), self.url)
