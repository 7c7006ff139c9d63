"""An EU AI Act classification, and lists of duties, in words."""

from collections.abc import Iterable, Iterator, Sequence

from evenhand.law.ai_act.act import act
from evenhand.law.ai_act.classify import Classification, next_questions
from evenhand.law.ai_act.position import Tier
from evenhand.law.ai_act.questions import Screen, questionnaire
from evenhand.law.finding import Reason
from evenhand.law.obligation import Obligation
from evenhand.law.provision import Standing
from evenhand.presentation.blocks import (
    Block,
    Bullets,
    Column,
    Facts,
    Grid,
    Line,
    Paragraph,
    Section,
)
from evenhand.presentation.figures import listed, long_date

TIER_TITLES: dict[Tier, str] = {
    "prohibited": "Prohibited",
    "high": "High risk",
    "limited": "Limited risk (transparency duties)",
    "minimal": "Minimal risk",
    "out_of_scope": "Outside the Act",
    "incomplete": "Incomplete",
}
STANDING_TITLES: dict[Standing, str] = {
    "text": "legal text",
    "secondary": "secondary source",
    "reading": "our reading",
    "unconfirmed": "unconfirmed",
}


def tier_title(result: Classification) -> str:
    title = TIER_TITLES[result.tier]
    if result.tier == "incomplete":
        return title
    if result.derogated:
        title += "; listed in Annex III, but exempt under Article 6(3)"
    if result.general_purpose_model:
        title += "; the general-purpose model has duties of its own"
    if result.prohibited_from and result.prohibited_from > result.as_of:
        title += f"; prohibited from {long_date(result.prohibited_from)}"
    return title


def timing_text(obligation: Obligation) -> str:
    day = long_date(obligation.applies_from)
    return {
        "applies": f"Now, since {day}",
        "upcoming": f"From {day}",
        "on_change": f"If redesigned from {day}",
        "voluntary": "Voluntary",
    }[obligation.status]


def reason_text(reason: Reason) -> str:
    return f"{reason.text} [{_cited(reason.source, reason.standing)}]"


def classification_blocks(result: Classification) -> tuple[Block, ...]:
    return tuple(_classification(result))


def question_section(screen: Screen) -> Section:
    items = (
        f"{each.id}: {each.text} {each.help}".rstrip() + f" [{_cited(each.source, each.standing)}]"
        for each in screen.questions
    )
    return Section(title=screen.title, blocks=(Bullets(items=tuple(items)),))


def questionnaire_blocks() -> tuple[Block, ...]:
    form = questionnaire()
    roles = tuple(f"{id}: {role.help} [{role.source}]" for id, role in form.roles.items())
    return (
        Section(title="Roles", blocks=(Bullets(items=roles),)),
        *map(question_section, form.screens),
    )


def obligation_blocks(obligations: Sequence[Obligation]) -> tuple[Block, ...]:
    """A table for each role, and what each duty asks as supporting detail."""
    by_role: dict[tuple[str, ...], list[Obligation]] = {}
    for each in obligations:
        by_role.setdefault(each.roles, []).append(each)
    actions = tuple(
        f"{each.title} [{each.source}]. {each.action} {each.note}".rstrip() for each in obligations
    )
    return (
        *(_grid(roles, owed) for roles, owed in by_role.items()),
        Section(title="What to do", blocks=(Bullets(items=actions),), detail=True),
    )


def _classification(result: Classification) -> Iterator[Block]:
    yield Paragraph(text=f"EU AI Act: {tier_title(result)}", tone="lead")
    yield Facts(
        items=(
            ("As of", long_date(result.as_of)),
            ("Roles", _roles(result.roles) or "none named"),
            ("Rules version", result.rules_version),
        )
    )
    if screen := next_questions(result):
        settled = result.settled_tier
        open_point = (
            f"The tier is settled ({TIER_TITLES[settled].lower()}), but the duties are not."
            if settled
            else "Open questions could still change the tier."
        )
        yield Paragraph(text=f"{open_point} Answer these next.", tone="notice")
        yield question_section(screen)
    so_far = " so far" if result.tier == "incomplete" else ""
    if result.reasons:
        reasons = Bullets(items=tuple(map(reason_text, result.reasons)))
        yield Section(title=f"Reasons{so_far}", blocks=(reasons,))
    if result.obligations:
        yield Section(title=f"Duties{so_far}", blocks=obligation_blocks(result.obligations))
    yield Paragraph(
        text=f"Under {act().title}. This rests on the answers given, and is not legal advice.",
        tone="muted",
    )


def _grid(roles: tuple[str, ...], obligations: Sequence[Obligation]) -> Grid:
    notes = dict.fromkeys(_caveat(each) for each in obligations if each.standing != "text")
    return Grid(
        caption=f"As {_roles(roles)}" if roles else "For anyone",
        columns=(Column(title="Duty"), Column(title="Source"), Column(title="Applies")),
        lines=tuple(
            Line(cells=(each.title, _cited(each.source, each.standing), timing_text(each)))
            for each in obligations
        ),
        notes=tuple(note for note in notes if note),
    )


def _caveat(obligation: Obligation) -> str:
    return (
        obligation.note
        and f"{STANDING_TITLES[obligation.standing].capitalize()}: {obligation.note}"
    )


def _cited(source: str, standing: Standing) -> str:
    return source if standing == "text" else f"{source}; {STANDING_TITLES[standing]}"


def _roles(roles: Iterable[str]) -> str:
    return listed([role.replace("_", " ") for role in roles])
