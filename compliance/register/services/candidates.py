"""The notice that Local Law 144 owes to candidates, and their requests for data."""

import re
from datetime import date
from uuid import UUID

import msgspec
from django.db import transaction

from compliance.accounts.access import Action, Actor, get_visible
from compliance.accounts.log import record
from compliance.flow import Flow
from compliance.register.models import Answer, CandidateNotice, DataRequest, NoticeState
from compliance.register.selectors.ll144 import list_candidate_notices, list_data_requests
from compliance.register.selectors.systems import governed_system
from compliance.register.services.ll144 import require_past
from evenhand.errors import InputError
from evenhand.law.ll144_duties.notice import NoticeFacts, write_notice
from evenhand.presentation.figures import long_date

NOTICE_FLOW = Flow(
    {
        "give": ([NoticeState.DRAFT], NoticeState.GIVEN),
        "withdraw": ([NoticeState.GIVEN], NoticeState.WITHDRAWN),
    }
)
# It has a digit, and no space or "@", so that a name or an email address is refused.
_REFERENCE = re.compile(r"(?=.*\d)[\w./#-]{1,40}")


@transaction.atomic
def draft_notice(
    *, actor: Actor, system_id: UUID, facts: NoticeFacts, given_on: date
) -> CandidateNotice:
    """It takes the place of the system's last draft, under a new id."""
    system = governed_system(actor, system_id, Action.TRACK_DUTIES, lock=True)
    notice = write_notice(facts, given_on=given_on)
    list_candidate_notices(actor, system.id).filter(state=NoticeState.DRAFT).delete()
    draft = CandidateNotice.objects.create(
        org=actor.org,
        system=system,
        given_on=given_on,
        facts_json=msgspec.json.encode(facts).decode(),
        notice_json=msgspec.json.encode(notice).decode(),
    )
    record(actor, "ll144.notice_drafted", draft, f"drafted a notice for {system}")
    return draft


@transaction.atomic
def give_notice(*, actor: Actor, system_id: UUID, notice_id: UUID, where: str) -> None:
    system = governed_system(actor, system_id, Action.PUBLISH_REPORT, lock=True)
    notice = get_visible(actor, list_candidate_notices(actor, system.id), notice_id)
    require_past(notice.given_on, "the notice")
    NOTICE_FLOW.advance(notice, "give", where=where)
    what = f"recorded that notice of {system} was given on {long_date(notice.given_on)}"
    record(actor, "ll144.notice_given", notice, what, where=where, text=notice.notice.text)


@transaction.atomic
def withdraw_notice(*, actor: Actor, system_id: UUID, notice_id: UUID) -> None:
    system = governed_system(actor, system_id, Action.PUBLISH_REPORT, lock=True)
    notice = get_visible(actor, list_candidate_notices(actor, system.id), notice_id)
    NOTICE_FLOW.advance(notice, "withdraw")
    what = f"withdrew the notice of {long_date(notice.given_on)} for {system}"
    record(actor, "ll144.notice_withdrawn", notice, what)


@transaction.atomic
def receive_request(
    *, actor: Actor, system_id: UUID, reference: str, received_on: date
) -> DataRequest:
    system = governed_system(actor, system_id, Action.TRACK_DUTIES, lock=True)
    if not _REFERENCE.fullmatch(reference):
        raise InputError(
            "Use a ticket number with no spaces, such as HR-1042. Keep the person’s name and "
            "address out of Evenhand."
        )
    require_past(received_on, "the request")
    if list_data_requests(actor, system.id).filter(reference=reference).exists():
        raise InputError(f"Request {reference} is already on record.")
    request = DataRequest.objects.create(
        org=actor.org, system=system, reference=reference, received_on=received_on
    )
    what = f"recorded a data request of {long_date(received_on)} about {system}"
    record(actor, "ll144.request_received", request, what)
    return request


@transaction.atomic
def answer_request(
    *, actor: Actor, system_id: UUID, request_id: UUID, answered_on: date, answer: str
) -> None:
    system = governed_system(actor, system_id, Action.TRACK_DUTIES, lock=True)
    request = get_visible(actor, list_data_requests(actor, system.id), request_id)
    if request.answered_on:
        raise InputError(f"This request was answered on {long_date(request.answered_on)}.")
    require_past(answered_on, "the answer")
    if answered_on < request.received_on:
        raise InputError(f"The request only came on {long_date(request.received_on)}.")
    request.answered_on, request.answer = answered_on, Answer(answer)
    request.save()
    what = f"answered the data request of {long_date(request.received_on)} about {system}"
    record(actor, "ll144.request_answered", request, what, answered_on=answered_on, answer=answer)


@transaction.atomic
def remove_request(*, actor: Actor, system_id: UUID, request_id: UUID) -> None:
    """For one entered by mistake. It stops a legal clock, so an analyst cannot do it."""
    system = governed_system(actor, system_id, Action.PUBLISH_REPORT, lock=True)
    request = get_visible(actor, list_data_requests(actor, system.id), request_id)
    what = (
        f"removed the data request of {long_date(request.received_on)} about {system}, "
        "as entered by mistake"
    )
    record(actor, "ll144.request_removed", request, what, answered_on=request.answered_on)
    request.delete()
