"""Answers written by hand, as YAML or JSON."""

from collections.abc import Collection
from pathlib import Path
from typing import Any, cast

import yaml

from evenhand.errors import InputError
from evenhand.law.ai_act.answers import Answers
from evenhand.law.ai_act.questions import Role, questionnaire, questions
from evenhand.law.finding import require_known

MAX_BYTES = 100_000
MAX_DEPTH = 2
FIELDS = ("roles", "true_of_system", "false_of_system", "otherwise")
SHAPE = "Write it like this: {roles: [deployer], true_of_system: [ai_system, eu_scope, III.4.a]}"
# Keeps every value as text. YAML's own typing reads `no` as false and the id `2.10` as 2.1.
_LOADER = yaml.CBaseLoader


def read_answers(path: Path) -> Answers:
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    try:
        return parse_answers(content)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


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
    if len(content) > MAX_BYTES:
        raise InputError(f"It is over {MAX_BYTES // 1000} kB, too large for an answers file.")
    try:
        _require_flat(content)
        root = yaml.compose(content, _LOADER)
        fields = yaml.load(content, _LOADER)
    except yaml.MarkedYAMLError as error:
        line = f" at line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(f"It is not valid YAML or JSON{line}: {error.problem}.") from None
    except yaml.YAMLError:
        raise InputError("It is not YAML or JSON text. Save it as UTF-8.") from None
    if not isinstance(root, yaml.MappingNode) or not isinstance(fields, dict):
        raise InputError(f"It holds no answers. {SHAPE}")
    names = [key.value for key, _ in root.value]
    for name in fields:
        require_known(name, FIELDS, "field")
        if names.count(name) > 1:
            raise InputError(f"“{name}” appears more than once. Merge them into one.")
    return fields


def _require_flat(content: bytes) -> None:
    depth = 0
    for event in yaml.parse(content, _LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH or isinstance(event, yaml.AliasEvent):
            raise InputError(f"It has nested lists or aliases, which answers never need. {SHAPE}")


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
