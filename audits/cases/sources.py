"""Where a measurement came from: an audit's run, or a monitor's evaluation. Never a what-if."""

from dataclasses import dataclass
from datetime import date, datetime, time
from hashlib import sha256

import msgspec
from django.urls import reverse
from django.utils import timezone

from audits.models import Dataset, Run, RunState
from evenhand.result import Result


@dataclass(frozen=True, kw_only=True)
class Source:
    # Reporting the same key twice counts once. At most 200 characters.
    key: str
    # Reads inside a sentence: "run 2 of “2026 audit”".
    label: str
    # Its page on this site.
    path: str
    # The SHA-256 of each file behind the verdict.
    digests: tuple[str, ...]
    # When the oldest of those files first arrived.
    received_at: datetime
    # The day of the earliest decision behind the verdict, if the data says.
    first_date: date | None = None
    # With these, a case starts with the jobs, intersections, data quality and what changed.
    result: Result | None = None
    previous: Result | None = None


def run_source(run: Run) -> Source:
    """The source for a run that has succeeded."""
    file, result = run.dataset.file, run.result
    previous = (
        Run.objects.filter(
            system_id=run.system_id, state=RunState.SUCCEEDED, created_at__lt=run.created_at
        )
        .exclude(dataset__file__sha256=file.sha256)
        .order_by("created_at")
        .last()
    )
    return Source(
        key=run_key(run),
        label=f"run {run.number} of “{run.audit}”",
        path=reverse("audits:run", args=[run.org.slug, run.id]),
        digests=(file.sha256, _contents_digest(result)),
        received_at=first_received(run),
        first_date=result.rows.first_date,
        result=result,
        previous=previous.result if previous else None,
    )


def first_received(run: Run) -> datetime:
    uploads = Dataset.objects.filter(org_id=run.org_id, file__sha256=run.dataset.file.sha256)
    return uploads.earliest("created_at").created_at


def run_key(run: Run) -> str:
    return f"run:{run.id}"


def end_of(day: date) -> datetime:
    """Never in the future."""
    return min(timezone.make_aware(datetime.combine(day, time.max)), timezone.now())


def _contents_digest(result: Result) -> str:
    """The same for a file that was only sorted, saved again, or judged at another cutoff."""
    labels = sorted((one.label, one.count) for one in result.placements)
    dates = (result.rows.first_date, result.rows.last_date)
    medians = [analysis.median for analysis in result.analyses if analysis.median is not None]
    return sha256(msgspec.json.encode([result.rows.read, labels, dates, medians])).hexdigest()
