"""The judgment calls behind a result, whether or not the auditor left them at their defaults."""

from collections.abc import Iterator

from msgspec.structs import replace

from evenhand.analysis.ratios import SMALL_BASES
from evenhand.presentation.figures import score_text
from evenhand.result import JudgmentCall
from evenhand.spec import Reason, Spec

# The Spec fields that hold a call (the first names it), its title, and the choice in words.
_Call = tuple[tuple[str, ...], str, str]
_DEFAULTS = Spec()

_REPEATS = {
    "all": "Every row counts, even if a person appears more than once.",
    "first": "Only a person’s first row counts",
    "last": "Only a person’s last row counts",
    "best": "Only a person’s best row counts",
}


def judgment_calls(spec: Spec) -> tuple[JudgmentCall, ...]:
    calls = (*_output(spec), *_scope(spec), *_categories(spec), *_calculation(spec))
    return tuple(
        JudgmentCall(
            call=fields[0],
            title=title,
            choice=choice,
            is_default=all(_is_default(spec, field) for field in fields),
            reason=_reason(spec, fields),
        )
        for fields, title, choice in calls
    )


def _is_default(spec: Spec, field: str) -> bool:
    """A call with no field is one that Evenhand always makes the same way."""
    return getattr(spec, field, None) == getattr(_DEFAULTS, field, None)


def _reason(spec: Spec, fields: tuple[str, ...]) -> Reason | None:
    reason = next((spec.reasons[field] for field in fields if field in spec.reasons), None)
    if "exclude_small" in fields and spec.exclude_small and not (reason and reason.text):
        return replace(reason or Reason(), text=spec.exclude_small)
    return reason


def _quoted(values: tuple[str, ...], joiner: str = ", ") -> str:
    return joiner.join(f"“{value}”" for value in values)


def _output(spec: Spec) -> Iterator[_Call]:
    fields = ("outcome", "score", "class_column", "stage")
    named = tuple(column for field in fields if (column := getattr(spec, field)))
    yield ("output", *fields), "What is audited", f"The output in {_quoted(named)}."
    if spec.outcome:
        choice = f"{_quoted(spec.favorable, ' or ')} in “{spec.outcome}”."
        yield ("favorable", "unfavorable"), "Favorable outcome", choice
    if spec.score:
        choice = f"A {'lower' if spec.lower_is_better else 'higher'} “{spec.score}” is better."
        yield ("lower_is_better",), "Direction of the score", choice
        cutoffs = ", ".join(map(score_text, spec.cutoffs))
        choice = f"{cutoffs}. A score equal to a cutoff is selected." if cutoffs else "None."
        yield ("cutoffs",), "Cutoffs", choice
    if spec.top_k is not None:
        yield ("top_k",), "Top places", f"The best {spec.top_k:,}, and anyone tied with the last."
    if spec.tiers:
        yield ("tiers",), "Tiers", f"From best to worst: {_quoted(spec.tiers)}."
    if spec.stages:
        yield ("stages",), "Stages", f"From first to last: {_quoted(spec.stages)}."
    if spec.truth:
        choice = f"{_quoted(spec.truth_favorable, ' or ')} in “{spec.truth}” merits selection."
        yield ("truth_favorable", "truth_unfavorable", "truth"), "True outcome", choice
        yield ("use",), "Use of the tool", f"{spec.use.replace('_', ' ').capitalize()}."


def _scope(spec: Spec) -> Iterator[_Call]:
    ends = [f"{word} {day}" for word, day in (("from", spec.since), ("through", spec.until)) if day]
    choice = f"“{spec.date_column}” {' '.join(ends)}." if ends else "Every date in the data."
    yield ("since", "until"), "Period", choice
    kept = [f"“{column}” is {_quoted(values, ' or ')}" for column, values in spec.where.items()]
    choice = f"Only rows where {' and '.join(kept)}." if kept else "All in the data."
    yield ("where",), "Jobs and places", choice
    others = f", which leaves out {_quoted(spec.not_assessed)}" if spec.not_assessed else ""
    yield ("not_assessed",), "Who counts", f"Everyone the tool assessed{others}."
    choice = _REPEATS[spec.repeats]
    if spec.repeats != "all":
        choice += f" for each “{spec.repeats_within}”." if spec.repeats_within else "."
    yield ("repeats", "repeats_within"), "Repeat applications", choice
    strata = f"each {spec.by_period} of “{spec.by}”" if spec.by_period else f"each “{spec.by}”"
    choice = f"Pooled tables, and results for {strata}." if spec.by else "Pooled tables only."
    yield ("by", "by_period"), "Pooling", choice


def _categories(spec: Spec) -> Iterator[_Call]:
    placed = sum(map(len, spec.labels.values()))
    choice = "As recorded in the data; nothing is inferred."
    if placed:
        choice += f" The auditor placed {placed:,} {'label' if placed == 1 else 'labels'}."
    yield ("labels",), "Demographic labels", choice
    if spec.race:
        choice = "Counted as White, as in EEO-1." if spec.mena == "white" else "In an extra row."
        yield ("mena",), "Middle Eastern or North African", choice
    if spec.hispanic:
        by_race = spec.hispanic_unanswered == "race"
        choice = "Placed by the race given." if by_race else "Counted as unknown."
        yield ("hispanic_unanswered",), "Hispanic question unanswered", choice
    if spec.bands:
        cuts = (
            f"“{column}” is cut at {', '.join(map(score_text, edges))}."
            for column, edges in spec.bands.items()
        )
        yield ("bands",), "Bands", " ".join(cuts)
    yield (
        ("unknowns",),
        "Unknown categories",
        "Counted for each table. A person unknown on one attribute is unknown in its "
        "intersections, and stays in the other tables.",
    )


def _calculation(spec: Spec) -> Iterator[_Call]:
    if spec.score:
        choice = "Everyone scored, including people whose category is unknown."
        yield ("median_population",), "Median population", choice
        counted = "counts" if spec.median_ties == "beyond" else "does not count"
        yield ("median_ties",), "Ties at the median", f"A score at the median {counted} as better."
    choice = "Kept in" if spec.exclude_small is None else "Left out of"
    yield ("exclude_small",), "Categories under 2%", f"{choice} the impact ratios."
    yield ("small_base",), "Base for the 2%", f"{SMALL_BASES[spec.small_base].capitalize()}."
    choice = "The highest rate among the included categories."
    if spec.reference:
        chosen = "; ".join(f"{name} ({table})" for table, name in spec.reference.items())
        choice += f" Tests compare with {chosen}."
    yield ("reference",), "Reference group", choice
    choice = f"{spec.benchmark or 'Four-fifths (0.80)'}, compared before any rounding."
    yield ("benchmark",), "Screening benchmark", choice
    choice = "Not calculable: shown as neither 0 nor 1."
    yield ("undefined",), "Empty categories, or nobody selected", choice
    choice = "For display only: three decimals, and more where three would reach the benchmark."
    yield ("rounding",), "Rounding", choice
    yield (
        ("tests",),
        "Tests and multiple comparisons",
        "A gap is significant if Fisher’s two-sided p is under 0.05. Holm’s adjustment for the "
        "comparisons in each table is shown beside it.",
    )
