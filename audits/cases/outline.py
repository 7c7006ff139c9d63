"""A case as a document. It is built from what every member sees, so never from counsel's notes."""

from collections.abc import Iterator
from datetime import datetime

from django.utils import timezone
from msgspec.structs import replace

from audits.cases.models import Case, CaseState, Choice, Event, Study, StudyKind, StudyState
from audits.cases.selectors.cases import case_events, case_measurements
from audits.cases.selectors.studies import case_studies, latest_choice
from compliance.accounts.access import Actor
from evenhand.presentation.blocks import Block, Facts, Paragraph, Section
from evenhand.presentation.figures import capitalized, listed, long_date
from evenhand.presentation.mitigation import mitigation_blocks
from evenhand.presentation.proxies import proxy_blocks

NATURE = (
    "This is the organization’s own record of an investigation. It is not a bias audit, it is not "
    "independent, and it makes no legal finding."
)


def case_summary(actor: Actor, case: Case) -> Iterator[Block]:
    facts = {
        "System": case.system.name,
        "Status": case.get_state_display(),
        "Opened": f"{_day(case.created_at)}, on {case.get_origin_display().lower()}",
        "Groups concerned": listed([category for _, category in case.groups], most=20),
        "Severity": case.get_severity_display() + ("; mandatory guardrail" * case.mandatory),
        "Owner": case.owner.full_name if case.owner else "Nobody",
        "Closed" if case.closed_at else "Due": (
            _day(case.closed_at) if case.closed_at else long_date(case.due_on)
        ),
    }
    yield Paragraph(text=case.title, tone="lead")
    yield from _prose(case.description)
    if latest := case_measurements(actor, case).filter(shows_gap=True).first():
        yield Paragraph(text=f"From {latest.label}. {latest.summary}")
    yield Facts(items=tuple((name, value) for name, value in facts.items() if value))
    for title, text in conclusions(case):
        yield Paragraph(text=title, tone="lead")
        yield from _prose(text)
    if (choice := latest_choice(actor, case)) and choice.chosen:
        yield Paragraph(text="Chosen alternative", tone="lead")
        yield Paragraph(text=choice.chosen.effect)
    yield Paragraph(text=NATURE, tone="muted")


def conclusions(case: Case) -> Iterator[tuple[str, str]]:
    """A heading and its text, for each thing that has been decided."""
    if case.cause:
        yield f"Cause: {case.get_cause_display().lower()}", case.cause_note
    if case.remedied_at:
        yield f"Remedy, in effect from {_day(case.remedied_at)}", case.remedy
    if case.accepted_until:
        until = long_date(case.accepted_until)
        yield f"{case.proposed_by} proposed accepting the risk until {until}", case.proposal
    if case.closed_at:
        heading = f"{case.get_state_display()} on {_day(case.closed_at)}"
        if case.state != CaseState.RESOLVED:
            heading += f" by {case.events.filter(kind=case.state).latest('number').user_name}"
        yield heading, case.closing_note


def case_sections(actor: Actor, case: Case) -> Iterator[Section]:
    measurements = case_measurements(actor, case)
    gaps = measurements.filter(shows_gap=True)
    retest = measurements.filter(shows_gap=False).first()
    shown = {gaps.last(): "The evidence"}
    shown.setdefault(gaps.first(), "The latest evidence")
    if case.state == CaseState.RESOLVED:
        shown[retest] = "The retest"
    for measurement, title in shown.items():
        if measurement:
            source = Paragraph(text=f"{capitalized(measurement.label)}. {measurement.summary}")
            yield Section(title=title, blocks=(source, *measurement.evidence))
    choice = latest_choice(actor, case)
    if choice:
        yield Section(title="The choice among alternatives", blocks=tuple(choice_blocks(choice)))
    finished = case_studies(actor, case).filter(state=StudyState.SUCCEEDED)
    compared = choice.study if choice else finished.filter(kind=StudyKind.ALTERNATIVES).first()
    for study in filter(None, (finished.filter(kind=StudyKind.PROXIES).first(), compared)):
        yield Section(title=str(study), blocks=study_blocks(study))
    events = [block for event in case_events(actor, case) for block in _event_blocks(event)]
    yield Section(title="Timeline", blocks=tuple(events))


def study_blocks(study: Study) -> tuple[Block, ...]:
    if study.kind == StudyKind.PROXIES:
        return proxy_blocks(study.scan)
    return mitigation_blocks(study.mitigation)


def choice_blocks(choice: Choice) -> Iterator[Block]:
    """For a case's PDF and for a model card."""
    yield Paragraph(
        text=f"{choice.user} ruled on these what-ifs on {_day(choice.created_at)}. Only a retest "
        "on new data shows that a remedy works."
    )
    yield Facts(
        items=tuple((one.verdict, f"{one.effect} Reason: {one.reason}") for one in choice.rulings)
    )


def _event_blocks(event: Event) -> Iterator[Block]:
    moment = timezone.localtime(event.created_at)
    yield Paragraph(text=f"{long_date(moment)}, {moment:%H:%M %Z}: {event}.")
    yield from (replace(paragraph, tone="muted") for paragraph in _prose(event.note))
    if file := event.file:
        yield Paragraph(text=f"File: {file.name}, SHA-256 {file.sha256}", tone="muted")


def _prose(text: str) -> Iterator[Paragraph]:
    return (Paragraph(text=line) for line in text.splitlines() if line.strip())


def _day(moment: datetime) -> str:
    return long_date(timezone.localdate(moment))
