"""The audit as a Python function, for scripts and notebooks."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar, Unpack

import msgspec

from evenhand.engine import run_audit
from evenhand.errors import InputError
from evenhand.ingest.source import Source
from evenhand.options import Options, build_spec, mapping_json, read_mapping
from evenhand.presentation.blocks import Block
from evenhand.presentation.outline import outline
from evenhand.presentation.text import blocks_text
from evenhand.result import Analysis, Result, Stratum, Table
from evenhand.spec import Spec

if TYPE_CHECKING:
    import pandas as pd

    from evenhand.analysis.comparison import Comparison
    from evenhand.analysis.published import PublishedCheck
    from evenhand.guardrails.feasibility.findings import Feasibility
    from evenhand.guardrails.policy import Policy
    from evenhand.guardrails.verdicts import Check

FilePath = str | os.PathLike[str]
T = TypeVar("T")
Named = TypeVar("Named", Analysis, Stratum, Table)


@dataclass(frozen=True, repr=False)
class Shown(Generic[T]):
    """A result that prints as tables in a terminal, and with charts in a notebook."""

    result: T
    _arrange: Callable[[T], Sequence[Block]]

    def __repr__(self) -> str:
        return blocks_text(self._arrange(self.result))

    def _repr_html_(self) -> str:
        from evenhand.presentation.html import render_blocks, stylesheet

        body = render_blocks(self._arrange(self.result), level=3)
        return f'<style>{stylesheet()}</style><div class="document">{body}</div>'

    def to_json(self) -> str:
        """The document that the command prints with `--format json`."""
        return msgspec.json.encode(self.result).decode()


@dataclass(frozen=True, repr=False)
class Answer(Shown[T]):
    """A result that is true or false, so that `assert evenhand.check(...)` can fail."""

    _holds: bool

    def __bool__(self) -> bool:
        return self._holds


@dataclass(frozen=True, repr=False)
class Audit(Shown[Result]):
    """A finished audit. `result` holds every figure; the methods give it in other forms."""

    _data: Source
    _join: Source | None

    @property
    def analyses(self) -> list[str]:
        return [analysis.title for analysis in self.result.analyses]

    @property
    def tables(self) -> dict[str, "pd.DataFrame"]:
        """The tables of the first analysis, by name."""
        return {table.name: self.table(table.name) for table in self.result.analyses[0].tables}

    def table(
        self, name: str, *, analysis: str | None = None, stratum: str | None = None
    ) -> "pd.DataFrame":
        """One table, with a row for each category. `attrs` holds the unknown count."""
        from evenhand.frames import table_frame

        chosen = self.result.analyses[0]
        if analysis is not None:
            chosen = _pick("analysis", analysis, {one.title: one for one in self.result.analyses})
        tables = chosen.tables
        if stratum is not None:
            tables = _pick("stratum", stratum, {one.name: one for one in chosen.strata}).tables
        return table_frame(_pick("table", name, {table.name: table for table in tables}))

    def problem_rows(self) -> "pd.DataFrame":
        """The number of each row that is excluded, unknown or unmatched. Reads the data again."""
        import pandas as pd

        from evenhand.ingest.problems import ProblemRow, problem_rows

        found = problem_rows(self._data, self.result.spec, join=self._join)
        return pd.DataFrame(found, columns=list(ProblemRow._fields))

    def compare(self, previous: "Audit") -> "Shown[Comparison]":
        from evenhand.analysis.comparison import compare
        from evenhand.presentation.comparison import comparison_section

        return Shown(compare(previous.result, self.result), lambda it: [comparison_section(it)])

    def save_pdf(self, path: FilePath) -> None:
        """Write the report, marked as unsigned."""
        from evenhand.documents.unsigned import unsigned_pdf

        Path(path).write_bytes(unsigned_pdf(self.result))

    def save_workbook(self, path: FilePath) -> None:
        """Write a workbook whose rates and ratios are formulas over the counts."""
        from evenhand.documents.workbook.book import workbook_xlsx

        Path(path).write_bytes(workbook_xlsx([self.result]))

    def save_mapping(self, path: FilePath) -> None:
        """Write the settings, to pass as `mapping` next time."""
        Path(path).write_bytes(mapping_json(self.result.spec))

    def save_problem_rows(self, path: FilePath) -> None:
        from evenhand.ingest.problems import problem_rows, write_problem_rows

        with Path(path).open("w", encoding="utf-8-sig", newline="") as out:
            write_problem_rows(problem_rows(self._data, self.result.spec, join=self._join), out)


def audit(
    data: FilePath | Source,
    *,
    join: FilePath | Source | None = None,
    mapping: FilePath | Spec | None = None,
    progress: Callable[[float], None] | None = None,
    **options: Unpack[Options],
) -> Audit:
    """Audit a file, or a pandas or polars DataFrame.

    >>> audit("applicants.csv", sex="Gender", race="Race", outcome="Status", favorable="Advanced")
    >>> audit(frame, sex="sex", race="race", score="score", cutoff=70, by="job")

    The options are the flags of `evenhand audit`, with underscores. Labels are placed with
    `map={"Race": {"W": "White"}}`. `join` is a second file, matched on `id`; `mapping` is a file of
    saved settings. Unusable input raises `InputError`, which says how to mend it.
    """
    source, second = as_source(data), None if join is None else as_source(join)
    result = run_audit(source, as_spec(options, mapping), join=second, progress=progress)
    return Audit(result, outline, source, second)


def check(
    data: FilePath | Source,
    *,
    policy: "FilePath | Mapping[str, Any] | Policy",
    analysis: str | None = None,
    join: FilePath | Source | None = None,
    mapping: FilePath | Spec | None = None,
    progress: Callable[[float], None] | None = None,
    **options: Unpack[Options],
) -> "Answer[Check]":
    """Judge data against a policy: a YAML file, or a dict of the same shape.

    >>> check("applicants.csv", policy="policy.yaml", sex="Gender", outcome="Hired", favorable=1)

    The other options are those of `audit`. The answer is true only if every verdict is "within".
    """
    from evenhand.guardrails.counts import counts_of
    from evenhand.guardrails.judge import judge
    from evenhand.presentation.guardrails import check_blocks

    limits = as_policy(policy)
    done = audit(data, join=join, mapping=mapping, progress=progress, **options)
    found = judge(counts_of(done.result, analysis=analysis), limits)
    return Answer(found, check_blocks, found.passed)


def feasibility(
    data: FilePath | Source,
    *,
    policy: "FilePath | Mapping[str, Any] | Policy",
    hold: Mapping[Any, float] | None = None,
    at: float | None = None,
    join: FilePath | Source | None = None,
    mapping: FilePath | Spec | None = None,
    progress: Callable[[float], None] | None = None,
    **options: Unpack[Options],
) -> "Answer[Feasibility]":
    """Try every distinct score as one common cutoff, and describe the cutoff `at` in full.

    >>> feasibility(frame, policy="policy.yaml", sex="sex", score="score", at=70)

    `hold={"Male": 70}` fixes one category's cutoff and searches everyone else's: a diagnostic that
    needs counsel, and never a remedy. The answer is true if some cutoff meets every guardrail.
    """
    from evenhand.guardrails.feasibility.request import hold_from
    from evenhand.guardrails.feasibility.search import run_search
    from evenhand.presentation.feasibility import feasibility_blocks

    found = run_search(
        as_source(data),
        as_spec(options, mapping),
        as_policy(policy),
        join=None if join is None else as_source(join),
        hold=None if hold is None else hold_from(hold),
        at=at,
        progress=progress,
    )
    return Answer(found, feasibility_blocks, found.feasible)


def check_table(data: FilePath | Source) -> "Answer[PublishedCheck]":
    """List what fails to reproduce or add up in a published table. True only if nothing does."""
    from evenhand.analysis.published import check_published
    from evenhand.presentation.published import published_blocks

    found = check_published(as_source(data))
    return Answer(found, published_blocks, found.reproduces)


def as_spec(options: Options, mapping: FilePath | Spec | None) -> Spec:
    saved = mapping if mapping is None or isinstance(mapping, Spec) else read_mapping(mapping)
    return build_spec(options, saved)


def as_policy(given: "FilePath | Mapping[str, Any] | Policy") -> "Policy":
    from evenhand.guardrails.policy import Policy
    from evenhand.guardrails.policy_file import policy_from, read_policy

    if isinstance(given, str | os.PathLike):
        return read_policy(given)
    return given if isinstance(given, Policy) else policy_from(given)


def as_source(data: FilePath | Source) -> Source:
    return Path(data).expanduser() if isinstance(data, str | os.PathLike) else data


def _pick(kind: str, name: str, choices: dict[str, Named]) -> Named:
    if name not in choices:
        there = ", ".join(f"“{choice}”" for choice in choices) or "none"
        raise InputError(f"There is no {kind} “{name}”. This audit has: {there}.")
    return choices[name]
