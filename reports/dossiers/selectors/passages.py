"""Parts of the record as blocks, for documents, cards and packs. An empty part yields nothing."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from django.utils import timezone

from audits.models import Run
from audits.monitoring.status import status_of
from compliance.accounts.access import GRANTS, Action
from compliance.models.system import SystemVersion
from evenhand.documents.dossier.datasheet import QUESTIONS
from evenhand.documents.dossier.groups import make_up, results_by_group
from evenhand.documents.stated import NOT_STATED, stated_date
from evenhand.presentation.blocks import Block, Bullets, Column, Facts, Grid, Line, Paragraph
from evenhand.presentation.classification import reason_text, tier_title
from evenhand.presentation.figures import listed, long_date
from evenhand.presentation.guardrails import policy_blocks
from reports.dossiers.models import IncidentState, RiskState
from reports.dossiers.selectors.knowledge import Knowledge
from reports.models import Report

Blocks = Iterator[Block]
OUTDATED_RESULTS = "The results are older than the system’s last material change."


def day_of(moment: datetime | None) -> str:
    return long_date(timezone.localdate(moment)) if moment else NOT_STATED


def grid(caption: str, titles: Sequence[str], rows: Iterable[Sequence[str]]) -> Blocks:
    if lines := tuple(Line(cells=tuple(row)) for row in rows):
        yield Grid(caption=caption, columns=tuple(Column(title=t) for t in titles), lines=lines)


def run_label(run: Run) -> str:
    whose = f"by {run.audit.firm}" if run.audit.firm else "made internally"
    return f"{run}, {whose} on {day_of(run.finished_at)}"


def identity(known: Knowledge) -> Blocks:
    system = known.system
    yield _facts(
        ("Name", system.name),
        ("Version", system.version),
        ("Vendor", system.vendor),
        ("Purpose", system.purpose),
        ("Identifier", str(system.id)),
    )


def use(known: Knowledge) -> Blocks:
    system = known.system
    yield _facts(
        ("Status", system.get_lifecycle_display()),
        ("First use", stated_date(system.first_used_on)),
        ("Jobs", system.jobs),
        ("Places", system.places),
    )


def card_details(known: Knowledge, evaluation: Run | None) -> Blocks:
    system, found = known.system, known.classification
    made = (
        system.version and f"Version {system.version}",
        system.vendor and f"from {system.vendor}",
    )
    unsigned = "" if found is None or found.is_signed else " (not signed by legal)"
    yield _facts(
        ("System", " ".join(filter(None, made))),
        ("Owner", system.owner),
        ("EU AI Act", tier_title(found.result) + unsigned if found else "Not classified"),
        ("Results from", run_label(evaluation) if evaluation else ""),
    )
    yield from _newer_answers(known)
    yield from _age(known, evaluation)


def classification(known: Knowledge) -> Blocks:
    if found := known.classification:
        signed = f"Signed by {found.reviewed_by} on {day_of(found.reviewed_at)}"
        review = signed if found.is_signed else "Not signed by legal"
        yield _facts(
            ("Classification", tier_title(found.result)),
            ("Roles", listed([role.replace("_", " ") for role in found.result.roles]).capitalize()),
            ("Review", f"{review}. {found.outdated}".strip()),
        )
        yield from _newer_answers(known)
        yield Bullets(items=tuple(map(reason_text, found.result.reasons)))


def revisions(known: Knowledge) -> Blocks:
    def told(version: SystemVersion) -> str:
        changes = (
            f"{what}: “{before}” to “{after}”." for what, before, after in version.differences
        )
        return " ".join([version.note, *changes]).strip()

    rows = ((day_of(one.created_at), told(one)) for one in known.revisions)
    yield from grid("Material changes", ("Date", "Change"), rows)


def people(known: Knowledge) -> Blocks:
    if groups := known.system.protected_groups:
        yield _facts(("Protected groups", groups))
    if known.run:
        yield Facts(items=(("Data tested", run_label(known.run)), *make_up(known.run.result).items))


def datasheet(known: Knowledge) -> Blocks:
    if known.run and known.datasheet:
        answers = known.datasheet.answers
        described = ((title, answers.get(key, "")) for key, (title, _) in QUESTIONS.items())
        yield _facts(("Datasheet of", str(known.run.dataset)), *described)


def results(known: Knowledge) -> Blocks:
    if known.run:
        yield Paragraph(text=f"The latest results are those of {run_label(known.run)}.")
        yield from _age(known, known.run)
        yield from results_by_group(known.run.result)


def flagged_runs(known: Knowledge) -> list[Run]:
    """Of the year up to the latest run, so that a quiet rerun does not bury another's flags."""
    if known.run is None:
        return []
    newest = known.run.created_at
    return [run for run in known.runs if run.ratios_below and (newest - run.created_at).days < 366]


