"""Joining a measurement to a case, whether a guardrail or an audit's flags made it."""

from collections.abc import Collection, Sequence

import msgspec
from django.db.models import Q
from django.utils import timezone

from audits.cases.evidence import group_of, rated_cells
from audits.cases.models import CASE_FLOW, Case, CaseState, Measurement
from audits.cases.models.case import Group
from audits.cases.services.ledger import LEADS, NO_PROPOSAL, NO_REMEDY, add_event, reopen, tell
from audits.cases.sources import Source
from compliance.accounts.access import Actor
from evenhand.presentation.blocks import Block
from evenhand.presentation.figures import long_date


def keep_measurement(
    case: Case,
    source: Source,
    *,
    shows_gap: bool,
    summary: str,
    evidence: Sequence[Block],
    value: float | None = None,
) -> Measurement:
    """With no `value`, it keeps the lowest impact ratio among the case's groups."""
    if value is None and source.result:
        cells = (cell for cell in rated_cells(source.result) if group_of(cell) in case.groups)
        value = next((row.impact_ratio for _, row in cells), None)
    return case.measurements.create(
        org_id=case.org_id,
        key=source.key,
        label=source.label,
        path=source.path,
        shows_gap=shows_gap,
        value=value,
        summary=summary,
        digests=list(source.digests),
        received_at=source.received_at,
        first_date=source.first_date,
        evidence_json=msgspec.json.encode(evidence).decode(),
    )


def add_groups(case: Case, groups: Collection[Group]) -> None:
    case.groups_json = msgspec.json.encode(list(dict.fromkeys([*case.groups, *groups]))).decode()
    case.save(update_fields=["groups_json"])


def known_digests(case: Case) -> set[str]:
    lists = case.measurements.filter(shows_gap=True).values_list("digests", flat=True)
    return {digest for digests in lists for digest in digests}


def weighed_value(case: Case) -> float | None:
    """The worst value known when someone last proposed accepting the gap, or dismissed it."""
    weighed = case.events.filter(kind__in=["proposed", "dismissed"]).order_by("number").last()
    if weighed is None:
        return None
    earlier = case.measurements.filter(shows_gap=True, created_at__lte=weighed.created_at)
    return earlier.order_by("created_at").values_list("value", flat=True).last()


def not_a_retest(case: Case, source: Source) -> str | None:
    """Why the source cannot show that the remedy worked, if it cannot."""
    if not known_digests(case).isdisjoint(source.digests):
        return "It uses data in which the gap was found. A retest needs new data."
    if source.first_date is None:
        return (
            "It has no dates, so nothing shows that its decisions came after the remedy. Run it "
            "again with a date column."
        )
    newer = Q(received_at__gt=source.received_at) | Q(first_date__gt=source.first_date)
    if case.measurements.filter(newer, shows_gap=True).exists():
        return "Newer data than this has shown the gap."
    return _before_remedy(case, source)


def join_gap(case: Case, source: Source, summary: str, *, graver: bool) -> None:
    """Move a case that has seen the gap again. Call it before keeping the measurement.

    `graver` means that the gap goes beyond what anyone has weighed so far.
    """
    fresh = not known_digests(case).issuperset(source.digests)
    if case.state == CaseState.ACCEPTED:
        reopens = graver
    elif case.state == CaseState.RESOLVED:
        reopens = graver or (fresh and not _wholly_before_remedy(case, source))
    else:
        reopens = case.is_closed and (graver or fresh)
    if reopens:
        reopen(None, case, f"reopened the case after {source.label}", summary)
    elif case.state == CaseState.AWAITING_ACCEPTANCE and graver:
        CASE_FLOW.advance(case, "decline", **NO_PROPOSAL)
        text = f"set the proposal aside, because {source.label} shows a graver gap"
        tell(add_event(None, case, "declined", text, note=summary))
    elif case.state == CaseState.AWAITING_RETEST and fresh and not _before_remedy(case, source):
        CASE_FLOW.advance(case, "fail_retest", **NO_REMEDY)
        text = f"found the gap again after the remedy, in {source.label}"
        tell(add_event(None, case, "retest_failed", text, note=summary), roles=LEADS)
    else:
        add_event(None, case, "repeated", f"found the gap again in {source.label}", note=summary)


def resolve(
    by: Actor | None, case: Case, source: Source, summary: str, evidence: Sequence[Block]
) -> None:
    note = f"Retested in {source.label}. {summary}"
    CASE_FLOW.advance(case, "resolve", closing_note=note, closed_at=timezone.now())
    keep_measurement(case, source, shows_gap=False, summary=summary, evidence=evidence)
    text = f"closed the case on the retest in {source.label}"
    tell(add_event(by, case, "resolved", text, note=summary), roles=LEADS)


def _before_remedy(case: Case, source: Source) -> str | None:
    if case.remedied_at is None:
        return "No remedy has been recorded, so there is nothing to retest."
    day = timezone.localdate(case.remedied_at)
    if source.received_at < case.remedied_at:
        return f"Its data arrived before the remedy took effect on {long_date(day)}."
    if source.first_date and source.first_date < day:
        return (
            f"It includes decisions from {long_date(source.first_date)}, before the remedy took "
            f"effect on {long_date(day)}."
        )
    return None


def _wholly_before_remedy(case: Case, source: Source) -> bool:
    last = source.result.rows.last_date if source.result else None
    return bool(last and case.remedied_at and last < timezone.localdate(case.remedied_at))
