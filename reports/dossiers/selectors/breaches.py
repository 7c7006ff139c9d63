"""The guardrails that stand breached, whether an audit's run or a monitor showed it."""

from collections import defaultdict
from uuid import UUID

from django.core.cache import cache
from django.db.models import Count, Q

from audits.guardrails.gate import Standing, standings_of
from audits.guardrails.models import Judgment, Policy
from compliance.accounts.access import Actor
from compliance.register.selectors.systems import governed
from evenhand.version import __version__

_KEPT_SECONDS = 24 * 3600


def breaches(actor: Actor, **where: object) -> dict[UUID, list[Standing]]:
    """By system, under its current policy, in two queries."""
    judgments = governed(actor, Judgment.objects.filter(**where))
    ever = judgments.filter(outcomes_json__contains='"verdict":"breached"').values("system_id")
    newest_first = defaultdict(list)
    history = judgments.filter(system_id__in=ever).defer("check_json")
    for judgment in history.order_by("-observed_at", "-created_at"):
        newest_first[judgment.system_id].append(judgment)
    policies = Policy.objects.filter(system_id__in=ever).select_related("system")
    current = {one.system_id: one for one in policies.order_by("number")}
    found = {}
    for system_id, policy in current.items():
        standings = standings_of(policy.system, policy, newest_first[system_id])
        if breached := [one for one in standings if one.verdict == "breached"]:
            found[system_id] = breached
    return found


def systems_in_breach(actor: Actor) -> set[UUID]:
    """Judgments and policies are only ever added or withdrawn, so their counts date the answer."""
    judged = governed(actor, Judgment.objects.all()).aggregate(
        made=Count("id"), void=Count("id", filter=Q(withdrawn=True))
    )
    if not judged["made"]:
        return set()
    basis = (__version__, judged, governed(actor, Policy.objects.all()).count())
    key = f"register-breaches:{actor.org.id}"
    stored_basis, ids = cache.get(key, (None, ()))
    if stored_basis != basis:
        ids = list(breaches(actor))
        cache.set(key, (basis, ids), _KEPT_SECONDS)
    return set(ids)
