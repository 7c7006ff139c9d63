"""Results in brief: a few figures, the lowest ratios, and what those leave out."""

from collections.abc import Iterator, Sequence

from evenhand.presentation.blocks import Block, Bullets, Paragraph
from evenhand.presentation.figures import (
    UNDEFINED,
    benchmark_text,
    counted,
    listed,
    people,
    percent,
    ratio_text,
    whole,
)
from evenhand.presentation.places import (
    Place,
    benchmark_words,
    hidden_flags,
    open_choices,
    overall_places,
    places,
    stratum_noun,
)
from evenhand.presentation.tables import hangs_on_ties
from evenhand.result import Analysis, Result, Row, Table
from evenhand.stats.significance import FEW_PEOPLE, LEVEL

MOST_TABLES = 3

_UNKNOWN_LABELS = {
    "intersectional": "Sex or race unknown",
    "race_ethnicity": "Race unknown",
    "sex": "Sex unknown",
}
_STRENGTH = {
    "below_and_significant": " The gap is statistically significant.",
    "below_not_significant": " The gap is not statistically significant: it could be chance.",
    "significant_not_below": " Even so, the gap is statistically significant.",
}


def key_figures(results: Sequence[Result]) -> Iterator[tuple[str, str]]:
    # Parts may describe the same people, so their numbers are never added.
    each = ", each part" if len(results) > 1 else ""
    yield f"Assessed{each}", _span([result.rows.assessed for result in results])
    fullest = [max(result.analyses, key=lambda one: one.assessed) for result in results]
    unknown = [{table.name: table.unknown for table in analysis.tables} for analysis in fullest]
    for name, label in _UNKNOWN_LABELS.items():
        if all(name in counts for counts in unknown):
            yield label + each, _span([counts[name] for counts in unknown])
            break
    lowest = below = UNDEFINED
    if rated := _lowest_first(results):
        place, row = rated[0]
        lowest = ratio_text(row.exact_ratio, place.result.benchmark)
        flagged = sum(bool(row.below_threshold) for _, row in rated)
        below = f"{whole(flagged)} of {whole(len(rated))}"
    yield "Lowest impact ratio", lowest
    yield f"Ratios below {benchmark_words(results)}", below


def lowest_ratios(results: Sequence[Result]) -> Iterator[Block]:
    """Give the firmest finding of each kind of table, then the lowest ratio of all."""
    rated = _lowest_first(results)
    # The lowest ratio for a class such as "high risk" belongs to the group that fares best.
    rated = [pair for pair in rated if pair[0].analysis.kind != "class"] or rated
    by_table: dict[str, tuple[Place, Row]] = {}
    for place, row in sorted(rated, key=_firmest_first):
        by_table.setdefault(place.table.name, (place, row))
    chosen = list(by_table.values())[:MOST_TABLES]
    chosen += [pair for pair in rated[:1] if all(pair[1] is not row for _, row in chosen)]
    several = sum(len(result.analyses) for result in results) > 1
    sentences = [
        _sentence(place, row) + (f" ({place.heading})" if several else "") for place, row in chosen
    ]
    if sentences:
        yield Paragraph(text="Where the gaps are widest", tone="lead")
        yield Bullets(items=tuple(sentences))


def cautions(results: Sequence[Result]) -> list[str]:
    return [*_unscreened(results), *_beneath(results), *_within_strata(results)]


def how_to_read(results: Sequence[Result]) -> Paragraph:
    text = (
        "An impact ratio is a group’s rate divided by the highest group’s rate: at 0.50, its rate "
        f"is half as high. Ratios below {benchmark_words(results)} are flagged for a closer look. "
        "That benchmark is not a pass mark, and a ratio on either side of it is no legal finding."
    )
    if any(analysis.kind == "class" for result in results for analysis in result.analyses):
        text += (
            " The figures include classes, where a low ratio hurts only if the class is desirable."
        )
    return Paragraph(text=text, tone="muted")


def _lowest_first(results: Sequence[Result]) -> list[tuple[Place, Row]]:
    rated = [
        (place, row)
        for place in overall_places(results)
        for row in place.table.rows
        if row.below_threshold is not None
    ]
    return sorted(rated, key=lambda pair: (pair[1].impact_ratio, pair[1].signal == "reference"))


def _firmest_first(pair: tuple[Place, Row]) -> tuple[int, ...]:
    """Keeps a cell of two people, or a fine intersection, from crowding out a plain finding."""
    place, row = pair
    if row.firmly_below:
        return 0, row.count < FEW_PEOPLE, len(place.table.attributes)
    return (1,)


def _span(numbers: Sequence[int]) -> str:
    return "–".join(whole(end) for end in sorted({min(numbers), max(numbers)}))


