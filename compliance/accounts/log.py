"""Each organization's activity log, chained by SHA-256 so that an edit or a gap shows."""

import json
from dataclasses import dataclass

from django.db import transaction
from django.db.models import F

from compliance.accounts.access import Actor
from compliance.accounts.models import EMPTY_LOG, LogEntry, Organization, TenantModel, User


@dataclass(frozen=True)
class Head:
    length: int
    digest: str


@dataclass(frozen=True)
class ChainCheck:
    head: Head
    fault: str | None  # None when the chain is whole


@transaction.atomic
def record(
    by: Actor | User | None,
    action: str,
    subject: TenantModel | Organization,
    summary: str,
    /,
    **data: object,
) -> LogEntry:
    """Append an entry, as part of the caller's transaction.

    `summary` follows the person's name: "uploaded applicants.csv". `by` is None for what
    Evenhand does by itself. Neither `summary` nor `data` may hold anything from an applicant row.
    """
    user = by.user if isinstance(by, Actor) else by
    if isinstance(subject, Organization):
        org_id, system_id = subject.id, None
    else:
        org_id, system_id = subject.org_id, subject.owning_system_id
    org = Organization.objects.filter(id=org_id)
    # Writing first takes the row's lock, so that concurrent entries line up behind each other.
    org.update(log_length=F("log_length") + 1)
    number, previous = org.values_list("log_length", "log_head").get()
    entry = LogEntry(
        org_id=org_id,
        number=number,
        previous=previous,
        action=action,
        summary=summary,
        user=user,
        user_name=user.full_name if user else "",
        system_id=system_id,
        subject_id=subject.id,
        # PostgreSQL may respell a float, which would change the digest.
        data=json.loads(json.dumps(data, default=str), parse_float=str),
    )
    entry.digest = entry.compute_digest()
    entry.save(force_insert=True)
    org.update(log_head=entry.digest)
    return entry


def head(org: Organization) -> Head:
    """The newest link. A copy kept elsewhere exposes a chain that was rebuilt whole."""
    return Head(*Organization.objects.values_list("log_length", "log_head").get(id=org.id))


def verify_chain(org: Organization) -> ChainCheck:
    recorded = head(org)
    entries = LogEntry.objects.filter(org=org)
    count, previous = 0, EMPTY_LOG
    for entry in entries.filter(number__lte=recorded.length).order_by("number").iterator():
        count += 1
        if entry.number != count:
            return ChainCheck(recorded, f"Entry {count} is missing.")
        if entry.previous != previous or entry.digest != entry.compute_digest():
            return ChainCheck(recorded, f"Entry {count}, or the one before it, was altered.")
        previous = entry.digest
    if count < recorded.length:
        return ChainCheck(recorded, f"Entry {count + 1} is missing.")
    # One statement, so that an entry being written now is not taken for a stray.
    strays = entries.filter(number__gt=F("org__log_length")).exists()
    if previous != recorded.digest or strays:
        return ChainCheck(recorded, "The log does not end where its recorded head says.")
    return ChainCheck(recorded, None)
