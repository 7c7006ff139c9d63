import pytest
from msgspec.structs import replace

from evenhand.documents.facts import TrackedFinding
from evenhand.documents.pages import summary_html
from evenhand.documents.snapshot import build_snapshot
from evenhand.errors import InputError
from evenhand.provenance import Fingerprint
from tests.support.documents import (
    BLACK,
    FACTS,
    facts_with,
    grids,
    hiring_cells,
    hiring_result,
    words,
)
from tests.support.samples import result_of, selections


def test_it_has_everything_that_the_rule_lists():
    summary = build_snapshot(FACTS, [hiring_result()]).summary
    text = words(summary)
    for expected in ("March 1, 2026", "June 3, 2024", FACTS.data.source, FACTS.data.explanation):
        assert expected in text
    sex, race, both = grids([summary])
    assert [len(grid.lines) for grid in (sex, race, both)] == [2, 7, 14]
    assert (BLACK, "200", "25.0%", "0.500") in [line.cells for line in race.lines]
    assert ("Asian", "0", "–", "–") in [line.cells for line in race.lines]
    assert all(grid.notes[0].endswith("unknown: 10.") for grid in (sex, race, both))


def test_it_has_nothing_else():
    secret = "Confidential"
    facts = facts_with(
        narrative={"opinion": secret, "use": secret, "limitations": secret},
        findings=(TrackedFinding(title=secret),),
        author={"name": secret},
        tool={"purpose": secret},
        data={"why_test_data": secret, "why_tables_are_missing": secret},
        log_head=secret,
    )
    cells = hiring_cells(stratum=secret, age=secret)
    cells += selections(1, 3, sex=secret, race_ethnicity="White", stratum=secret, age=secret)
    page = summary_html(build_snapshot(facts, [result_of(cells)]))
    assert secret not in page
    assert "does not list: 3." in page
    assert "Below" not in page


def test_an_excluded_category_keeps_its_count_rate_and_justification():
    cells = hiring_cells() + selections(1, 2, sex="Male", race_ethnicity="Asian")
    summary = build_snapshot(FACTS, [result_of(cells, exclude_small="Two people.")]).summary
    lines = [line.cells for grid in grids([summary]) for line in grid.lines]
    assert ("Asian", "2", "50.0%", "Excluded") in lines
    assert "justification: Two people." in words(summary)
    assert "leaving aside excluded categories" in words(summary)


def test_test_data_is_explained():
    data = {"type": "test", "why_test_data": "Too new.", "how_test_data_was_made": "A panel."}
    text = words(build_snapshot(facts_with(data=data), [hiring_result()]).summary)
    assert "Too new." in text
    assert "A panel." in text


def test_an_internal_assessment_cannot_be_posted():
    with pytest.raises(InputError, match="Only an independent audit"):
        summary_html(build_snapshot(facts_with(kind="internal"), [hiring_result()]))


def test_a_filter_is_disclosed_without_its_values_or_any_file_name():
    result = hiring_result()
    file = Fingerprint(name="Confidential.csv", size=1, sha256="0" * 64)
    spec = replace(result.spec, where={"Confidential": ("Confidential",)})
    filtered = replace(result, spec=spec, files=(file,))

    page = summary_html(build_snapshot(FACTS, [filtered, result]))

    assert page.count("only a part of the records") == 1
    assert "Confidential" not in page
