"""Starting, canceling and storing what-ifs. None of them changes a case's state."""

from hashlib import sha256
from uuid import UUID

import msgspec
from django.conf import settings
from django.core.files import File
from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from audits.cases.models import STUDY_FLOW, Case, Study, StudyKind, StudyState
from audits.cases.models.study import Question
from audits.cases.selectors.cases import get_case
from audits.cases.selectors.studies import get_study, group_approval, is_us_employment, usable_runs
from audits.cases.services.ledger import add_event, lock_case, lock_cases
from audits.models import Run
from compliance.accounts.access import Action, Actor, get_visible, require
from compliance.accounts.log import record
from compliance.jobs.queue import enqueue
from compliance.models import Queue, StoredFile
from compliance.storage import store_file
from evenhand.errors import InputError
from evenhand.guardrails.policy import Policy
from evenhand.record import Record
from evenhand.remedies.extra import require_extra
from evenhand.remedies.findings import FeedbackCheck
from evenhand.remedies.plan_checks import check_plan
from evenhand.remedies.settings import METHOD_TITLES, WRITABLE, Inputs, LegalApproval, Plan


@transaction.atomic
def start_scan(
    *,
    actor: Actor,
    case_id: UUID,
    run_id: UUID,
    inputs: Inputs,
    population: dict[str, dict[str, float]] | None = None,
    monitored: FeedbackCheck | None = None,
) -> Study:
    case = lock_case(actor, case_id, Action.WORK_CASES)
    run = _run(actor, case, run_id)
    question = Question(inputs=inputs, population=population or {}, monitored=monitored)
    return _start(actor, case, run, StudyKind.PROXIES, question)


def start_comparison(
    *,
    actor: Actor,
    case_id: UUID,
    run_id: UUID,
    inputs: Inputs,
    plan: Plan,
    policy: Policy | None = None,
    scores: File | None = None,
) -> Study:
    """What the plan says of US employment and approval is ignored: the case's record decides."""
    case = get_case(actor, case_id)
    run = _run(actor, case, run_id)
    plan = _as_approved(actor, case, plan)
    check_plan(plan, run.spec, joined=run.joined is not None, scores_file=scores is not None)
    if scores and scores.size > settings.MAX_UPLOAD_BYTES:
        raise InputError(f"{scores.name} is over the upload limit. Keep only the id and scores.")
    stored = store_file(actor.org.id, scores) if scores else None
    question = Question(inputs=inputs, plan=plan, policy=policy)
    with transaction.atomic():
        case = lock_case(actor, case_id, Action.WORK_CASES)
        return _start(actor, case, run, StudyKind.ALTERNATIVES, question, scores=stored)


@transaction.atomic
def prepare_rows(*, actor: Actor, study_id: UUID, method: str) -> Study:
    """The weights or resampled rows of one of a comparison's methods."""
    lock_cases(actor.org.id)
    study = get_study(actor, study_id)
    require(actor, Action.VIEW_ROWS, study)
    if method not in writable_methods(study):
        raise InputError("This comparison did not try that method, or the method changes no rows.")
    question = replace(study.question, method=method)
    earlier = study.case.studies.filter(
        kind=StudyKind.ROWS,
        run=study.run,
        question_json=_encoded(question),
        state__in=[StudyState.QUEUED, StudyState.SUCCEEDED],
    )
    return earlier.first() or _start(actor, study.case, study.run, StudyKind.ROWS, question)


def writable_methods(study: Study) -> dict[str, str]:
    if study.kind != StudyKind.ALTERNATIVES or study.state != StudyState.SUCCEEDED:
        return {}
    tried = {trial.key for trial in study.mitigation.alternatives}
    return {method: METHOD_TITLES[method] for method in WRITABLE if method in tried}


def take_rows(*, actor: Actor, study_id: UUID) -> StoredFile:
    """They are applicant rows, so the log records each download."""
    study = get_study(actor, study_id)
    require(actor, Action.VIEW_ROWS, study)
    if study.rows is None:
        raise InputError("There are no rows to download from this study.")
    summary = f"downloaded the applicant rows in {study.rows.name} ({study.case})"
    record(actor, "case.rows_downloaded", study, summary, sha256=study.rows.sha256)
    return study.rows


@transaction.atomic
def cancel_study(*, actor: Actor, study_id: UUID) -> Study:
    lock_cases(actor.org.id)
    study = get_study(actor, study_id)
    require(actor, Action.RUN_AUDIT, study)
    STUDY_FLOW.advance(study, "cancel")
    record(actor, "case.study_canceled", study, f"canceled a {str(study).lower()} ({study.case})")
    return study


def store_outcome(study: Study, outcome: Record | StoredFile) -> None:
    """Call it inside the job's closing transaction. A canceled study stays canceled."""
    if not _still_wanted(study):
        return
    if isinstance(outcome, StoredFile):
        STUDY_FLOW.advance(study, "succeed", rows=outcome)
        return
    STUDY_FLOW.advance(study, "succeed", result_json=_encoded(outcome))
    digest = sha256(study.result_json.encode()).hexdigest()
    summary = f"finished a {str(study).lower()} ({study.case})"
    record(None, "case.study_finished", study, summary, result=digest)


def store_failure(study: Study, message: str) -> None:
    if _still_wanted(study):
        STUDY_FLOW.advance(study, "fail", error=message)


def _still_wanted(study: Study) -> bool:
    lock_cases(study.org_id)
    study.refresh_from_db(fields=["state"])
    return study.state == StudyState.QUEUED


def _run(actor: Actor, case: Case, run_id: UUID) -> Run:
    require(actor, Action.RUN_AUDIT, case)
    require_extra()
    return get_visible(actor, usable_runs(actor, case), run_id)


def _as_approved(actor: Actor, case: Case, plan: Plan) -> Plan:
    approved = None if is_us_employment(case) else group_approval(actor, case)
    approval = approved and LegalApproval(
        by=approved.user.full_name,
        on=timezone.localdate(approved.created_at),
        reference=approved.reference,
    )
    return replace(plan, us_employment=approval is None, approval=approval)


def _start(
    actor: Actor,
    case: Case,
    run: Run,
    kind: StudyKind,
    question: Question,
    scores: StoredFile | None = None,
) -> Study:
    study = case.studies.create(
        org=actor.org,
        run=run,
        kind=kind,
        question_json=_encoded(question),
        scores=scores,
        started_by=actor.user,
    )
    if kind != StudyKind.ROWS:
        summary = f"started a {str(study).lower()} on run {run.number} of “{run.audit}”"
        add_event(actor, case, "studied", summary)
    enqueue(actor, "cases.study", study, queue=Queue.HEAVY)
    return study


def _encoded(value: Record) -> str:
    return msgspec.json.encode(value).decode()
