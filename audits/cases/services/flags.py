"""Cases that rest on an audit's impact ratios, and not on a guardrail."""

from fractions import Fraction
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from audits.cases.evidence import (
    flagged_groups,
    flags_summary,
    group_of,
    rated_cells,
    result_evidence,
    significant_flags,
)
from audits.cases.models import Case, Origin, Severity
from audits.cases.selectors.cases import FLAGS_FINGERPRINT
from audits.cases.services.ledger import (
    add_event,
    begin_step,
    create_case,
    lock_cases,
    tell,
)
from audits.cases.services.measuring import (
    add_groups,
    join_gap,
    keep_measurement,
    not_a_retest,
    resolve,
    weighed_value,
)
from audits.cases.sources import run_key, run_source
from audits.models import Run, RunState
from audits.selectors import succeeded_runs
from compliance.accounts.access import Action, Actor, get_visible, require
from evenhand.errors import InputError
from evenhand.law.audit_rules import audit_rules
from evenhand.presentation.figures import benchmark_text, listed
from evenhand.result import Result


@transaction.atomic
def investigate_flags(*, actor: Actor, run_id: UUID) -> Case:
    """All of a system's flags share one case."""
    run = get_visible(actor, succeeded_runs(actor), run_id)
    require(actor, Action.WORK_CASES, run)
    if not flagged_groups(run.result):
        raise InputError("This run has no flag to investigate. Open an investigation by hand.")
    lock_cases(actor.org.id)
    if case := Case.objects.filter(system=run.system, fingerprint=FLAGS_FINGERPRINT).first():
        _join(case, run)
        return case
    return _open(actor, run)


def open_case_on_flags(run: Run) -> None:
    """With or without a policy, if chance does not explain a flag. Call it in a transaction."""
    groups = significant_flags(run.result)
    lock_cases(run.org_id)
    cases = Case.objects.filter(system_id=run.system_id)
    if cases.filter(fingerprint=FLAGS_FINGERPRINT).exists():
        return  # that case follows later runs by itself
    on_this_run = cases.filter(measurements__key=run_key(run), measurements__shows_gap=True)
    if groups - {group for case in on_this_run for group in case.groups}:
        _open(None, run)


@transaction.atomic
def retest_case(*, actor: Actor, case_id: UUID, run_id: UUID) -> Case:
    """Close the case if the run clears it. If the gap is still there, the remedy has failed."""
    case = begin_step(actor, case_id, "resolve")
    run = get_visible(actor, succeeded_runs(actor).filter(system=case.system), run_id)
    source, result = run_source(run), run.result
    if reason := not_a_retest(case, source):
        raise InputError(reason)
    if significant_flags(result):
        _join(case, run)
    elif reason := _unproven(case, result):
        raise InputError(reason)
    else:
        summary = "No group that the case concerns is flagged. " + flags_summary(result)
        resolve(actor, case, source, summary, tuple(result_evidence(source, case.groups)))
    return case


def follow_flags() -> None:
    """Join each later run with a significant flag, whether its case is open or closed."""
    for case in Case.objects.filter(origin=Origin.FLAG):
        later = Run.objects.filter(
            system_id=case.system_id, state=RunState.SUCCEEDED, finished_at__gt=case.watched_until
        )
        for run in later.order_by("finished_at"):
            with transaction.atomic():
                lock_cases(case.org_id)
                case.refresh_from_db()
                if significant_flags(run.result):
                    _join(case, run)
                Case.objects.filter(id=case.id).update(watched_until=run.finished_at)


def _open(by: Actor | None, run: Run) -> Case:
    case = create_case(
        run.system,
        fingerprint=FLAGS_FINGERPRINT,
        origin=Origin.FLAG,
        title=f"Impact ratios below {benchmark_text(run.result.benchmark)}",
        severity=Severity.HIGH if significant_flags(run.result) else Severity.MEDIUM,
        owner=by.user if by else None,
        watched_until=timezone.now() if by else run.finished_at,
    )
    summary = f"opened the case on the flags of run {run.number} of “{run.audit}”"
    tell(add_event(by, case, "opened", summary, note=flags_summary(run.result)))
    _keep(case, run)
    return case


def _join(case: Case, run: Run) -> None:
    if not case.measurements.filter(key=run_key(run)).exists():
        graver = _is_graver(case, run.result)
        join_gap(case, run_source(run), flags_summary(run.result), graver=graver)
        _keep(case, run)


def _keep(case: Case, run: Run) -> None:
    flagged, significant = flagged_groups(run.result), significant_flags(run.result)
    # Some small cell dips by chance in most runs. Adding each would keep a case open for ever.
    add_groups(case, [group for group in flagged if group in significant or not significant])
    source = run_source(run)
    evidence = tuple(result_evidence(source, flagged))
    summary = flags_summary(run.result)
    keep_measurement(case, source, shows_gap=True, summary=summary, evidence=evidence)


def _is_graver(case: Case, result: Result) -> bool:
    """Another group, or a ratio clearly lower than when the gap was last weighed."""
    if not significant_flags(result) <= set(case.groups):
        return True
    known = weighed_value(case)
    highs = [row.ratio_interval[1] for _, row in rated_cells(result) if row.ratio_interval]
    return known is not None and any(high is not None and high < known for high in highs)


def _unproven(case: Case, result: Result) -> str | None:
    cells = rated_cells(result)
    if all(row.signal == "reference" for _, row in cells):
        return "This run compares no two groups, so it shows nothing either way."
    rated = set(map(group_of, cells))
    if missing := [category for table, category in case.groups if (table, category) not in rated]:
        return f"This run has no impact ratio for {listed(missing)}. That is not a pass."
    flagged = [group for group in flagged_groups(result) if not case.groups or group in case.groups]
    if flagged:
        return (
            f"This run still flags {listed([category for _, category in flagged])}. That could be "
            "chance, so it settles nothing. Retest with more data."
        )
    if Fraction(*result.benchmark) < audit_rules().four_fifths.fraction:
        return "This run was screened against a benchmark below the usual one."
    return None
