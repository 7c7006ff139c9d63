"""The flags that say what to read from a data file, shared by every command that takes one."""

import argparse
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from evenhand.errors import InputError

if TYPE_CHECKING:
    from evenhand.spec import Spec


def add_audit_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="CSV, TSV, xlsx, Parquet or JSON Lines, or gzipped"
    )
    _people(parser.add_argument_group("who people are").add_argument)
    _output(parser.add_argument_group("what the tool said").add_argument)
    _scope(parser.add_argument_group("which rows count").add_argument)
    _judgment(parser.add_argument_group("judgment calls").add_argument)
    _reading(parser.add_argument_group("reading the file").add_argument)


def _people(add: Callable[..., object]) -> None:
    add("--sex", metavar="COL", help="mapped to EEO-1 categories")
    add("--race", metavar="COL", help="mapped to EEO-1 categories")
    add("--hispanic", metavar="COL", help="the Hispanic question of a two-question form")
    add("--group", metavar="COL", action="append", help="any other attribute (repeatable)")
    add("--bands", metavar="COL=X,Y", action="append", help="cut a numeric group: age=40,55")
    add("--intersect", metavar="COL", nargs="+", action="append", help="cross these attributes")
    add(
        "--map",
        metavar="'COL:VALUE=CATEGORY'",
        action="append",
        help="place a label; the category may be `unknown` (repeatable)",
    )


def _output(add: Callable[..., object]) -> None:
    add("--outcome", metavar="COL", help="a selection analysis")
    add("--favorable", metavar="V", action="append", help="a favorable outcome (repeatable)")
    add("--unfavorable", metavar="V", action="append", help="an unfavorable one (repeatable)")
    add("--not-assessed", metavar="V", action="append", help="one to exclude, such as withdrawn")
    add("--score", metavar="COL", help="a scoring analysis, against the median")
    add("--lower-is-better", action="store_true", default=None, help="as with ranks")
    add("--cutoff", metavar="X", type=float, action="append", help="selected at X or better")
    add("--top-k", metavar="K", type=int, help="the best K scores, in each stratum if --by is set")
    add("--class", dest="class_column", metavar="COL", help="one analysis for each class")
    add("--tiers", metavar="V", nargs="+", help="the classes, from best to worst")
    add("--stage", metavar="COL", help="the furthest stage of a funnel that a person reached")
    add("--stages", metavar="V", nargs="+", help="the stages, from first to last")
    add("--truth", metavar="COL", help="the true outcome; adds error rates")
    add("--truth-favorable", metavar="V", action="append", help="merits the favorable decision")
    add("--truth-unfavorable", metavar="V", action="append", help="does not merit it")


def _scope(add: Callable[..., object]) -> None:
    add("--by", metavar="COL", help="results for each job or site, and tests across them")
    add("--by-period", choices=("month", "quarter", "year"), help="when --by is a date")
    add("--count", metavar="COL", help="each row stands for that many people")
    add("--id", metavar="COL", help="the applicant key")
    add("--join", metavar="FILE", type=Path, help="a second file, joined on the key")
    add("--join-id", metavar="COL", help="the key's name in the second file, if it differs")
    add("--date", metavar="COL", help="the application date")
    add("--since", metavar="YYYY-MM-DD", type=date.fromisoformat, help="the first day to keep")
    add("--until", metavar="YYYY-MM-DD", type=date.fromisoformat, help="the last day to keep")
    add("--where", metavar="COL=VALUE", action="append", help="keep only these rows (repeatable)")


def _judgment(add: Callable[..., object]) -> None:
    add("--exclude-small", metavar="REASON", help="the under-2%% exclusion, with its justification")
    add("--small-base", choices=("table", "assessed"), help="what the 2%% is of (default: table)")
    add("--repeats", choices=("all", "first", "last", "best"), help="which to keep (default: all)")
    add("--repeats-within", metavar="COL", help="count repeats within each job, say")
    add("--reference", metavar="TABLE=CATEGORY", action="append", help="the comparator for tests")
    add("--median-ties", choices=("not_beyond", "beyond"), help="(default: not_beyond)")
    add("--mena", choices=("white", "separate"), help="Middle Eastern or North African answers")
    add("--hispanic-unanswered", choices=("race", "unknown"), help="(default: race)")
    add("--benchmark", metavar="X", help="the screening benchmark (default: 4/5)")
    add(
        "--use",
        choices=("hiring", "lending", "risk_scoring", "allocation", "diagnosis"),
        help="what the tool is for (default: hiring)",
    )
    add("--reason", metavar="FLAG=TEXT", action="append", help="record why a call was made")
    add("--author", metavar="NAME", help="who made the calls")


def _reading(add: Callable[..., object]) -> None:
    add("--mapping", metavar="FILE", type=Path, help="saved settings; other flags override them")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--join-sheet", metavar="NAME", help="the sheet of the second file")
    add("--header-row", metavar="N", type=int, help="the row that holds the column names")
    add("--delimiter", metavar="C", help="the separator between cells")
    add("--encoding", metavar="NAME", help="the text encoding")
    add("--decimal", choices=(".", ","), metavar="MARK", help="the decimal mark: . or ,")
    add("--date-order", choices=("mdy", "dmy"), help="how to read 01/02/2026")


def spec_from(arguments: argparse.Namespace) -> "Spec":
    from evenhand.options import Options, build_spec, read_mapping

    options = {name: getattr(arguments, name, None) for name in Options.__annotations__}
    placements = options.pop("map") or ()
    for name, kept in (("bands", _edges), ("where", list), ("reference", _last), ("reason", _last)):
        if texts := options[name]:
            options[name] = {key: kept(values) for key, values in _pairs(name, texts)}
    spec = build_spec(options, read_mapping(arguments.mapping) if arguments.mapping else None)
    return build_spec({"map": _labels(placements, spec)}, spec)


def check_target(path: Path, arguments: argparse.Namespace) -> None:
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
    for data in filter(None, (arguments.file, arguments.join)):
        if path.exists() and path.samefile(data):
            raise InputError(f"{path} is the data file. Choose another name for the output.")


def _pairs(flag: str, texts: list[str]) -> list[tuple[str, list[str]]]:
    grouped: dict[str, list[str]] = {}
    for text in texts:
        key, equals, value = text.partition("=")
        if not equals:
            raise InputError(f"--{flag} “{text}” needs an equals sign. See --help.")
        grouped.setdefault(key.strip(), []).append(value)
    return list(grouped.items())


def _edges(values: list[str]) -> list[str]:
    return ",".join(values).split(",")


def _last(values: list[str]) -> Any:
    return values[-1]


def _labels(placements: list[str] | tuple[()], spec: "Spec") -> dict[str, dict[str, str]]:
    """Headers and labels may hold colons, so the column is found among those already named."""
    named = [column for column in (spec.sex, spec.race, spec.hispanic, *spec.groups) if column]
    columns = {column.strip().casefold(): column for column in named}
    labels: dict[str, dict[str, str]] = {}
    for text in placements:
        left, _, category = text.rpartition("=")
        colons = [index for index, character in enumerate(left) if character == ":"]
        split = max((at for at in colons if left[:at].strip().casefold() in columns), default=None)
        if split is None:
            raise InputError(
                f"--map “{text}” must read COL:VALUE=CATEGORY, where COL is one of the columns "
                f"that people are compared by: {', '.join(named) or 'none is named yet'}."
            )
        column = columns[left[:split].strip().casefold()]
        labels.setdefault(column, {})[left[split + 1 :]] = category.strip()
    return labels
