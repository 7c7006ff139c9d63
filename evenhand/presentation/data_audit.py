"""Who is in the data, what is missing for whom, and signs of a feedback loop."""

from collections.abc import Callable, Iterator, Sequence

from evenhand.presentation.blocks import Block, Bullets, Column, Grid, Line, Paragraph, Section
from evenhand.presentation.figures import decimal, p_text, percent, rate_range, whole
from evenhand.presentation.tables import columns
from evenhand.remedies.findings import FeedbackCheck, GroupMakeup, LoopSign, Makeup

# Each column's title, the field that must have a value for it to be shown, and its text.
_COLUMNS: tuple[tuple[str, str, Callable[[GroupMakeup], str]], ...] = (
    ("People", "people", lambda one: whole(one.people)),
    ("Share", "share", lambda one: percent(one.share)),
    ("Population", "population_share", lambda one: percent(one.population_share)),
    ("Share over population", "representation", lambda one: _representation(one)),
    ("Selected", "selection_rate", lambda one: percent(one.selection_rate)),
    ("Base rate", "base_rate", lambda one: percent(one.base_rate)),
    ("95% interval", "base_rate", lambda one: rate_range(one.base_rate_interval)),
)
_NO_PERIODS = FeedbackCheck(
    periods=(), note="That takes decisions over time: a monitor, or data that is split by period."
)


def data_audit_section(makeup: Sequence[Makeup], feedback: FeedbackCheck | None) -> Section:
    blocks = [block for one in makeup if one.groups for block in _makeup(one)]
    if not any(one.missing for one in makeup):
        blocks.append(Paragraph(text="No feature has a missing value for anyone in these groups."))
    return Section(title="Data audit", blocks=(*blocks, *feedback_blocks(feedback or _NO_PERIODS)))


def feedback_blocks(feedback: FeedbackCheck) -> tuple[Block, ...]:
    if feedback.note:
        return (Paragraph(text=f"Feedback loops were not tested. {feedback.note}", tone="notice"),)
    where = "in the monitor’s data " * feedback.monitored
    span = f"{where}from {feedback.periods[0]} to {feedback.periods[-1]}"
    if not feedback.signs:
        text = (
            f"No sign of a feedback loop {span}: no group that is selected less shows a clear fall "
            "in its share of applicants or in its selection rate against everyone else’s."
        )
        return (Paragraph(text=text),)
    text = (
        f"Signs of a feedback loop {span}. Other causes look the same, so check whether the model "
        "is retrained on its own decisions, or whether they shape who applies."
    )
    return Paragraph(text=text, tone="warning"), Bullets(items=tuple(map(_sign, feedback.signs)))


def _sign(sign: LoopSign) -> str:
    fall = f"share of applicants fell from {percent(sign.first)} to {percent(sign.last)}"
    if sign.measure == "rate_ratio":
        fall = (
            f"selection rate over everyone else’s fell from {decimal(sign.first)} to "
            f"{decimal(sign.last)}"
        )
    return f"{sign.category} ({sign.table}) is selected less, and its {fall} (p {_p(sign.p)})."


def _p(p: float) -> str:
    text = p_text(p)
    return text if text.startswith("<") else f"= {text}"


def _representation(group: GroupMakeup) -> str:
    return decimal(group.representation, 2) + (
        f" ({group.represented})" if group.represented else ""
    )


def _makeup(makeup: Makeup) -> Iterator[Block]:
    groups = makeup.groups
    shown = [
        (title, text)
        for title, field, text in _COLUMNS
        if any(getattr(one, field) is not None for one in groups)
    ]
    notes = [f"Unknown, and not in the shares: {whole(makeup.unknown)}."] * bool(makeup.unknown)
    if any(one.represented for one in groups):
        notes.append("Under or over: the share’s 95% interval leaves out the population’s share.")
    if any(one.base_rate is not None for one in groups):
        notes.append("The base rate is the share whose true outcome merits selection.")
    yield Grid(
        caption=f"Make-up by {makeup.title}",
        columns=columns("Category", *(title for title, _ in shown)),
        lines=tuple(
            Line(
                cells=(one.category, *(text(one) for _, text in shown)),
                emphasis="flagged" if one.represented == "under" else "none",
            )
            for one in groups
        ),
        notes=tuple(notes),
    )
    if makeup.missing:
        yield _missing(makeup)


def _missing(makeup: Makeup) -> Grid:
    """Only the two extremes, since a table may have many categories."""
    lines = []
    for feature in makeup.missing:
        pairs = zip(feature.missing, makeup.groups, strict=True)
        rates = sorted((count / one.people, one.category) for count, one in pairs if one.people)
        most, least = (f"{name}, {percent(rate)}" for rate, name in (rates[-1], rates[0]))
        lines.append(
            Line(
                cells=(feature.feature, most, least, "Yes" if feature.uneven else "No"),
                emphasis="flagged" if feature.uneven else "none",
            )
        )
    titles = ("Feature", "Missing most for", "Missing least for", "Beyond chance")
    return Grid(
        caption=f"Missing values by {makeup.title}",
        columns=tuple(Column(title=title) for title in titles),
        lines=tuple(lines),
    )
