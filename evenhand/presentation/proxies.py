"""A proxy scan in plain words."""

from collections.abc import Iterator, Sequence

from evenhand.presentation.accounting import data_notes, tally
from evenhand.presentation.blocks import Block, Column, Grid, Line, Paragraph, Section
from evenhand.presentation.data_audit import data_audit_section
from evenhand.presentation.figures import (
    UNDEFINED,
    decimal,
    listed,
    people,
    percent,
    points,
    ratio_range,
    whole,
)
from evenhand.provenance import Reconciliation
from evenhand.remedies.findings import AttributeProxies, Omission, Proxy, ProxyScan
from evenhand.stats.bounds import critical_z
from evenhand.stats.intervals import Z
from evenhand.stats.significance import LEVEL

_STRENGTH = (
    "Strength is how well the feature tells one category from the rest, on held-out rows: 0 is a "
    "coin toss and 1 is certainty."
)
_SHARE = (
    "Share of gap is the part of the gap that goes when people with like values of the feature are "
    "compared; below 0, the gap widens. Shares overlap, so they do not add up, and none shows a "
    "cause."
)
_LIMITS = (
    "A proxy may still be a legitimate, job-related input: that is for people to judge. The scan "
    "measures groups, and keeps no guess about any person."
)


def proxy_blocks(scan: ProxyScan) -> tuple[Block, ...]:
    return (
        Paragraph(text=_headline(scan), tone="lead"),
        Paragraph(text=_LIMITS),
        *(
            Section(title=f"Proxies for {one.title}", blocks=tuple(_attribute(one, scan)))
            for one in scan.attributes
        ),
        data_audit_section(scan.makeup, scan.feedback),
        Section(
            title="Rows and seed",
            blocks=(
                Paragraph(text=f"{rows_sentence(scan.rows)} The seed is {scan.seed}."),
                *left_out_notice(scan.left_out),
                *data_notes(scan.rows),
            ),
        ),
    )


def rows_sentence(rows: Reconciliation) -> str:
    excluded = f" Excluded: {tally(rows.excluded)}." if rows.excluded else ""
    return f"Of {whole(rows.read)} rows read, {whole(rows.assessed)} were assessed.{excluded}"


def left_out_notice(left_out: Sequence[Omission]) -> Iterator[Paragraph]:
    by_reason: dict[str, list[str]] = {}
    for one in left_out:
        by_reason.setdefault(one.reason, []).append(f"“{one.name}”")
    for reason, names in by_reason.items():
        text = f"Not used as a feature, because {reason}: {listed(names, most=20)}."
        yield Paragraph(text=text, tone="notice")


def _headline(scan: ProxyScan) -> str:
    """Of many features that reveal nothing, one still comes first, so luck is allowed for."""
    sizes = {one.name: len(one.groups) for one in scan.makeup}
    tries = sum(len(one.features) * sizes[one.name] for one in scan.attributes)
    wider = critical_z(tries) / Z
    clear = (
        one
        for one in scan.features
        if one.interval and one.strength > wider * (one.strength - one.interval[0])
    )
    top = next(clear, None)
    if top is None:
        return (
            "No single feature clearly reveals a protected attribute. Several together still may."
        )
    strongest = "strongest" if top is scan.features[0] else "strongest clear"
    return (
        f"The {strongest} proxy is “{top.name}”, for {top.attribute}, with a strength of "
        f"{decimal(top.strength)} out of 1."
    )


def _attribute(found: AttributeProxies, scan: ProxyScan) -> Iterator[Block]:
    if found.note:
        yield Paragraph(text=found.note, tone="notice")
        return
    shared = any(proxy.gap_share is not None for proxy in found.features)
    if gap := found.gap:
        chance = " That is within chance, so it is not shared out." if gap.p >= LEVEL else ""
        yield Paragraph(
            text=f"{scan.definition} The selection rate of {gap.lowest} is {points(gap.size)} "
            f"below that of {gap.highest}.{chance}"
        )
    lines = [_line(proxy, shared) for proxy in found.features]
    if all_of := found.together:
        cells = (all_of.category, decimal(all_of.strength), ratio_range(all_of.interval))
        lines.append(Line(cells=("All together", *cells, *[UNDEFINED] * shared), emphasis="total"))
    counts = f"Learned from {people(found.training)}, and measured on {whole(found.held_out)} more."
    if found.unknown:
        counts += f" Unknown, and so left out: {whole(found.unknown)}."
    if found.too_small:
        counts += f" Too small to measure: {listed(found.too_small)}."
    figures = ["Strength", "95% interval", *["Share of gap"] * shared]
    yield Grid(
        caption="Features, strongest first",
        columns=(
            Column(title="Feature"),
            Column(title="Tells apart best"),
            *(Column(title=title, numeric=True) for title in figures),
        ),
        lines=tuple(lines),
        notes=(
            _STRENGTH,
            *[_SHARE] * shared,
            *(f"“{proxy.name}”: {proxy.note}" for proxy in found.features if proxy.note),
            counts,
        ),
    )


def _line(proxy: Proxy, shared: bool) -> Line:
    measured = proxy.interval is not None
    return Line(
        cells=(
            proxy.name,
            proxy.category if proxy.category and proxy.strength else UNDEFINED,
            decimal(proxy.strength) if measured else UNDEFINED,
            ratio_range(proxy.interval),
            *[percent(None if proxy.gap_share is None else round(proxy.gap_share, 2), 0)] * shared,
        ),
        emphasis="none" if measured else "muted",
    )
