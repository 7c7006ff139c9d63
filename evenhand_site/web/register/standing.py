"""Where each system stands today, in the few words that lists, the calendar and reminders need."""

from collections.abc import Iterator
from datetime import date
from functools import cache, partial
from typing import Any, Literal
from uuid import UUID

from compliance.models import AISystem, Lifecycle
from compliance.register.models import UNFINISHED, Classification, Duty, Evidence, Review
from compliance.register.models.classification import why_outdated
from compliance.register.selectors.classifications import standing_one
from evenhand.law.ai_act.classify import may_be_prohibited
from evenhand.law.ll144_duties.status import DeadlineKind, State, ToolStatus, tool_status
from evenhand.presentation.classification import TIER_TITLES
from evenhand.record import Record
from evenhand_site.web.register.tool_facts import Scope, by_system, tools

USE_TITLES: dict[State, str] = {
    "may_not_be_used": "May not be used",
    "undecided": "Undecided",
    "may_be_used": "May be used",
    "not_covered": "Not covered",
    "retired": "Retired",
}
USE_TONES = {"may_not_be_used": "error", "undecided": "flag", "may_be_used": "accent"}
UNCLASSIFIED = "unclassified"
TIERS: dict[Any, str] = {**TIER_TITLES, "limited": "Limited risk", UNCLASSIFIED: "Not classified"}
TIER_TONES = {"prohibited": "error", "high": "solid", "limited": "accent", "incomplete": "flag"}

_SYSTEM_FIELDS = ("name", "lifecycle", "revision", "first_used_on", "last_used_on")
_CLASSIFICATION_FIELDS = (
    "review",
    "tier",
    "prohibited_from",
    "starts",
    "system_revision",
    "rules_version",
)
_BANNED = "By its answers, the EU AI Act prohibits it."
_MAYBE_BANNED = (
    "Its answers describe a practice that the EU AI Act prohibits, unless an open question "
    "excuses it."
)


# A large register has tens of thousands of these. None can be part of a cycle, hence `gc=False`.
class Due(Record, array_like=True, gc=False):
    kind: DeadlineKind | Literal["duty", "evidence", "duties_start", "incident", "risk"]
    day: date
    text: str
    # Tells apart a system's deadlines of one kind. For a duty, it is the duty's key.
    key: str = ""
    owner_id: UUID | None = None


class Standing(Record, array_like=True, gc=False):
    id: UUID
    name: str
    lifecycle: str
    # Also true of a planned system whose first-use date has come.
    has_started: bool
    revision: int
    use: State
    # What bars use or, for a retired system, is still owed.
    obstacles: tuple[str, ...]
    is_banned: bool
    may_be_banned: bool
    lacks_audit: bool
    tier: str
    is_signed: bool
    # Of answers that are newer than the signed ones, if it differs.
    proposed_tier: str
    awaits_legal: bool
    needs_reassessment: bool
    deadlines: tuple[Due, ...]

    @property
    def use_title(self) -> str:
        return USE_TITLES[self.use]

    @property
    def use_tone(self) -> str:
        return USE_TONES.get(self.use, "error" if self.obstacles else "")

    @property
    def tier_title(self) -> str:
        return TIERS[self.tier]

    @property
    def tier_tone(self) -> str:
        return TIER_TONES.get(self.tier, "")

    @property
    def tier_caveat(self) -> str:
        if self.proposed_tier:
            return f"Newer answers: {TIERS[self.proposed_tier].lower()}"
        return "" if self.is_signed or self.tier in (UNCLASSIFIED, "incomplete") else "Not signed"


