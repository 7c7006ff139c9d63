"""How the figures were made, in short, and only the methods that this report uses."""

from collections.abc import Iterator, Sequence

from evenhand.documents.report import titles
from evenhand.law.audit_rules import audit_rules
from evenhand.presentation.blocks import Facts, Section
from evenhand.presentation.places import benchmark_words, overall_places
from evenhand.result import Result


def method_section(results: Sequence[Result]) -> Section:
    items = (*_rates(results), *_ratios(results), *_statistics(results))
    return Section(title=titles.METHOD, blocks=(Facts(items=items),))


def _rates(results: Sequence[Result]) -> Iterator[tuple[str, str]]:
    analyses = [analysis for result in results for analysis in result.analyses]
    if any(analysis.kind != "scoring" for analysis in analyses):
        yield (
            "Selection rate",
            "The people in a category who were selected, or placed in a class, divided by the "
            "people in it who were assessed (6 RCNY 5-300).",
        )
    if any(analysis.kind == "scoring" for analysis in analyses):
        yield (
            "Scoring rate",
            "The share of a category whose score is beyond the median, on the favorable side "
            "(6 RCNY 5-300). There is one median, taken over everyone with a score, whether or "
            "not their category is known.",
        )
    if any(analysis.basis == "top_k" and analysis.ties for analysis in analyses):
        yield (
            "Ties at the cut",
            "Where equal scores straddle the cut, everyone tied counts as selected, and the report "
            "gives the range of results under any other way of breaking the tie.",
        )


def _ratios(results: Sequence[Result]) -> Iterator[tuple[str, str]]:
    rules = audit_rules()
    yield (
        "Impact ratio",
        "A category’s rate divided by the highest rate in its table (6 RCNY 5-300). It is "
        "computed from the counts and rounded only for print. A ratio that cannot be calculated "
        "is shown as a dash, never as 0 or 1.",
    )
    chosen = any(result.spec.benchmark is not None for result in results)
    origin = "The benchmark was set for this report; the usual one is" if chosen else "This is"
    yield (
        "Flag",
        f"A ratio is flagged if its exact fraction is less than {benchmark_words(results)}. "
        f"{origin} the four-fifths rule of {rules.four_fifths.source}, whose present force is "
        f"discussed under “{titles.JUDGMENT}.”",
    )
    yield (
        "Categories",
        "They come from the labels in the data, and the calculation infers none. A person whose "
        "category is unknown is counted apart, and stays in every table that can place them.",
    )
    if any(result.spec.exclude_small is not None for result in results):
        yield "Small categories", f"{rules.small_category.note} ({rules.small_category.source})"


def _statistics(results: Sequence[Result]) -> Iterator[tuple[str, str]]:
    rows = [row for place in overall_places(results) for row in place.table.rows]
    if any(row.ratio_interval for row in rows):
        yield (
            "Intervals",
            "A 95% interval shows how far chance alone could have moved a figure. Rates use "
            "Wilson’s interval, and ratios use Koopman’s.",
        )
    if any(row.p_fisher is not None for row in rows):
        yield (
            "Significance",
            "A gap is significant if Fisher’s exact test, two-sided, gives a p-value below 0.05. "
            "Holm’s adjustment for the number of comparisons in the table is shown beside it. "
            "The law asks for no test, and no test changes a flag.",
        )
    if any(row.missing_data for row in rows):
        yield (
            "Missing demographics",
            "Each ratio is recomputed with the people of unknown category placed in the most and "
            "the least favorable way. These are bounds, not estimates.",
        )
    if any(row.mantel_haenszel for row in rows):
        yield (
            "Jobs, sites or periods",
            "The Mantel-Haenszel test compares people only within the same one, and the "
            "Breslow-Day test asks whether the gap is alike in all.",
        )
    if any(row.confusion for row in rows):
        yield (
            "Error rates",
            "They compare the tool’s output with the true outcome recorded in the data. Positive "
            "means favorable.",
        )
