"""The forms of a case. Their fields are the arguments of the services."""

from typing import Any

from django import forms
from django.utils import timezone

from audits.cases.models import Case, CaseState, Cause, Severity
from audits.cases.selectors.cases import members_who_may
from audits.cases.services.casework import MAX_ATTACHMENT_MEGABYTES
from audits.cases.services.ledger import MAX_TEXT
from audits.selectors import succeeded_runs
from compliance.accounts.access import Action, Actor
from compliance.selectors import list_systems
from evenhand_site.web.forms import DateInput
from evenhand_site.web.sign_in import FreshSignInForm

CAUSE_MEANINGS = {
    Cause.DATA_QUALITY: "records are missing, miscoded or joined wrongly",
    Cause.LABEL_BIAS: "the outcomes that the model learned from carry past bias",
    Cause.SAMPLING: "the people measured or trained on are not the people it decides about",
    Cause.MODEL: "its features, such as a proxy, or its training",
    Cause.DECISION_POLICY: "the cutoff, or the rules and overrides around the score",
}


def prose(label: str, help_text: str = "", *, rows: int = 4, **options: Any) -> forms.CharField:
    widget = forms.Textarea(attrs={"rows": rows})
    return forms.CharField(
        label=label, help_text=help_text, max_length=MAX_TEXT, widget=widget, **options
    )


class IdField(forms.TypedChoiceField):
    def __init__(self, **options: Any) -> None:
        super().__init__(coerce=forms.UUIDField().to_python, empty_value=None, **options)

    def offer(self, rows: Any, blank: str | None = None) -> None:
        self.choices = [*([("", blank)] if blank else []), *((row.id, str(row)) for row in rows)]


class CaseForm(forms.Form):
    def __init__(self, actor: Actor, case: Case | None = None, **options: Any) -> None:
        super().__init__(**options)
        self.prepare(actor, case)

    def prepare(self, actor: Actor, case: Any) -> None:
        """Set the choices and starting values that depend on the case."""

    def offer(self, name: str, rows: Any, blank: str | None = None) -> None:
        field = self.fields[name]
        assert isinstance(field, IdField)
        field.offer(rows, blank)


class AssignForm(CaseForm):
    owner_id = IdField(label="Owner", required=False)
    severity = forms.TypedChoiceField(choices=Severity, coerce=int, initial=Severity.MEDIUM)
    due_on = forms.DateField(label="Due date", widget=DateInput())

    def prepare(self, actor: Actor, case: Case) -> None:
        self.offer("owner_id", members_who_may(actor.org.id, Action.WORK_CASES), "Nobody")
        self.initial = {name: getattr(case, name) for name in self.fields}


class OpenForm(AssignForm):
    system_id = IdField(label="System")
    title = forms.CharField(max_length=160)
    description = prose("The concern", "Every member can read this. Leave out applicants’ names.")
    due_on = forms.DateField(
        label="Due date",
        required=False,
        widget=DateInput(),
        help_text="If left blank: in 14, 30 or 60 days, by severity.",
    )
    field_order = ["system_id", "title", "description"]

    def prepare(self, actor: Actor, case: Any) -> None:
        self.offer("owner_id", members_who_may(actor.org.id, Action.WORK_CASES), "Nobody")
        self.offer("system_id", list_systems(actor), "Choose a system")
        self.initial["owner_id"] = actor.user_id


class CauseForm(CaseForm):
    cause = forms.ChoiceField(
        label="The main cause",
        choices=[(cause, f"{cause.label}: {meaning}") for cause, meaning in CAUSE_MEANINGS.items()],
        widget=forms.RadioSelect,
    )
    note = prose("What shows it")

    def prepare(self, actor: Actor, case: Case) -> None:
        self.initial = {"cause": case.cause, "note": case.cause_note}


class RemedyForm(CaseForm):
    remedy = prose("What was changed")
    applied_on = forms.DateField(
        label="In effect from",
        initial=timezone.localdate,
        widget=DateInput(),
        help_text="Only data from after this counts as a retest.",
    )

    def prepare(self, actor: Actor, case: Case) -> None:
        self.initial["remedy"] = case.remedy


class RetestForm(CaseForm):
    run_id = IdField(label="The run on new data")

    def prepare(self, actor: Actor, case: Case) -> None:
        self.offer("run_id", succeeded_runs(actor).filter(system=case.system), "Choose a run")


class ReasonForm(CaseForm):
    reason = prose("Reason", "Every member can read this, and it goes into the signed record.")


class ProposalForm(ReasonForm):
    until = forms.DateField(
        label="Last day",
        widget=DateInput(),
        help_text="Within a year. The investigation then reopens.",
    )


class AcceptForm(ReasonForm):
    seen_proposal = forms.CharField(widget=forms.HiddenInput)

    def prepare(self, actor: Actor, case: Case) -> None:
        self.initial["seen_proposal"] = case.proposal_digest


class ApprovalForm(CaseForm):
    outside_us = forms.BooleanField(
        label="This system is not used for any employment decision in the United States."
    )
    reference = prose(
        "Where your advice can be found",
        "Every member can read this, so keep the advice itself in counsel’s notes.",
        rows=2,
    )


class SignForm(FreshSignInForm):
    seen_events = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, actor: Actor, case: Case, **options: Any) -> None:
        super().__init__(user=actor.user, initial={"seen_events": case.events.count()}, **options)


class CommentForm(forms.Form):
    text = prose(
        "Add a comment",
        "Every member can read this, and it goes into the signed record.",
        rows=3,
        required=False,
    )
    file = forms.FileField(
        label="Attach a file",
        required=False,
        help_text=f"Up to {MAX_ATTACHMENT_MEGABYTES} MB. Attach no applicant rows.",
    )


class NoteForm(forms.Form):
    text = prose("Add a note", "A note cannot be edited or removed.")


class SeatForm(CaseForm):
    user_id = IdField(label="Add someone")

    def prepare(self, actor: Actor, case: Case) -> None:
        self.offer("user_id", members_who_may(actor.org.id, Action.WORK_CASES), "Choose a member")


class FilterForm(CaseForm):
    status = forms.ChoiceField(
        required=False,
        choices=[
            ("", "Not closed"),
            ("overdue", "Overdue"),
            *CaseState.choices,
            ("all", "Any status"),
        ],
    )
    system = IdField(required=False)
    owner = IdField(required=False)
    severity = forms.TypedChoiceField(
        required=False, choices=[("", "Any severity"), *Severity.choices], coerce=int
    )

    def prepare(self, actor: Actor, case: Any) -> None:
        self.offer("system", list_systems(actor), "Any system")
        self.offer("owner", members_who_may(actor.org.id, Action.WORK_CASES), "Any owner")
