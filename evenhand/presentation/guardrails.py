"""Policies and verdicts in plain words."""

from evenhand.guardrails.policy import LOWER_IS_BETTER, Action, Guardrail, Metric, Policy
from evenhand.guardrails.verdicts import Check, Comparison, Finding, Verdict
from evenhand.presentation.blocks import Block, Column, Grid, Limit, Line, Paragraph, Section
from evenhand.presentation.figures import (
    UNDEFINED,
    benchmark_text,
    listed,
    people,
    percent,
    ratio_text,
    share_text,
    whole,
)
from evenhand.result import Interval

METRIC_TITLES: dict[Metric, str] = {
    "selection_rate": "Selection rate",
    "recall": "Recall",
    "false_positive_rate": "False positive rate",
    "precision": "Precision",
    "accuracy": "Accuracy",
    "calibration_error": "Calibration error",
}
METRIC_MEANINGS: dict[Metric, str] = {
    "selection_rate": "the share of people who are selected",
    "recall": "the share of those who merited selection who are selected",
    "false_positive_rate": "the share of those who did not merit selection who are selected",
    "precision": "the share of those selected who merited it",
    "accuracy": "the share of decisions that match the true outcome",
    "calibration_error": "how far the scores, read as probabilities, are from what happened",
}
VERDICT_TITLES = {
    "within": "Within",
    "breached": "Breached",
    "inconclusive": "Inconclusive",
    "not_assessable": "Not assessable",
    "overdue": "Overdue",
}
ACTION_TITLES: dict[Action, str] = {
    "notify": "Notify",
    "investigate": "Open an investigation",
    "block": "Block release",
}
_TABLE_WORDS = {
    "race": "race/ethnicity",
    "race_ethnicity": "race/ethnicity",
    "intersectional": "sex × race/ethnicity",
}
MEANING = (
    "Within means that the whole interval meets the limit, and breached that none of it does. "
    "Meeting a guardrail does not show fairness or compliance, and a breach does not show "
    "unlawful discrimination."
)


def value_text(value: float | None, guardrail: Guardrail) -> str:
    """Never rounded onto the limit or across it."""
    limit = guardrail.limit.as_integer_ratio()
    if value is None:
        return UNDEFINED
    if value == float(guardrail.limit):
        return limit_text(guardrail)
    if guardrail.tolerance == "ratio_at_least":
        return ratio_text(value, limit)
    return share_text(value, limit) + _unit(guardrail)


def limit_text(guardrail: Guardrail) -> str:
    if guardrail.tolerance == "ratio_at_least":
        return benchmark_text(guardrail.limit.as_integer_ratio())
    return f"{float(guardrail.limit * 100):.12g}{_unit(guardrail)}"


def interval_text(interval: Interval | None, guardrail: Guardrail) -> str:
    if interval is None:
        return UNDEFINED
    low, high = (value_text(end, guardrail) for end in interval)
    return f"{low.removesuffix(' points')} to {high}"


def measure_text(guardrail: Guardrail) -> str:
    """What the limit applies to, as an axis would name it."""
    metric = METRIC_TITLES[guardrail.metric].lower()
    return {
        "ratio_at_least": f"Lowest {metric} over highest",
        "gap_at_most": f"Widest gap in {metric}",
        "at_least": f"Lowest {metric} of any group",
        "at_most": f"Highest {metric} of any group",
    }[guardrail.tolerance]


def rule_text(guardrail: Guardrail) -> str:
    kind = {"ratio_at_least": " ratio", "gap_at_most": " gap"}.get(guardrail.tolerance, "")
    every = "" if guardrail.compares_groups else " in every group"
    named = ", ".join(_TABLE_WORDS.get(name, name) for name in guardrail.groups)
    tables = f" ({named})" if named else ""
    return f"{METRIC_TITLES[guardrail.metric]}{kind} of {_bound(guardrail)}{every}{tables}"


def limit_line(guardrail: Guardrail) -> Limit:
    return Limit(value=float(guardrail.limit), text=f"Limit: {_bound(guardrail)}")


def finding_sentence(finding: Finding) -> str:
    guardrail = finding.guardrail
    if finding.verdict == "not_assessable":
        return f"It cannot be assessed. {finding.note}"
    first = finding.comparisons[0]
    metric = METRIC_TITLES[guardrail.metric].lower()
    value = value_text(first.value, guardrail)
    found = f"the {metric} is {percent(first.measured)}"
    if first.against:
        kind = "ratio" if guardrail.tolerance == "ratio_at_least" else "gap"
        found += f", a {kind} of {value} against {first.against}"
    elif guardrail.compares_groups:
        found += f", the {'lowest' if guardrail.metric in LOWER_IS_BETTER else 'highest'} of all"
    reading = {
        "within": "meets the limit of {}, as does every other",
        "breached": "lies wholly outside the limit of {}",
        "inconclusive": "spans the limit of {}, so the data cannot settle it",
    }[finding.verdict].format(_bound(guardrail))
    return (
        f"For {first.category} ({first.table}, {people(first.people)}), {found}. The interval, "
        f"{interval_text(first.interval, guardrail)}, {reading}. {finding.note or ''}"
    ).rstrip()


