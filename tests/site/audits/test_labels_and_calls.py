import pytest

from audits.models import Run
from tests.support.audit_pages import (
    DECISIONS,
    after_jobs,
    columns_page,
    labels_page,
    last_run,
    results_page,
    step,
)
from tests.support.audits import applicants, row_of
from tests.support.forms import Page

MARTIAN = "x@example.com,Female,Martian,Rejected,Clerk,2026-03-15"


def test_the_labels_page_shows_progress_until_the_file_is_read(world):
    page = columns_page(world).submit()

    assert "Reading every row" in page.text


def test_the_favorable_outcome_has_no_default(world):
    page = labels_page(world)
    assert [page.control(value).value for value in DECISIONS] == [None, None]

    page = page.submit()

    assert "needs your decision" in page.text
    assert not Run.objects.exists()


def test_an_unplaced_label_stops_the_audit_and_keeps_the_other_answers(world):
    page = labels_page(world, applicants(3, MARTIAN)).fill(DECISIONS).submit()
    assert not Run.objects.exists()
    assert page.control("Advanced").value == "favorable"

    after_jobs(page.fill({"Martian": "unknown"}).submit())

    assert last_run().result.analyses[0].tables[1].unknown == 1


def test_next_time_only_a_new_label_needs_a_decision(world):
    page = labels_page(world, applicants(3, MARTIAN))
    after_jobs(page.fill({**DECISIONS, "Martian": "Asian"}).submit())

    page = labels_page(world, applicants(4, MARTIAN, MARTIAN.replace("Rejected", "Withdrew")))

    assert "1 needs your decision" in page.text
    assert (page.control("Martian").value, page.control("Withdrew").value) == ("Asian", None)


def test_spellings_of_one_value_share_one_answer(world):
    data = applicants(3, "x@example.com,female,White,ADVANCED,Clerk,2026-03-15")

    results_page(world, data)

    assert (row_of(last_run(), "Female").selected, row_of(last_run(), "Female").count) == (4, 11)


def test_a_file_in_which_nobody_was_selected_can_be_audited(world):
    page = labels_page(world, applicants().replace(b"Advanced", b"Rejected"))
    page = page.fill({"Rejected": "unfavorable"}).submit()
    assert "Mark a value above as favorable" in page.text

    page = after_jobs(page.fill({"absent_outcome": "Advanced"}).submit())

    assert row_of(last_run(), "Female").impact_ratio is None
    assert "No ratio is calculable" in Page.open(page.client, world.url("audits:list")).text


def test_judgment_calls_wait_for_confirmed_labels(world):
    page = labels_page(world)

    page = Page.open(page.client, page.url.replace("labels", "judgment-calls"))

    assert page.heading == "Confirm the labels"


def test_calls_can_be_made_before_any_result(world):
    page = labels_page(world).fill(DECISIONS).submit("calls")
    assert not Run.objects.exists()

    typed = {"exclude_small": "exclude", "Reason: Categories under 2%": "Too few."}
    page = after_jobs(page.fill(typed).submit())

    assert last_run().spec.exclude_small == "Too few."
    assert last_run().spec.reasons["exclude_small"].results_seen is False


def results_by_job(world):
    page = after_jobs(columns_page(world).fill({"Results for each": "Job"}).submit())
    return after_jobs(page.fill(DECISIONS).submit())


def test_a_period_and_a_filter_narrow_a_new_run_and_are_marked_as_after_results(world):
    page = step(results_by_job(world), "judgment-calls")
    page.main.xpath("//input[@value='Clerk']")[0].checked = True
    typed = {"From": "2026-01-01", "Reason: Period": "The year.", "Reason: Jobs and places": "NYC."}

    page = after_jobs(page.fill(typed).submit())

    assert last_run().assessed == 8  # ten clerks, less two from 2025
    assert last_run().spec.reasons["where"].results_seen is True
    assert "Changed: Period; Jobs and places" in page.text


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"exclude_small": "exclude"}, "give a reason"),
        ({"mena": "separate"}, "give a reason"),
        ({"Sex": "Female"}, "give a reason"),
        ({"Through": "2026-01-01"}, "give a reason"),
        ({"benchmark": "80", "why_benchmark": "Policy."}, "above 0 and at most 1"),
        ({"From": "2026-02-01", "Through": "2026-01-01", "why_since": "A."}, "after it ends"),
    ],
)
def test_an_unexplained_or_impossible_call_changes_nothing(world, typed, message):
    page = step(results_page(world), "judgment-calls")
    before = last_run().audit.spec

    page = page.fill(typed).submit()

    assert message in page.text
    assert (Run.objects.count(), last_run().audit.spec) == (1, before)
    assert {label: page.control(label).value.strip() for label in typed} == typed


def test_a_run_that_stops_names_the_cause_and_can_be_mended(world):
    page = step(results_page(world), "judgment-calls")
    page = after_jobs(page.fill({"From": "2030-01-01", "Reason: Period": "A slip."}).submit())
    assert "Nobody in applicants.csv is left to assess" in page.text
    assert "left to assess" not in Page.open(world.client("viewer"), page.url).text

    after_jobs(step(page, "judgment-calls").fill({"From": ""}).submit())

    assert (last_run().number, last_run().assessed) == (3, 20)
