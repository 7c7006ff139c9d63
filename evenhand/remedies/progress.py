"""Shares one progress callback among the steps of a job."""

from evenhand.ingest.source import Progress


def part(progress: Progress | None, start: float, end: float) -> Progress:
    """A callback for a step that runs from `start` to `end` of the whole."""

    def report(done: float) -> None:
        if progress:
            progress(start + (end - start) * done)

    return report
