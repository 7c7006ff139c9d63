"""Turns the options of the library and the command line, which share their names, into a Spec."""

import os
from collections.abc import Iterable, Mapping
from datetime import date, datetime
from difflib import get_close_matches
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal, TypedDict

import msgspec

from evenhand.errors import InputError
from evenhand.spec import Layout, RepeatRule, Spec

MAX_MAPPING_BYTES = 10_000_000

Value = str | float | bool
Values = Value | Iterable[Value]


class Options(TypedDict, total=False):
    """The flags of `evenhand audit`, with underscores. docs/cli.md describes each."""

    name: str
    sex: str
    race: str
    hispanic: str
    group: str | Iterable[str]
    bands: Mapping[str, Iterable[float]]
    intersect: Iterable[Iterable[str]]
    map: Mapping[str, Mapping[Any, str]]
    mena: Literal["white", "separate"]
    hispanic_unanswered: Literal["race", "unknown"]
    outcome: str
    favorable: Values
    unfavorable: Values
    not_assessed: Values
    score: str
    lower_is_better: bool
    cutoff: float | Iterable[float]
    top_k: int
    class_column: str
    tiers: Values
    stage: str
    stages: Values
    truth: str
    truth_favorable: Values
    truth_unfavorable: Values
    by: str
    by_period: Literal["month", "quarter", "year"]
    count: str
    id: str
    join_id: str
    repeats: RepeatRule
    repeats_within: str
    date: str
    since: str | date
    until: str | date
    where: Mapping[str, Values]
    exclude_small: str
    small_base: Literal["table", "assessed"]
    reference: Mapping[str, str]
    median_ties: Literal["not_beyond", "beyond"]
    benchmark: str | float | Fraction
    use: str
    reason: Mapping[str, str]
    author: str
    sheet: str
    join_sheet: str
    header_row: int
    delimiter: str
    encoding: str
    decimal: Literal[".", ","]
    date_order: Literal["mdy", "dmy"]


_RENAMED = {
    "group": "groups",
    "intersect": "intersections",
    "map": "labels",
    "cutoff": "cutoffs",
    "date": "date_column",
    "reason": "reasons",
}
_VALUE_LISTS = {
    *("favorable", "unfavorable", "not_assessed", "truth_favorable", "truth_unfavorable"),
    *("group", "tiers", "stages"),
}


def read_mapping(path: str | os.PathLike[str], *, name: str | None = None) -> Spec:
    """`name` is what messages call the file, if its path would mean nothing to the reader."""
    path = Path(path).expanduser()
    name = name or str(path)
    if path.stat().st_size > MAX_MAPPING_BYTES:
        raise InputError(f"{name} is over 10 MB, too large for a mapping. Is it the data file?")
    try:
        return msgspec.json.decode(path.read_text("utf-8-sig"), type=Spec)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"{name} is not a saved mapping: {error}.") from None


def mapping_json(spec: Spec) -> bytes:
    return msgspec.json.format(msgspec.json.encode(spec)) + b"\n"


def build_spec(options: Mapping[str, Any], saved: Spec | None = None) -> Spec:
    """Options replace the saved settings, except that labels and reasons add to them."""
    fields = msgspec.to_builtins(saved or Spec())
    given = {name: value for name, value in options.items() if value is not None}
    for name, value in given.items():
        if name not in Options.__annotations__:
            close = get_close_matches(name, Options.__annotations__, n=1)
            hint = f" Did you mean “{close[0]}”?" if close else ""
            raise InputError(f"There is no option “{name}”.{hint}")
        try:
            _apply(fields, name, value, given.get("author"))
        except (AttributeError, TypeError, ValueError):
            raise InputError(f"The option “{name}” cannot be {value!r}.") from None
    try:
        return msgspec.convert(fields, Spec)
    except msgspec.ValidationError as error:
        raise InputError(f"An option is unusable: {error}.") from None


def _apply(fields: dict[str, Any], name: str, value: Any, author: str | None) -> None:
    field = _RENAMED.get(name, name)
    if name in Layout.__struct_fields__:
        fields.setdefault("layout", {})[name] = value
    elif name == "join_sheet":
        fields.setdefault("join_layout", {})["sheet"] = value
    elif name == "map":
        for column, placed in value.items():
            labels = fields.setdefault(field, {}).setdefault(column, {})
            labels.update({str(label): category for label, category in placed.items()})
    elif name == "reason":
        now = datetime.now().astimezone().replace(microsecond=0)
        for call, text in value.items():
            call = _call_name(call)
            fields.setdefault(field, {})[call] = {"text": text, "author": author, "at": now}
    elif name != "author":
        fields[field] = _plain(name, value)


def _call_name(option: str) -> str:
    name = option.replace("-", "_")
    name = _RENAMED.get(name, name)
    if name not in Spec.__struct_fields__:
        raise ValueError(option)
    return name


def _plain(name: str, value: Any) -> Any:
    """Accept what a notebook user would write: a lone value for a list, a number for a label."""
    if name in _VALUE_LISTS:
        return _texts(value)
    match name:
        case "cutoff":
            return [float(cutoff) for cutoff in _many(value)]
        case "where":
            return {column: _texts(kept) for column, kept in value.items()}
        case "bands":
            return {column: list(map(float, _many(edges))) for column, edges in value.items()}
        case "benchmark":
            return str(value)
        case "since" | "until" if isinstance(value, datetime):
            return value.date()
    return value


def _many(value: Any) -> list[Any]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _texts(value: Any) -> list[str]:
    return [str(item) for item in _many(value)]
