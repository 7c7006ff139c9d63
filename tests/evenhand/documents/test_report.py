import re
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evenhand.documents.facts import Independence, Superseded, TrackedFinding
from evenhand.documents.pdf.render import render_pdf
from evenhand.documents.report import titles
from evenhand.documents.snapshot import build_snapshot
from evenhand.documents.unsigned import unsigned_pdf
from evenhand.law.ll144 import ll144
from evenhand.sample import CLASS, OUTCOME, PEOPLE
from tests.support.documents import (
    BLACK,
    FACTS,
    document_words,
    facts_with,
    grids,
    hiring_cells,
    hiring_result,
    section,
    words,
)
from tests.support.printed import page_texts, reader
from tests.support.samples import groups, result_of, scores, selections


def report(*results, facts=FACTS):
    return build_snapshot(facts, results or [hiring_result()]).document


def findings(document):
    blocks = section(document, titles.FINDINGS).blocks
    return [line.cells for grid in grids(blocks) for line in grid.lines]


def test_the_first_page_says_who_what_when_and_the_lowest_ratios():
    page = words(*report().first_page)
    for expected in (
        "Made-up Freight",
        "Made-up Screener, version 4.2",
        "Avery Example, Made-up Assurance",
        "Audit date March 1, 2026",
        "Distribution date June 3, 2024",
        "Assessed 410",
        "unknown 10",
        # 20/100 over 60/100; 50/200 over 100/200; 60/200 over 90/200.
        f"Female / {BLACK}: 20 of 100 were selected (20.0%), against 60.0% for Male / White. "
        "That is a ratio of 0.333, below 0.80.",
        "50.0% for White. That is a ratio of 0.500",
        "45.0% for Male. That is a ratio of 0.667",
    ):
        assert expected in page


@pytest.mark.parametrize(
    ("audited", "due"),
    [(date(2026, 3, 1), "March 1, 2027"), (date(2024, 2, 29), "February 28, 2025")],
)
def test_the_next_audit_is_due_within_a_year(audited, due):
    assert f"another by {due}" in words(*report(facts=facts_with(audit_date=audited)).first_page)


def test_a_tiny_group_does_not_push_a_significant_gap_off_the_first_page():
    page = words(*report(result_of(groups(A=(90, 100), B=(40, 100), C=(0, 1)))).first_page)
    assert "“C”: 0 of 1 were selected" in page
    assert "“B”: 40 of 100 were selected" in page


def test_the_first_page_leads_with_who_fares_worst_not_with_who_avoids_a_bad_class():
    cells = [
        {"group": group, CLASS: risk, OUTCOME: risk == "Low", PEOPLE: people}
        for group, risk, people in [
            ("A", "Low", 9),
            ("A", "High", 1),
            ("B", "Low", 4),
            ("B", "High", 6),
        ]
    ]
    page = words(*report(result_of(cells)).first_page)
    assert "“B”: 4 of 10 were selected" in page
    assert "“A”: 1 of 10" not in page


def test_the_first_page_fits_on_one_page_with_sixteen_parts():
    cells = hiring_cells(stratum="A") + selections(
        1, 1, sex="Male", race_ethnicity="Asian", stratum="B"
    )
    results = [result_of(cells, name=f"Assessment {n}", exclude_small="Few.") for n in range(16)]
    facts = facts_with(kind="internal", supersedes=Superseded(version=1, digest="0" * 64))
    pdf = render_pdf(report(*results, facts=facts)).content
    assert "no legal finding" in " ".join(reader(pdf).pages[0].extract_text().split())


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), min_size=2, max_size=5))
def test_every_ratio_below_the_benchmark_is_an_open_finding(pairs):
    tallies = {f"G{n}": (selected, selected + rest + 1) for n, (selected, rest) in enumerate(pairs)}
    low = {
        f"Group “{name}”"
        for name, (k, n) in tallies.items()
        if any(5 * k * other_n < 4 * other_k * n for other_k, other_n in tallies.values())
    }
    listed = findings(report(result_of(groups(**tallies))))
    assert {line[0] for line in listed if line[-1].startswith("Below")} == low


def test_a_flag_that_pooling_hides_is_still_a_finding_and_on_the_first_page():
    cells = [
        *selections(8, 10, sex="Male", stratum="Driver"),
        *selections(2, 10, sex="Female", stratum="Driver"),
        *selections(2, 10, sex="Male", stratum="Clerk"),
        *selections(8, 10, sex="Female", stratum="Clerk"),
    ]
    document = report(result_of(cells))
    assert {line[:2] for line in findings(document)} == {("Driver", "Female"), ("Clerk", "Male")}
    assert "2 ratios are flagged" in words(*document.first_page)


