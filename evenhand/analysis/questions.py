"""The analyses that a spec asks for. Each says who is assessed and who counts as selected."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, cast

import polars as pl

from evenhand.analysis.condense import MEDIAN_SIDE, TOP_K_SIDE, Condensed, cutoff_column
from evenhand.presentation.figures import score_text
from evenhand.provenance import Exclusion
from evenhand.result import Basis
from evenhand.sample import CLASS, OUTCOME, PEOPLE, STAGE, STRATUM, Measure
from evenhand.spec import Spec


@dataclass(frozen=True, kw_only=True)
class Question:
    kind: Literal["selection", "scoring", "class"] = "selection"
    basis: Basis
    title: str
    definition: str
    measure: Measure
    # Null for the people whom the analysis does not assess.
    selected: pl.Expr
    # Left out for a reason other than a missing measure.
    excluded: tuple[Exclusion, ...] = ()
    # On the median, or on a top-k cut that has too few places for all of them.
    tied: pl.Expr = field(default_factory=lambda: pl.lit(False))
    # Belonging to a class need not be good, and then it cannot be right or wrong.
    favorable: bool = True


def questions(condensed: Condensed, spec: Spec) -> Iterator[Question]:
    cells = condensed.cells
    if OUTCOME in cells.columns:
        yield _outcome(spec)
    if MEDIAN_SIDE in cells.columns:
        yield from (_cutoff(cutoff, spec) for cutoff in dict.fromkeys(spec.cutoffs))
    if TOP_K_SIDE in cells.columns:
        yield _top_k(spec, stratified=STRATUM in cells.columns)
    if STAGE in cells.columns:
        yield from _funnel(cells)
    if CLASS in cells.columns:
        yield from _classes(_values(cells, CLASS), spec)
    if MEDIAN_SIDE in cells.columns:
        yield _median(spec)


def _values(cells: pl.DataFrame, column: str) -> list[str]:
    return cast(pl.Enum, cells.schema[column]).categories.to_list()


def _outcome(spec: Spec) -> Question:
    values = " or ".join(f"“{value}”" for value in spec.favorable) or "favorable"
    return Question(
        basis="outcome",
        title="Selection rates",
        definition=f"A person counts as selected if “{spec.outcome}” is {values}.",
        measure="outcome",
        selected=pl.col(OUTCOME),
    )


def _cutoff(cutoff: float, spec: Spec) -> Question:
    reach = f"{score_text(cutoff)} or {'lower' if spec.lower_is_better else 'higher'}"
    return Question(
        basis="cutoff",
        title=f"Selection at a score of {reach}",
        definition=f"A person counts as selected if “{spec.score}” is {reach}.",
        measure="score",
        selected=pl.col(cutoff_column(cutoff)),
    )


def _top_k(spec: Spec, *, stratified: bool) -> Question:
    side = pl.col(TOP_K_SIDE)
    reached = pl.col(PEOPLE).filter(side >= 0).sum()
    best = "lowest" if spec.lower_is_better else "highest"
    within = f" within each value of “{spec.by}”" if stratified else ""
    return Question(
        basis="top_k",
        title=f"Selection of the top {spec.top_k:,}",
        definition=(
            f"A person counts as selected if among the {spec.top_k:,} {best} on “{spec.score}”"
            f"{within}, or tied for the last of those places."
        ),
        measure="score",
        selected=side >= 0,
        tied=(side == 0) & ((reached.over(STRATUM) if stratified else reached) > spec.top_k),
    )


def _funnel(cells: pl.DataFrame) -> Iterator[Question]:
    stages = _values(cells, STAGE)
    furthest = pl.col(STAGE).to_physical()
    for step, (before, stage) in enumerate(pairwise(stages), start=1):
        stopped = cells.select(pl.col(PEOPLE).filter(furthest < step - 1).sum()).item()
        reason = f"did not reach “{before}”"
        yield Question(
            basis="stage",
            title=f"Stage: {before} to {stage}",
            definition=(
                f"Among those who reached “{before}”, a person counts as selected on reaching "
                f"“{stage}”."
            ),
            measure="stage",
            selected=pl.when(furthest >= step - 1).then(furthest >= step),
            excluded=(Exclusion(reason=reason, count=stopped),) if stopped else (),
        )
    if len(stages) > 2:
        yield Question(
            basis="funnel",
            title=f"All stages: {stages[0]} to {stages[-1]}",
            definition=f"Among everyone, a person counts as selected on reaching “{stages[-1]}”.",
            measure="stage",
            selected=furthest == len(stages) - 1,
        )


def _classes(classes: list[str], spec: Spec) -> Iterator[Question]:
    for name in classes:
        yield Question(
            kind="class",
            basis="class",
            title=f"Class: {name}",
            definition=f"A person counts as selected if “{spec.class_column}” is “{name}”.",
            measure="class",
            selected=pl.col(CLASS) == name,
            favorable=False,
        )
    # With tiers, the classes run from best to worst, and the last or better is everyone.
    for rank, tier in enumerate(classes[:-1] if spec.tiers else ()):
        tiers = " or ".join(f"“{name}”" for name in classes[: rank + 1])
        yield Question(
            basis="tier",
            title=f"Tier: {tier} or better",
            definition=f"A person counts as selected if “{spec.class_column}” is {tiers}.",
            measure="class",
            selected=pl.col(CLASS).to_physical() <= rank,
        )


def _median(spec: Spec) -> Question:
    side = pl.col(MEDIAN_SIDE)
    beyond = "below" if spec.lower_is_better else "above"
    with_ties = spec.median_ties == "beyond"
    return Question(
        kind="scoring",
        basis="median",
        title="Scoring rates",
        definition=(
            f"A person counts if “{spec.score}” is {'at or' if with_ties else 'strictly'} {beyond} "
            "the median of everyone scored, including people whose category is unknown."
        ),
        measure="score",
        selected=side >= 0 if with_ties else side > 0,
        tied=side == 0,
    )
