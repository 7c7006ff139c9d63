"""Every row accounted for, and where each label was put."""

from collections.abc import Iterator

from evenhand.presentation.blocks import Bullets, Column, Grid, Line, Section
from evenhand.presentation.figures import counted, long_date, people, whole
from evenhand.presentation.tables import columns
from evenhand.provenance import Exclusion, Reconciliation
from evenhand.result import Result
from evenhand.spec import UNKNOWN


def reconciliation_grid(result: Result) -> Grid:
    rows = result.rows
    return Grid(
        caption="From received to assessed",
        columns=columns("Step", "People" if result.spec.count else "Rows"),
        lines=(
            Line(cells=("Received", whole(rows.read))),
            *(Line(cells=(f"Less: {left.reason}", whole(left.count))) for left in rows.excluded),
            Line(cells=("Assessed", whole(rows.assessed)), emphasis="total"),
        ),
    )


def tally(exclusions: tuple[Exclusion, ...]) -> str:
    return "; ".join(f"{left.reason} ({whole(left.count)})" for left in exclusions)


def data_notes(rows: Reconciliation) -> Iterator[Bullets]:
    notes = []
    if rows.first_date and rows.last_date:
        notes.append(f"Dates run from {long_date(rows.first_date)} to {long_date(rows.last_date)}.")
    if rows.skipped_lines:
        notes.append(f"Lines that describe nobody were passed over: {tally(rows.skipped_lines)}.")
    if join := rows.join:
        notes.append(
            f"Joining the two files matched {counted(join.matched, 'row', 'rows')}. Unmatched in "
            f"the first file: {whole(join.unmatched)}. Unused in the second: {whole(join.unused)}."
        )
    if repeats := rows.repeats:
        notes.append(
            f"The ids show {people(repeats.people)} and "
            f"{counted(repeats.repeated_rows, 'repeat application', 'repeat applications')}."
        )
        if repeats.conflicting_people:
            notes.append(
                f"The rows of {people(repeats.conflicting_people)} disagree on sex or "
                "race/ethnicity. Each row is counted as it was recorded."
            )
    if notes or rows.notes:
        yield Bullets(items=(*notes, *rows.notes))


def labels_section(result: Result) -> Iterator[Section]:
    if not result.placements:
        return
    grid = Grid(
        caption="Each label as written in the file",
        columns=(
            Column(title="Label"),
            Column(title="Column"),
            Column(title="Count", numeric=True),
            Column(title="Counted as"),
            Column(title="Placed by"),
        ),
        lines=tuple(
            Line(
                cells=(
                    placement.label or "(blank)",
                    placement.column,
                    whole(placement.count),
                    "Unknown" if placement.category == UNKNOWN else placement.category,
                    "Rule" if placement.automatic else "Analyst",
                )
            )
            for placement in result.placements
        ),
    )
    yield Section(title="How labels were placed", blocks=(grid,), detail=True)
