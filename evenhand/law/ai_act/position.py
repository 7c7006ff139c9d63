"""Where the answers place a system under Articles 2, 5, 6, 25 and 50."""

from collections.abc import Iterator
from datetime import date
from typing import Literal

from evenhand.law.ai_act.act import act
from evenhand.law.ai_act.answers import Answers
from evenhand.law.ai_act.questions import Role, questionnaire, questions
from evenhand.law.truth import NO, Truth, any_of

Tier = Literal["prohibited", "high", "limited", "minimal", "out_of_scope", "incomplete"]

EXCLUSIONS = ("2.3", "2.4", "2.6", "2.8")
NARROW_TASKS = ("6.3.a", "6.3.b", "6.3.c", "6.3.d")
TAKEOVERS = ("25.1.a", "25.1.b", "25.1.c")
ADDED_PROHIBITIONS = ("5.1.ba", "5.1.bb")
# A yes to any question on the right is, by definition, a yes to the one on the left. So a
# practice that escapes a prohibition through its exception lands in Annex III.
IMPLIED_BY = {
    "III.1.a": ("5.1.h",),
    "III.1.c": ("5.1.f",),
    "III.6.d": ("5.1.d",),
    "profiling": ("III.6.e",),
    "50.3": ("III.1.b", "III.1.c"),
}


def prohibition_start(id: str) -> date:
    return act().starts["added_prohibitions" if id in ADDED_PROHIBITIONS else "general"].since


class Position:
    def __init__(self, answers: Answers, on: date) -> None:
        answers.check()
        self.answers = answers
        self.on = on
        ask = self.ask

        self.personal = Truth(set(answers.roles) == {"deployer"}) & ask("2.10")
        self.reached = ask("eu_scope") & ~self.ask_any(*EXCLUSIONS) & ~self.personal
        self.model = self.reached & self.named("provider") & ask("gpai")
        self.system = self.reached & ask("ai_system")

        self.practices = self._points("5.1.")
        self.banned = any_of(
            *(truth for id, truth in self.practices.items() if prohibition_start(id) <= on)
        )
        self.allowed = self.system & ~self.banned

        safety = ~self.ask_any("6.1a", "6.1c")
        self.section_a = ask("I.A").then(safety)
        self.section_b = ask("I.B").then(safety)
        self.uses = self._points("III.")
        self.listed = any_of(*self.uses.values())
        self.narrow = (
            (~ask("profiling")).then(self.ask_any(*NARROW_TASKS)).then(~ask("significant_risk"))
        )
        self.annex_iii = self.listed.then(~self.narrow)
        self.high = self.annex_iii | self.section_a | self.section_b
        self.derogated = self.allowed & self.listed.then(self.narrow) & ~self.high
        # Section B products are high-risk, but take their duties from their own sector's law.
        self.chapter_iii = self.annex_iii | self.section_a
        self.sector_only = self.section_b.then(~self.chapter_iii)

        self.disclosures = self._points("50.")
        self.limited = any_of(*self.disclosures.values())
        # A listed use escapes high risk only through Article 6(3), whose record is still owed.
        self.open_source = ~(self.high | self.listed | self.limited) & ask("2.12")

        self.takeover = self.chapter_iii.then(self.ask_any(*TAKEOVERS))
        self.own_product = (self.named("product_manufacturer") & self.section_a).then(ask("25.3"))

    def ask(self, id: str) -> Truth:
        return self.answers.truth(id) | self.ask_any(*IMPLIED_BY.get(id, ()))

    def ask_any(self, *ids: str) -> Truth:
        return any_of(*map(self.ask, ids))

    def named(self, role: Role) -> Truth:
        return Truth(role in self.answers.roles)

    def acts_as(self, role: Role) -> Truth:
        if role == "provider":
            return self.named(role) | self.takeover | self.own_product
        if role == "deployer":
            return self.named(role) & ~self.ask("2.10")
        return self.named(role)

    def roles(self) -> tuple[Role, ...]:
        return tuple(
            role
            for role in questionnaire().roles
            if (self.named(role) | (self.allowed & self.acts_as(role))).holds
        )

    def use(self, *prefixes: str) -> Truth:
        """High-risk under one of these points of Annex III."""
        points = (truth for id, truth in self.uses.items() if id.startswith(prefixes))
        return any_of(*points).then(~self.narrow)

    def tier(self) -> tuple[Tier, frozenset[str]]:
        """The first step that holds, unless an earlier one is open; and what is open."""
        steps: tuple[tuple[Truth, Tier], ...] = (
            (~self.system & ~self.model, "out_of_scope"),
            # A model with no system around it has duties, but no tier of risk.
            (~self.system, "minimal"),
            (self.banned, "prohibited"),
            (self.high, "high"),
            (self.limited, "limited"),
            (self.open_source & ~self.model, "out_of_scope"),
        )
        earlier = NO
        tier: Tier = "minimal"
        for step, outcome in steps:
            if step.holds:
                tier = outcome
                break
            earlier |= step
        return "incomplete" if earlier.waits_on else tier, earlier.waits_on

    def _points(self, prefix: str) -> dict[str, Truth]:
        """Each point of one list, unless its own exception holds."""
        return {
            id: self.ask(id).then(~self.ask_any(*exceptions(id)))
            for id in questions()
            if id.startswith(prefix) and not id.endswith(".exception")
        }


def exceptions(id: str) -> Iterator[str]:
    if (exception := f"{id}.exception") in questions():
        yield exception
