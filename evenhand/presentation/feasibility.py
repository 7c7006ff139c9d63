"""A search for cutoffs, in plain words and charts."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Context

from evenhand.guardrails.feasibility.findings import AtCutoff, Feasibility, GuardrailSearch, Passing
from evenhand.presentation.blocks import (
    Block,
    Bullets,
    Column,
    Curve,
    CurvePoint,
    Facts,
    Grid,
    Limit,
    Line,
    LineChart,
    Paragraph,
    Section,
)
from evenhand.presentation.figures import counted, listed, percent, points, score_text, whole
from evenhand.presentation.guardrails import (
    METRIC_TITLES,
    limit_line,
    measure_text,
    rule_text,
    verdict_grid,
)

_OBSERVED = (
    "The search compares the values seen in this data with the limits, and makes no allowance for "
    "chance. Check a chosen cutoff for its intervals, and again on new data."
)
_LEAST_DIGITS = 5
_FEW = 0.02
_MOST_RANGES_NAMED = 3
_MOST_CONFLICTS_NAMED = 20


def feasibility_blocks(found: Feasibility) -> tuple[Block, ...]:
    blocks: list[Block] = []
    if found.caution:
        blocks.append(Paragraph(text=found.caution, tone="warning"))
    blocks += [Paragraph(text=_headline(found), tone="lead"), Paragraph(text=found.scope)]
    if found.feasible:
        blocks.append(_usefulness(found))
    blocks.append(_passing_grid(found))
    blocks += [cutoff_chart(found, one) for one in found.guardrails]
    if found.conflicts:
        blocks.append(Section(title="Conflicts", blocks=_conflict_blocks(found)))
    if found.at:
        blocks.append(_at_section(found.at))
    return tuple(blocks)


def passing_text(passing: Passing) -> str:
    if passing.lowest is None or passing.highest is None:
        return "None"
    count = len(passing.ranges) + passing.ranges_left_off
    if count <= _MOST_RANGES_NAMED:
        return "; ".join(_span(one.low, one.high) for one in passing.ranges)
    widest = max(passing.ranges, key=lambda one: one.cutoffs)
    return (
        f"{_span(widest.low, widest.high)}, and {whole(count - 1)} more, all within "
        f"{_span(passing.lowest, passing.highest)}"
    )


def cutoff_chart(found: Feasibility, one: GuardrailSearch) -> LineChart:
    guardrail = one.guardrail
    curve = (CurvePoint(x=x, y=y) for x, y in zip(found.curves.cutoffs, one.values, strict=True))
    chosen = [found.at.cutoff] if found.at else []
    whose = f"for everyone but “{found.hold.category}”" if found.hold else "for everyone"
    return LineChart(
        title=f"{one.name}, by cutoff",
        description=f"{rule_text(guardrail)}. Cutoffs that meet it: {passing_text(one.passing)}.",
        x_title=f"Cutoff on “{found.score}” {whose}",
        y_title=measure_text(guardrail),
        series=(Curve(label="Observed", points=tuple(curve)),),
        limits=(
            limit_line(guardrail),
            *(Limit(value=x, text=f"Cutoff of {score_text(x)}", upright=True) for x in chosen),
        ),
        shaded=tuple((span.low, span.high) for span in one.passing.ranges),
        shaded_text="Cutoffs that meet the limit",
        y_percent=guardrail.tolerance != "ratio_at_least",
    )


def _span(low: float, high: float) -> str:
    """Round the ends inward, so that any cutoff copied from the text still passes."""
    for digits in range(_LEAST_DIGITS, 18):
        start = Context(digits, ROUND_CEILING).create_decimal(repr(low))
        end = Context(digits, ROUND_FLOOR).create_decimal(repr(high))
        if start <= end:
            break
    ends = dict.fromkeys(repr(float(one)).removesuffix(".0") for one in (start, end))
    return " to ".join(ends)


def _usefulness(found: Feasibility) -> Paragraph:
    met = zip(*(one.met for one in found.guardrails), strict=True)
    shares = [share for share, each in zip(found.curves.selected, met, strict=True) if all(each)]
    reach = " to ".join(dict.fromkeys(map(percent, (min(shares), max(shares)))))
    text = f"The cutoffs that meet every guardrail select {reach} of people."
    if min(shares) > _FEW and max(shares) < 1 - _FEW:
        return Paragraph(text=text)
    return Paragraph(
        text=(
            f"{text} Selecting nearly everyone, or nearly nobody, can make groups equal while the "
            "tool does nothing useful. Floors on recall and precision rule that out."
        ),
        tone="notice",
    )


def _names(names: tuple[str, ...]) -> str:
    return listed([f"“{name}”" for name in names], most=len(names))


def _headline(found: Feasibility) -> str:
    searched = f"{counted(found.searched, 'cutoff', 'cutoffs')} searched"
    if not found.feasible:
        return f"None of the {searched} meets every guardrail."
    verb = "meets" if found.passing.cutoffs == 1 else "meet"
    return f"Of the {searched}, {whole(found.passing.cutoffs)} {verb} every guardrail."


def _passing_cells(passing: Passing) -> tuple[str, str]:
    return whole(passing.cutoffs), passing_text(passing)


def _passing_grid(found: Feasibility) -> Grid:
    lines = [
        Line(
            cells=(one.name, rule_text(one.guardrail), *_passing_cells(one.passing)),
            emphasis="none" if one.passing.cutoffs else "flagged",
        )
        for one in found.guardrails
    ]
    together = Line(cells=("All together", "", *_passing_cells(found.passing)), emphasis="total")
    return Grid(
        caption="Cutoffs that meet each guardrail",
        columns=(
            Column(title="Guardrail"),
            Column(title="Limit"),
            Column(title="Cutoffs", numeric=True),
            Column(title="Ranges"),
        ),
        lines=(*lines, together),
        notes=(*(f"{one.name}: {one.note}" for one in found.guardrails if one.note), _OBSERVED),
    )


def _conflict_blocks(found: Feasibility) -> tuple[Block, ...]:
    items = [
        f"No searched cutoff meets {_names(names)}{' together' if len(names) > 1 else ''}."
        for names in found.conflicts[:_MOST_CONFLICTS_NAMED]
    ]
    if (more := len(found.conflicts) - len(items)) > 0:
        items.append(f"Further conflicts: {whole(more)}.")
    blocks: list[Block] = [Bullets(items=tuple(items))]
    if found.compromises:
        grid = Grid(
            caption="Cutoffs that meet the rest, if some guardrails are given up",
            columns=(
                Column(title="Given up"),
                Column(title="Cutoffs", numeric=True),
                Column(title="Ranges"),
            ),
            lines=tuple(
                Line(cells=(_names(one.gives_up), *_passing_cells(one.passing)))
                for one in found.compromises
            ),
        )
        blocks.append(grid)
    decision = (
        "A conflict needs a recorded decision: accept a stated trade-off, change the model or the "
        "workflow, or withhold deployment. A mandatory guardrail cannot be traded away."
    )
    return (*blocks, Paragraph(text=decision))


def _at_section(at: AtCutoff) -> Section:
    counts = at.counts
    selected = (
        f"{counts.definition} That is {whole(counts.selected)} of {whole(counts.people)} "
        f"({percent(counts.selected / counts.people)})."
    )
    gaps = tuple(
        (f"Widest gap in {METRIC_TITLES[metric].lower()}", points(gap))
        for metric, gap in at.gaps.items()
    )
    return Section(
        title=f"At a cutoff of {score_text(at.cutoff)}",
        blocks=(Paragraph(text=selected), verdict_grid(at.check), Facts(items=gaps)),
    )
