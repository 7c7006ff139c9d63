"""What the author says in their own name: the opinion, independence and the account of the tool."""

from evenhand.documents import stated
from evenhand.documents.document import SignatureSlot
from evenhand.documents.facts import ReportFacts
from evenhand.documents.report import titles
from evenhand.law.ll144 import ll144
from evenhand.presentation.blocks import Block, Column, Facts, Grid, Line, Paragraph, Section

_AUDITOR = SignatureSlot(
    role="auditor",
    title="Independent auditor",
    statement=(
        "I am responsible for this audit and its judgment calls. The opinion and the declarations "
        "of independence in this report are mine."
    ),
)
_PREPARER = SignatureSlot(
    role="preparer",
    title="Preparer",
    statement=(
        "I prepared this internal assessment. I make no claim to be an independent auditor."
    ),
)
_LEGAL = SignatureSlot(
    role="legal",
    title="Legal reviewer",
    statement=(
        "I reviewed this exact version and approve it, subject to any conditions stated with my "
        "signature. Approval changes none of the findings."
    ),
)


def signature_slots(facts: ReportFacts) -> tuple[SignatureSlot, ...]:
    if facts.kind == "unsigned":
        return ()
    return (_AUDITOR if facts.kind == "independent" else _PREPARER, _LEGAL)


def statement_section(facts: ReportFacts) -> Section:
    return _auditor(facts) if facts.kind == "independent" else _preparer(facts)


def tool_section(facts: ReportFacts) -> Section:
    tool = facts.tool
    items = (
        ("Tool", stated.stated(tool.name)),
        ("Version", stated.stated(tool.version)),
        ("Vendor", stated.stated(tool.vendor)),
        ("Purpose", stated.stated(tool.purpose)),
        ("Employer", stated.stated(facts.employer)),
        ("Distribution date", stated.distribution_date(tool)),
    )
    meaning = Paragraph(
        text="The distribution date is the day the employer began to use the tool.", tone="muted"
    )
    blocks: tuple[Block, ...] = (
        Facts(items=items),
        meaning,
        *stated.paragraphs(facts.narrative.use),
    )
    return Section(title=titles.TOOL, blocks=blocks)


def _auditor(facts: ReportFacts) -> Section:
    declarations = Grid(
        caption=f"Declarations of independence by {stated.author(facts)}",
        columns=(Column(title="Condition"), Column(title="Source"), Column(title="Declared")),
        lines=tuple(
            Line(cells=(condition.declaration, condition.source, "Yes"))
            if getattr(facts.independence, name)
            else Line(cells=(condition.declaration, condition.source, "No"), emphasis="flagged")
            for name, condition in ll144().independence.items()
        ),
        notes=("The auditor makes these declarations by signing. Software cannot check them.",),
    )
    blocks = (*_opinion(facts, "The auditor"), declarations, *_earlier_version(facts))
    return Section(title=titles.STATEMENT, blocks=blocks)


def _preparer(facts: ReportFacts) -> Section:
    standing = Paragraph(
        text=(
            f"Prepared by: {stated.author(facts)}. The preparer makes no declaration of "
            "independence, so this assessment cannot serve as the bias audit that Local Law 144 "
            "requires, and is not to be posted as one."
        )
    )
    blocks = (standing, *_opinion(facts, "The preparer"), *_earlier_version(facts))
    return Section(title=titles.PREPARER, blocks=blocks)


def _opinion(facts: ReportFacts, who: str) -> tuple[Block, ...]:
    return stated.paragraphs(facts.narrative.opinion) or (
        Paragraph(text=f"{who} reports the figures that follow, and adds no opinion on them."),
    )


def _earlier_version(facts: ReportFacts) -> tuple[Block, ...]:
    if facts.supersedes is None:
        return ()
    text = f"This version replaces version {facts.supersedes.version}."
    if facts.supersedes.reason.strip():
        text += f" Reason: {stated.stated(facts.supersedes.reason)}"
    return (Paragraph(text=text, tone="notice"),)