def standings(scope: Scope, today: date) -> list[Standing]:
    systems = list(scope.rows(AISystem).values_list("id", *_SYSTEM_FIELDS, named=True))
    known = tools(scope, systems)
    classified = by_system(scope.rows(Classification).order_by("-number"), *_CLASSIFICATION_FIELDS)
    dated = scope.rows(Duty, is_owed=True, progress__in=UNFINISHED, due_on__isnull=False)
    duties = by_system(dated, "key", "title", "due_on", "owner_id")
    expiring = scope.rows(Evidence, current_through__isnull=False, duties__is_owed=True)
    evidence = by_system(expiring.distinct(), "id", "title", "current_through")
    suspected = _suspected(scope, today)
    status_of = cache(partial(tool_status, on=today))  # many tools have the same facts

    found = []
    for system in systems:
        tool, answers = known[system.id], classified[system.id][:2]
        status, current = status_of(tool.facts), standing_one(answers)
        started = (
            system.lifecycle != Lifecycle.PLANNED or (system.first_used_on or date.max) <= today
        )
        is_retired = system.lifecycle == Lifecycle.RETIRED
        # A retired system can still be cleared for use on its last day.
        in_use = not is_retired or status.state == "may_be_used"
        banned = in_use and any(_is_banned(one, today) for one in (current, *answers[:1]))
        in_doubt = in_use and not banned and system.id in suspected
        tier = current.tier if current else UNCLASSIFIED
        outdated = current and _outdated(system, current)
        deadlines = [*_tool_deadlines(status)]
        if not is_retired:
            deadlines += _duty_deadlines(current, duties[system.id], evidence[system.id], today)
        found.append(
            Standing(
                id=system.id,
                name=system.name,
                lifecycle=system.lifecycle,
                has_started=started,
                revision=system.revision,
                use=_use(status, banned, in_doubt, is_retired),
                obstacles=(_BANNED,) * banned + (_MAYBE_BANNED,) * in_doubt + _obstacles(status),
                is_banned=banned,
                may_be_banned=in_doubt,
                lacks_audit=started and any(one.id == "no_audit" for one in status.missing),
                tier=tier,
                is_signed=bool(current and current.review == Review.SIGNED),
                proposed_tier=next((one.tier for one in answers[:1] if one.tier != tier), ""),
                awaits_legal=any(
                    one.review == Review.WAITING and not _outdated(system, one) for one in answers
                ),
                needs_reassessment=not is_retired and bool(outdated or tool.needs_reassessment),
                deadlines=tuple(sorted(deadlines, key=lambda due: due.day)),
            )
        )
    return found


def _suspected(scope: Scope, today: date) -> set[UUID]:
    """The pattern only spares reading the answers of drafts that admit no such practice."""
    drafts = scope.rows(
        Classification, review=Review.ANSWERING, answers_json__regex=r'"5\.1\.[a-z]+":true'
    )
    return {one.system_id for one in drafts if may_be_prohibited(one.answers, on=today)}


def _is_banned(classification: Any, today: date) -> bool:
    return bool(classification and (classification.prohibited_from or date.max) <= today)


def _outdated(system: Any, classification: Any) -> str:
    return why_outdated(
        classification.system_revision, system.revision, classification.rules_version
    )


def _use(status: ToolStatus, is_banned: bool, in_doubt: bool, is_retired: bool) -> State:
    if is_retired and status.state == "not_covered":
        return "retired"
    if in_doubt and status.state in ("may_be_used", "not_covered"):
        return "undecided"
    return "may_not_be_used" if is_banned else status.state


def _obstacles(status: ToolStatus) -> tuple[str, ...]:
    return () if status.state == "undecided" else tuple(one.text for one in status.missing)


def _tool_deadlines(status: ToolStatus) -> Iterator[Due]:
    for one in status.deadlines:
        yield Due(kind=one.kind, day=one.due, text=one.text, key=one.reference)


def _duty_deadlines(
    classification: Any, duties: list[Any], evidence: list[Any], today: date
) -> Iterator[Due]:
    for start in classification.starts if classification else ():
        if (day := date.fromisoformat(start)) >= today:
            yield Due(kind="duties_start", day=day, text="EU AI Act duties start.", key=start)
    for one in duties:
        yield Due(
            kind="duty",
            day=one.due_on,
            text=f"Duty: {one.title}.",
            key=one.key,
            owner_id=one.owner_id,
        )
    for one in evidence:
        text = f"Replace the evidence “{one.title}”."
        yield Due(kind="evidence", day=one.current_through, text=text, key=str(one.id))
