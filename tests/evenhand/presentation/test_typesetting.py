from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.pdfbase.pdfmetrics import stringWidth

from evenhand.presentation.typesetting import Style

STYLE = Style(10)


@settings(derandomize=True, deadline=None)
@given(st.text("aiW0éЖ -/\n", max_size=300), st.integers(12, 200))
def test_wrapping_loses_no_character_and_overruns_no_line(text, width):
    lines = STYLE.wrap(text, width)

    assert "".join("".join(lines).split()) == "".join(text.split())
    assert max(stringWidth(line, STYLE.font, 10) for line in lines) <= width + 1e-6


def test_a_writers_line_breaks_are_kept():
    assert STYLE.wrap("One\r\nTwo\n\nThree", 400) == ["One", "Two", "", "Three"]


def test_a_line_may_end_at_a_slash_between_words_but_not_inside_a_date():
    assert STYLE.wrap("Race/ethnicity", 50) == ["Race/", "ethnicity"]
    assert STYLE.wrap("On 2026-03-14", 50) == ["On", "2026-03-14"]


def test_abridged_text_says_that_some_is_left_out():
    lines = STYLE.abridge("word " * 50, 100, most=2)

    assert len(lines) == 2
    assert lines[1].endswith("…")
    assert stringWidth(lines[1], STYLE.font, 10) <= 100
