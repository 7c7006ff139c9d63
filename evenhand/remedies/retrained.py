"""Scores from a model that the user retrained. The model itself is never loaded."""

from collections.abc import Iterator

from evenhand.errors import InputError
from evenhand.ingest.features import read_feature
from evenhand.ingest.individuals import Origin, headers, locate, origins, read_columns
from evenhand.ingest.matching import quoted
from evenhand.ingest.source import Progress, Source
from evenhand.remedies.bench import Scores
from evenhand.remedies.lesson import Lesson
from evenhand.remedies.settings import Plan
from evenhand.spec import Layout, Spec


def read_retrained(
    lesson: Lesson,
    spec: Spec,
    plan: Plan,
    source: Source,
    join: Source | None,
    scores: Source | None,
    progress: Progress,
) -> Iterator[tuple[str, Scores]]:
    if not plan.retrained:
        return
    files = origins(source, spec, join) if scores is None else [Origin(scores, Layout(), spec.id)]
    tables = headers(files, spec)
    for index, name in dict.fromkeys(locate(name, tables) for name in plan.retrained):
        for column in read_columns(files[index], [name], lesson.people, spec, progress):
            read = read_feature(name, column.cells, column.rows, column.table, categorical=False)
            where = f"Column {quoted(name)} of {column.table.name}"
            if not read.is_numeric:
                raise InputError(f"{where} holds text, so it cannot be a model's scores.")
            if missing := read.values.null_count():
                raise InputError(
                    f"{where} has no score for {missing:,} of the {len(read.values):,} people. "
                    "Alternatives are compared on the same people, so score them all."
                )
            yield name, Scores(read.values.to_numpy(), spec.lower_is_better)
