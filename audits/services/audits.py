"""Starting an audit, and changing its files and its spec."""

from collections.abc import Mapping
from uuid import UUID

import msgspec
from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from audits.calls import as_drafts, with_reasons
from audits.mappings import carried_over, has_columns, survey_spec
from audits.models import Audit, Dataset, LabelSurvey
from audits.selectors import (
    firm_of,
    get_own_audit,
    get_run,
    label_survey,
    results_seen,
    usable_datasets,
)
from compliance.accounts.access import Action, Actor, get_visible, require
from compliance.accounts.log import record
from compliance.jobs.queue import enqueue
from compliance.models import JobState, Queue
from compliance.selectors import get_system, latest_job
from evenhand.errors import InputError
from evenhand.spec import Layout, Reason, Spec


@transaction.atomic
def start_audit(
    *,
    actor: Actor,
    system_id: UUID,
    title: str,
    dataset_id: UUID,
    joined_id: UUID | None = None,
    mapping_from: UUID | None = None,
) -> Audit:
    """`mapping_from` is an earlier run, whose columns and labels become the starting point."""
    system = get_system(actor, system_id)
    require(actor, Action.RUN_AUDIT, system)
    dataset, joined = _datasets(actor, system.id, dataset_id, joined_id)
    spec = carried_over(get_run(actor, mapping_from).spec) if mapping_from else Spec()
    audit = Audit.objects.create(
        org=actor.org,
        system=system,
        title=title,
        firm=firm_of(actor, system.id),
        started_by=actor.user,
        dataset=dataset,
        joined=joined,
        spec_json=msgspec.json.encode(spec).decode(),
    )
    kind = "audit" if audit.is_independent else "internal assessment"
    record(actor, "audit.started", audit, f"started the {kind} “{title}”")
    return audit


@transaction.atomic
def change_files(
    *, actor: Actor, audit_id: UUID, title: str, dataset_id: UUID, joined_id: UUID | None = None
) -> Audit:
    """Earlier runs keep the files that they read."""
    audit = lock_own_audit(actor, audit_id)
    dataset, joined = _datasets(actor, audit.system_id, dataset_id, joined_id)
    if title != audit.title:
        record(actor, "audit.renamed", audit, f"renamed “{audit}” to “{title}”")
        audit.title = title
        audit.save(update_fields=["title"])
    if (dataset, joined) == (audit.dataset, audit.joined):
        return audit
    # How one file had to be read, such as day first, says nothing about another.
    spec = audit.spec
    layouts = {audit.dataset: spec.layout, audit.joined: spec.join_layout}
    spec = replace(
        spec, layout=layouts.get(dataset, Layout()), join_layout=layouts.get(joined, Layout())
    )
    audit.dataset, audit.joined = dataset, joined
    audit.save(update_fields=["dataset", "joined"])
    _save_spec(audit, spec)
    LabelSurvey.objects.filter(audit=audit).delete()
    names = " and ".join(map(str, audit.datasets))
    record(actor, "audit.files_changed", audit, f"switched “{audit}” to {names}")
    return audit


@transaction.atomic
def load_mapping(*, actor: Actor, audit_id: UUID, spec: Spec) -> Audit:
    """Take over a mapping file. Its columns, labels and calls still have to be confirmed."""
    audit = lock_own_audit(actor, audit_id)
    _save_spec(audit, as_drafts(spec))
    LabelSurvey.objects.filter(audit=audit).delete()
    record(actor, "audit.mapping_loaded", audit, f"loaded a mapping file into “{audit}”")
    return audit


@transaction.atomic
def revise_audit(
    *, actor: Actor, audit_id: UUID, spec: Spec, reasons: Mapping[str, str] | None = None
) -> Audit:
    """`reasons` is keyed like `audits.calls.CALLS`. `spec.reasons` is ignored."""
    audit = lock_own_audit(actor, audit_id)
    before, joined = audit.spec, audit.joined is not None
    stamp = Reason(
        author=actor.user.full_name,
        at=timezone.localtime().replace(microsecond=0),
        results_seen=results_seen(actor, audit),
    )
    texts = dict(reasons or {})
    if spec.exclude_small not in (None, before.exclude_small):
        texts.setdefault("exclude_small", spec.exclude_small or "")
    spec = with_reasons(before, spec, texts, stamp)
    _save_spec(audit, spec)
    if survey_spec(spec, joined=joined) != survey_spec(before, joined=joined):
        LabelSurvey.objects.filter(audit=audit).delete()
    explained = [call for call in texts if spec.reasons.get(call) != before.reasons.get(call)]
    if explained:
        summary = f"recorded judgment calls for “{audit}”"
        record(actor, "audit.calls_made", audit, summary, calls=explained, seen=stamp.results_seen)
    return audit


@transaction.atomic
def survey_labels(*, actor: Actor, audit_id: UUID) -> LabelSurvey:
    """Have the labels of the chosen columns listed, unless that is done or under way."""
    audit = lock_own_audit(actor, audit_id)
    if not has_columns(audit.spec):
        raise InputError("Choose the columns first.")
    if survey := label_survey(actor, audit):
        job = latest_job(actor, survey)
        if job and job.state != JobState.FAILED:
            return survey
    survey = survey or LabelSurvey.objects.create(org=actor.org, audit=audit)
    enqueue(actor, "audits.survey", survey, queue=Queue.HEAVY)
    return survey


@transaction.atomic
def confirm_labels(*, actor: Actor, audit_id: UUID, spec: Spec) -> Audit:
    audit = revise_audit(actor=actor, audit_id=audit_id, spec=spec)
    survey = survey_labels(actor=actor, audit_id=audit_id)
    survey.confirmed = True
    survey.save(update_fields=["confirmed"])
    record(actor, "audit.labels_confirmed", audit, f"confirmed the mapping of “{audit}”")
    return audit


def lock_own_audit(actor: Actor, audit_id: UUID) -> Audit:
    """Changes to one audit line up behind each other until the transaction ends."""
    get_visible(actor, Audit.objects.select_for_update().only("id"), audit_id)
    return get_own_audit(actor, audit_id)


def _save_spec(audit: Audit, spec: Spec) -> None:
    audit.spec_json = msgspec.json.encode(spec).decode()
    audit.save(update_fields=["spec_json"])


def _datasets(
    actor: Actor, system_id: UUID, dataset_id: UUID, joined_id: UUID | None
) -> tuple[Dataset, Dataset | None]:
    if dataset_id == joined_id:
        raise InputError("A file cannot be joined to itself. Choose another second file, or none.")
    usable = usable_datasets(actor, system_id)
    joined = get_visible(actor, usable, joined_id) if joined_id else None
    return get_visible(actor, usable, dataset_id), joined
