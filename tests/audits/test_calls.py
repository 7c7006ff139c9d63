from datetime import UTC, date, datetime

import pytest
from django.utils import timezone
from msgspec.structs import replace

from audits.calls import unexplained
from audits.services.audits import load_mapping, revise_audit
from audits.services.runs import start_run
from evenhand.errors import InputError
from evenhand.spec import Layout, Reason
from tests.support.audits import SPEC, finish, finished_run, new_audit

STRICTER = replace(SPEC, benchmark="0.9")


def call(actor, audit, spec=STRICTER, **reasons):
    return revise_audit(actor=actor, audit_id=audit.id, spec=spec, reasons=reasons)


def test_a_call_off_its_default_cannot_run_without_a_reason(world):
    audit = call(world.auditor, new_audit(world.auditor, world.system))

    with pytest.raises(InputError, match="needs a reason: benchmark"):
        start_run(actor=world.auditor, audit_id=audit.id)


def test_a_call_reaches_the_result_with_its_author_reason_and_time(world):
    began = timezone.now().replace(microsecond=0)
    audit = call(world.auditor, new_audit(world.auditor, world.system), benchmark="Policy.")

    run = finish(world.auditor, audit, audit.spec)

    [reason] = (each.reason for each in run.result.judgment_calls if each.call == "benchmark")
    assert (reason.text, reason.author, reason.results_seen) == ("Policy.", "Acme Auditor", False)
    assert began <= reason.at <= timezone.now()


def test_only_what_changes_after_results_is_marked_so(world):
    audit = call(world.analyst, new_audit(world.analyst, world.system), benchmark="Policy.")
    finish(world.analyst, audit, audit.spec)
    later = replace(STRICTER, exclude_small="Too few.", favorable=("Advanced", "Held"))

    reasons = call(world.governance, audit, later, benchmark="Policy.").spec.reasons

    made = {name: (reason.author, reason.results_seen) for name, reason in reasons.items()}
    assert made == {
        "benchmark": ("Acme Analyst", False),
        "exclude_small": ("Acme Governance", True),
        "favorable": ("Acme Governance", True),
    }


@pytest.mark.parametrize(("first", "seen"), [("auditor", True), ("analyst", None)])
def test_starting_afresh_on_an_audited_file_is_not_before_results(world, first, seen):
    finished_run(world.actor(first), world.system)

    audit = call(world.auditor, new_audit(world.auditor, world.system), benchmark="Policy.")

    assert audit.spec.reasons["benchmark"].results_seen is seen


def test_a_return_to_the_default_drops_the_old_reason(world):
    audit = call(world.auditor, new_audit(world.auditor, world.system), benchmark="Policy.")

    audit = call(world.auditor, audit, SPEC, benchmark="Policy.")

    assert audit.spec.reasons["benchmark"].text == ""


def test_a_mapping_file_cannot_claim_an_author_or_a_time(world):
    claimed = Reason(
        text="Policy.", author="Someone", at=datetime(2020, 1, 1, tzinfo=UTC), results_seen=False
    )
    spec = replace(STRICTER, reasons={"benchmark": claimed, "mena": claimed})
    audit = new_audit(world.auditor, world.system)

    audit = load_mapping(actor=world.auditor, audit_id=audit.id, spec=spec)

    assert audit.spec.reasons == {"benchmark": Reason(text="Policy.")}
    assert unexplained(audit.spec) == ["benchmark"]


def test_next_year_keeps_the_mapping_but_no_period_filter_call_or_reason(world):
    mapping = replace(SPEC, date_column="Applied", labels={"Race": {"W": "White"}})
    last_year = replace(
        mapping,
        layout=Layout(date_order="dmy"),
        since=date(2026, 1, 1),
        where={"Job": ("Clerk",)},
        exclude_small="Too few.",
    )
    audit = new_audit(world.auditor, world.system)
    audit = call(world.auditor, audit, last_year, since="The year.", where="In the city.")
    run = finish(world.auditor, audit, last_year)

    audit = new_audit(world.auditor, world.system, mapping_from=run.id)

    assert audit.spec == replace(mapping, where={"Job": ()})
