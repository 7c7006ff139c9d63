"""What stands between a system's current version and its release."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import pairwise
from uuid import UUID

from audits.guardrails.models import Choice, Judgment, Policy, Release
from audits.guardrails.selectors import (
    latest_run,
    list_decisions,
    list_judgments,
    list_policies,
    list_releases,
    undecided_conflicts,
)
from audits.guardrails.strictness import covers, gates, keeps, standing_breaches
from audits.models import Run
from compliance.accounts.access import Actor
from compliance.models import AISystem
from evenhand.guardrails.policy import Guardrail
from evenhand.guardrails.verdicts import Verdict


@dataclass(frozen=True)
class Standing:
    """One guardrail of the current policy. With no judgment, this version was never judged."""

    guardrail: Guardrail
    verdict: Verdict | None = None
    judgment: Judgment | None = None


@dataclass(frozen=True)
class Obstacle:
    text: str
    # No decision gets past it.
    final: bool = False
    # Those who may not be the one to decide.
    barred: frozenset[UUID] = frozenset()


# Apps that build on this one add what they know, when Django starts.
FURTHER_OBSTACLES: list[Callable[[Actor, AISystem], Iterable[Obstacle]]] = []


@dataclass(frozen=True)
class Gate:
    policy: Policy | None
    standings: tuple[Standing, ...]
    obstacles: tuple[Obstacle, ...]
    # Of the current version, if it has been released.
    release: Release | None

    @property
    def is_shut(self) -> bool:
        return any(one.final for one in self.obstacles)

    @property
    def sentences(self) -> list[str]:
        return [one.text for one in self.obstacles]

    @property
    def digest(self) -> str:
        return sha256("\n".join(self.sentences).encode()).hexdigest()


def gate_of(actor: Actor, system: AISystem) -> Gate:
    policies = list(list_policies(actor, system.id).reverse())
    releases = list(list_releases(actor, system.id))
    release = next((one for one in releases if one.version == system.version), None)
    if not policies:
        unjudged = Obstacle("The system has no policy, so nothing has been judged.")
        return Gate(None, (), (unjudged,), release)
    policy = policies[-1]
    judgments = list(list_judgments(actor, system.id))
    breaches = standing_breaches(reversed(judgments))
    standings = standings_of(system, policy, judgments)
    obstacles = [
        *filter(None, (_unmet(one) for one in standings if gates(one.guardrail))),
        *_eased(breaches, policies, releases),
        *_doubtfully_lifted(breaches, judgments, releases),
        *_conflicts(actor, system),
    ]
    if not obstacles and all(one.system_version != system.version for one in judgments):
        obstacles.append(Obstacle("This version has never been judged."))
    run = latest_run(system.id)
    if run and all(one.run_id != run.id for one in judgments):
        obstacles.append(Obstacle(f"Run {run.number} of “{run.audit}” has not been judged yet."))
    obstacles += [one for find in FURTHER_OBSTACLES for one in find(actor, system)]
    return Gate(policy, standings, tuple(obstacles), release)


def standings_of(
    system: AISystem, policy: Policy, newest_first: Sequence[Judgment]
) -> tuple[Standing, ...]:
    """A breach follows the system from version to version. A pass does not."""
    breaches = standing_breaches(reversed(newest_first))
    own = [j for j in newest_first if j.system_version == system.version and not j.withdrawn]
    return tuple(_standing(one, breaches, own) for one in policy.rules.guardrails)


def _standing(
    guardrail: Guardrail, breaches: dict[Guardrail, Judgment], newest_first: Sequence[Judgment]
) -> Standing:
    if shown := [found for old, found in breaches.items() if covers(guardrail, old)]:
        return Standing(guardrail, "breached", max(shown, key=lambda one: one.observed_at))
    for judgment in newest_first:
        for one in judgment.outcomes:
            if covers(one.guardrail, guardrail) and covers(guardrail, one.guardrail):
                return Standing(guardrail, one.verdict, judgment)
    return Standing(guardrail)


def _unmet(standing: Standing) -> Obstacle | None:
    name, mandatory = f"“{standing.guardrail.name}”", standing.guardrail.mandatory
    if standing.judgment is None:
        return Obstacle(f"{name} has never been judged on this version. That is not a pass.")
    where = standing.judgment.label
    match standing.verdict:
        case "within":
            return None
        case "breached":
            firm = " It is mandatory, so it cannot be waived." if mandatory else ""
            return Obstacle(f"{name} was breached in {where}.{firm}", final=mandatory)
        case "inconclusive":
            return Obstacle(f"{name} was inconclusive in {where}. That is not a pass.")
        case _:
            return Obstacle(f"{name} could not be assessed in {where}. That is not a pass.")


def _eased(
    breaches: dict[Guardrail, Judgment], policies: Sequence[Policy], releases: Sequence[Release]
) -> Iterator[Obstacle]:
    """Breaches that only an edit of the policy took out of the way."""
    for old, judgment in breaches.items():
        if not gates(old) or keeps(policies[-1].rules, old):
            continue
        edits = [
            after
            for before, after in pairwise(policies)
            if keeps(before.rules, old) and not keeps(after.rules, old)
        ]
        edit = edits[-1]
        if any(one.created_at > max(edit.created_at, judgment.created_at) for one in releases):
            continue  # the decision on that release answered for it
        text = (
            f"“{old.name}” was breached in {judgment.label}. {edit.written_by} then eased or "
            f"removed it, in {edit}, and no later data has met the earlier limit."
        )
        if old.mandatory:
            text += " It was mandatory, so a second person must decide."
        yield Obstacle(text, barred=frozenset(one.written_by_id for one in edits if old.mandatory))


def _doubtfully_lifted(
    breaches: dict[Guardrail, Judgment],
    newest_first: Sequence[Judgment],
    releases: Sequence[Release],
) -> Iterator[Obstacle]:
    """Such a run may mend a wrong setting. It may also be an old file, or a flattering filter."""
    for old, breach in standing_breaches(reversed(newest_first), new_data_only=True).items():
        if old in breaches or not gates(old):
            continue
        of_runs = [one for one in newest_first if one.run_id]
        since = [one for one in newest_first[: newest_first.index(breach)] if one.run_id] or of_runs
        last = max(one.created_at for one in since)
        if any(one.created_at > last for one in releases):
            continue  # the decision on that release answered for it
        text = (
            f"“{old.name}” was breached in {breach.label}. It has since been met only on data "
            "that has no dates or is no newer."
        )
        authors: frozenset[UUID] = frozenset()
        if old.mandatory:
            text += " It is mandatory, so someone who did not run that data must decide."
            runs = Run.objects.filter(id__in=[one.run_id for one in since if one.run_id])
            authors = frozenset(runs.values_list("started_by_id", flat=True))
        yield Obstacle(text, barred=authors)


def _conflicts(actor: Actor, system: AISystem) -> Iterator[Obstacle]:
    if search := undecided_conflicts(actor).filter(system=system).first():
        yield Obstacle(f"The conflict between guardrails on {search.run} has not been decided.")
    decision = list_decisions(actor, system.id).filter(system_version=system.version).first()
    if decision and decision.choice != Choice.ACCEPT:
        what = decision.get_choice_display().lower()
        yield Obstacle(
            f"After a conflict between guardrails, {decision.decided_by} decided to {what}."
        )
