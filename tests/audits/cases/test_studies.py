import csv
import io

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.base import ContentFile
from django.http import Http404

from audits.cases import tasks
from audits.cases.selectors.studies import spare_columns, system_choices
from audits.cases.services import studies
from audits.cases.services.choices import approve_by_group, choose_alternative
from compliance.accounts.models import LogEntry
from compliance.jobs.claim import Claim
from compliance.jobs.runner import run_due_jobs
from compliance.register.models import ScopeDecision
from compliance.storage import read_bytes
from evenhand.errors import InputError
from evenhand.remedies import extra
from evenhand.remedies.settings import Inputs, LegalApproval, Plan
from tests.support.accounts import next_month
from tests.support.cases import INPUTS, breach, compared, featured_run, remedied, state_of
from tests.support.remedies import planted


@pytest.fixture
def case(world):
    return breach(world.system)


@pytest.fixture
def run(world):
    return featured_run(world)


def scan(world, case, run, inputs=INPUTS, **options):
    return studies.start_scan(
        actor=world.analyst, case_id=case.id, run_id=run.id, inputs=inputs, **options
    )


def finished(study):
    run_due_jobs()
    study.refresh_from_db()
    return study


def test_a_scan_finds_the_planted_proxy_and_compares_with_a_population(world, case, run):
    study = finished(scan(world, case, run, population={"sex": {"Female": 0.8}}))

    assert study.scan.features[0].name == "club"
    assert {g.category: g.represented for g in study.scan.makeup[0].groups}["Female"] == "under"
    assert spare_columns(run) == ["skill", "club", "years", "noise", "merited"]


def test_a_study_that_cannot_run_keeps_its_message(world, case, run):
    study = finished(scan(world, case, run, Inputs(features=("sex",))))

    assert study.state == "failed"
    assert "protected attribute" in study.error


def test_canceling_stops_a_study_at_its_next_step(world, case, run, monkeypatch):
    study, reached = scan(world, case, run), []

    def cancel_once_under_way(claim, fraction):
        reached.append(fraction)
        if fraction > 0:
            studies.cancel_study(actor=world.analyst, study_id=study.id)

    monkeypatch.setattr(tasks, "SECONDS_BETWEEN_LOOKS", 0)
    monkeypatch.setattr(Claim, "progress", cancel_once_under_way)

    assert (finished(study).state, study.result_json) == ("canceled", "")
    assert 0 < max(reached) < 1


def test_a_choice_needs_every_reason_and_a_what_if_closes_nothing(world, case, run):
    remedied(world, case)
    study = compared(world, case, run)
    choice = {"actor": world.governance, "study_id": study.id, "chosen": "drop_proxies"}

    with pytest.raises(InputError, match="Reweighting"):
        choose_alternative(**choice, reasons={"drop_proxies": "Simple."})
    choose_alternative(**choice, reasons={"drop_proxies": "Simple.", "reweight": "Too weak."})

    [kept] = system_choices(world.viewer, world.system.id)
    assert [(one.title, one.chosen, one.reason) for one in kept.rulings] == [
        ("Dropping proxies", True, "Simple."),
        ("Reweighting", False, "Too weak."),
    ]
    assert system_choices(world.auditor, world.system.id) == []
    assert state_of(case) == "awaiting_retest"


def test_weights_go_only_to_those_who_may_see_rows_and_are_logged(world, case, run):
    study = compared(world, case, run, ("reweight",))
    with pytest.raises(PermissionDenied):
        studies.prepare_rows(actor=world.legal, study_id=study.id, method="reweight")
    rows = finished(studies.prepare_rows(actor=world.analyst, study_id=study.id, method="reweight"))
    with pytest.raises(PermissionDenied):
        studies.take_rows(actor=world.legal, study_id=rows.id)

    file = studies.take_rows(actor=world.analyst, study_id=rows.id)

    weights = [
        float(row["weight"]) for row in csv.DictReader(io.StringIO(read_bytes(file).decode()))
    ]
    assert len(weights) == study.mitigation.training == pytest.approx(sum(weights))
    assert LogEntry.objects.get(action="case.rows_downloaded").data == {"sha256": file.sha256}


def test_a_retrained_models_scores_join_as_an_upload(world, case, run):
    scores = ContentFile(planted(600).select("id", v2="skill").write_csv().encode(), "v2.csv")

    study = compared(world, case, run, (), retrained=("v2",), scores=scores)

    [own] = [trial for trial in study.mitigation.alternatives if trial.stage == "own_model"]
    assert own.impact_ratio > study.mitigation.before.impact_ratio


def test_methods_by_group_need_legals_approval_on_the_case(world, case, run):
    claimed = LegalApproval(by="Someone", on=next_month(), reference="Trust me.")
    plan = Plan(methods=("group_cutoffs",), us_employment=False, approval=claimed)
    with pytest.raises(InputError, match=r"42 U.S.C. 2000e-2\(l\)"):
        studies.start_comparison(
            actor=world.analyst, case_id=case.id, run_id=run.id, inputs=INPUTS, plan=plan
        )
    with pytest.raises(PermissionDenied):
        approve_by_group(actor=world.owner, case_id=case.id, reference="Memo 4.")

    approve_by_group(actor=world.legal, case_id=case.id, reference="Memo 4.")

    approval = compared(world, case, run, ("group_cutoffs",)).mitigation.plan.approval
    assert (approval.by, approval.reference) == ("Acme Legal", "Memo 4.")


def test_no_approval_opens_methods_by_group_where_local_law_144_applies(world, case, run):
    approve_by_group(actor=world.legal, case_id=case.id, reference="Memo 4.")
    ScopeDecision.objects.create(
        org=world.org,
        system=world.system,
        system_revision=1,
        answers={},
        applies=True,
        decided_by=world.legal.user,
    )

    with pytest.raises(InputError, match="2000e-2"):
        compared(world, case, run, ("group_cutoffs",))
    with pytest.raises(InputError, match="2000e-2"):
        approve_by_group(actor=world.legal, case_id=case.id, reference="Memo 5.")


def test_an_audit_firms_file_cannot_be_studied(world, case):
    with pytest.raises(Http404):
        scan(world, case, featured_run(world, by="auditor"))


def test_a_missing_extra_gives_the_install_command(world, case, run, monkeypatch):
    monkeypatch.setattr(extra, "find_spec", lambda module: None)

    page = world.client("analyst").get(world.url("cases:scan", case.id))

    assert "pip install" in page.text
    with pytest.raises(InputError, match=r"\[mitigation\]"):
        scan(world, case, run)
