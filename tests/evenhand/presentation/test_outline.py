import re

import pandas as pd
import pytest

import evenhand
from evenhand.presentation.html import render_blocks
from evenhand.presentation.outline import headline, outline
from evenhand.presentation.text import blocks_text


def counted_audit(groups, **options):
    rows = [
        (name, hired, people)
        for name, (selected, total) in groups.items()
        for hired, people in (("yes", selected), ("no", total - selected))
    ]
    frame = pd.DataFrame(rows, columns=["team", "hired", "n"])
    return evenhand.audit(
        frame,
        group="team",
        outcome="hired",
        favorable="yes",
        unfavorable="no",
        count="n",
        **options,
    ).result


def words(blocks):
    return " ".join(blocks_text(blocks, detail=True).split())


def test_the_headline_gives_the_lowest_ratio_with_its_counts():
    # The agencies' 1979 example: 12 of 40 against 48 of 80.
    text = words(headline(counted_audit({"A": (48, 80), "B": (12, 40)})))

    assert "Team “B”: 12 of 40 were selected (30.0%), against 60.0% for A." in text
    assert "ratio of 0.500, below 0.80. The gap is statistically significant." in text


def test_a_significant_gap_above_the_benchmark_is_in_the_headline():
    text = words(headline(counted_audit({"A": (960, 1000), "B": (900, 1000)})))

    assert "ratio of 0.938, not below 0.80" in text
    assert "is statistically significant" in text


@pytest.mark.parametrize("groups", [{"A": (0, 5), "B": (0, 5)}, {"A": (3, 6)}])
def test_nothing_to_compare_is_never_told_as_a_clean_result(groups):
    text = words(headline(counted_audit(groups)))

    assert "That is not a pass" in text
    assert "Lowest impact ratio –" in text


def test_a_flag_that_hangs_on_ties_at_a_top_k_cut_is_not_shown_as_clear():
    frame = pd.DataFrame({"team": list("AABB"), "score": [5, 5, 5, 5]})

    text = words(outline(evenhand.audit(frame, group="team", score="score", top_k=2).result))

    assert "could be flagged, depending on ties at the cut" in text
    assert "Depends on ties" in text


def test_another_attribute_lists_its_worst_category_first():
    text = blocks_text(outline(counted_audit({"A": (9, 10), "B": (7, 10), "C": (1, 10)})))

    assert re.findall(r"^  ([ABC]) ", text, re.MULTILINE) == ["C", "B", "A"]


def test_an_exclusion_that_changes_a_flag_is_shown_the_other_way():
    groups = {"A": (50, 100), "B": (50, 100), "C": (1, 1)}

    text = words(outline(counted_audit(groups, exclude_small="One person")))

    assert "Excluded: under 2%" in text
    assert "A would be 0.500 (below 0.80)" in text


def test_no_verdict_is_drawn_from_a_number():
    for groups in ({"A": (5, 10), "B": (5, 10)}, {"A": (900, 1000), "B": (1, 1000)}):
        text = words(outline(counted_audit(groups)))

        assert not re.search(r"\b(compliant|fair|discriminatory|passed|bias-free)\b", text)


def test_labels_stay_text_in_a_page_and_a_terminal():
    blocks = outline(counted_audit({"<script>x</script>": (1, 10), "\x1b[2Jb": (9, 10)}))

    assert "<script>" not in render_blocks(blocks)
    assert "&lt;script&gt;x" in render_blocks(blocks)
    assert "\x1b" not in blocks_text(blocks, detail=True)
