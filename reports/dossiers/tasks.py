"""Building evidence packs, and the reminders."""

from datetime import timedelta

from django.http import Http404
from django.utils import timezone

from compliance.accounts.access import actor_for
from compliance.jobs.claim import Claim
from compliance.jobs.runner import handler
from compliance.jobs.schedule import periodic
from compliance.storage import store_bytes
from evenhand.errors import InputError
from reports.dossiers.models import Pack
from reports.dossiers.selectors.knowledge import Knowledge
from reports.dossiers.selectors.pack import pack_zip
from reports.dossiers.services.packs import keep_pack
from reports.dossiers.services.reminders import remind

periodic("dossiers.remind", every=timedelta(hours=1))(remind)


@handler("dossiers.pack")
def build_pack(claim: Claim) -> None:
    pack = Pack.objects.select_related("org", "system", "requested_by").get(id=claim.job.subject_id)
    try:
        actor = actor_for(pack.requested_by, pack.org.slug)
    except Http404:
        raise InputError("Whoever asked for this pack is no longer a member.") from None
    claim.progress(0.2)
    content = pack_zip(Knowledge(actor, pack.system), pack.duties)
    with claim.finishing():
        name = f"evidence-pack-{timezone.localdate()}.zip"
        keep_pack(pack, store_bytes(pack.org_id, content, name))
