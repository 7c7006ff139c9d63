"""A monitor's latest verdicts, its trends and drift, in plain words and charts."""

from collections.abc import Iterable, Iterator
from datetime import date

from evenhand.guardrails.policy import Guardrail
from evenhand.monitoring.drift import NOTABLE_INDEX, Drift, Shift
from evenhand.monitoring.evaluation import Evaluation, Standing
from evenhand.monitoring.windows import Period
from evenhand.presentation.blocks import (
    Block,
    Column,
    Curve,
    CurvePoint,
    Grid,
    Line,
    LineChart,
    Paragraph,
    Section,
)
from evenhand.presentation.figures import decimal, long_date, p_text, people, percent, whole
from evenhand.presentation.guardrails import (
    MEANING,
    figures_of,
    finding_blocks,
    finding_sentence,
    limit_line,
    measure_text,
    rule_text,
    verdict_line,
    verdicts_sentence,
)

History = list[tuple[Period, Standing]]

_EVIDENCE = (
    "A verdict rests on the shortest recent stretch that settles it, of up to a year. Its interval "
    "allows for the number of groups and for repeated checks."
)


def period_text(period: Period) -> str:
    return f"{long_date(period.start)} to {long_date(period.end)}"


def standing_sentence(standing: Standing) -> str:
    stretch = f"From {period_text(standing.evidence_period)}"
    return f"{stretch}: {finding_sentence(standing.evidence)}"


def evaluation_blocks(evaluation: Evaluation) -> tuple[Block, ...]:
    if evaluation.period is None or evaluation.last_batch is None:
        return (Paragraph(text="Overdue: no data has arrived yet.", tone="warning"),)
    standings = evaluation.guardrails
    lead = Paragraph(text=verdicts_sentence({s.name: s.verdict for s in standings}), tone="lead")
    if evaluation.overdue:
        text = f"Overdue: no data since {long_date(evaluation.last_batch)}. The figures are old."
        lead = Paragraph(text=text, tone="warning")
    latest = (
        f"The latest window, {period_text(evaluation.period)}, has {people(evaluation.people)}."
    )
    grid = Grid(
        caption=f"Verdicts on {long_date(evaluation.on)}",
        columns=(
            *(Column(title=title) for title in ("Guardrail", "Limit", "Data since")),
            *(Column(title=title, numeric=True) for title in ("Worst value", "Interval")),
            Column(title="Verdict"),
        ),
        lines=tuple(
            verdict_line(
                one.verdict,
                one.name,
                rule_text(one.evidence.guardrail),
                long_date(one.evidence_period.start),
                figures=figures_of(one.evidence),
            )
            for one in standings
        ),
        notes=(_EVIDENCE, MEANING),
    )
    sections = (
        Section(
            title=one.name, blocks=finding_blocks(one.evidence), detail=one.verdict != "breached"
        )
        for one in standings
    )
    return (lead, Paragraph(text=latest), grid, *sections)


def trend_blocks(evaluations: Iterable[Evaluation]) -> tuple[Block, ...]:
    """A chart for each guardrail of the latest evaluation, from the last look at each window."""
    looks = {}
    # An overdue evaluation only repeats an earlier window, so it counts only if it is all there is.
    for one in sorted(evaluations, key=lambda one: (not one.overdue, one.on)):
        if one.period:
            looks[one.period] = one.guardrails
    periods = sorted(looks, key=lambda period: period.end)
    if not periods:
        return (Paragraph(text="There is no trend yet: no data has arrived.", tone="muted"),)
    history = [(period, standing) for period in periods for standing in looks[period]]
    return tuple(_trend_chart(one.latest.guardrail, history) for one in looks[periods[-1]])


def drift_blocks(drift: Drift) -> tuple[Block, ...]:
    if not drift.shifts:
        return (Paragraph(text="There is nothing in common with the baseline to compare."),)
    moved = [shift for shift in drift.shifts if shift.drifted]
    lead = "The people or their scores have drifted from" if moved else "No drift was found from"
    sizes = f"{people(drift.people)} now, against {whole(drift.baseline_people)} in the baseline"
    everything = Section(
        title="Every comparison", blocks=(_drift_grid("All", drift.shifts),), detail=True
    )
    return (
        Paragraph(text=f"{lead} the baseline ({sizes}).", tone="notice" if moved else "plain"),
        *([_drift_grid("What drifted", moved)] if moved else []),
        everything,
    )


def _trend_chart(guardrail: Guardrail, everything: History) -> LineChart:
    history = [(p, one) for p, one in everything if _same_measure(one.latest.guardrail, guardrail)]
    first, last = history[0][0].end, history[-1][0].end
    breached = sum(one.verdict == "breached" for _, one in history)
    return LineChart(
        title=f"{guardrail.name}, over time",
        description=(
            f"{rule_text(guardrail)}. Breached at {whole(breached)} of {whole(len(history))} "
            f"checks from {long_date(first)} to {long_date(last)}."
        ),
        x_title="Last day of the window",
        y_title=measure_text(guardrail),
        series=(Curve(label="Each window", points=tuple(_points(history)), style="line_and_dots"),),
        limits=(limit_line(guardrail),),
        flagged_text="Breached, counting earlier windows too",
        x_labels=tuple((period.end.toordinal(), _short(period.end)) for period, _ in history),
        y_percent=guardrail.tolerance != "ratio_at_least",
    )


def _same_measure(one: Guardrail, other: Guardrail) -> bool:
    return all(
        getattr(one, key) == getattr(other, key)
        for key in ("name", "metric", "tolerance", "groups")
    )


def _points(history: History) -> Iterator[CurvePoint]:
    covered = None
    for period, standing in history:
        if covered is not None and period.start.toordinal() > covered + 1:
            yield CurvePoint(x=covered + 1, y=None)
        covered = period.end.toordinal()
        yield CurvePoint(
            x=covered,
            y=standing.latest.value,
            interval=standing.latest.interval,
            flagged=standing.verdict == "breached",
        )


def _short(day: date) -> str:
    return f"{day:%b} {day.day}, {day.year}"


def _drift_grid(caption: str, shifts: Iterable[Shift]) -> Grid:
    return Grid(
        caption=caption,
        columns=(
            Column(title="What"),
            Column(title="Finding"),
            *(Column(title=t, numeric=True) for t in ("People", "Stability index", "p")),
        ),
        lines=tuple(
            Line(
                cells=(
                    f"Scores of {one.category} ({one.table})"
                    if one.category
                    else f"Mix: {one.table}",
                    _shift_text(one),
                    whole(one.people),
                    decimal(one.index),
                    p_text(one.p),
                ),
                emphasis="flagged" if one.drifted else "none",
            )
            for one in shifts
        ),
        notes=(
            f"Drift means a population stability index of {NOTABLE_INDEX} or more that chance is "
            "unlikely to explain. It is a reason to look closer, not a breach.",
        ),
    )


def _shift_text(shift: Shift) -> str:
    if not shift.drifted:
        return "No drift found"
    if share := shift.moved_most:
        return f"{share.label} went from {percent(share.baseline)} to {percent(share.current)}"
    return "Drifted"
