from evenhand.documents.differences import differences
from evenhand.documents.snapshot import build_snapshot
from tests.support.documents import FACTS, facts_with, grids, hiring_cells, hiring_result, words
from tests.support.samples import result_of, selections


def changes(facts=FACTS, result=None):
    earlier = build_snapshot(FACTS, [hiring_result()])
    return differences(earlier, build_snapshot(facts, [result or hiring_result()]))


def lines(blocks):
    return [line.cells for grid in grids(blocks) for line in grid.lines]


def test_the_same_report_has_no_differences():
    assert words(*changes()) == "The two versions print the same words and figures."


def test_an_added_paragraph_is_the_only_change_listed():
    blocks = changes(facts_with(narrative={"opinion": f"First.\n{FACTS.narrative.opinion}"}))
    assert lines(blocks) == [("Text", "(not there)", "First.")]
    assert "results are the same" in blocks[0].text


def test_a_changed_fact_is_shown_before_and_after():
    blocks = changes(facts_with(data={"source": "Payroll."}))
    assert lines(blocks) == [("Source", FACTS.data.source, "Payroll.")]


def test_a_changed_count_names_its_table_and_category():
    more = hiring_cells() + selections(1, 1, sex="Female", race_ethnicity="White")
    blocks = changes(result=result_of(more))
    _, before, after = next(line for line in lines(blocks) if line[0] == "Sex › Female")
    assert before.startswith("Applicants: 200; Selected: 60")
    assert after.startswith("Applicants: 201; Selected: 61")
    assert "results differ" in blocks[0].text


def test_a_new_logo_is_noticed():
    assert lines(changes(facts_with(author={"logo": b"x"}))) == [
        ("Logo", "(not there)", "A new logo")
    ]
