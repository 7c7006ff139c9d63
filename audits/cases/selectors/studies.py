"""Studies, approvals and choices."""

from uuid import UUID

from django.db.models import Q, QuerySet

from audits.cases.models import Case, Choice, GroupApproval, Study, StudyKind
from audits.cases.selectors.cases import list_cases
from audits.files import data_file
from audits.models import Run
from audits.selectors import succeeded_runs
from compliance.accounts.access import Actor, get_visible, visible
from compliance.register.models import ScopeDecision
from evenhand.ingest.fields import spec_fields
from evenhand.ingest.matching import fold
from evenhand.ingest.preview import preview


def case_studies(actor: Actor, case: Case) -> QuerySet[Study]:
    """Newest first, without the jobs that only write out rows."""
    studies = case.studies.exclude(kind=StudyKind.ROWS).defer("result_json")
    return visible(actor, studies.select_related("started_by").order_by("-created_at"))


def get_study(actor: Actor, study_id: UUID) -> Study:
    studies = Study.objects.filter(case__in=list_cases(actor).order_by())
    return get_visible(actor, studies.select_related("case__system", "started_by"), study_id)


def usable_runs(actor: Actor, case: Case) -> QuerySet[Run]:
    """A file that an audit firm uploaded is the firm's, and is not the client's to mine."""
    own_files = Q(dataset__firm="") & (Q(joined=None) | Q(joined__firm=""))
    return succeeded_runs(actor).filter(own_files, system_id=case.system_id)


def spare_columns(run: Run) -> list[str]:
    """The columns that the audit gave no role: the candidates for features."""
    spec = run.spec
    roles = [field.name for field in spec_fields(spec) if field.name != spec.by]
    used = {fold(name) for name in (*roles, spec.id, spec.join_id) if name}
    columns: list[str] = []
    for dataset, layout in zip(run.datasets, (spec.layout, spec.join_layout), strict=False):
        with data_file(dataset) as file:
            columns += preview(file, layout).columns
    return [name for name in dict.fromkeys(columns) if fold(name) not in used]


def group_approval(actor: Actor, case: Case) -> GroupApproval | None:
    approvals = GroupApproval.objects.filter(case=case).select_related("user")
    return visible(actor, approvals).order_by("created_at").last()


def is_us_employment(case: Case) -> bool:
    """Whether counsel ever found that Local Law 144 applies. No approval can override that."""
    return ScopeDecision.objects.filter(system_id=case.system_id, applies=True).exists()


def latest_choice(actor: Actor, case: Case) -> Choice | None:
    return visible(actor, case.choices.select_related("user")).order_by("created_at").last()


def system_choices(actor: Actor, system_id: UUID) -> list[Choice]:
    """For a model card: the standing choice of each of the system's cases, oldest first."""
    choices = Choice.objects.filter(case__in=list_cases(actor).filter(system_id=system_id))
    rows = visible(actor, choices.select_related("case", "user").order_by("created_at"))
    return list({choice.case_id: choice for choice in rows}.values())
