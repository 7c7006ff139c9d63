"""Reading datasets, audits and runs, and who may change them."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import Prefetch, Q, QuerySet

from audits.models import Audit, Dataset, LabelSurvey, Run, RunState
from compliance.accounts.access import Action, Actor, get_visible, require, visible

_FILES = ("dataset__file", "joined__file")


def firm_of(actor: Actor, system_id: UUID) -> str:
    """Whose work the actor's is: an audit firm's or, if blank, the organization's own."""
    return actor.firms[system_id] if actor.is_auditor else ""


def is_own_side(actor: Actor, audit: Audit) -> bool:
    return actor.can(Action.RUN_AUDIT, audit) and firm_of(actor, audit.system_id) == audit.firm


def may_change(actor: Actor, audit: Audit) -> bool:
    """A team shares its audits. An independent one is changed only by the auditor who began it.

    The client names each auditor's firm, so a shared name must not let someone else in.
    """
    return is_own_side(actor, audit) and (not audit.firm or audit.started_by_id == actor.user_id)


def usable_datasets(actor: Actor, system_id: UUID) -> QuerySet[Dataset]:
    """The client's uploads, and those of the actor's own firm. Newest first."""
    datasets = Dataset.objects.filter(system_id=system_id, firm__in=["", firm_of(actor, system_id)])
    return visible(actor, datasets).select_related("file", "uploaded_by").order_by("-created_at")


def list_audits(actor: Actor) -> QuerySet[Audit]:
    """Newest first. Each has `last_runs`: its newest run, or none."""
    runs = Run.objects.defer("result_json").order_by("-number")[:1]
    return (
        visible(actor, Audit.objects.select_related("system", "started_by"))
        .prefetch_related(Prefetch("runs", runs, to_attr="last_runs"))
        .order_by("-created_at")
    )


def get_audit(actor: Actor, audit_id: UUID) -> Audit:
    return get_visible(actor, Audit.objects.select_related("system", *_FILES), audit_id)


def get_own_audit(actor: Actor, audit_id: UUID) -> Audit:
    """An audit that the actor may change and run."""
    audit = get_audit(actor, audit_id)
    require(actor, Action.RUN_AUDIT, audit)
    if not may_change(actor, audit):
        owner = audit.started_by if audit.firm else "the organization’s own team"
        raise PermissionDenied(
            f"This audit is the work of {owner}. You can read its results, but not change or "
            "rerun it."
        )
    return audit


def list_runs(actor: Actor) -> QuerySet[Run]:
    """Newest first. A run's `result` costs one more query."""
    runs = Run.objects.select_related("audit", "system", "started_by", *_FILES)
    return visible(actor, runs.defer("result_json").order_by("-created_at"))


def succeeded_runs(actor: Actor) -> QuerySet[Run]:
    return list_runs(actor).filter(state=RunState.SUCCEEDED)


def get_run(actor: Actor, run_id: UUID) -> Run:
    return get_visible(actor, list_runs(actor), run_id)


def label_survey(actor: Actor, audit: Audit) -> LabelSurvey | None:
    return visible(actor, LabelSurvey.objects.filter(audit=audit)).first()


def last_own_run(actor: Actor, system_id: UUID) -> Run | None:
    """The run whose mapping is offered for the actor's next audit of a system."""
    own = succeeded_runs(actor).filter(audit__firm=firm_of(actor, system_id))
    return own.filter(system_id=system_id).first()


def previous_audit_run(actor: Actor, run: Run) -> Run | None:
    """The last run of the audit before this one. An independent audit looks to its own kind."""
    earlier = succeeded_runs(actor).filter(
        system_id=run.system_id, audit__created_at__lt=run.audit.created_at
    )
    earlier = earlier.order_by("-audit__created_at", "-number")
    independent = earlier.exclude(audit__firm="").first() if run.audit.is_independent else None
    return independent or earlier.first()


def results_seen(actor: Actor, audit: Audit) -> bool | None:
    """Whether this audit, or another on the same file, has results. None if only another side's.

    Starting afresh on a file that was already audited must not count as not having looked.
    """
    same_data = Q(audit=audit) | Q(dataset__file__sha256=audit.dataset.file.sha256)
    runs = succeeded_runs(actor).filter(same_data)
    firms = set(runs.values_list("audit__firm", flat=True))
    if audit.firm in firms:
        return True
    return None if firms else False