def policy_blocks(policy: Policy) -> tuple[Block, ...]:
    lines = (
        Line(cells=(one.name, rule_text(one), _consequence(one), one.reason or "None given"))
        for one in policy.guardrails
    )
    grid = Grid(
        caption=policy.name or "Guardrails",
        columns=tuple(Column(title=t) for t in ("Guardrail", "Limit", "If breached", "Reason")),
        lines=tuple(lines),
    )
    return (Paragraph(text=policy.description), grid) if policy.description else (grid,)


def check_blocks(check: Check) -> tuple[Block, ...]:
    judged = f"Judged on “{check.analysis}”, for {people(check.people)}. {check.definition}"
    return (
        Paragraph(
            text=verdicts_sentence({f.name: f.verdict for f in check.guardrails}), tone="lead"
        ),
        Paragraph(text=judged),
        verdict_grid(check),
        *(
            Section(title=one.name, blocks=finding_blocks(one), detail=_is_plain_pass(one))
            for one in check.guardrails
        ),
    )


def verdicts_sentence(verdicts: dict[str, Verdict]) -> str:
    if set(verdicts.values()) == {"within"}:
        return "Every guardrail is within its limit."
    parts = [
        f"{VERDICT_TITLES[verdict]}: {listed(names)}."
        for verdict in ("breached", "inconclusive", "not_assessable", "within")
        if (names := [f"“{name}”" for name, one in verdicts.items() if one == verdict])
    ]
    return " ".join(parts)


def verdict_grid(check: Check) -> Grid:
    return Grid(
        caption=f"Verdicts under “{check.policy}”" if check.policy else "Verdicts",
        columns=(
            *(Column(title=title) for title in ("Guardrail", "Limit")),
            *(Column(title=title, numeric=True) for title in ("Worst value", "Interval")),
            Column(title="Verdict"),
        ),
        lines=tuple(
            verdict_line(one.verdict, one.name, rule_text(one.guardrail), figures=figures_of(one))
            for one in check.guardrails
        ),
        notes=(MEANING,),
    )


def figures_of(finding: Finding) -> tuple[str, str]:
    guardrail = finding.guardrail
    return value_text(finding.value, guardrail), interval_text(finding.interval, guardrail)


def verdict_line(verdict: Verdict, *labels: str, figures: tuple[str, ...]) -> Line:
    return Line(
        cells=(*labels, *figures, VERDICT_TITLES[verdict]),
        emphasis="flagged" if verdict == "breached" else "none",
    )


def finding_blocks(finding: Finding) -> tuple[Block, ...]:
    guardrail = finding.guardrail
    blocks: list[Block] = [Paragraph(text=finding_sentence(finding))]
    if finding.verdict == "breached":
        why = f" Reason for the limit: {guardrail.reason}" if guardrail.reason else ""
        blocks.append(Paragraph(text=f"Action: {_consequence(guardrail)}.{why}", tone="warning"))
    left_out: dict[str, list[str]] = {}
    for one in finding.left_out:
        if one.category:
            left_out.setdefault(one.reason, []).append(f"{one.category} ({one.table})")
    blocks += [
        Paragraph(text=f"Left out: {listed(names, most=20)}. {reason}", tone="notice")
        for reason, names in left_out.items()
    ]
    if finding.comparisons:
        grid = _comparison_grid(finding)
        blocks.append(Section(title="Every category", blocks=(grid,), detail=True))
    return tuple(blocks)


def _comparison_grid(finding: Finding) -> Grid:
    guardrail = finding.guardrail
    metric = METRIC_TITLES[guardrail.metric]
    compared = {"ratio_at_least": ["Ratio"], "gap_at_most": ["Gap"]}.get(guardrail.tolerance, [])

    def figures(one: Comparison) -> tuple[str, ...]:
        own = [percent(one.measured)] if compared else []
        value = value_text(one.value, guardrail)
        return whole(one.people), *own, value, interval_text(one.interval, guardrail)

    return Grid(
        caption=rule_text(guardrail),
        columns=(
            *(Column(title=title) for title in ("Category", "Table")),
            *(Column(title=t, numeric=True) for t in ("People", metric, *compared, "Interval")),
            Column(title="Verdict"),
        ),
        lines=tuple(
            verdict_line(one.verdict, one.category, one.table, figures=figures(one))
            for one in finding.comparisons
        ),
        notes=(
            f"{metric} is {METRIC_MEANINGS[guardrail.metric]}. The more comparisons there are, the "
            "wider the end of each interval that could show a breach.",
        ),
    )


def _is_plain_pass(finding: Finding) -> bool:
    return finding.verdict == "within" and not finding.left_out


def _bound(guardrail: Guardrail) -> str:
    return f"at {'least' if guardrail.is_minimum else 'most'} {limit_text(guardrail)}"


def _unit(guardrail: Guardrail) -> str:
    return " points" if guardrail.tolerance == "gap_at_most" else "%"


def _consequence(guardrail: Guardrail) -> str:
    return ACTION_TITLES[guardrail.action] + (" (mandatory)" if guardrail.mandatory else "")
