"""Open findings. They are derived from the results, so that no author can leave one out."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from evenhand.documents.facts import ReportFacts
from evenhand.documents.report import titles
from evenhand.documents.stated import stated, stated_date
from evenhand.presentation.blocks import Block, Bullets, Column, Grid, Line, Paragraph, Section
from evenhand.presentation.figures import (
    benchmark_text,
    capitalized,
    counted,
    listed,
    ratio_text,
    whole,
)
from evenhand.presentation.places import (
    Place,
    benchmark_words,
    open_choices,
    places,
    stratum_noun,
)
from evenhand.presentation.strata import pooling_warnings
from evenhand.presentation.tables import emphasis, hangs_on_ties, headings
from evenhand.result import Result, Row

Finding = tuple[Place, Row]

_READINGS = {
    "below_and_significant": "Below {limit}; significant",
    "below_not_significant": "Below {limit}; not significant",
    "significant_not_below": "Significant; not below {limit}",
}


def findings_section(facts: ReportFacts, results: Sequence[Result]) -> Section:
    everywhere = list(places(results))
    blocks: list[Block] = [_introduction(everywhere, benchmark_words(results))]
    for _, group in groupby(everywhere, key=lambda place: place.heading):
        blocks += _analysis_findings(list(group))
    if facts.findings:
        blocks.append(_tracked(facts))
    return Section(title=titles.FINDINGS, blocks=tuple(blocks))


def stands_out(row: Row) -> bool:
    return bool(row.below_threshold) or row.signal == "significant_not_below" or hangs_on_ties(row)


def _introduction(everywhere: Sequence[Place], limit: str) -> Paragraph:
    rows = [row for place in everywhere for row in place.table.rows]
    if all(row.impact_ratio is None for row in rows):
        return Paragraph(text="No ratio could be calculated, so nothing could be screened.")
    if not (count := sum(map(stands_out, rows))):
        return Paragraph(
            text=f"No calculable ratio is below {limit}, and no gap is statistically significant. "
            "That describes this data only; it does not show that the tool is free of bias."
        )
    return Paragraph(
        text=f"Every ratio below {limit} and every statistically significant gap is listed here: "
        f"{counted(count, 'finding', 'findings')} in all. The list is drawn from the results and "
        "cannot be edited. A finding calls for a closer look; it is not a legal conclusion. A gap "
        "that is not significant may be chance, or may be real and rest on too few people to show."
    )


def _analysis_findings(group: Sequence[Place]) -> Iterator[Block]:
    first = group[0]
    by = stratum_noun(first.result)
    overall = [place for place in group if place.stratum is None]
    within = _standing_out([place for place in group if place.stratum is not None])
    caption = f"{first.heading}, within each {by}"
    yield from _grid(first.heading, _standing_out(overall), by=None)
    yield from _grid(caption, [pair for pair in within if not _may_be_chance(pair[1])], by=by)
    yield from _by_stratum(caption, [pair for pair in within if _may_be_chance(pair[1])], by=by)
    matters = [
        *(warning.text for warning in pooling_warnings(first.analysis, by)),
        *(sentence for place in overall for sentence in _unsettled(place)),
    ]
    unrated = [
        f"{place.stratum} ({place.table.title})"
        for place in group
        if place.stratum is not None and all(row.impact_ratio is None for row in place.table.rows)
    ]
    if unrated:
        matters.append(f"No ratio can be calculated for {listed(unrated, 20)}. That is not a pass.")
    if matters:
        yield Paragraph(text=f"Also open in “{first.heading}”:")
        yield Bullets(items=tuple(matters))


def _standing_out(group: Sequence[Place]) -> list[Finding]:
    return [(place, row) for place in group for row in place.table.rows if stands_out(row)]


def _may_be_chance(row: Row) -> bool:
    return row.signal == "below_not_significant" and not (row.firmly_below or hangs_on_ties(row))


def _by_stratum(caption: str, found: list[Finding], *, by: str) -> Iterator[Grid]:
    """Many small jobs give hundreds of these, so each job's share one line."""
    if not found:
        return
    benchmark = found[0][0].result.benchmark
    lines = []
    for stratum, findings in groupby(found, key=lambda pair: pair[0].stratum):
        ratios = [
            f"{place.name_of(row)} {ratio_text(row.exact_ratio, benchmark)}"
            for place, row in sorted(findings, key=_ratio)
        ]
        lines.append(Line(cells=(stratum or "", whole(len(ratios)), "; ".join(ratios))))
    yield Grid(
        caption=f"{caption}: below {benchmark_text(benchmark)}, but not significant",
        columns=(
            Column(title=capitalized(by)),
            Column(title="Ratios", numeric=True),
            Column(title="Categories and their impact ratios, lowest first"),
        ),
        lines=tuple(lines),
    )


def _ratio(finding: Finding) -> float:
    return finding[1].impact_ratio or 0


def _grid(caption: str, found: list[Finding], *, by: str | None) -> Iterator[Grid]:
    if not found:
        return
    if by is None:
        found.sort(key=_ratio)
    yield Grid(
        caption=caption,
        columns=(
            *([] if by is None else [Column(title=capitalized(by))]),
            Column(title="Category"),
            Column(title=headings(found[0][0].analysis)[0], numeric=True),
            Column(title="Impact ratio", numeric=True),
            Column(title="Highest rate"),
            Column(title="Finding"),
        ),
        lines=tuple(_line(place, row) for place, row in found),
    )


def _line(place: Place, row: Row) -> Line:
    table, benchmark = place.table, place.result.benchmark
    if hangs_on_ties(row):
        reading = "Below {limit} or not, as ties are broken"
    elif row.significant_against:
        reading = "Below {limit}; significant against a larger category"
    else:
        reading = _READINGS[row.signal]
    return Line(
        cells=(
            *([] if place.stratum is None else [place.stratum]),
            place.name_of(row),
            f"{whole(row.selected)} of {whole(row.count)}",
            ratio_text(row.exact_ratio, benchmark),
            table.reference or "",
            reading.format(limit=benchmark_text(benchmark)),
        ),
        emphasis=emphasis(row),
    )


def _unsettled(place: Place) -> Iterator[str]:
    table = place.table
    if all(row.impact_ratio is None for row in table.rows):
        yield f"{table.title}: no ratio can be calculated. That is not a pass."
    if excluded := [row.category for row in table.rows if row.excluded and row.count]:
        yield f"{table.title}: not screened, as under 2% of the data: {'; '.join(excluded)}."
    for alternative in open_choices(table):
        changed = listed([row.category for row in alternative.changed], 20)
        yield (
            f"{table.title}: the result for {changed} depends on a judgment call. "
            f"The other choice: {alternative.choice.rstrip('.')}."
        )


def _tracked(facts: ReportFacts) -> Grid:
    return Grid(
        caption="Matters being followed up",
        columns=tuple(Column(title=title) for title in ("Matter", "Status", "Owner", "Due")),
        lines=tuple(
            Line(cells=(item.title, stated(item.status), stated(item.owner), stated_date(item.due)))
            for item in facts.findings
        ),
    )
