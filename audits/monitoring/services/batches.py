"""Receiving a batch, storing what reading it found, and retrying or withdrawing it."""

from datetime import date
from hashlib import sha256
from uuid import UUID

import msgspec
from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from audits.cases.models import Case, CaseState
from audits.cases.services.ledger import reopen
from audits.guardrails.models import Judgment
from audits.monitoring.mapping import Mapping
from audits.monitoring.models import BATCH_FLOW, Batch, BatchState, Channel, Monitor, Tally
from audits.monitoring.problems import Problem
from audits.monitoring.reading import Reading, check_period
from audits.monitoring.selectors import get_batch, get_monitor
from audits.monitoring.services.monitors import unended
from audits.monitoring.services.work import READ, counts_changed, lock, lock_for, start_job, tell
from compliance.accounts.access import Action, Actor, require
from compliance.accounts.log import record
from compliance.accounts.models import User
from compliance.models import StoredFile
from compliance.storage import store_file
from evenhand.errors import InputError
from evenhand.monitoring.windows import Period
from evenhand.presentation.figures import people
from evenhand.presentation.trends import period_text


def send_batch(
    *,
    actor: Actor,
    monitor_id: UUID,
    file: File,
    period: Period | None = None,
    channel: Channel = Channel.API,
) -> tuple[Batch, bool]:
    """Keep the file and have it read. Returns its batch, and False if it had been sent before.

    `period` is needed only if the mapping has no date column.
    """
    monitor = get_monitor(actor, monitor_id)
    require(actor, Action.MONITOR, monitor)
    _require_active(monitor)
    if file.size > settings.MAX_UPLOAD_BYTES:
        raise InputError(f"{file.name} is larger than the upload limit. Split it, or compress it.")
    if monitor.mapping.spec.date_column:
        period = None
    elif period is None:
        raise InputError(
            "The mapping has no date column, so give the period that the batch covers."
        )
    else:
        check_period(period, timezone.localdate())
    stored = store_file(monitor.org_id, file)
    with transaction.atomic():
        return admit(lock(monitor.id), stored, period, channel, actor.user)


def admit(
    monitor: Monitor, file: StoredFile, period: Period | None, channel: Channel, user: User | None
) -> tuple[Batch, bool]:
    """Call it with the monitor locked. Only a person can bring a withdrawn file back."""
    same = Batch.objects.filter(monitor=monitor, file__sha256=file.sha256)
    if channel == Channel.UPLOAD:
        same = same.exclude(state=BatchState.WITHDRAWN)
    if earlier := same.order_by("created_at").last():
        discard(file)
        return earlier, False
    batch = Batch.objects.create(
        org_id=monitor.org_id,
        monitor=monitor,
        file=file,
        channel=channel,
        sent_by=user,
        first_day=period.start if period else None,
        last_day=period.end if period else None,
    )
    summary = f"{'sent' if user else 'collected'} {batch} for the {monitor}"
    record(user, "batch.received", batch, summary, sha256=file.sha256, size=file.size)
    start_job(READ, monitor, batch)
    return batch, True


def discard(file: StoredFile) -> None:
    """For a copy that no batch points at."""
    default_storage.delete(file.key)
    file.delete()


@transaction.atomic
def retry_batch(
    *, actor: Actor, batch_id: UUID, period: Period | None = None, distinct: bool = False
) -> Batch:
    """`distinct` confirms that no other batch for the same days holds these people."""
    batch = get_batch(actor, batch_id)
    monitor = lock_for(actor, batch.monitor_id)
    _require_active(monitor)
    changes: dict[str, object] = {"distinct": distinct, "problem_json": ""}
    if period:
        check_period(period, timezone.localdate())
        changes |= {"first_day": period.start, "last_day": period.end}
    BATCH_FLOW.advance(batch, "retry", **changes)
    summary = f"confirmed that {batch} holds other people" if distinct else f"retried {batch}"
    record(actor, "batch.retried", batch, summary)
    start_job(READ, monitor, batch)
    return batch


