"""The check of a published table, arranged for reading."""

from evenhand.analysis.published import CheckedRow, PublishedCheck
from evenhand.law.audit_rules import audit_rules
from evenhand.presentation.blocks import Block, Bullets, Grid, Line, Paragraph, Section
from evenhand.presentation.figures import UNDEFINED, counted, decimal, ratio_text, whole
from evenhand.presentation.tables import columns


def published_blocks(check: PublishedCheck) -> tuple[Block, ...]:
    blocks: list[Block] = []
    if check.discrepancies:
        found = counted(len(check.discrepancies), "discrepancy", "discrepancies")
        blocks += [
            Paragraph(text=f"{check.name} has {found}.", tone="lead"),
            Bullets(
                items=tuple(
                    f"{one.category} (row {one.row}): {one.message}" for one in check.discrepancies
                )
            ),
        ]
    else:
        text = f"Every figure that can be checked in {check.name} reproduces and adds up."
        blocks.append(Paragraph(text=text, tone="lead"))
    blocks += (Paragraph(text=note, tone="notice") for note in check.notes)
    caution = (
        "This checks arithmetic, to the precision printed, and not the data behind it. Compare a "
        "discrepancy with the original first: it may have arisen in copying."
    )
    blocks.append(Paragraph(text=caution, tone="muted"))
    blocks.append(Section(title="Published and recomputed", blocks=(_grid(check),)))
    return tuple(blocks)


def _grid(check: PublishedCheck) -> Grid:
    doubted = {(one.table, one.category) for one in check.discrepancies}
    return Grid(
        caption="Every row of the table",
        columns=columns(
            "Category",
            "Applicants",
            "Selected",
            "Printed rate",
            "Rate",
            "Printed ratio",
            "Ratio",
            last="Note",
        ),
        lines=tuple(_line(row, (row.table, row.category) in doubted) for row in check.rows),
    )


def _line(row: CheckedRow, doubted: bool) -> Line:
    benchmark = audit_rules().four_fifths.fraction.as_integer_ratio()
    return Line(
        cells=(
            row.category,
            *(UNDEFINED if one is None else whole(one) for one in (row.applicants, row.selected)),
            row.published_rate or UNDEFINED,
            decimal(row.rate),
            row.published_ratio or UNDEFINED,
            ratio_text(row.impact_ratio, benchmark),
            "Discrepancy" if doubted else "",
        ),
        emphasis="flagged" if doubted else "none",
    )
