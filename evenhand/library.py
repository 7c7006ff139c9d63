"""The audit as a Python function, for scripts and notebooks."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar, Unpack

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
    saved = mapping if mapping is None or isinstance(mapping, Spec) else read_mapping(mapping)
    source, second = _source(data), None if join is None else _source(join)
    result = run_audit(source, build_spec(options, saved), join=second, progress=progress)
    return Audit(result, outline, source, second)


def check_table(data: FilePath | Source) -> "Shown[PublishedCheck]":
    """List what fails to reproduce or add up in a published table of counts, rates and ratios."""
    from evenhand.analysis.published import check_published
    from evenhand.presentation.published import published_blocks

    return Shown(check_published(_source(data)), published_blocks)


def _source(data: FilePath | Source) -> Source:
    return Path(data).expanduser() if isinstance(data, str | os.PathLike) else data


def _pick(kind: str, name: str, choices: dict[str, Named]) -> Named:
    if name not in choices:
        there = ", ".join(f"“{choice}”" for choice in choices) or "none"
        raise InputError(f"There is no {kind} “{name}”. This audit has: {there}.")
    return choices[name]
