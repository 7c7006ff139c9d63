"""Policies as YAML, and the templates to start from."""

import os
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal, get_args

import msgspec
import yaml

from evenhand.errors import InputError
from evenhand.guardrails.policy import TOLERANCES, Action, Guardrail, Metric, Policy
from evenhand.typed_yaml import parse_yaml, read_yaml

Template = Literal["hiring", "lending", "risk_scoring"]
TEMPLATES: tuple[Template, ...] = get_args(Template)

MAX_DEPTH = 4
_SHAPE = (
    "Write it like this: guardrails: [{name: rates, metric: selection_rate, ratio_at_least: 0.8}]"
)
_ANSWERS = {"true": True, "yes": True, "false": False, "no": False}


def template(name: Template) -> Policy:
    return parse_policy((files("evenhand.guardrails") / "templates" / f"{name}.yaml").read_bytes())


def read_policy(path: str | os.PathLike[str]) -> Policy:
    return read_yaml(Path(path).expanduser(), parse_policy)


def parse_policy(content: str | bytes) -> Policy:
    return policy_from(parse_yaml(content, max_depth=MAX_DEPTH, shape=_SHAPE) or {})


def policy_from(fields: object) -> Policy:
    """Build a policy from plain values, as a YAML file, a form or a notebook gives them."""
    if not isinstance(fields, Mapping):
        raise InputError(f"It holds no policy. {_SHAPE}")
    for key in fields:
        _one_of(key, Policy.__struct_fields__, "The policy has the key")
    listed = fields.get("guardrails") or []
    if not isinstance(listed, list | tuple):
        raise InputError(f"“guardrails” must be a list. {_SHAPE}")
    _one_of(str(fields.get("format", 1)), ("1",), "The policy has the format")
    return Policy(
        name=_text(fields.get("name", ""), "The policy’s “name”"),
        description=_text(fields.get("description", ""), "The policy’s “description”"),
        guardrails=tuple(_guardrail(one, number) for number, one in enumerate(listed, start=1)),
    )


def policy_yaml(policy: Policy) -> str:
    fields = msgspec.json.decode(msgspec.json.encode(policy))
    fields["guardrails"] = fields.pop("guardrails")
    return yaml.dump(fields, Dumper=_TextDumper, sort_keys=False, allow_unicode=True, width=100)


class _TextDumper(yaml.SafeDumper):
    """Writes 0.8 without quotes, since it is read back as text."""

    yaml_implicit_resolvers = {
        first: [(tag, pattern) for tag, pattern in found if not tag.endswith((":int", ":float"))]
        for first, found in yaml.SafeDumper.yaml_implicit_resolvers.items()
    }


def _guardrail(given: object, number: int) -> Guardrail:
    if not isinstance(given, Mapping):
        raise InputError(f"Guardrail {number} must be a set of keys and values. {_SHAPE}")
    name = _text(given.get("name", ""), f"Guardrail {number}: “name”")
    if not name:
        raise InputError(f"Guardrail {number} has no “name”. Give it one.")
    where = f"Guardrail “{name}”"
    for key in given:
        _one_of(key, Guardrail.__struct_fields__, f"{where} has the key")

    def text(key: str, default: str = "") -> str:
        return _text(given.get(key, default), f"{where}: “{key}”")

    def choice(key: str, choices: Collection[str], default: str = "") -> Any:
        return _one_of(text(key, default).lower(), choices, f"{where}: “{key}” is")

    groups = given.get("groups") or []
    return Guardrail(
        name=name,
        metric=choice("metric", get_args(Metric)),
        groups=tuple(
            _text(one, f"{where}: each of “groups”")
            for one in (groups if isinstance(groups, list | tuple) else [groups])
        ),
        reason=text("reason"),
        mandatory=_ANSWERS[choice("mandatory", _ANSWERS, "false")],
        action=choice("action", get_args(Action), "notify"),
        **{key: text(key) for key in TOLERANCES if key in given},
    )


def _text(value: object, what: str) -> str:
    if value is None or isinstance(value, Mapping | list | tuple):
        raise InputError(f"{what} must be a single value.")
    return str(value).strip()


def _one_of(given: object, choices: Collection[str], what: str) -> str:
    if isinstance(given, str) and given in choices:
        return given
    if given == "":
        raise InputError(f"{what} missing. Choose from: {', '.join(choices)}.")
    shown = str(given)[:60]
    close = get_close_matches(shown, choices, n=1)
    hint = f"Did you mean “{close[0]}”?" if close else f"Choose from: {', '.join(choices)}."
    raise InputError(f"{what} “{shown}”, which is not known. {hint}")
