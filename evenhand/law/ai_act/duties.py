"""Which of the Act's duties fall on whom, and from when."""

import re
from datetime import date
from functools import cache

from evenhand.law.ai_act.act import act
from evenhand.law.ai_act.position import Position, prohibition_start
from evenhand.law.ai_act.questions import Role, questions
from evenhand.law.obligation import Duty, Obligation, Status, oblige, status_on
from evenhand.law.provision import Provision, Standing, load_law
from evenhand.law.truth import NO, Truth, any_of
from evenhand.record import Record

_CITATION = re.compile(r"Article (\w+)(?:\((\w+)\))?")
_NOT_INFRASTRUCTURE = ("III.1", "III.3", "III.4", "III.5", "III.6", "III.7", "III.8")
_FOR_AUTHORITIES = ("III.5.a", "III.6", "III.7", "III.8.a")


class DutyGroup(Record):
    # A key of `_conditions`.
    when: str
    roles: tuple[Role, ...]
    # A key of `Act.starts`, or "high_risk", whose date depends on the annex.
    starts: str
    standing: Standing = "text"
    note: str = ""
    duties: tuple[Duty, ...]


@cache
def duty_groups() -> tuple[DutyGroup, ...]:
    return load_law("ai_act/duties", tuple[DutyGroup, ...])


def obligations(position: Position) -> tuple[tuple[Obligation, ...], frozenset[str]]:
    """The duties that are certain so far, and the questions that could add to or re-date them."""
    found = list(_prohibitions(position))
    waits_on = frozenset[str]().union(
        *((position.allowed & practice).waits_on for practice in position.practices.values())
    )
    conditions = _conditions(position)
    for group in duty_groups():
        acting = {role: position.acts_as(role) for role in group.roles}
        owed = conditions[group.when].then(any_of(*acting.values()))
        waits_on |= owed.waits_on
        if not owed.holds:
            continue
        start, status, undated = _timing(group.starts, position)
        waits_on |= undated
        roles = tuple(role for role, truth in acting.items() if truth.holds)
        found += (
            _obligation(duty, roles, start.since, status, group.standing, group.note, start.note)
            for duty in group.duties
        )
    return tuple(found), waits_on


def _conditions(position: Position) -> dict[str, Truth]:
    ask, use = position.ask, position.use
    covered = position.allowed & ~position.sector_only & ~position.open_source
    about_people = use(*_NOT_INFRASTRUCTURE)
    public = position.ask_any("public_body", "public_service")
    high_risk = {
        "high_risk": position.chapter_iii,
        "annex_iii": position.annex_iii,
        "about_people": about_people,
        "infrastructure": use("III.2"),
        "biometrics": use("III.1"),
        "remote_identification": use("III.1.a"),
        "police_identification": use("III.1.a").then(ask("26.10")),
        "self_assessed": position.annex_iii & ~use("III.1") & ~position.section_a,
        "section_a": position.section_a,
        "abroad": position.chapter_iii.then(ask("outside_eu")),
        "workplace": use("III.4") | position.chapter_iii.then(ask("workplace")),
        "public_use": about_people.then(ask("public_body")),
        "impact_assessment": use("III.5.b", "III.5.c") | about_people.then(public),
    }
    systemic = ask("51")
    documented = ~ask("53.2") | systemic
    return {
        **{name: position.allowed.then(truth) for name, truth in high_risk.items()},
        **{id: covered.then(truth) for id, truth in position.disclosures.items()},
        "covered": covered,
        "sensitive_data": (covered | position.model).then(ask("4a")),
        "derogated": position.derogated,
        "model": position.model,
        "documented_model": position.model.then(documented),
        "model_abroad": position.model.then(documented).then(ask("outside_eu")),
        "systemic_model": position.model.then(systemic),
    }


def _timing(starts: str, position: Position) -> tuple[Provision, Status, frozenset[str]]:
    """A start, put off by Article 111 for what was already on the market."""
    ask, dates = position.ask, act().starts
    dormant = NO
    waits_on = frozenset[str]()
    delays = {
        "marking": {"older_generators": ask("111.4")},
        "models": {"older_models": ask("111.3")},
    }.get(starts, {})
    if starts == "high_risk":
        starts = "annex_i" if position.annex_iii.value is False else "annex_iii"
        older = ask("111.2").then(~ask("111.2.changed"))
        public = position.use(*_FOR_AUTHORITIES) | position.ask_any("public_body", "111.2.public")
        delays = {
            "large_scale_it": (older & position.use("III.6", "III.7")).then(ask("111.1")),
            "older_public_systems": older.then(public),
        }
        dormant = older.then(~public)
        waits_on = position.annex_iii.waits_on | dormant.waits_on
    for name, delayed in delays.items():
        if delayed.holds:
            return dates[name], status_on(position.on, dates[name].since), waits_on
        # Once a period of grace is over, it no longer matters who had it.
        if position.on < dates[name].since:
            waits_on |= delayed.waits_on
    status: Status = "on_change" if dormant.holds else status_on(position.on, dates[starts].since)
    return dates[starts], status, waits_on


def _prohibitions(position: Position) -> tuple[Obligation, ...]:
    stop = act().reason("stop")
    return tuple(
        _obligation(
            Duty(
                id=id,
                title="Stop the prohibited practice",
                action=f"{questions()[id].finding} {stop.text}",
                source=questions()[id].source,
            ),
            position.answers.roles,
            prohibition_start(id),
            status_on(position.on, prohibition_start(id)),
            stop.standing,
        )
        for id, practice in position.practices.items()
        if (position.system & practice).holds
    )


def _obligation(
    duty: Duty,
    roles: tuple[Role, ...],
    start: date,
    status: Status,
    standing: Standing,
    *notes: str,
) -> Obligation:
    article, paragraph = _CITATION.findall(duty.source)[0]
    return oblige(
        duty,
        framework=act().id,
        roles=roles,
        applies_from=start,
        status=status,
        standing=standing,
        notes=notes,
        article=article,
        paragraph=paragraph,
    )
