import pytest
from font_source_sans_pro import font_files_ttf
from fontTools.ttLib import TTFont

from evenhand.documents.pdf.render import render_pdf
from evenhand.errors import InputError
from evenhand.presentation.blocks import Paragraph
from evenhand.presentation.fonts import printable, require_glyphs
from tests.support.outlines import document, point, ratio_chart
from tests.support.printed import page_texts


@pytest.mark.parametrize(
    "name",
    ["Łukasz Żółć", "Ελένη Παπαδοπούλου", "Ґалина Їжак", "Ștefan Țepeș", "Þórður Ħili", "İpek ≥ ≤"],
)
def test_latin_greek_and_cyrillic_names_print_as_written(name):
    pdf = render_pdf(document(Paragraph(text=name), issuer=name)).content

    first, _, body = page_texts(pdf)
    assert name in first
    assert name in body


def test_accents_typed_separately_are_joined_to_their_letters():
    assert printable("Jose\u0301") == "José"


def test_what_word_processors_slip_into_text_is_made_plain():
    pasted = "\ufeffco\u00adoperate\u200b\tnon\u2011binary\u2009x\x00y"

    assert printable(pasted) == "cooperate non-binary x y"


def test_a_missing_character_is_named_with_the_words_around_it():
    with pytest.raises(InputError, match=r"“田” \(U\+7530 .*“Audited by 田中”.*EVENHAND_PDF_FONT"):
        require_glyphs("Audited by 田中")


def test_a_missing_character_in_a_chart_stops_the_pdf():
    with pytest.raises(InputError, match="U\\+1F600 GRINNING FACE"):
        render_pdf(document(ratio_chart(point("Team 😀", 1))))


@pytest.fixture
def extra_font(tmp_path, monkeypatch):
    """A font that has one Chinese and one Hebrew character."""
    font = TTFont(font_files_ttf["SourceSansProBlack"])
    for table in font["cmap"].tables:
        if table.isUnicode():
            table.cmap |= {ord("田"): table.cmap[ord("H")], ord("א"): table.cmap[ord("N")]}
    font.save(tmp_path / "extra.ttf")
    monkeypatch.setenv("EVENHAND_PDF_FONT", str(tmp_path / "extra.ttf"))


def test_the_extra_font_supplies_other_scripts(extra_font):
    blocks = (Paragraph(text="By 田 Ltd"), ratio_chart(point("田", 1)))

    body = page_texts(render_pdf(document(*blocks)).content)[-1]

    assert "By 田 Ltd" in body
    assert body.count("田") == 2


def test_right_to_left_text_is_refused_rather_than_printed_backward(extra_font):
    with pytest.raises(InputError, match=r"HEBREW LETTER ALEF.*right-to-left"):
        require_glyphs("א")


@pytest.mark.parametrize("content", [None, b"", b"not a font at all"])
def test_an_unusable_extra_font_names_the_setting(tmp_path, monkeypatch, content):
    path = tmp_path / "font.ttf"
    if content is not None:
        path.write_bytes(content)
    monkeypatch.setenv("EVENHAND_PDF_FONT", str(path))

    with pytest.raises(InputError, match="EVENHAND_PDF_FONT must be the path of a TrueType"):
        require_glyphs("田")