def test_a_significant_gap_above_the_benchmark_is_a_finding():
    [line] = findings(report(result_of(groups(A=(900, 1000), B=(960, 1000)))))
    assert (line[2], line[-1]) == ("0.938", "Significant; not below 0.80")


def test_a_flag_that_hangs_on_ties_is_a_finding():
    document = report(result_of(scores([5, 5], group="A") + scores([5, 5], group="B"), top_k=2))
    assert [line[-1] for line in findings(document)] == [
        "Below 0.80 or not, as ties are broken"
    ] * 2
    assert "could be flagged" in words(*document.first_page)


def test_nobody_selected_is_not_reported_as_clear():
    document = report(result_of(groups(A=(0, 5), B=(0, 5))))
    assert "no ratio that can be calculated" in words(*document.first_page)
    assert "not a pass" in words(section(document, titles.FINDINGS))
    assert "No calculable ratio is below" not in document_words(document)


def test_the_authors_words_and_tracked_matters_are_printed():
    facts = facts_with(
        version=2,
        supersedes=Superseded(version=1, digest="c" * 64, reason="A wrong date."),
        findings=(TrackedFinding(title="Retest the cutoff", owner="Sam Example"),),
    )
    printed = document_words(report(facts=facts))
    for expected in (
        *(facts.narrative.opinion, facts.narrative.use, facts.narrative.limitations),
        *("replaces version 1", "A wrong date.", "c" * 64, facts.log_head, "Retest the cutoff"),
    ):
        assert expected in printed


def test_an_internal_assessment_is_marked_on_every_page_and_declares_nothing():
    document = report(facts=facts_with(kind="internal"))
    assert [slot.role for slot in document.signatures] == ["preparer", "legal"]
    assert "never been" not in document_words(document)
    for page in page_texts(render_pdf(document).content):
        assert "internal assessment" in page.lower()


def test_a_condition_that_was_not_declared_is_printed_as_such():
    document = report(facts=facts_with(independence=Independence(no_employment=True)))
    [grid] = grids([section(document, titles.STATEMENT)])
    assert [line.cells[-1] for line in grid.lines] == ["No", "Yes", "No"]
    assert [slot.role for slot in document.signatures] == ["auditor", "legal"]


def test_the_method_names_only_what_is_used():
    selection = words(section(report(), titles.METHOD))
    scored = result_of(scores([1, 2], sex="Male") + scores([3, 4], sex="Female"))
    scoring = words(section(report(scored), titles.METHOD))
    assert ("Selection rate" in selection, "median" in selection) == (True, False)
    assert ("Selection rate" in scoring, "median" in scoring) == (False, True)
    assert "Mantel" not in selection


def test_the_cross_reference_shows_each_clause_with_its_standing():
    clauses, readings = grids([section(report(), titles.LAW)])
    basis = {line.cells[1]: line.cells[2] for line in (*clauses.lines, *readings.lines)}
    law = ll144().clauses
    assert {each.requires for each in law.values() if each.standing != "reading"} <= set(basis)
    assert basis[law["no_inference"].requires] == "Secondary source"
    assert basis[law["data_limits"].requires] == "Unconfirmed"
    assert basis[law["partly_known"].requires] == "Interpretation"


@pytest.mark.parametrize("result", [hiring_result(), result_of(groups(A=(5, 10), B=(5, 10)))])
def test_no_verdict_is_drawn_from_a_number(result):
    verdicts = r"\b(compliant|fair|unfair|discriminatory|bias-free|passes)\b"
    assert not re.search(verdicts, document_words(report(result)), re.IGNORECASE)


def test_an_unsigned_report_is_marked_and_states_no_facts():
    pdf = unsigned_pdf(hiring_result())
    pages = page_texts(pdf)
    assert all("unsigned" in page.lower() for page in pages)
    for claim in ("Employer", "Audit date", "Historical data", "I am not", "Signatures"):
        assert claim not in " ".join(pages)
    assert "0.333" in pages[0]
    assert list(reader(pdf).attachments) == ["snapshot.json"]


def test_a_jobs_gaps_that_may_be_chance_share_one_line_and_none_is_dropped():
    tallies = {"A": (3, 4), "B": (2, 4), "C": (1, 4)}
    cells = [
        cell
        for job in ("Driver", "Clerk")
        for name, tally in tallies.items()
        for cell in selections(*tally, group=name, stratum=job)
    ]
    lines = {line for line in findings(report(result_of(cells))) if line[0] in ("Driver", "Clerk")}
    assert lines == {(job, "2", "Group “C” 0.333; Group “B” 0.667") for job in ("Driver", "Clerk")}
