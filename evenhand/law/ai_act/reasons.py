"""Why a system stands where it does."""

from collections.abc import Iterable, Iterator, Mapping

from evenhand.law.ai_act.act import act
from evenhand.law.ai_act.position import (
    EXCLUSIONS,
    IMPLIED_BY,
    NARROW_TASKS,
    TAKEOVERS,
    Position,
    Tier,
    exceptions,
)
from evenhand.law.ai_act.questions import questions
from evenhand.law.finding import Reason
from evenhand.law.truth import Truth


def reasons(position: Position, tier: Tier) -> Iterator[Reason]:
    yield from _scope(position)
    if position.system.value is False:
        return
    yield from _points(position, position.practices)
    if position.banned.holds:
        return
    yield from _products(position)
    yield from _points(position, position.uses)
    yield from _derogation(position)
    yield from _points(position, position.disclosures)
    if position.named("provider").value is False:
        yield from _findings(position, TAKEOVERS if position.takeover.holds else ())
        yield from _findings(position, ("25.3",) if position.own_product.holds else ())
    if position.open_source.holds:
        yield from _findings(position, ("2.12",))
    elif tier == "minimal" and not position.derogated.holds:
        yield act().reason("nothing_listed")


def _scope(position: Position) -> Iterator[Reason]:
    if position.ask("eu_scope").value is False:
        yield act().reason("outside_eu_scope")
    if position.ask("ai_system").value is False:
        yield act().reason("model_only" if position.model.holds else "not_ai")
    yield from _findings(position, EXCLUSIONS)
    if position.named("deployer").holds:
        yield from _findings(position, ("2.10",))
    if position.model.holds:
        yield from _findings(position, ("gpai", "51"))


def _products(position: Position) -> Iterator[Reason]:
    if position.ask_any("I.A", "I.B").holds:
        yield from _findings(position, ("I.A", "I.B", "6.1a", "6.1c"))
    if position.sector_only.holds:
        yield act().reason("sector_law")


def _derogation(position: Position) -> Iterator[Reason]:
    if not position.listed.holds:
        return
    if position.narrow.holds:
        yield from _findings(position, NARROW_TASKS)
        if position.derogated.holds:
            yield act().reason("derogated")
    elif position.ask_any("profiling", "significant_risk").holds:
        yield from _findings(position, ("profiling", "significant_risk"))
    elif position.narrow.value is False:
        yield act().reason("no_derogation")


def _points(position: Position, points: Mapping[str, Truth]) -> Iterator[Reason]:
    for id in points:
        if position.ask(id).holds:
            yield from _findings(position, (id, *exceptions(id)))


def _findings(position: Position, ids: Iterable[str]) -> Iterator[Reason]:
    for id in ids:
        if not position.ask(id).holds:
            continue
        question = questions()[id]
        if position.answers.facts.get(id):
            text, standing = question.finding, question.standing
        else:
            basis = next(each for each in IMPLIED_BY[id] if position.ask(each).holds)
            text = f"{question.finding} This follows from {questions()[basis].source}."
            standing = "reading"
        yield Reason(id=id, text=text, source=question.source, standing=standing)
