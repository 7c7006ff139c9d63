"""Assembles one table of one analysis, pooled and in each stratum."""

from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from evenhand.analysis import alternatives, truth
from evenhand.analysis.comparator import (
    comparator_note,
    comparator_of,
    with_masked_gaps,
    with_tests,
)
from evenhand.analysis.counts import TableCounts, combined
from evenhand.analysis.layouts import Category, TableLayout, label
from evenhand.analysis.missing import missing_data_bounds
from evenhand.analysis.questions import Question
from evenhand.analysis.ratios import Ratios, Rules
from evenhand.analysis.score_profiles import Profiles
from evenhand.analysis.strata import stratified_tests
from evenhand.analysis.ties import with_tie_ranges
from evenhand.result import Row, Table
from evenhand.spec import Spec


@dataclass(frozen=True, kw_only=True)
class TableMaker:
    spec: Spec
    question: Question
    layout: TableLayout
    pooled: TableCounts
    strata: dict[str, TableCounts]
    profiles: Profiles
    with_truth: bool

    def pooled_table(self) -> Table:
        ratios = self._ratios(self.pooled)
        rows = self._rows(self.pooled, ratios, [*self.strata.values()] or [self.pooled])
        for name, bounds in missing_data_bounds(self.pooled, ratios).items():
            rows[name] = replace(rows[name], missing_data=bounds)
        if self.strata and (comparator := comparator_of(ratios, self.layout)):
            for name, test in stratified_tests(self.strata.values(), ratios, comparator).items():
                rows[name] = replace(rows[name], mantel_haenszel=test)
        if self.question.basis == "median":
            for name, profile in self.profiles.items():
                rows[name] = replace(
                    rows[name],
                    score_histogram=tuple(profile.histogram),
                    calibration=tuple(profile.calibration),
                    calibration_error=profile.calibration_error,
                )
        if self.question.measure == "score":
            for name, profile in self.profiles.items():
                rows[name] = replace(rows[name], auc=profile.auc)
        return self._table(rows, self.pooled, ratios)

    def stratum_table(self, stratum: str) -> Table:
        counts = self.strata[stratum]
        ratios = self._ratios(counts)
        return self._table(self._rows(counts, ratios, [counts]), counts, ratios)

    @cached_property
    def _rules(self) -> Rules:
        return Rules.of(self.spec)

    def _ratios(self, counts: TableCounts) -> Ratios:
        return Ratios(
            tallies={name: count.tally for name, count in counts.known.items()},
            extra=set(filter(self.layout.is_extra, counts.known)),
            unknown=combined(counts.unknown.values()).tally,
            rules=self._rules,
        )

    def _rows(
        self, counts: TableCounts, ratios: Ratios, parts: list[TableCounts]
    ) -> dict[Category, Row]:
        """`parts` are the strata that make up the counts; each has a top-k cut of its own."""
        rows = with_masked_gaps({name: ratios.row(name) for name in counts.known}, ratios)
        if comparator := comparator_of(ratios, self.layout):
            rows = with_tests(rows, ratios, comparator, chosen=comparator == self.layout.comparator)
        if self.question.basis == "top_k" and self.spec.top_k:
            rows = with_tie_ranges(rows, ratios, parts, self.spec.top_k)
        if self.with_truth:
            rows = {name: truth.with_error_rates(rows[name], counts.known[name]) for name in rows}
        return rows

    def _table(self, rows: dict[Category, Row], counts: TableCounts, ratios: Ratios) -> Table:
        layout = self.layout
        comparator = comparator_of(ratios, layout)
        variants = [
            *alternatives.small_group_variants(ratios),
            *alternatives.reference_variants(ratios, layout),
        ]
        if self.question.basis == "median":
            counted = self.spec.median_ties == "beyond"
            variants += alternatives.median_tie_variants(ratios, counts, counted=counted)
        table = Table(
            name=layout.name,
            title=layout.title,
            attributes=tuple(attribute.name for attribute in layout.attributes),
            coordinates=tuple(rows) if len(layout.attributes) > 1 else (),
            unknown=ratios.unknown.total,
            unknown_selected=ratios.unknown.selected,
            unknown_rate=ratios.unknown.rate,
            reference=label(ratios.reference) if ratios.reference else None,
            comparator=label(comparator) if comparator else None,
            rows=tuple(rows.values()),
            note=ratios.obstacle or comparator_note(ratios, layout),
            alternatives=alternatives.alternatives(ratios, variants),
            demographic_parity_gap=(
                None if ratios.obstacle else truth.gap(counts, ratios, lambda count: count.tally)
            ),
        )
        return truth.with_error_gaps(table, counts, ratios) if self.with_truth else table
