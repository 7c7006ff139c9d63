"""The change from the previous audit, arranged for reading."""

from collections.abc import Iterator

from evenhand.analysis.comparison import (
    AuditSummary,
    CategoryChange,
    Comparison,
    Standing,
    TableChange,
)
from evenhand.presentation.blocks import (
    Block,
    Bullets,
    Column,
    Facts,
    Grid,
    Line,
    Paragraph,
    Section,
)
from evenhand.presentation.figures import (
    UNDEFINED,
    decimal,
    listed,
    long_date,
    p_text,
    people,
    ratio_text,
    whole,
)
from evenhand.presentation.tables import columns

# For each change of flag: how a list of them begins, and how a row says it.
_FLAGS = {
    "gained": ("Newly below the benchmark", "Newly below"),
    "kept": ("Still below the benchmark", "Still below"),
    "unresolved": ("Below the benchmark before, and not assessable now", "Was below; unresolved"),
    "lost": ("No longer below the benchmark", "No longer below"),
}


def comparison_section(comparison: Comparison) -> Section:
    several = len({table.analysis for table in comparison.tables}) > 1
    audits = (("Previous", _audit(comparison.previous)), ("Current", _audit(comparison.current)))
    blocks: tuple[Block, ...] = (
        Facts(items=audits),
        *_headline(comparison, several),
        *_cautions(comparison),
        *_settings(comparison),
        *(_grid(table, comparison, several) for table in comparison.tables),
    )
    return Section(title="Change from the previous audit", blocks=blocks)


def _audit(audit: AuditSummary) -> str:
    parts = [audit.name or listed([file.name for file in audit.files]), people(audit.assessed)]
    if audit.first_date and audit.last_date:
        parts.append(f"{long_date(audit.first_date)} to {long_date(audit.last_date)}")
    return "; ".join(filter(None, parts))


def _headline(comparison: Comparison, several: bool) -> Iterator[Block]:
    rows = [
        (f"{row.category} ({table.analysis})" if several else row.category, row)
        for table in comparison.tables
        for row in table.rows
    ]
    sentences = [
        f"{opening}: {listed(names)}."
        for flag, (opening, _) in _FLAGS.items()
        if (names := [name for name, row in rows if row.flag == flag])
    ]
    if moved := [name for name, row in rows if row.exceeds_chance]:
        sentences.append(f"Changed by more than chance explains: {listed(moved)}.")
    elif any(row.p is not None for _, row in rows):
        sentences.append("No ratio changed by more than chance explains.")
    if sentences:
        yield Bullets(items=tuple(sentences))
    if all(row.change is None for _, row in rows):
        text = "No ratio was calculated in both audits, so nothing shows whether any has changed."
        yield Paragraph(text=text, tone="warning")


def _cautions(comparison: Comparison) -> Iterator[Paragraph]:
    if comparison.overlapping:
        text = "The audits may share people. The test assumes they do not, and may miss a change."
        yield Paragraph(text=text, tone="notice")
    for side in ("previous", "current"):
        tables = [table for table in comparison.unmatched if table.only_in == side]
        if not tables:
            continue
        names = [f"{table.title} ({table.analysis})" for table in tables]
        text = f"Only in the {side} audit, so not compared: {listed(names)}."
        if below := list(dict.fromkeys(name for one in tables for name in one.below_threshold)):
            text += f" Below the benchmark there: {listed(below)}."
        yield Paragraph(text=text, tone="notice")


def _settings(comparison: Comparison) -> Iterator[Grid]:
    if comparison.settings:
        yield Grid(
            caption="Settings that differ, and may explain a change",
            columns=tuple(Column(title=title) for title in ("Setting", "Previous", "Current")),
            lines=tuple(
                Line(cells=(change.setting, change.previous, change.current))
                for change in comparison.settings
            ),
        )


def _grid(table: TableChange, comparison: Comparison, several: bool) -> Grid:
    before, after = table.previous_reference, table.current_reference
    moved = (
        f"The highest rate moved from {before} to {after}. Each p-value follows one pair of "
        "categories through both audits."
    )
    return Grid(
        caption=f"{table.title} ({table.analysis})" if several else table.title,
        columns=columns(
            "Category",
            "Applicants before",
            "Applicants now",
            "Ratio before",
            "Ratio now",
            "Change",
            "p",
            last="Reading",
        ),
        lines=tuple(
            _line(row, comparison)
            for row in table.rows
            if any(side and side.count for side in (row.previous, row.current))
        ),
        notes=(moved,) if before and after and before != after else (),
    )


def _line(row: CategoryChange, comparison: Comparison) -> Line:
    sides = ((row.previous, comparison.previous), (row.current, comparison.current))
    change = decimal(row.change)
    return Line(
        cells=(
            row.category,
            *(whole(side.count) if side else UNDEFINED for side, _ in sides),
            *(
                ratio_text(side.exact_ratio if side else None, audit.benchmark)
                for side, audit in sides
            ),
            f"+{change}" if row.change and row.change > 0 else change,
            p_text(row.p),
            _reading(row),
        ),
        emphasis="flagged" if row.flag in ("gained", "kept", "unresolved") else "none",
    )


def _reading(row: CategoryChange) -> str:
    parts = [_FLAGS[row.flag][1]] if row.flag in _FLAGS else []
    if _significant_only(row.current):
        parts.append(
            "significant gap" if _significant_only(row.previous) else "significant gap now"
        )
    if row.exceeds_chance:
        parts.append("changed beyond chance")
    return "; ".join(parts).capitalize()


def _significant_only(standing: Standing | None) -> bool:
    return standing is not None and standing.signal == "significant_not_below"
