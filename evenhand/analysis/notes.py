"""The plain sentences that go with an analysis."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from evenhand.presentation.figures import people, percent, score_text
from evenhand.result import Analysis, Table
from evenhand.spec import Spec
from evenhand.stats.significance import FEW_PEOPLE

_ODDS = (
    "equalized odds is the usual first choice: people who merit the favorable decision, and people "
    "who do not, should each receive it as often in every category."
)
_CALIBRATION = "the same score should mean the same chance of the outcome in every category."
_CRITERIA = {
    "hiring": f"For hiring, {_ODDS} The law still asks for impact ratios.",
    "diagnosis": f"For diagnosis, {_ODDS}",
    "lending": f"For lending, {_ODDS} Calibration matters too: {_CALIBRATION}",
    "risk_scoring": f"For risk scores, calibration is the usual first choice: {_CALIBRATION}",
    "allocation": (
        "For allocating a benefit, demographic parity is the usual first choice: every category "
        "should receive it at the same rate."
    ),
}


def with_notes(analyses: Sequence[Analysis], spec: Spec) -> Iterator[Analysis]:
    """The advice on criteria goes with the first analysis that has true outcomes."""
    advised = next((one for one in analyses if one.without_truth is not None), None)
    for analysis in analyses:
        advice = _criteria(analysis, spec) if analysis is advised else ()
        yield replace(analysis, notes=(*_median(analysis, spec), *_top_k(analysis), *advice))


def _median(analysis: Analysis, spec: Spec) -> Iterator[str]:
    if analysis.median is None:
        return
    tied = people(analysis.ties) if analysis.ties else "nobody"
    yield f"The median is {score_text(analysis.median)}, and {tied} scored exactly that."
    if not analysis.selected:
        beyond = "below" if spec.lower_is_better else "above"
        yield f"Nobody scored {beyond} it, so no ratio can be calculated. That is not a pass."
    if analysis.strata:
        yield "This one median, of the full sample, is also used within each stratum."


def _top_k(analysis: Analysis) -> Iterator[str]:
    if analysis.basis == "top_k" and analysis.ties:
        yield (
            f"There are too few places for the {people(analysis.ties)} tied at the cut. The tables "
            "count them all as selected, and give the range over every way to break the tie."
        )


def _criteria(analysis: Analysis, spec: Spec) -> Iterator[str]:
    yield _CRITERIA[spec.use]
    measured = [table for table in analysis.tables if table.base_rate_gap is not None]
    # The cells of an intersection are small, and their base rates the least steady.
    plain = [table for table in measured if len(table.attributes) == 1 and table.base_rate_gap]
    if measured:
        yield _trade_off(plain or measured)


def _trade_off(tables: Sequence[Table]) -> str:
    spans = [span for table in tables if (span := _base_rate_span(table, FEW_PEOPLE))]
    spans = spans or [span for table in tables if (span := _base_rate_span(table, 1))]
    if not spans:
        return "The base rates are equal, so here the criteria need not conflict."
    (low, lowest), (high, highest) = max(spans, key=lambda span: span[1][0] - span[0][0])
    return (
        f"The share who merited the favorable decision runs from {percent(low)} ({lowest}) to "
        f"{percent(high)} ({highest}). With such a difference, equal error rates give unequal "
        "selection rates and unequal precision, so demographic parity, equalized odds and "
        "calibration cannot all hold, trivial cases aside. Record which one was chosen, and why."
    )


def _base_rate_span(table: Table, fewest: int) -> list[tuple[float, str]]:
    """The lowest and the highest, if they differ, among categories of at least that size."""
    rates = sorted(
        (row.base_rate, row.category)
        for row in table.rows
        if row.base_rate is not None and not row.excluded and row.count >= fewest
    )
    return [rates[0], rates[-1]] if rates and rates[0][0] != rates[-1][0] else []