def _sentence(place: Place, row: Row) -> str:
    table, benchmark = place.table, place.result.benchmark
    if row.signal == "reference":
        return f"{table.title}: no category has a lower rate than {row.category}."
    rows = {other.category: other for other in table.rows}
    top, strength = rows[table.reference or ""], _STRENGTH.get(row.signal, "")
    if row.significant_against:
        larger = rows[row.significant_against]
        strength = (
            f" The highest rate rests on {people(top.count)}; the gap to {larger.category} "
            f"({percent(larger.rate)}) is statistically significant."
        )
    return (
        f"{place.name_of(row)}: {whole(row.selected)} of {whole(row.count)} {_did(place, row)} "
        f"({percent(row.rate)}), against {percent(top.rate)} for {top.category}. That is a ratio "
        f"of {ratio_text(row.exact_ratio, benchmark)}, {'' if row.below_threshold else 'not '}"
        f"below {benchmark_text(benchmark)}.{strength}"
    )


def _did(place: Place, row: Row) -> str:
    if place.analysis.kind == "scoring":
        with_ties = place.result.spec.median_ties == "beyond"
        return f"scored {'at least as well as' if with_ties else 'better than'} the median"
    what = "placed in the class" if place.analysis.kind == "class" else "selected"
    return f"{'was' if row.selected == 1 else 'were'} {what}"


def _unscreened(results: Sequence[Result]) -> Iterator[str]:
    tables = [place.table for place in overall_places(results)]
    if count := sum(map(_unrated, tables)):
        yield f"{counted(count, 'table has', 'tables have')} no ratio that can be calculated."
        yield "That is not a pass."
    if count := len({row.category for table in tables for row in table.rows if row.excluded}):
        yield f"The ratios leave out {counted(count, 'small category', 'small categories')}."
    rows = max((result.rows for result in results), key=lambda rows: rows.read - rows.assessed)
    if count := rows.read - rows.assessed:
        part = " in one part" if len(results) > 1 else ""
        yield f"The figures leave out {whole(count)} of the {whole(rows.read)} received{part}."
    # A later stage of a funnel has fewer people by design.
    analyses = (one for result in results for one in result.analyses if one.basis != "stage")
    short = max(analyses, key=_left_out, default=None)
    if short and short.excluded:
        yield f"“{short.title}” leaves out {people(_left_out(short))} whom another analysis covers."


def _left_out(analysis: Analysis) -> int:
    return sum(exclusion.count for exclusion in analysis.excluded)


def _beneath(results: Sequence[Result]) -> Iterator[str]:
    """Say what a count of flags would pass over."""
    tables = [place.table for place in overall_places(results)]
    rows = [row for table in tables for row in table.rows]
    if count := sum(map(_significant_unflagged, rows)):
        yield f"{counted(count, 'gap is', 'gaps are')} statistically significant but not flagged."
    if count := sum(map(hangs_on_ties, rows)):
        yield f"{counted(count, 'ratio', 'ratios')} could be flagged, depending on ties at the cut."
    if ahead := list(dict.fromkeys(row.category for row in rows if _ahead_of_reference(row))):
        yield (
            f"The rate is clearly higher for {listed(ahead, most=3)} than for any of the rule’s "
            "own categories, which the flags do not show."
        )
    if any(row.missing_data and row.missing_data.could_change_flag for row in rows):
        yield "The people of unknown category could change a flag."
    if any(map(open_choices, tables)) or any(hidden_flags(one.table) for one in places(results)):
        yield "A judgment call decides at least one flag."


def _within_strata(results: Sequence[Result]) -> Iterator[str]:
    split = [place for place in places(results) if place.stratum is not None]
    by = listed(list(dict.fromkeys(stratum_noun(place.result) for place in split)), most=2)
    rows = [row for place in split for row in place.table.rows]
    counts = (
        (sum(bool(row.below_threshold) for row in rows), "ratio is", "ratios are", "flagged"),
        (
            sum(map(_significant_unflagged, rows)),
            "unflagged gap is",
            "unflagged gaps are",
            "significant",
        ),
        (sum(map(hangs_on_ties, rows)), "ratio depends", "ratios depend", "on ties"),
        (sum(_unrated(place.table) for place in split), "table has", "tables have", "no ratio"),
    )
    if found := [f"{counted(count, one, many)} {how}" for count, one, many, how in counts if count]:
        yield f"Split by {by}, {listed(found)}."
    pooled = (row for place in overall_places(results) for row in place.table.rows)
    if any(row.mantel_haenszel and row.mantel_haenszel.pooling for row in pooled):
        yield f"Comparing people within the same {by} gives a different picture from the totals."


def _unrated(table: Table) -> bool:
    return all(row.impact_ratio is None for row in table.rows)


def _significant_unflagged(row: Row) -> bool:
    """Against the reference, or against a comparator that the auditor chose."""
    trails = (row.shortfall or 0) > 0 and row.p_fisher is not None and row.p_fisher < LEVEL
    return row.signal == "significant_not_below" or (trails and not row.below_threshold)


def _ahead_of_reference(row: Row) -> bool:
    return row.extra and row.ratio_interval is not None and row.ratio_interval[0] > 1
