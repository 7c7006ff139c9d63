"""A monitor's verdicts, trends and drift as HTML. Only a cache holds it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.core.cache import cache

from audits.monitoring.judging import MEMORY
from audits.monitoring.models import Evaluation
from audits.rendering import KEPT_SECONDS
from evenhand.presentation.blocks import Block, Column, Grid, Section
from evenhand.presentation.figures import long_date, whole
from evenhand.presentation.guardrails import figures_of, verdict_line
from evenhand.presentation.html import render_blocks
from evenhand.presentation.trends import drift_blocks, evaluation_blocks, trend_blocks
from evenhand.version import __version__


@dataclass(frozen=True)
class Rendered:
    verdicts: str
    details: str
    drift: str


def rendered(evaluation: Evaluation) -> Rendered:
    key = f"monitoring:{__version__}:{evaluation.id}:parts"
    if (parts := cache.get(key)) is None:
        blocks = evaluation_blocks(evaluation.result)
        parts = Rendered(
            verdicts=render_blocks(one for one in blocks if not isinstance(one, Section)),
            details=render_blocks((one for one in blocks if isinstance(one, Section)), level=3),
            drift=render_blocks(drift_blocks(evaluation.drift), level=3),
        )
        cache.set(key, parts, KEPT_SECONDS)
    return parts


def trend_html(latest: Evaluation, *, whole_history: bool) -> str | None:
    """Any change to any window makes a new latest evaluation, so that is the key."""

    def render() -> str:
        rows = Evaluation.objects.filter(monitor_id=latest.monitor_id, replaced=False)
        if not whole_history:
            rows = rows.filter(slot__gt=latest.slot - MEMORY)
        rows = rows.select_related("policy").only("brief_json", "policy__number")
        return render_blocks(_trends(list(rows.order_by("-slot"))), level=3)

    key = f"monitoring:{__version__}:{latest.id}:trend:{whole_history}"
    return cache.get_or_set(key, render, KEPT_SECONDS)


def _trends(rows: Sequence[Evaluation]) -> Iterator[Block]:
    charts = trend_blocks(row.brief for row in rows)
    for chart, standing in zip(charts, rows[0].brief.guardrails, strict=True):
        yield chart
        table = _table(rows, standing.name)
        yield Section(title=f"“{standing.name}” as a table", blocks=(table,), detail=True)


def _table(rows: Sequence[Evaluation], name: str) -> Grid:
    return Grid(
        caption=f"{name}, newest first",
        columns=(
            *(Column(title=title) for title in ("Data to", "Verdict")),
            *(Column(title=t, numeric=True) for t in ("People", "Value", "Interval", "Policy")),
        ),
        lines=tuple(
            verdict_line(
                one.verdict,
                long_date(row.brief.on),
                figures=(whole(row.brief.people), *figures_of(one.latest), str(row.policy.number)),
            )
            for row in rows
            for one in row.brief.guardrails
            if one.name == name
        ),
        notes=("The figures are for one window. Its verdict may also rest on those before it.",),
    )
