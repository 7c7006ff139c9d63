"""How a monitor reads its batches: an audit's mapping, made fit for counts that are added up."""

from collections import abc
from math import inf, nextafter

from msgspec.structs import replace

from evenhand.errors import InputError
from evenhand.guardrails.counts import decision_analysis
from evenhand.ingest.fields import spec_fields
from evenhand.ingest.labels import UNFAVORABLE
from evenhand.ingest.matching import words
from evenhand.presentation.figures import score_text
from evenhand.record import Record
from evenhand.result import Analysis, Result
from evenhand.sample import Measure
from evenhand.spec import Layout, Spec

_COLUMN_FIELDS = (
    *("sex", "race", "hispanic", "outcome", "score", "class_column", "stage", "truth"),
    *("by", "count", "id", "repeats_within", "date_column"),
)


class Mapping(Record, omit_defaults=True):
    format: int = 1
    spec: Spec
    # The analysis that is monitored, and who it counts as selected.
    analysis: str
    definition: str

    @property
    def measure(self) -> Measure:
        """The column that the monitored decision comes from."""
        spec = self.spec
        if spec.outcome or spec.cutoffs:
            return "outcome" if spec.outcome else "score"
        return "stage" if spec.stage else "class"

    @property
    def columns(self) -> list[str]:
        named = [field.name for field in spec_fields(self.spec)]
        return list(dict.fromkeys([*named, *([self.spec.id] if self.spec.id else [])]))


def mapping_from(result: Result) -> Mapping:
    """Refuses a result whose decision cannot be added from batch to batch."""
    analysis = decision_analysis(result)
    if analysis.basis == "top_k":
        raise InputError(
            f"It selects the top {result.spec.top_k:,} of one file, and who is at the top depends "
            "on how people are split into batches. Run it with the column that holds the tool’s "
            "decision, or with a score cutoff."
        )
    spec = _for_batches(result)
    if analysis.basis == "median":
        return _at_fixed_median(spec, analysis)
    return Mapping(spec=spec, analysis=analysis.title, definition=analysis.definition)


def revised(
    mapping: Mapping,
    *,
    columns: abc.Mapping[str, str],
    labels: abc.Mapping[str, abc.Mapping[str, str]],
    layout: Layout,
) -> Mapping:
    """`columns` gives a column its new name. `labels` adds to those of each column."""
    spec = mapping.spec
    names = {words(old): new for old, new in columns.items()}

    def renamed(name: str) -> str:
        return names.get(words(name), name)

    placed = {renamed(column): dict(known) for column, known in spec.labels.items()}
    for column, added in labels.items():
        placed.setdefault(renamed(column), {}).update(added)
    named = {field: renamed(name) for field in _COLUMN_FIELDS if (name := getattr(spec, field))}
    spec = replace(
        spec,
        **named,
        groups=tuple(map(renamed, spec.groups)),
        intersections=tuple(tuple(map(renamed, each)) for each in spec.intersections),
        bands={renamed(column): edges for column, edges in spec.bands.items()},
        where={renamed(column): kept for column, kept in spec.where.items()},
        labels=placed,
        layout=layout,
    )
    return replace(mapping, spec=spec)


def _for_batches(result: Result) -> Spec:
    spec = result.spec
    # An audit may take the one other value for the unfavorable one. The next file's may differ.
    unfavorable = spec.unfavorable or tuple(
        one.label
        for one in result.placements
        if one.category == UNFAVORABLE and words(one.column) == words(spec.outcome or "")
    )
    return replace(
        spec,
        name=None,
        unfavorable=unfavorable,
        cutoffs=spec.cutoffs[:1],
        top_k=None,
        by=None if spec.by_period else spec.by,
        by_period=None,
        date_column=spec.date_column or (spec.by if spec.by_period else None),
        since=None,
        until=None,
        id=spec.id if spec.repeats != "all" else None,
        repeats_within=spec.repeats_within if spec.repeats != "all" else None,
        join_id=None,
        join_layout=Layout(),
        reference={},
        reasons={},
    )


def _at_fixed_median(spec: Spec, analysis: Analysis) -> Mapping:
    """Each batch has a median of its own, so the audit's is held as a cutoff for them all."""
    assert analysis.median is not None
    with_ties = spec.median_ties == "beyond"
    beyond, far = ("below", -inf) if spec.lower_is_better else ("above", inf)
    cutoff = analysis.median if with_ties else nextafter(analysis.median, far)
    return Mapping(
        spec=replace(spec, cutoffs=(cutoff,)),
        analysis="Scoring rates against the audit’s median",
        definition=(
            f"A person counts if “{spec.score}” is {'at or' if with_ties else 'strictly'} {beyond} "
            f"{score_text(analysis.median)}, the median in the audit. It is held fixed, because "
            "counts against each batch’s own median cannot be added up."
        ),
    )
