"""The questionnaire, as people read it."""

from functools import cache
from typing import Literal

from evenhand.law.provision import Standing, load_law
from evenhand.record import Record

Role = Literal[
    "provider",
    "deployer",
    "importer",
    "distributor",
    "authorized_representative",
    "product_manufacturer",
]


class RoleDescription(Record):
    title: str
    help: str
    source: str


class Question(Record):
    id: str
    text: str
    source: str
    help: str = ""
    standing: Standing = "text"
    # A broad question. A no to it is a no to this one too.
    gate: str | None = None
    # What a yes establishes, for the reasons.
    finding: str = ""


class Screen(Record):
    id: str
    title: str
    questions: tuple[Question, ...]


class Questionnaire(Record):
    roles: dict[Role, RoleDescription]
    screens: tuple[Screen, ...]


@cache
def questionnaire() -> Questionnaire:
    return load_law("ai_act/questions", Questionnaire)


@cache
def questions() -> dict[str, Question]:
    """Every question by its id, in the order of asking."""
    return {each.id: each for screen in questionnaire().screens for each in screen.questions}


@cache
def gates() -> dict[str, tuple[str, ...]]:
    """Each broad question, with the questions behind it."""
    every = questions().values()
    return {
        gate: tuple(each.id for each in every if each.gate == gate)
        for gate in dict.fromkeys(each.gate for each in every if each.gate)
    }
