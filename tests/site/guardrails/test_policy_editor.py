import pytest

from audits.guardrails.selectors import current_policy
from evenhand.guardrails.policy_file import TEMPLATES, parse_policy, template
from tests.support.forms import Page
from tests.support.policies import rates, write_policy


def editor(world, query=""):
    url = world.url("guardrails:edit", world.system.id)
    page = Page.open(world.client("governance"), url + query)
    page.url = url
    return page


@pytest.mark.parametrize("name", TEMPLATES)
def test_a_template_survives_the_form_yaml_and_the_download(world, name):
    as_yaml = editor(world, f"?template={name}").submit("switch")
    assert parse_policy(as_yaml.control("yaml").value) == template(name)
    as_yaml.submit("switch").submit()

    policy = current_policy(world.system.id)
    download = world.client("viewer").get(world.url("guardrails:yaml", policy.id))
    assert policy.rules == parse_policy(download.getvalue()) == template(name)


def test_the_form_keeps_a_table_that_only_yaml_can_name(world):
    write_policy(world, rates("4/5", groups=("sex", "Age, banded"), reason="One.\nTwo."))

    page = editor(world).fill({"change": "None."}).submit()

    assert "Nothing changed" in page.text


def test_adding_a_guardrail_keeps_what_was_typed(world):
    page = editor(world).fill({"g0-name": "Half done"}).submit("add")

    assert (page.control("g0-name").value, page.control("g1-name").value) == ("Half done", None)
    assert current_policy(world.system.id) is None


def test_a_bad_limit_is_explained_in_the_forms_words(world):
    page = editor(world, "?template=hiring").fill({"g0-limit": "80%"}).submit()

    assert "“Ratio between groups, at least” must be a number from 0 to 1" in page.text
    assert page.control("g0-limit").value == "80%"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("guardrails: [", "not valid YAML"),
        ("guardrails: [{name: a, metric: recal}]", "Did you mean “recall”"),
        ("guardrails: [{name: a, metric: recall, at_least: 0.5}]", "Give a reason"),
        ('guardrails: [{name: "\\0", metric: recall, at_least: 0.5, reason: r}]', "ordinary text"),
        ('guardrails: [{name: a, metric: recall, at_least: 0.5, reason: "\\0"}]', "ordinary text"),
    ],
)
def test_bad_yaml_is_refused_and_kept(world, text, message):
    page = editor(world).submit("switch").fill({"yaml": text}).submit()

    assert message in page.text
    assert page.control("yaml").value.strip() == text


def test_a_change_needs_a_reason_and_never_silently_replaces_anothers(world):
    write_policy(world, rates())
    page = editor(world).fill({"g0-limit": "0.85"}).submit()
    assert "Say why" in page.text
    write_policy(world, rates("0.9"), role="owner")

    page = page.fill({"change": "Stricter."}).submit()
    assert "Acme Owner saved policy version 2 while you were editing" in page.text

    assert "Saved as policy version 3" in page.submit().text
