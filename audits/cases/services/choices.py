"""Legal's approval of methods by group, and the ruling on a comparison's alternatives."""

from collections.abc import Mapping
from uuid import UUID

import msgspec
from django.db import transaction

from audits.cases.models import Choice, GroupApproval, Study, StudyKind, StudyState
from audits.cases.models.study import Ruling
from audits.cases.selectors.studies import get_study, is_us_employment
from audits.cases.services.ledger import add_event, lock_case, written
from compliance.accounts.access import Action, Actor
from evenhand.errors import InputError
from evenhand.presentation.mitigation import trial_sentence
from evenhand.remedies.outcomes import Trial
from evenhand.remedies.permission import group_adjustment_ban
from evenhand.remedies.settings import BY_GROUP


@transaction.atomic
def approve_by_group(*, actor: Actor, case_id: UUID, reference: str) -> GroupApproval:
    """The approver states that the system is not used for employment in the United States."""
    case = lock_case(actor, case_id, Action.DECIDE_LAW)
    if is_us_employment(case):
        raise _refusal()
    reference = written(reference, "where the advice can be found")
    summary = "stated that the system is outside US employment, and approved methods by group"
    add_event(actor, case, "approved_by_group", summary, note=reference)
    return GroupApproval.objects.create(
        org=actor.org, case=case, user=actor.user, reference=reference
    )


def candidates(study: Study) -> list[Trial]:
    if study.kind != StudyKind.ALTERNATIVES or study.state != StudyState.SUCCEEDED:
        raise InputError("Only a finished comparison has alternatives to choose from.")
    return [trial for trial in study.mitigation.alternatives if trial.stage != "baseline"]


@transaction.atomic
def choose_alternative(
    *, actor: Actor, study_id: UUID, chosen: str | None, reasons: Mapping[str, str]
) -> Choice:
    """`chosen` is a trial's key, or None to reject them all. Every one needs its reason."""
    study = get_study(actor, study_id)
    case, trials = lock_case(actor, study.case_id, Action.DECIDE), candidates(study)
    if chosen not in (None, *(trial.key for trial in trials)):
        raise InputError("Choose one of this comparison’s alternatives.")
    if chosen in BY_GROUP and is_us_employment(case):
        raise _refusal()
    rulings = [
        Ruling(
            title=trial.title,
            chosen=trial.key == chosen,
            reason=written(reasons.get(trial.key, ""), f"a reason for “{trial.title}”"),
            effect=trial_sentence(trial, study.mitigation),
        )
        for trial in sorted(trials, key=lambda trial: trial.key != chosen)
    ]
    choice = case.choices.create(
        org=actor.org,
        study=study,
        user=actor.user,
        rulings_json=msgspec.json.encode(rulings).decode(),
    )
    note = "\n".join(f"{one.verdict}: {one.title}. {one.reason}" for one in rulings)
    summary = f"chose “{choice}”" if chosen else "rejected every alternative"
    add_event(actor, case, "chose", summary, note=note)
    return choice


def _refusal() -> InputError:
    ban = group_adjustment_ban()
    return InputError(
        "This system is on record as used for US employment, so cutoffs and calibration by group "
        f"are refused: {ban.source}. {ban.note}"
    )
