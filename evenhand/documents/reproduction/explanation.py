"""A reproduction, for a person to read."""

from collections.abc import Iterator, Sequence

from evenhand.documents.reproduction.outcome import Difference, Reproduction, Value
from evenhand.presentation.blocks import Block, Column, Grid, Line, Paragraph
from evenhand.presentation.figures import whole

_STATUS = {
    "held": "Holds",
    "failed": "FAILS",
    "unconfirmed": "UNCONFIRMED",
    "not_checked": "Not checked",
}
_MAIN_FIGURES = {
    "rows.read": "Rows received",
    "rows.assessed": "Rows assessed",
    "listed": "Listed",
    "assessed": "Assessed",
    "median": "Median",
    "unknown": "Unknown",
    "reference": "Highest rate",
    "count": "Count",
    "selected": "Selected",
    "rate": "Rate",
    "impact_ratio": "Impact ratio",
    "below_threshold": "Below the benchmark",
}


def reproduction_blocks(reproduction: Reproduction) -> Iterator[Block]:
    yield Grid(
        caption=reproduction.report,
        columns=(Column(title="Check"), Column(title="Result"), Column(title="Detail")),
        lines=tuple(
            Line(cells=(check.title, _STATUS[check.status], check.detail))
            for check in reproduction.checks
        ),
    )
    main = [each for each in reproduction.differences if each.figure in _MAIN_FIGURES]
    rest = [each for each in reproduction.differences if each.figure not in _MAIN_FIGURES]
    yield from _differences("Counts, rates and ratios that differ", main)
    yield from _differences("Supporting figures that differ", rest)
    yield _conclusion(reproduction)


def _differences(caption: str, differences: Sequence[Difference]) -> Iterator[Grid]:
    if differences:
        yield Grid(
            caption=caption,
            columns=tuple(
                Column(title=title) for title in ("Where", "Figure", "In the report", "Recomputed")
            ),
            lines=tuple(
                Line(
                    cells=(
                        " › ".join(each.where) or "The data",
                        _MAIN_FIGURES.get(each.figure, each.figure),
                        _text(each.reported),
                        _text(each.recomputed),
                    )
                )
                for each in differences
            ),
        )


def _text(value: Value) -> str:
    match value:
        case None:
            return "undefined"
        case bool():
            return "yes" if value else "no"
        case int():
            return whole(value)
        case float():
            return f"{value:.10g}"
    return value


def _conclusion(reproduction: Reproduction) -> Paragraph:
    failed = {check.name for check in reproduction.checks if check.status == "failed"}
    if failed == {"data"}:
        text = "Not reproduced: the figures are the same, but the data file is not the one audited."
        return Paragraph(text=text, tone="warning")
    if failed:
        return Paragraph(text="Not reproduced: see the checks that fail.", tone="warning")
    if not reproduction.reproduced:
        text = (
            "Not confirmed: the results recompute, but the report differs from what this software "
            "writes. Either other software wrote it, as the bundle says, or it was edited."
        )
        return Paragraph(text=text, tone="warning")
    skipped = any(check.status == "not_checked" for check in reproduction.checks)
    return Paragraph(
        text=f"Reproduced{', apart from what is marked “Not checked”' if skipped else ''}. "
        "This says nothing of the signatures: check those with “evenhand verify”."
    )
