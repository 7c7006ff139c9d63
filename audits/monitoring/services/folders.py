"""The watched folder. Each monitor has the subfolder named for its id, and can name no other."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.files.storage import FileSystemStorage, Storage, storages
from django.db import transaction
from django.utils import timezone

from audits.monitoring.models import Channel, Monitor, MonitorState, Sighting
from audits.monitoring.services.batches import admit, discard
from audits.monitoring.services.work import COLLECT, lock, start_job, tell
from compliance.storage import store_file
from evenhand.monitoring.windows import Period

STORAGE = "watched"
# A file is taken once it has not changed for this long.
SETTLING = timedelta(minutes=2)
_UNFINISHED = re.compile(r"^[.~]|\.(part|partial|filepart|tmp|temp|crdownload)$", re.IGNORECASE)
_DAY = re.compile(r"(?<!\d)\d{4}-\d\d-\d\d(?!\d)")


def is_watching() -> bool:
    return STORAGE in settings.STORAGES


def look_in_folders() -> None:
    """Note what each folder holds, and start a job for those with a file that is ready."""
    if not is_watching():
        return
    storage = storages[STORAGE]
    folders = set(storage.listdir("")[0])
    for monitor in Monitor.objects.filter(state=MonitorState.ACTIVE):
        if str(monitor.id) in folders:
            try:
                _look(storage, monitor)
            except OSError:
                _unreadable(monitor)


def collect(monitor: Monitor) -> None:
    """Files are copied, and the folder is never written to."""
    for sighting in _ready(monitor):
        try:
            _take(storages[STORAGE], monitor, sighting)
        except FileNotFoundError:
            sighting.delete()
        except PermissionError:
            _unreadable(monitor)


def _look(storage: Storage, monitor: Monitor) -> None:
    known = {one.name: one for one in Sighting.objects.filter(monitor=monitor)}
    for name in storage.listdir(str(monitor.id))[1]:
        if _UNFINISHED.search(name) or not name.isprintable():
            continue
        with suppress(FileNotFoundError):  # it was renamed just now
            size, modified_at = _state(storage, f"{monitor.id}/{name}")
            seen = known.pop(name, None)
            if seen is None or (seen.size, seen.modified_at) != (size, modified_at):
                state = {"size": size, "modified_at": modified_at, "created_at": timezone.now()}
                Sighting.objects.update_or_create(
                    org_id=monitor.org_id,
                    monitor=monitor,
                    name=name,
                    defaults={**state, "taken": False},
                )
    Sighting.objects.filter(id__in=[gone.id for gone in known.values()]).delete()
    if _ready(monitor):
        start_job(COLLECT, monitor, monitor)


def _ready(monitor: Monitor) -> list[Sighting]:
    waiting = Sighting.objects.filter(monitor=monitor, taken=False, size__gt=0)
    return list(waiting.filter(created_at__lte=timezone.now() - SETTLING).order_by("name"))


def _take(storage: Storage, monitor: Monitor, sighting: Sighting) -> None:
    name, seen = f"{monitor.id}/{sighting.name}", (sighting.size, sighting.modified_at)
    untaken = Sighting.objects.filter(id=sighting.id, taken=False, created_at=sighting.created_at)
    if _leads_elsewhere(storage, name) or sighting.size > settings.MAX_UPLOAD_BYTES:
        untaken.update(taken=True)
        text = "a file in its folder was passed over, because it is a link or is too large."
        tell(monitor, f"passed:{sighting.id}", text, monitor, "monitoring:settings")
        return
    with storage.open(name) as file:
        stored = store_file(monitor.org_id, file)
    unchanged = storage.exists(name) and _state(storage, name) == seen
    with transaction.atomic():
        monitor = lock(monitor.id)
        if unchanged and monitor.is_active and untaken.update(taken=True):
            dated = monitor.mapping.spec.date_column
            admit(monitor, stored, None if dated else _period(sighting.name), Channel.FOLDER, None)
        else:
            discard(stored)


def _state(storage: Storage, name: str) -> tuple[int, datetime]:
    return storage.size(name), storage.get_modified_time(name)


def _leads_elsewhere(storage: Storage, name: str) -> bool:
    if not isinstance(storage, FileSystemStorage):
        return False
    return Path(storage.path(name)).resolve() != Path(storage.location).resolve() / name


def _period(name: str) -> Period | None:
    """The one or two days in a file's name."""
    try:
        days = [date.fromisoformat(text) for text in _DAY.findall(name)]
    except ValueError:
        return None
    return Period(start=min(days), end=max(days)) if len(days) in (1, 2) else None


def _unreadable(monitor: Monitor) -> None:
    text = "its watched folder, or a file in it, cannot be read. Ask the operator to check."
    tell(monitor, f"unreadable:{timezone.localdate()}", text, monitor, "monitoring:settings")
