from hashlib import sha256
from pathlib import Path

import pytest
from django.core.cache import cache
from django.core.files.storage import default_storage
from msgspec.structs import replace

from audits.rendering import result_parts
from audits.selectors import get_run, label_survey, previous_audit_run
from audits.services.audits import change_files, revise_audit, survey_labels
from audits.services.runs import start_run, store_result
from compliance.accounts.log import verify_chain
from compliance.flow import IllegalTransition
from compliance.jobs.runner import run_due_jobs
from evenhand.errors import InputError
from evenhand.spec import Layout
from tests.support.audits import SPEC, applicants, finish, finished_run, new_audit, row_of, upload


def test_a_run_stores_the_ratios_and_the_fingerprint_of_its_file(world):
    run = finished_run(world.auditor, world.system)

    assert row_of(run, "Female").exact_ratio == (1, 2)
    assert run.result.files[0].sha256 == sha256(applicants()).hexdigest()
    assert run.assessed == 20
    assert verify_chain(world.org).fault is None


def test_a_corrected_file_makes_a_new_run_and_leaves_the_first_alone(world):
    actor = world.auditor
    first = finished_run(actor, world.system)
    corrected = upload(actor, world.system, applicants(women_advanced=6), "corrected.csv")

    audit = change_files(actor=actor, audit_id=first.audit_id, title="A", dataset_id=corrected.id)
    second = finish(actor, audit)

    assert (second.number, row_of(second, "Female").exact_ratio) == (2, (1, 1))
    first = get_run(actor, first.id)
    assert (str(first.dataset), row_of(first, "Female").exact_ratio) == ("applicants.csv", (1, 2))


def test_a_new_file_does_not_inherit_the_date_order_of_the_old(world):
    actor = world.auditor
    run = finished_run(actor, world.system, spec=replace(SPEC, layout=Layout(date_order="dmy")))
    other = upload(actor, world.system, applicants(4))

    audit = change_files(actor=actor, audit_id=run.audit_id, title="A", dataset_id=other.id)

    assert audit.spec.layout == Layout()
    assert label_survey(actor, audit) is None


def test_a_waiting_run_keeps_the_question_that_it_was_started_with(world):
    actor, audit = world.auditor, new_audit(world.auditor, world.system)
    revise_audit(actor=actor, audit_id=audit.id, spec=SPEC)
    run = start_run(actor=actor, audit_id=audit.id)
    flipped = replace(SPEC, favorable=SPEC.unfavorable, unfavorable=SPEC.favorable)

    revise_audit(actor=actor, audit_id=audit.id, spec=flipped)
    run_due_jobs()

    assert row_of(get_run(actor, run.id), "Female").selected == 3


def test_a_second_click_starts_no_second_run(world):
    audit = new_audit(world.auditor, world.system)
    revise_audit(actor=world.auditor, audit_id=audit.id, spec=SPEC)

    runs = {start_run(actor=world.auditor, audit_id=audit.id) for _ in range(2)}

    assert len(runs) == 1


def test_a_result_is_written_once(world):
    run = finished_run(world.auditor, world.system)

    with pytest.raises(IllegalTransition):
        store_result(run, run.result)


def test_nothing_runs_without_a_favorable_outcome(world):
    audit = new_audit(world.auditor, world.system)

    with pytest.raises(InputError, match="never guessed"):
        finish(world.auditor, audit, replace(SPEC, favorable=()))


def test_an_unplaced_label_stops_the_run_and_is_named(world):
    data = applicants(3, "x@example.com,Female,Martian,Rejected,Clerk,2026-03-15")

    run = finished_run(world.auditor, world.system, data)

    assert (run.state, run.result_json) == ("failed", "")
    assert "Martian" in run.error


def test_a_file_that_was_altered_in_storage_gives_no_result(world):
    audit = new_audit(world.auditor, world.system)
    Path(default_storage.path(audit.dataset.file.key)).write_bytes(applicants(women_advanced=6))

    run = finish(world.auditor, audit)

    assert run.state == "failed"
    assert "SHA-256" in run.error


def test_labels_are_listed_again_only_when_the_columns_change(world):
    actor, audit = world.auditor, finished_run(world.auditor, world.system).audit
    first = label_survey(actor, audit)

    revise_audit(actor=actor, audit_id=audit.id, spec=replace(SPEC, benchmark="0.9"))
    assert survey_labels(actor=actor, audit_id=audit.id) == first

    revise_audit(actor=actor, audit_id=audit.id, spec=replace(SPEC, groups=("Job",)))
    assert not survey_labels(actor=actor, audit_id=audit.id).confirmed


def test_the_page_is_rebuilt_from_the_stored_result_alone(world):
    run = finished_run(world.auditor, world.system)
    drawn = result_parts(run)

    cache.clear()
    default_storage.delete(run.dataset.file.key)

    assert result_parts(run) == drawn
    assert "0.500" in drawn[1].html


def test_an_audit_is_compared_with_the_last_independent_one_before_it(world):
    first = finished_run(world.auditor, world.system)
    internal = finished_run(world.analyst, world.system)
    finished_run(world.analyst, world.other_system)
    rerun_of_first = finish(world.auditor, first.audit)
    second = finished_run(world.auditor, world.system)

    assert previous_audit_run(world.viewer, second) == rerun_of_first
    assert previous_audit_run(world.viewer, internal) == rerun_of_first
    assert previous_audit_run(world.viewer, rerun_of_first) is None
