"""The preview, how to read each file, and which column holds what."""

from dataclasses import dataclass
from uuid import UUID

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods
from msgspec.structs import replace

from audits.files import data_file
from audits.mappings import check_columns
from audits.models import Dataset
from audits.selectors import get_own_audit
from audits.services.audits import revise_audit, survey_labels
from compliance.accounts.access import Action, Actor, require
from evenhand.errors import InputError
from evenhand.ingest.preview import Preview, preview
from evenhand.spec import Layout
from evenhand_site.web.audits.forms.columns import ColumnsForm
from evenhand_site.web.audits.forms.folds import folds
from evenhand_site.web.audits.forms.layout import LayoutForm
from evenhand_site.web.audits.steps import SurveyState, stepper
from evenhand_site.web.forms import errors_on
from evenhand_site.web.pages import org_view, redirect_to

ROWS_SHOWN = 5


@dataclass
class Look:
    """One file, read just now. Its rows go to the page and nowhere else."""

    dataset: Dataset
    form: LayoutForm
    layout: Layout
    preview: Preview | None = None
    error: str = ""

    @property
    def rows(self) -> list[tuple[int, tuple[str, ...]]]:
        seen = self.preview
        return list(zip(seen.row_numbers, seen.rows, strict=True))[:ROWS_SHOWN] if seen else []

    @property
    def overridden(self) -> bool:
        return replace(self.layout, sheet=None) != Layout()

    @property
    def has_problem(self) -> bool:
        return bool(self.error or self.form.errors or not (self.preview and self.preview.columns))


@org_view
@require_http_methods(["GET", "POST"])
def columns(request: HttpRequest, actor: Actor, audit_id: UUID) -> HttpResponse:
    audit = get_own_audit(actor, audit_id)
    require(actor, Action.VIEW_ROWS, audit)
    typed = request.POST if request.method == "POST" else None
    spec = audit.spec
    looks = {
        field: _look(dataset, getattr(spec, field), field, typed)
        for field, dataset in zip(("layout", "join_layout"), audit.datasets, strict=False)
    }
    spec = replace(spec, **{field: look.layout for field, look in looks.items()})
    if spec != audit.spec:
        revise_audit(actor=actor, audit_id=audit.id, spec=spec)

    files = [
        (str(look.dataset), look.preview)
        for look in looks.values()
        if look.preview and look.preview.columns
    ]
    form = None
    if len(files) == len(looks):
        going_on = typed and "reread" not in typed
        going_on = going_on and not any(look.has_problem for look in looks.values())
        form = ColumnsForm(spec=spec, files=files, data=typed if going_on else None)
        if typed and not going_on:
            form.keep(typed.dict())
        if form.is_valid():
            with errors_on(form):
                revised = form.revised(spec)
                check_columns(revised, joined=audit.joined is not None)
                revise_audit(actor=actor, audit_id=audit.id, spec=revised)
                survey_labels(actor=actor, audit_id=audit.id)
                return redirect_to(actor, "audits:labels", audit.id)
    context = {
        "audit": audit,
        "looks": looks.values(),
        "form": form,
        "folds": folds(form) if form else [],
        "reading_error": SurveyState.of(actor, audit).error,
        **stepper("columns"),
    }
    return render(request, "audits/columns.html", context)


def _look(dataset: Dataset, saved: Layout, prefix: str, typed: QueryDict | None) -> Look:
    look = Look(dataset, LayoutForm(layout=saved, data=typed, prefix=prefix), saved)
    wanted = look.form.layout() if look.form.is_valid() else saved
    # If new settings fail, the saved ones keep the page, and what was typed into it, in place.
    for layout in dict.fromkeys([wanted, saved]):
        try:
            with data_file(dataset) as file:
                look.preview, look.layout = preview(file, layout), layout
            break
        except InputError as error:
            look.error = look.error or str(error)
    look.form.fit(look.preview.sheets if look.preview else ())
    return look
