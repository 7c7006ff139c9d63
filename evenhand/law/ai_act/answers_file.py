"""Answers written by hand, as YAML or JSON."""

from collections.abc import Collection
from pathlib import Path
from typing import Any, cast

from evenhand.errors import InputError
from evenhand.law.ai_act.answers import Answers
from evenhand.law.ai_act.questions import Role, questionnaire, questions
from evenhand.law.finding import require_known
from evenhand.typed_yaml import parse_yaml, read_yaml

MAX_DEPTH = 2
FIELDS = ("roles", "true_of_system", "false_of_system", "otherwise")
SHAPE = "Write it like this: {roles: [deployer], true_of_system: [ai_system, eu_scope, III.4.a]}"


def read_answers(path: Path) -> Answers:
    return read_yaml(path, parse_answers)


def parse_answers(content: bytes) -> Answers:
    fields = _fields(content)
    yes = _names(fields, "true_of_system", questions(), "question")
    no = _names(fields, "false_of_system", questions(), "question")
    if both := [id for id in yes if id in no]:
        raise InputError(f"“{both[0]}” is listed as both true and false. Keep one.")
    roles = _names(fields, "roles", questionnaire().roles, "role")
    answers = Answers(
        roles=cast(tuple[Role, ...], roles),
        facts=dict.fromkeys(yes, True) | dict.fromkeys(no, False),
    )
    answers.check()
    match str(fields.get("otherwise", "")).casefold():
        case "no" | "false":
            return answers.otherwise_no()
        case "" | "null":
            return answers
    raise InputError("“otherwise” can only be no. Leave it out to keep the other questions open.")


def _fields(content: bytes) -> dict[str, Any]:
    fields = parse_yaml(content, max_depth=MAX_DEPTH, shape=SHAPE)
    if not isinstance(fields, dict):
        raise InputError(f"It holds no answers. {SHAPE}")
    for name in fields:
        require_known(name, FIELDS, "field")
    return fields


def _names(
    fields: dict[str, Any], field: str, known: Collection[str], kind: str
) -> tuple[str, ...]:
    given = fields.get(field) or []
    if isinstance(given, dict):
        raise InputError(f"“{field}” must be a list. {SHAPE}")
    spelled = {name.casefold(): name for name in known}
    names = [given] if isinstance(given, str) else given
    names = [spelled.get(name.strip().casefold(), name) for name in names]
    for name in names:
        require_known(name, known, kind)
    return tuple(dict.fromkeys(names))
