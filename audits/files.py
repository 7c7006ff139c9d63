"""Hands stored datasets to the engine."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.conf import settings

from audits.models import Dataset, Question, Run
from compliance.storage import local_path
from evenhand.ingest.source import DataFile


def converted_folder(dataset: Dataset) -> Path:
    """Where the engine keeps its fast copy of a workbook. It holds applicant rows."""
    return Path(settings.DATA_DIR, "converted", dataset.file.key)


def problem_rows_path(run: Run) -> Path:
    """Beside the file's other working copies, so that it is deleted with them."""
    return converted_folder(run.dataset) / f"problem-rows-{run.id}.csv"


@contextmanager
def data_file(dataset: Dataset) -> Iterator[DataFile]:
    stored = dataset.file
    # The engine checks the hash while it reads, which saves a pass over the file.
    with local_path(stored, verify=False) as path:
        yield DataFile(path, stored.name, stored.sha256, converted_folder(dataset))


@contextmanager
def data_files(question: Question) -> Iterator[tuple[DataFile, DataFile | None]]:
    """The main file, and the one to join to it."""
    with ExitStack() as stack:
        main, *joined = (stack.enter_context(data_file(each)) for each in question.datasets)
        yield main, next(iter(joined), None)
