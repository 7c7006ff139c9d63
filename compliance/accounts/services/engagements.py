from datetime import date, timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from compliance.accounts.access import Action, Actor, get_visible, require
from compliance.accounts.log import record
from compliance.accounts.models import Engagement, User
from compliance.accounts.services.independence import refuse_insider
from compliance.accounts.services.organizations import lock_people
from compliance.models import AISystem
from evenhand.errors import InputError
from evenhand.ingest.matching import words

LONGEST = timedelta(days=3 * 365 + 1)


@transaction.atomic
def start_engagement(
    *, by: User, system: AISystem, auditor: User, firm: str, ends_on: date
) -> Engagement:
    """Begin or renew an engagement; the caller has established the right to."""
    lock_people(system.org)
    refuse_insider(system.org, auditor.email)
    check_last_day(ends_on)
    current = Engagement.objects.current().filter(system=system, auditor=auditor).first()
    engagement = current or Engagement(org=system.org, system=system, auditor=auditor)
    firm = _firm_as_known(system, auditor.email, firm)
    engagement.firm, engagement.ends_on = firm, ends_on
    engagement.save()
    summary = (
        f"engaged {auditor} of {firm} to audit {system} "
        f"until {ends_on:%B} {ends_on.day}, {ends_on.year}"
    )
    record(by, "engagement.started", engagement, summary, email=auditor.email, ends_on=ends_on)
    return engagement


def _firm_as_known(system: AISystem, email: str, firm: str) -> str:
    """Audits belong to a firm by its name, so another spelling would lock an auditor out."""
    earlier = Engagement.objects.filter(system=system)
    running = earlier.current().filter(auditor__email=email).first()
    if running and words(running.firm) != words(firm):
        raise InputError(
            f"{email} is engaged on {system} for {running.firm}. To renew that, give the same "
            "firm. To change firms, end that engagement first."
        )
    names = [running.firm] if running else earlier.values_list("firm", flat=True)
    return next((name for name in names if words(name) == words(firm)), firm)


def check_last_day(ends_on: date) -> None:
    if ends_on < timezone.localdate():
        raise InputError(f"The engagement’s last day, {ends_on}, has passed. It needs a later one.")
    if ends_on > timezone.localdate() + LONGEST:
        raise InputError("An engagement lasts at most three years. You can renew it later.")


@transaction.atomic
def end_engagement(*, actor: Actor, engagement_id: UUID) -> Engagement:
    engagement = get_visible(actor, Engagement.objects.all(), engagement_id)
    require(actor, Action.ENGAGE_AUDITOR, engagement)
    if Engagement.objects.current().filter(id=engagement.id).update(revoked_at=timezone.now()):
        summary = f"ended the engagement of {engagement.auditor} on {engagement.system}"
        record(actor, "engagement.ended", engagement, summary)
    return engagement
