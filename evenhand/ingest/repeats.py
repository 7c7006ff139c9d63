"""Finds people with several rows, and keeps the rows that the recorded rule asks for."""

import polars as pl

from evenhand.errors import InputError
from evenhand.ingest.attributes import RACE, SEX
from evenhand.ingest.fields import KEY, WEIGHT, Field
from evenhand.ingest.ids import may_repeat
from evenhand.ingest.labels import label_counts
from evenhand.ingest.matching import fold
from evenhand.ingest.rows import JOINED_ROW, Rows, because, translated
from evenhand.ingest.table import ROW
from evenhand.provenance import RepeatSummary
from evenhand.sample import CLASS, OUTCOME, SCORE, STAGE
from evenhand.spec import Spec

_INDEX, _WITHIN = "index", "within"


def apply_repeat_rule(rows: Rows, spec: Spec) -> RepeatSummary | None:
    if not spec.id:
        return None
    if blank := rows.people(pl.col(KEY).is_null()):
        rows.notes.append(f"Rows with no id: {blank:,}. Each counts as a different person.")
    shared = _rows_that_may_share_an_id(rows, spec)
    unit = [KEY, _WITHIN] if spec.repeats_within else [KEY]
    answers = [name for name in (SEX, RACE) if name in shared.columns]
    disagree = [
        pl.col(name).to_physical().min() != pl.col(name).to_physical().max() for name in answers
    ]
    people = shared.lazy().group_by(KEY).agg(conflict=pl.any_horizontal(*disagree, False)).collect()
    summary = RepeatSummary(
        people=rows.people() - int(shared[WEIGHT].sum()) + people.height,
        repeated_rows=shared.height
        - (shared.n_unique(unit) if spec.repeats_within else people.height),
        conflicting_people=int(people["conflict"].sum()),
    )
    if spec.repeats == "all" and rows.results_joined:
        _refuse_multiplied_results(rows, shared, unit)
    if spec.repeats != "all" and summary.repeated_rows:
        order, descending = zip(*_preference(shared, spec), strict=True)
        ranked = shared.sort(order, descending=descending, nulls_last=True)
        surplus = ranked.filter(~pl.struct(unit).is_first_distinct())[_INDEX]
        is_surplus = pl.repeat(False, rows.frame.height, eager=True).scatter(surplus, True)
        rows.frame = rows.frame.with_columns(is_surplus.alias("surplus"))
        rows.exclude(
            because(pl.col("surplus"), f"repeat application (the {spec.repeats} was kept)")
        )
    rows.frame = rows.frame.drop(KEY)
    return summary


def _refuse_multiplied_results(rows: Rows, shared: pl.DataFrame, unit: list[str]) -> None:
    repeated = shared.drop_nulls(ROW).filter(pl.struct(unit).is_duplicated()).sort(ROW)
    if repeated.height:
        one, other = repeated.join(repeated.head(1), on=unit, how="semi")[ROW].sort()[:2]
        first, second = (file.name for file in rows.files)
        raise InputError(
            f"Rows {one:,} and {other:,} of {first} have the same id, so joining would count one "
            f"result in {second} more than once. Choose which repeat to keep or, if these are "
            "applications to different jobs, count repeats within the job.",
            option="repeats",
        )


def _rows_that_may_share_an_id(rows: Rows, spec: Spec) -> pl.DataFrame:
    frame = rows.frame
    if spec.repeats_within:
        field = Field("label", spec.repeats_within)
        folded = {label: fold(label) for label in label_counts(rows, field)}
        frame = frame.with_columns(
            translated(frame[field.column], folded, pl.Categorical).alias(_WITHIN)
        )
    return frame.with_row_index(_INDEX).filter(may_repeat(frame[KEY]))


def _preference(frame: pl.DataFrame, spec: Spec) -> list[tuple[pl.Expr, bool]]:
    """What to sort one person's rows by, and whether downward, so that the one to keep is first."""
    by_time = [pl.col(name) for name in (ROW, JOINED_ROW) if name in frame.columns]
    if spec.date_column:
        by_time.insert(0, pl.col(Field("date", spec.date_column).column))
    if spec.repeats != "best":
        return [(column, spec.repeats == "last") for column in by_time]
    downward = {OUTCOME: True, STAGE: True, SCORE: not spec.lower_is_better}
    if spec.tiers:
        downward[CLASS] = False
    merits = [(pl.col(name), down) for name, down in downward.items() if name in frame.columns]
    if not merits:
        raise InputError("To keep each person's best row, list the classes from best to worst.")
    return merits + [(column, False) for column in by_time]
