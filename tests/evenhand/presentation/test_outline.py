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
    assert "A and B: Whether the ratio is below the benchmark depends on how ties" in text


def test_another_attribute_lists_its_worst_category_first():
    text = blocks_text(outline(counted_audit({"A": (9, 10), "B": (7, 10), "C": (1, 10)})))

    assert re.findall(r"^  ([ABC]) ", text, re.MULTILINE) == ["C", "B", "A"]


def test_an_exclusion_that_changes_a_flag_is_shown_the_other_way():
    groups = {"A": (50, 100), "B": (50, 100), "C": (1, 1)}

    text = words(outline(counted_audit(groups, exclude_small="One person")))

    assert "Excluded: under 2%" in text
    assert "keep categories under 2%, A (0.500) and B (0.500) would be below 0.80" in text


def test_no_verdict_is_drawn_from_a_number():
    for groups in ({"A": (5, 10), "B": (5, 10)}, {"A": (900, 1000), "B": (1, 1000)}):
        text = words(outline(counted_audit(groups)))

        assert not re.search(r"\b(compliant|fair|discriminatory|passed|bias-free)\b", text)


def test_labels_stay_text_in_a_page_and_a_terminal():
    blocks = outline(counted_audit({"<script>x</script>": (1, 10), "\x1b[2Jb": (9, 10)}))

    assert "<script>" not in render_blocks(blocks)
    assert "&lt;script&gt;x" in render_blocks(blocks)
    assert "\x1b" not in blocks_text(blocks, detail=True)


def test_a_reference_of_two_people_does_not_turn_a_real_gap_into_chance():
    # B against A is 0.5, with z = -13.5. Against 2 of 2, Fisher's p is about 0.09.
    result = counted_audit({"A": (600, 1000), "B": (300, 1000), "C": (2, 2), "D": (0, 2)})

    first, lowest = headline(result)[2].items

    assert first.startswith("Team “B”: 300 of 1,000")
    assert "rests on 2 people; the gap to A (60.0%) is statistically significant" in first
    assert lowest.startswith("Team “D”: 0 of 2")
    assert "B: The gap to A is statistically significant." in words(outline(result))


def test_dividing_by_another_rate_is_an_aside_that_gives_the_divisor_no_ratio():
    text = words(outline(counted_audit({"A": (30, 100), "B": (30, 50)})))

    assert "the rate of A, the largest category, A would not be below 0.80." in text
    assert "A judgment call matters" not in text


def test_each_sentence_says_whom_it_compares_with_when_a_comparator_is_chosen():
    groups = {"A": (60, 100), "B": (45, 100), "D": (2, 2)}

    text = words(outline(counted_audit(groups, reference={"team": "B"})))

    assert "Significantly higher" in text
    assert "Against D, the highest rate: Moving one selection" in text


def test_a_gap_that_is_significant_only_against_the_comparator_is_in_the_headline():
    groups = {"A": (900, 1000), "B": (820, 1000), "C": (10, 10)}

    text = words(headline(counted_audit(groups, reference={"team": "A"})))

    assert "1 gap is statistically significant but not flagged" in text


def by_job(cells, **options):
    rows = [
        (job, team, hired, people)
        for (job, team), (selected, total) in cells.items()
        for hired, people in (("yes", selected), ("no", total - selected))
    ]
    frame = pd.DataFrame(rows, columns=["job", "team", "hired", "n"])
    named = {"group": "team", "outcome": "hired", "favorable": "yes", "count": "n", "by": "job"}
    return evenhand.audit(frame, **named, **options)


@pytest.mark.parametrize(
    ("cells", "caution"),
    [
        ({"xA": (1, 2), "yB": (1, 2)}, "2 tables have no ratio"),
        (
            {"xA": (960, 1000), "xB": (900, 1000), "yA": (900, 1000), "yB": (960, 1000)},
            "2 unflagged gaps are significant",
        ),
    ],
)
def test_the_headline_says_what_equal_totals_conceal_within_jobs(cells, caution):
    assert f"Split by job, {caution}." in words(headline(by_job(cells).result))


def test_an_exclusion_that_hides_a_flag_within_a_job_is_shown_the_other_way():
    cells = {"xA": (50, 100), "xB": (50, 100), "xC": (0, 3), "yA": (50, 100), "yC": (50, 100)}

    result = by_job(cells, exclude_small="Few people").result

    assert "A judgment call decides at least one flag" in words(headline(result))
    assert "C (0.000) would be below 0.80" in words(outline(result))


def test_a_table_in_a_notebook_has_the_tests_across_strata():
    cells = {"xA": (12, 100), "xB": (60, 300), "yA": (96, 200), "yB": (160, 200)}

    assert by_job(cells).table("team").loc["A", "adjusted_ratio"] == pytest.approx(0.6)


def test_rows_that_were_left_out_are_in_the_headline():
    frame = pd.DataFrame({"team": list("AABBB"), "score": [1, 2, 1, 2, None]})

    text = words(headline(evenhand.audit(frame, group="team", score="score").result))

    assert "The figures leave out 1 of the 5 received." in text


def test_a_category_outside_the_rule_that_fares_far_better_is_in_the_headline():
    frame = pd.DataFrame(
        {"sex": ["Male"] * 10 + ["Non-binary"] * 10, "hired": [1] * 2 + [0] * 9 + [1] * 9}
    )

    text = words(headline(evenhand.audit(frame, sex="sex", outcome="hired", favorable=1).result))

    assert "clearly higher for Non-binary" in text


def test_the_advice_on_criteria_is_given_once_and_the_denied_have_a_rate():
    frame = pd.DataFrame({"team": list("AAAABB"), "score": range(6), "good": [1, 1, 1, 1, 0, 1]})

    done = evenhand.audit(
        frame, group="team", score="score", cutoff=[3, 4], truth="good", truth_favorable=1
    )

    assert words(outline(done.result)).count("the usual first choice") == 1
    assert done.table("team").loc["A", "fnr"] == 3 / 4


def test_people_missing_from_one_analysis_are_in_the_headline():
    frame = pd.DataFrame({"team": list("AABB"), "hired": [1, 0, 1, 0], "score": [1, 2, 2, None]})

    done = evenhand.audit(frame, group="team", score="score", outcome="hired", favorable=1)

    assert "“Scoring rates” leaves out 1 person" in words(headline(done.result))


def test_the_base_rates_that_are_quoted_do_not_rest_on_one_person():
    rows = [("A", 1, 1, 30), ("A", 0, 0, 20), ("B", 1, 1, 20), ("B", 0, 0, 30), ("C", 0, 0, 1)]
    frame = pd.DataFrame(rows, columns=["team", "hired", "good", "n"])

    done = evenhand.audit(
        frame,
        group="team",
        outcome="hired",
        favorable=1,
        truth="good",
        truth_favorable=1,
        count="n",
    )

    assert "runs from 40.0% (B) to 60.0% (A)" in words(outline(done.result))
