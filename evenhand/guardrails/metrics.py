"""Each metric as a rate, and who it is measured for. The definitions are the audit's."""

from collections.abc import Callable
from fractions import Fraction

from evenhand.analysis import truth
from evenhand.analysis.counts import Count
from evenhand.analysis.ratios import Ratios, Rules
from evenhand.guardrails.counts import CategoryCounts, Counts, TableCounts
from evenhand.guardrails.policy import Guardrail, Metric, Tolerance
from evenhand.ingest.matching import words
from evenhand.stats.tally import Tally

# Every metric but the calibration error.
RATES: dict[Metric, Callable[[Count], Tally]] = {
    "selection_rate": lambda count: count.tally,
    "recall": truth.true_positive_rate,
    "false_positive_rate": truth.false_positive_rate,
    "precision": truth.precision,
    "accuracy": truth.accuracy,
}


def tables_for(guardrail: Guardrail, counts: Counts) -> tuple[list[TableCounts], list[str]]:
    """Return the tables that a guardrail covers, and the names it gives that match none."""
    wanted = {_spelling(name): name for name in guardrail.groups}
    known = [(table, {_spelling(table.name), _spelling(table.title)}) for table in counts.tables]
    return (
        [table for table, names in known if not wanted or names & wanted.keys()],
        [name for key, name in wanted.items() if all(key not in names for _, names in known)],
    )


def excluded_as_small(table: TableCounts, counts: Counts) -> set[str]:
    ratios = Ratios(
        tallies={(one.category,): Tally(one.selected, one.people) for one in table.categories},
        extra=(),
        unknown=Tally(0, table.unknown),
        rules=Rules(
            benchmark=Fraction(1),
            exclude_small=counts.exclude_small,
            small_of_assessed=counts.small_of_assessed,
        ),
    )
    return {name for (name,) in ratios.excluded}


def may_be_reference(category: CategoryCounts, metric: Metric, tolerance: Tolerance) -> bool:
    """An impact ratio divides only by one of the rule's categories."""
    return not (category.extra and metric == "selection_rate" and tolerance == "ratio_at_least")


def _spelling(table: str) -> tuple[str, ...]:
    """Equal for "Sex × Race/ethnicity" and "race x sex"."""
    return tuple(sorted(word for word in words(table).split() if word not in ("x", "ethnicity")))