def findings(known: Knowledge, *, shown: Run | None = None) -> Blocks:
    """`shown` is a run whose own findings are printed nearby."""
    cases = (
        (
            f"Investigation {case.number}: {case.title}",
            case.get_state_display()
            + (f" until {stated_date(case.accepted_until)}" if case.is_closed else ""),
        )
        for case in known.cases
    )
    breached = (
        (f"Guardrail “{one.guardrail.name}”", f"Breached in {one.judgment}")
        for one in known.breaches
    )
    runs = (
        (run_label(run), f"{run.ratios_below} of {run.ratios} ratios flagged")
        for run in flagged_runs(known)
        if run != shown
    )
    yield from grid("Open findings", ("Matter", "Status"), (*cases, *breached, *runs))


def remedies(known: Knowledge) -> Blocks:
    rows = (
        (ruling.effect, ruling.verdict, ruling.reason)
        for choice in known.choices
        for ruling in sorted(choice.rulings, key=lambda ruling: not ruling.chosen)
    )
    yield from grid(
        "Remedies considered", ("Remedy and its estimated effect", "Decision", "Reason"), rows
    )


def guardrails(known: Knowledge) -> Blocks:
    if known.policy:
        yield from policy_blocks(known.policy.rules)


def monitor(known: Knowledge) -> Blocks:
    if found := known.monitor:
        status = status_of(found)
        yield _facts(
            ("Monitor started", day_of(found.created_at)),
            ("Data expected", found.get_cadence_display()),
            (f"Status on {day_of(timezone.now())}", f"{status.title}. {status.detail}"),
            ("Next review", long_date(found.review_due_on)),
        )


def risks(known: Knowledge) -> Blocks:
    rows = (
        (
            f"{risk.title}. {risk.harm}",
            risk.get_likelihood_display(),
            risk.get_severity_display(),
            risk.measures or "None yet",
            f"{risk.get_residual_display() or 'Not rated'}; "
            + ("accepted" if risk.state == RiskState.ACCEPTED else "not accepted"),
        )
        for risk in known.risks
    )
    yield from grid(
        "Risk register", ("Risk", "Likelihood", "Severity", "Measures", "Residual"), rows
    )


def oversight(known: Knowledge) -> Blocks:
    if known.oversight:
        yield Facts(items=known.oversight.items)


def incidents(known: Knowledge, *, ended: bool = True) -> Blocks:
    rows = (
        (
            one.title,
            long_date(one.aware_on),
            long_date(one.report_by),
            one.get_state_display() + (", late" if one.is_late else ""),
        )
        for one in known.incidents
        if ended or one.state in (IncidentState.OPEN, IncidentState.REPORTED)
    )
    yield from grid("Serious incidents", ("Incident", "Known since", "Limit", "Status"), rows)


def signed(reports: Iterable[Report | None]) -> Blocks:
    rows = (
        (
            f"{one.title} {one.number}, version {one.version}",
            str(one.author),
            one.get_state_display(),
            one.digest[:16],
        )
        for one in reports
        if one
    )
    titles = ("Title", "Signed by", "Status", "Fingerprint begins")
    yield from grid("Signed PDFs that go with this document", titles, rows)


def access(known: Knowledge) -> Blocks:
    roles = [role.label.lower() for role, may in GRANTS.items() if Action.VIEW_ROWS in may]
    yield Paragraph(text=f"In Evenhand, these roles can see rows of the data: {listed(roles)}.")


def outsiders(known: Knowledge) -> Blocks:
    if firms := sorted({one.firm for one in known.engagements}):
        yield Paragraph(
            text="An outside auditor has or had access to this system’s data in Evenhand: "
            f"{listed(firms, len(firms))}.",
            tone="warning",
        )


def files(known: Knowledge) -> Blocks:
    rows = ((str(one), day_of(one.created_at)) for one in known.datasets)
    yield from grid("Data files that Evenhand holds for this system", ("File", "Uploaded"), rows)


def _newer_answers(known: Knowledge) -> Blocks:
    if newer := known.newer_answers:
        text = f"Newer answers, not yet signed, give another result: {tier_title(newer.result)}."
        yield Paragraph(text=text, tone="warning")


def _age(known: Knowledge, run: Run | None) -> Blocks:
    if known.is_outdated(run):
        yield Paragraph(text=OUTDATED_RESULTS, tone="warning")


def _facts(*items: tuple[str, str]) -> Facts:
    return Facts(items=tuple((label, text) for label, text in items if text))
