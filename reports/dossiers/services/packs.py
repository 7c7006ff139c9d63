"""Asking for an evidence pack, keeping it, and handing it out."""

from collections.abc import Iterable
from uuid import UUID

import msgspec
from django.db import transaction
from django.http import Http404

from compliance.accounts.access import Action, Actor
from compliance.accounts.log import record
from compliance.jobs.queue import enqueue
from compliance.models import Queue, StoredFile
from compliance.register.proof import Proof
from compliance.register.selectors.duties import tracked_duties
from compliance.register.selectors.systems import governed_system
from reports.dossiers.models import Pack
from reports.dossiers.selectors.pack import duty_blocks
from reports.dossiers.selectors.records import get_pack


@transaction.atomic
def request_pack(*, actor: Actor, system_id: UUID, offered: Iterable[Proof]) -> Pack:
    """`offered` is every area's evidence, which decides where each duty stands."""
    system = governed_system(actor, system_id, Action.TRACK_DUTIES)
    duties = msgspec.json.encode(duty_blocks(tracked_duties(actor, system, offered))).decode()
    pack = Pack.objects.create(
        org=actor.org, system=system, requested_by=actor.user, duties_json=duties
    )
    record(actor, "pack.requested", pack, f"asked for an {pack}")
    enqueue(actor, "dossiers.pack", pack, queue=Queue.QUICK)
    return pack


def keep_pack(pack: Pack, file: StoredFile) -> None:
    Pack.objects.filter(id=pack.id).update(file=file)
    record(None, "pack.built", pack, f"built an {pack}", sha256=file.sha256)


def take_pack(*, actor: Actor, pack_id: UUID) -> StoredFile:
    pack = get_pack(actor, pack_id)
    if pack.file is None:
        raise Http404
    record(actor, "pack.downloaded", pack, f"downloaded an {pack}", sha256=pack.file.sha256)
    return pack.file
