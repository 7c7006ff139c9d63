from datetime import date

import pytest
from msgspec.structs import replace

from evenhand.documents.checklist import checklist
from evenhand.documents.facts import Independence
from evenhand.sample import STAGE
from evenhand.spec import Spec
from tests.support.documents import FACTS, facts_with, hiring_result
from tests.support.samples import result_of, selections


def missing(facts, *results):
    return [item.key for item in checklist(facts, results or [hiring_result()]).missing]


def test_an_unfavorable_result_does_not_block():
    result = hiring_result()
    assert any(row.below_threshold for row in result.analyses[0].tables[0].rows)
    assert checklist(FACTS, [result]).complete


NOT_IN_USE = {"distribution_date": None, "not_yet_in_use": True}


@pytest.mark.parametrize(
    ("changes", "key"),
    [
        ({"employer": " "}, "names"),
        ({"audit_date": None}, "audit_date"),
        ({"audit_date": date(2026, 3, 3)}, "audit_date"),
        ({"data": {"until": date(2026, 3, 2)}}, "audit_date"),
        ({"tool": {"distribution_date": None}}, "distribution_date"),
        ({"data": {"source": "\n"}}, "data_source"),
        ({"data": {"explanation": ""}}, "data_source"),
        ({"data": {"since": date(2026, 1, 1)}}, "data_source"),
        ({"data": {"type": None}}, "data_type"),
        ({"tool": NOT_IN_USE}, "data_type"),
        ({"data": {"type": "pooled"}}, "data_type"),
        ({"data": {"type": "pooled", "pooling_basis": "never_used"}}, "data_type"),
        ({"data": {"type": "test", "why_test_data": "Too few."}}, "test_data"),
        ({"data": {"type": "test", "how_test_data_was_made": "A panel."}}, "test_data"),
        ({"independence": {"no_involvement": False}}, "independence"),
        ({"independence": {"no_employment": False}}, "independence"),
        ({"independence": {"no_financial_interest": False}}, "independence"),
    ],
)
def test_each_gap_blocks_with_a_citation_and_a_remedy(changes, key):
    [item] = checklist(facts_with(**changes), [hiring_result()]).missing
    assert item.key == key
    assert "RCNY" in item.source
    assert item.to_do


def test_the_stated_period_must_cover_the_dates_in_the_data():
    def dated(first):
        result = hiring_result()
        rows = replace(result.rows, first_date=first, last_date=date(2025, 12, 31))
        return replace(result, rows=rows)

    assert missing(FACTS, dated(date(2025, 1, 1))) == []
    assert missing(FACTS, dated(date(2024, 12, 31))) == ["data_source"]


def test_a_tool_not_yet_in_use_may_rest_on_pooled_data():
    pooled = {"type": "pooled", "pooling_basis": "never_used"}
    assert missing(facts_with(tool=NOT_IN_USE, data=pooled)) == []


def test_an_internal_assessment_needs_no_independence():
    assert missing(facts_with(kind="internal", independence=Independence())) == []


def test_a_missing_table_in_any_result_blocks_until_it_is_explained():
    sex_only = result_of(selections(3, 4, sex="Male") + selections(1, 4, sex="Female"))
    [item] = checklist(FACTS, [hiring_result(), sex_only]).missing
    assert "race/ethnicity, intersectional" in item.to_do
    assert missing(facts_with(data={"why_tables_are_missing": "Never asked."}), sex_only) == []


def test_a_stage_that_nobody_reached_lacks_no_table():
    cells = [{"sex": "Male", "race_ethnicity": "White", STAGE: "Applied"}]
    assert missing(FACTS, result_of(cells, stages=("Applied", "Interview", "Offer"))) == []


def test_a_report_with_no_result_is_not_complete():
    assert not checklist(FACTS, []).complete


def test_an_exclusion_needs_words():
    assert missing(FACTS, replace(hiring_result(), spec=Spec(exclude_small=" "))) == ["exclusions"]
    assert missing(FACTS, hiring_result(exclude_small="Too few.")) == []
