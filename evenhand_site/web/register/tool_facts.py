"""What Local Law 144 needs to know about tools, gathered from the register and from reports.

Callers have checked access. Any number of systems takes the same few queries.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from compliance.accounts.models import TenantModel
from compliance.models import AISystem
from compliance.register import models
from evenhand.law.ll144_duties.applicability import Decision
from evenhand.law.ll144_duties.clocks import YEARS
from evenhand.law.ll144_duties.rules import employer_rules
from evenhand.law.ll144_duties.status import BiasAudit, DataRequest, ToolFacts
from reports.models import STANDING, Kind, Publication, Report


@dataclass(frozen=True)
class Scope:
    """Some of an organization's systems or, with no ids, all of them."""

    org_id: UUID
    ids: Collection[UUID] | None = None

    def rows(self, model: type[TenantModel], **where: object) -> QuerySet[Any]:
        rows = model._default_manager.filter(org_id=self.org_id, **where)
        key = "id__in" if model is AISystem else "system_id__in"
        return rows if self.ids is None else rows.filter(**{key: self.ids})


@dataclass(frozen=True)
class Tool:
    facts: ToolFacts
    # Counsel decided before a material change, or under earlier rules.
    needs_reassessment: bool


def by_system(rows: QuerySet[Any], *fields: str) -> defaultdict[UUID, list[Any]]:
    grouped = defaultdict(list)
    for row in rows.values_list("system_id", *fields, named=True):
        grouped[row.system_id].append(row)
    return grouped


def bias_audits(reports: QuerySet[Report]) -> QuerySet[Report]:
    """Signed, independent and not withdrawn. One with a mistyped year starts no clock."""
    dated = reports.filter(audit_date__range=(date(YEARS[0], 1, 1), timezone.localdate()))
    return dated.filter(kind=Kind.INDEPENDENT, state__in=STANDING)


def tool_of(system: AISystem) -> Tool:
    return tools(Scope(system.org_id, [system.id]), [system])[system.id]


def tools(scope: Scope, systems: Iterable[AISystem]) -> dict[UUID, Tool]:
    decided = scope.rows(models.ScopeDecision).order_by("created_at")
    decisions = by_system(decided, "applies", "system_revision", "rules_version")
    live = scope.rows(models.Posting, removed_on=None)
    policies = dict(
        live.filter(kind=models.Posted.DATA_POLICY).values_list("system_id", "posted_on")
    )
    given = scope.rows(models.CandidateNotice, state=models.NoticeState.GIVEN)
    notices = by_system(given, "given_on")
    unanswered = scope.rows(models.DataRequest, answered_on=None)
    requests = by_system(unanswered, "id", "received_on")
    signed = bias_audits(scope.rows(Report))
    audits = by_system(signed, "id", "audit_date")
    # A summary counts while it is both published here and on the careers site.
    published = scope.rows(Publication, ended_at=None).values("report_id")
    summaries = dict(live.filter(report_id__in=published).values_list("report_id", "posted_on"))

    found = {}
    for system in systems:
        decision, outdated = _decision(system, decisions[system.id])
        facts = ToolFacts(
            decision=decision,
            audits=tuple(
                BiasAudit(audited_on=one.audit_date, summary_posted_on=summaries.get(one.id))
                for one in audits[system.id]
            ),
            notice_given_on=max((one.given_on for one in notices[system.id]), default=None),
            data_policy_posted_on=policies.get(system.id),
            first_use=system.first_used_on,
            last_use=system.last_used_on,
            requests=tuple(
                DataRequest(reference=str(one.id), received_on=one.received_on)
                for one in requests[system.id]
            ),
        )
        found[system.id] = Tool(facts, outdated)
    return found


def _decision(system: AISystem, oldest_first: list[Any]) -> tuple[Decision, bool]:
    """An outdated "applies" still binds. An outdated "does not apply" no longer clears."""
    if not oldest_first:
        return "incomplete", False
    last = oldest_first[-1]
    outdated = (last.system_revision, last.rules_version) != (
        system.revision,
        employer_rules().version,
    )
    if last.applies:
        return "applies", outdated
    return "incomplete" if outdated else "does_not_apply", outdated
