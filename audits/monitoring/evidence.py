"""What a monitor gives an investigation to start with: periods, jobs, data quality and drift."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from audits.monitoring.judging import MEMORY
from audits.monitoring.models import Batch, Evaluation, Tally
from evenhand.analysis.layouts import SEPARATOR
from evenhand.guardrails.counts import Counts, add_counts
from evenhand.guardrails.judge import judge_guardrail
from evenhand.guardrails.policy import Guardrail
from evenhand.guardrails.verdicts import Comparison, Finding
from evenhand.presentation.blocks import Block, Grid, Line, LineChart, Section
from evenhand.presentation.figures import capitalized, percent, whole
from evenhand.presentation.guardrails import interval_text, value_text
from evenhand.presentation.tables import columns
from evenhand.presentation.trends import drift_blocks, trend_blocks

MOST_STRATA = 12


def case_evidence(row: Evaluation, tallies: Sequence[Tally], finding: Finding) -> list[Block]:
    """`tallies` are those behind the finding."""
    year = Evaluation.objects.filter(
        monitor=row.monitor, replaced=False, slot__range=(row.slot - MEMORY, row.slot)
    )
    charts = trend_blocks(one.brief for one in year.only("brief_json"))
    position = [one.name for one in row.brief.guardrails].index(finding.name)
    own = [block for block in charts if isinstance(block, LineChart)][position : position + 1]
    stored = Tally.objects.filter(id__in=[tally.id for tally in tallies]).order_by("last_day")
    strata = _by_stratum(row, list(stored), finding)
    return [
        Section(title="Where the gap lies", blocks=(*own, *strata, *_crossed(tallies, finding))),
        Section(title="What changed since the baseline", blocks=drift_blocks(row.drift)),
        Section(title="Data quality", blocks=tuple(_quality(tallies)), detail=True),
    ]


def _by_stratum(row: Evaluation, tallies: Sequence[Tally], finding: Finding) -> Iterator[Grid]:
    parts: defaultdict[str, list[Counts]] = defaultdict(list)
    for tally in tallies:
        for name, counts in tally.strata.items():
            parts[name].append(counts)
    worst, guardrail = finding.comparisons[0], finding.guardrail
    found = [
        (name, one)
        for name, counts in parts.items()
        for one in judge_guardrail(add_counts(counts), guardrail).comparisons
        if (one.table, one.category) == (worst.table, worst.category)
    ]
    if not found:
        return
    by = capitalized(row.monitor.mapping.spec.by or "")
    yield _grid(f"{worst.category}, for each value of “{by}”", by, found, guardrail)


def _crossed(tallies: Sequence[Tally], finding: Finding) -> Iterator[Grid]:
    """The intersections that the worst placed group is part of."""
    worst, guardrail = finding.comparisons[0], replace(finding.guardrail, groups=())
    everyone = judge_guardrail(add_counts([one.verdict_counts for one in tallies]), guardrail)
    found = [
        (one.category, one)
        for one in everyone.comparisons
        if SEPARATOR in one.category and worst.category in one.category.split(SEPARATOR)
    ]
    if found:
        yield _grid(f"{worst.category}, in each intersection", "Intersection", found, guardrail)


def _grid(
    caption: str, by: str, named: Sequence[tuple[str, Comparison]], guardrail: Guardrail
) -> Grid:
    found = sorted(named, key=lambda pair: -pair[1].people)
    return Grid(
        caption=caption,
        columns=columns(by, "People", "Their figure", "Value", "Interval", last="Against"),
        lines=tuple(
            Line(
                cells=(
                    name,
                    whole(one.people),
                    percent(one.measured),
                    value_text(one.value, guardrail),
                    interval_text(one.interval, guardrail),
                    one.against or "",
                )
            )
            for name, one in found[:MOST_STRATA]
        ),
        notes=(f"The largest {MOST_STRATA} are shown.",) if found[MOST_STRATA:] else (),
    )


def _quality(tallies: Sequence[Tally]) -> Iterator[Grid]:
    total = add_counts([tally.counts for tally in tallies])
    yield Grid(
        caption="People whose category is unknown",
        columns=columns("Table", "Unknown", "Share"),
        lines=tuple(
            Line(cells=(table.title, whole(table.unknown), percent(table.unknown / total.people)))
            for table in total.tables
        ),
    )
    batches = Batch.objects.filter(id__in={tally.batch_id for tally in tallies})
    rows = Counter[str]()
    for one in (batch.rows for batch in batches if batch.rows):
        rows.update({"Read": one.read, "Counted": one.assessed})
        rows.update({f"Left out: {each.reason}": each.count for each in one.excluded})
    yield Grid(
        caption="Rows of the batches behind this verdict",
        columns=columns("Rows", "Number"),
        lines=tuple(Line(cells=(name, whole(count))) for name, count in rows.items()),
    )