@transaction.atomic
def withdraw_batch(*, actor: Actor, batch_id: UUID, reason: str) -> Batch:
    batch = get_batch(actor, batch_id)
    monitor = unended(lock_for(actor, batch.monitor_id))
    if not reason.strip():
        raise InputError("Give the reason for withdrawing this batch.")
    was_counted = batch.state == BatchState.COUNTED
    BATCH_FLOW.advance(batch, "withdraw", withdrawal_reason=reason)
    record(actor, "batch.withdrawn", batch, f"withdrew {batch} from the {monitor}", reason=reason)
    if was_counted and batch.first_day:
        counts_changed(monitor, batch.first_day)
        _undo_passes(batch, batch.first_day)
        _undo_retests(actor, batch)
        text = f"{actor.user.full_name} withdrew a batch. Check any decision that rested on it."
        tell(monitor, f"withdrawn:{batch.id}", text, batch, "monitoring:batch")
    return batch


def store_reading(batch: Batch, mapping: Mapping, reading: Reading) -> None:
    """Call it inside the job's closing transaction."""
    monitor = lock(batch.monitor_id)
    dated = reading.slices if mapping.spec.date_column else [one.counts for one in reading.slices]
    digest = sha256(msgspec.json.encode(dated, order="sorted")).hexdigest()
    if not batch.distinct and (message := _repetition(monitor, batch, reading.period, digest)):
        hold_batch(batch, Problem(message=message, overlap=True))
        return
    BATCH_FLOW.advance(
        batch,
        "count",
        first_day=reading.period.start,
        last_day=reading.period.end,
        mapping_json=msgspec.json.encode(mapping).decode(),
        rows_json=msgspec.json.encode(reading.rows).decode(),
        people=reading.rows.assessed,
        counts_sha256=digest,
    )
    Tally.objects.bulk_create(
        Tally(
            org_id=batch.org_id,
            batch=batch,
            first_day=one.period.start,
            last_day=one.period.end,
            counts_json=msgspec.json.encode(one.counts).decode(),
            strata_json=msgspec.json.encode(one.strata).decode(),
        )
        for one in reading.slices
    )
    summary = f"counted {people(reading.rows.assessed)} in {batch}"
    record(None, "batch.counted", batch, summary, counts=digest)
    counts_changed(monitor, reading.period.start)


def hold_batch(batch: Batch, problem: Problem) -> None:
    BATCH_FLOW.advance(batch, "hold", problem_json=msgspec.json.encode(problem).decode())
    entry = record(None, "batch.held", batch, f"could not count {batch}")
    # The reason may quote a cell, so it stays on the page.
    text = "a batch was not counted, and needs attention."
    tell(batch.monitor, f"held:{entry.number}", text, batch, "monitoring:batch", batch.sent_by)


def _repetition(monitor: Monitor, batch: Batch, period: Period, digest: str) -> str | None:
    """Rows are not kept, so only counts and dates can show that people were sent before."""
    counted = Batch.objects.filter(monitor=monitor, state=BatchState.COUNTED)
    if twin := counted.filter(counts_sha256=digest).first():
        return (
            f"Its counts are exactly those of {twin}, so it looks like the same data saved again."
        )
    # Exports that are cut at some hour of the day share that day, and nobody in it.
    overlapping = counted.filter(
        Q(first_day__lt=period.end, last_day__gt=period.start)
        | Q(first_day=period.start, last_day=period.end)
        | Q(first_day=period.start, file__name=batch.file.name)
    )
    if monitor.overlaps:
        overlapping = overlapping.filter(file__name=batch.file.name)
    if other := overlapping.order_by("last_day").last():
        return (
            f"It covers {period_text(period)}, and {other} was already counted for some of those "
            "days. Anyone who is in both would count twice."
        )
    return None


def _undo_passes(batch: Batch, first_day: date) -> None:
    Judgment.objects.filter(
        system_id=batch.monitor.system_id,
        run=None,
        created_at__gt=batch.created_at,
        first_date__lte=batch.last_day,
        observed_at__date__gte=first_day,
    ).update(withdrawn=True)


def _undo_retests(actor: Actor, batch: Batch) -> None:
    withdrawn = {tally.digest for tally in Tally.objects.filter(batch=batch)}
    for case in Case.objects.filter(system_id=batch.monitor.system_id, state=CaseState.RESOLVED):
        retest = case.measurements.filter(shows_gap=False).order_by("created_at").last()
        if retest and not withdrawn.isdisjoint(retest.digests):
            reopen(actor, case, "withdrew data that the retest rested on, which reopened the case")


def _require_active(monitor: Monitor) -> None:
    if not unended(monitor).is_active:
        raise InputError("This monitor is paused. Resume it, and then send the batch again.")
