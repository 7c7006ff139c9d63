"""Weights or resampled rows, for users to retrain their own model on."""

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from evenhand.csv_cells import FORMULA_START
from evenhand.errors import InputError
from evenhand.ingest.features import Feature
from evenhand.ingest.individuals import headers, locate, origins, read_columns
from evenhand.ingest.source import Progress, Source
from evenhand.remedies.bench import NotApplicable
from evenhand.remedies.lesson import Lesson, prepare
from evenhand.remedies.methods import balancing
from evenhand.remedies.people import read_people
from evenhand.remedies.progress import part
from evenhand.remedies.settings import WRITABLE, Inputs, Method, Plan
from evenhand.remedies.split import hold_out
from evenhand.remedies.stand_in import feature_table
from evenhand.spec import Spec

_OWN_COLUMNS = ("row", "favorable", "weight", "synthetic")


def training_rows(
    source: Source,
    spec: Spec,
    inputs: Inputs,
    plan: Plan,
    method: Method,
    join: Source | None,
    progress: Progress,
) -> pl.DataFrame:
    """Held-out rows are left out, so that a model trained on these can join the comparison."""
    if method not in WRITABLE:
        raise InputError(f"Only these methods have rows to write: {', '.join(WRITABLE)}.")
    people = read_people(
        source, spec, inputs, join, part(progress, 0, 0.6), reserved=plan.retrained
    )
    lesson = prepare(people, spec, plan)
    training = ~hold_out(lesson.strata, lesson.people.ids, inputs.seed)
    groups, labels = lesson.groups[training], lesson.labels[training]
    rows = pl.DataFrame([
        lesson.people.rows.alias("row"),
        *_as_written(lesson, source, spec, join, part(progress, 0.6, 0.8)),
        pl.Series("favorable", lesson.labels.astype(np.int8)),
    ]).filter(training)  # fmt: skip
    try:
        if method == "reweight":
            rows = rows.with_columns(weight=balancing.weights(groups, labels))
        elif method == "smote":
            rows = _with_synthetic(rows, lesson, training, inputs.seed)
        else:
            rows = rows[
                balancing.resampled(groups, labels, inputs.seed, grow=method == "oversample")
            ]
    except NotApplicable as reason:
        raise InputError(str(reason)) from None
    progress(1)
    safe_names = _as_text(pl.Series(rows.columns))
    return pl.DataFrame([
        (_as_text(column) if column.dtype == pl.String else column).alias(name)
        for name, column in zip(safe_names, rows, strict=True)
    ])  # fmt: skip


def _as_text(cells: pl.Series) -> pl.Series:
    """A leading apostrophe keeps a spreadsheet from running a cell as a formula."""
    return cells.str.replace(FORMULA_START, "'${1}")


def _header(name: str) -> str:
    return f"{name} (input)" if name in _OWN_COLUMNS else name


def _as_written(
    lesson: Lesson, source: Source, spec: Spec, join: Source | None, progress: Progress
) -> list[pl.Series]:
    """The id and the features. Text keeps the file's spelling, so that it matches the user's."""
    columns = {one.name: one.values for one in lesson.people.features}
    files = origins(source, spec, join)
    tables = headers(files, spec)
    key = [locate(spec.id, tables)] if spec.id else []
    texts = key + [locate(one.name, tables) for one in lesson.people.features if not one.is_numeric]
    for index, origin in enumerate(files):
        names = list(dict.fromkeys(name for owner, name in texts if owner == index))
        for column in read_columns(origin, names, lesson.people, spec, progress):
            columns[column.name] = column.cells
    order = dict.fromkeys([*(name for _, name in key), *columns])
    return [columns[name].alias(_header(name)) for name in order]


def _with_synthetic(
    rows: pl.DataFrame, lesson: Lesson, training: np.ndarray, seed: int
) -> pl.DataFrame:
    features = [Feature(one.name, one.values.filter(training)) for one in lesson.people.features]
    with threadpool_limits(1):
        new, labels = balancing.synthesized(
            feature_table(features), lesson.groups[training], lesson.labels[training], seed
        )
    columns = [pl.Series("favorable", labels.astype(np.int8))]
    for feature in features:
        name = _header(feature.name)
        values = pl.Series(name, new[feature.name].tolist(), feature.values.dtype)
        if not feature.is_numeric:
            first = feature.values.is_first_distinct() & feature.values.is_not_null()
            spellings = feature.values.filter(first), rows[name].filter(first)
            values = values.replace_strict(*spellings, default=None, return_dtype=pl.String)
        columns.append(values)
    made = pl.DataFrame(columns).with_columns(synthetic=1)
    return pl.concat([rows.with_columns(synthetic=0), made], how="diagonal")
