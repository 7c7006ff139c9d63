"""The comparison of alternatives in plain words."""

from collections.abc import Iterator, Sequence

from evenhand.presentation.accounting import data_notes, tally
from evenhand.presentation.blocks import (
    Block,
    Bullets,
    Curve,
    CurvePoint,
    Facts,
    Grid,
    Limit,
    Line,
    LineChart,
    Paragraph,
    Section,
)
from evenhand.presentation.figures import (
    UNDEFINED,
    benchmark_text,
    counted,
    decimal,
    listed,
    long_date,
    people,
    percent,
    rate_range,
    ratio_range,
    ratio_text,
    whole,
)
from evenhand.presentation.guardrails import MEANING, figures_of, rule_text, verdict_line
from evenhand.presentation.proxies import left_out_notice, rows_sentence
from evenhand.presentation.tables import columns
from evenhand.remedies.outcomes import Mitigation, Trial
from evenhand.remedies.settings import BY_GROUP
from evenhand.result import Exact, Interval

CAUTION = (
    "These are what-ifs. Evenhand does not hold your model, so methods that train use a stand-in: "
    "judge each against the stand-in’s own row, and confirm it by retraining yours. A what-if "
    "closes no finding."
)


def mitigation_blocks(found: Mitigation) -> tuple[Block, ...]:
    trials = (found.before, *found.alternatives)
    return (
        Paragraph(text=_headline(found), tone="lead"),
        *_stand_in_warning(found),
        Paragraph(text=CAUTION),
        *(Paragraph(text=note, tone="notice") for note in found.notes),
        *_approval(found),
        *_comparison_grids(found, trials),
        trade_off_chart(found),
        *(Paragraph(text=f"{t.title}: {t.note}", tone="warning") for t in trials if t.note),
        *(
            Paragraph(text=f"{one.name} was not tried. {one.reason}", tone="notice")
            for one in found.skipped
        ),
        Section(title="Guardrails", blocks=tuple(_guardrail_grids(trials))),
        Section(title="What was done", blocks=tuple(_method(found, trials))),
        Section(
            title="Recall, precision and each table",
            blocks=(_utility_grid(trials), _table_grid(trials, found.benchmark)),
            detail=True,
        ),
    )


def trial_sentence(trial: Trial, found: Mitigation) -> str:
    """One alternative against today's policy. It must stand alone, as on a model card."""
    before, after = (ratio_text(one.impact_ratio, found.benchmark) for one in (found.before, trial))
    sentences = [
        f"{trial.title}: the lowest impact ratio goes from {before} to {after}"
        f"{_beyond_chance(trial.impact_ratio_change_interval)}, and accuracy from "
        f"{percent(found.before.accuracy)} to {percent(trial.accuracy)}, on "
        f"{people(found.held_out)} held out."
    ]
    if found.before.key == "stand_in":
        sentences.append("The starting figures are a stand-in model’s, not the system’s own.")
    elif trial.stage in ("before_training", "in_training"):
        # The stand-in may differ from today by itself, and a method must not get the credit.
        stand_in = found.alternatives[0]
        sentences.append(
            "It was tried on a stand-in model, which with no remedy gives "
            f"{ratio_text(stand_in.impact_ratio, found.benchmark)} and {percent(stand_in.accuracy)}"
            + ("." if _gains(trial.remedy_change_interval) else ": the method adds no clear gain.")
        )
    if found.recorded:
        ratio = ratio_text(found.recorded.impact_ratio, found.benchmark)
        sentences.append(f"The recorded decisions have a lowest ratio of {ratio}.")
    return " ".join(sentences)


def _gains(change: Interval | None) -> bool:
    return change is not None and change[0] > 0


def _beyond_chance(change: Interval | None) -> str:
    if change is None or change == (0, 0):
        return ""
    if change[1] < 0:
        return " (a fall beyond chance)"
    return " (a gain beyond chance)" if _gains(change) else " (a change within chance)"


def trade_off_chart(found: Mitigation) -> LineChart:
    labels = _labels([found.before, *found.alternatives])

    def dots(label: str, *, baseline: bool) -> Curve:
        points = (
            CurvePoint(
                x=one.accuracy * 100,
                y=one.impact_ratio,
                interval=one.impact_ratio_interval,
                label=labels.get(one.key, ""),
            )
            for one in (found.before, *found.alternatives)
            if (one.stage == "baseline") == baseline
        )
        return Curve(label=label, points=tuple(points), style="dots")

    benchmark = found.benchmark
    return LineChart(
        title="The trade-off between impact ratio and accuracy",
        description="Higher is more even, and further right is more accurate.",
        x_title="Accuracy on held-out rows (%)",
        y_title="Lowest impact ratio",
        series=(dots("Alternative", baseline=False), dots("No remedy", baseline=True)),
        limits=(
            Limit(
                value=benchmark[0] / benchmark[1], text=f"Benchmark: {benchmark_text(benchmark)}"
            ),
        ),
    )


def _labels(trials: Sequence[Trial]) -> dict[str, str]:
    """Dots that nearly coincide share one label, on the side of them that has room."""
    drawn = [one for one in trials if one.impact_ratio is not None]
    accuracies = [one.accuracy for one in drawn] or [0]
    span = max(accuracies) - min(accuracies)
    clusters: list[list[Trial]] = []
    for trial in drawn:
        for first, cluster in ((each[0], each) for each in clusters):
            rise = abs((first.impact_ratio or 0) - (trial.impact_ratio or 0))
            if abs(first.accuracy - trial.accuracy) <= span / 12 and rise < 0.04:
                cluster.append(trial)
                break
        else:
            clusters.append([trial])
    labels = {}
    for cluster in clusters:
        ordered = sorted(cluster, key=lambda one: one.accuracy)
        at_edge = ordered[0].accuracy > max(accuracies) - span / 5
        # The label starts with the dot that it stands beside.
        named = ordered if at_edge else ordered[::-1]
        labels[named[0].key] = listed([one.title for one in named], most=2)
    return labels


def _headline(found: Mitigation) -> str:
    tried = [one for one in found.alternatives if one.stage != "baseline"]
    if len(tried) == 1:
        return trial_sentence(tried[0], found)
    passing = [one.title for one in tried if one.check.passed and not one.note]
    gaining = [
        one.title
        for one in tried
        if _gains(one.impact_ratio_change_interval)
        and (one.remedy_change_interval is None or _gains(one.remedy_change_interval))
    ]
    within = f"Within every guardrail: {listed(passing, most=25)}."
    return (
        f"{counted(len(tried), 'alternative was', 'alternatives were')} compared on "
        f"{people(found.held_out)} held out, and {len(gaining) or 'none'} raised the lowest impact "
        "ratio beyond chance. "
        + (within if passing else "None is shown to be within every guardrail.")
    )


def _stand_in_warning(found: Mitigation) -> Iterator[Paragraph]:
    """A stand-in that lacks the gap makes every method look like a cure."""
    stand_in = next(one for one in (found.before, *found.alternatives) if one.key == "stand_in")
    real = found.recorded or found.before
    interval = found.recorded.interval if found.recorded else found.before.impact_ratio_interval
    if interval and (stand_in.impact_ratio or 0) > interval[1]:
        shown, recorded = (
            ratio_text(one.impact_ratio, found.benchmark) for one in (stand_in, real)
        )
        yield Paragraph(
            text=f"The stand-in does not reproduce today’s gap: with no remedy its lowest ratio is "
            f"{shown}, and that of the recorded decisions is {recorded}. No method earns that "
            "difference. Part of the gap comes from something that the stand-in lacks.",
            tone="warning",
        )


def _approval(found: Mitigation) -> Iterator[Paragraph]:
    approval = found.plan.approval
    if approval and set(found.plan.methods) & set(BY_GROUP):
        yield Paragraph(
            text="Methods by group use the protected attribute in each decision. The system was "
            f"declared not to be for US employment, and {approval.by} approved this on "
            f"{long_date(approval.on)}: {approval.reference}",
            tone="warning",
        )


def _signed(change: float, places: int) -> str:
    text = decimal(change, places)
    return text if text.startswith("−") or not float(text) else f"+{text}"


def _change(change: float, interval: Interval, places: int, scale: int = 1) -> str:
    point, low, high = (_signed(value * scale, places) for value in (change, *interval))
    return f"{point} ({low} to {high})"


def _ratio_change(trial: Trial, baseline: Trial, interval: Interval | None) -> str:
    if interval is None or trial.impact_ratio is None or baseline.impact_ratio is None:
        return UNDEFINED
    return _change(trial.impact_ratio - baseline.impact_ratio, interval, 2)


def _comparison_grids(found: Mitigation, trials: Sequence[Trial]) -> Iterator[Grid]:
    before, *others = trials
    lines = [
        Line(
            cells=(
                trial.title,
                ratio_text(trial.impact_ratio, found.benchmark),
                ratio_range(trial.impact_ratio_interval),
                percent(trial.selection_rate),
                percent(trial.accuracy),
            ),
            emphasis="reference" if trial is before else "none",
        )
        for trial in trials
    ]
    if real := found.recorded:
        figures = ratio_text(real.impact_ratio, found.benchmark), ratio_range(real.interval)
        lines.insert(0, Line(cells=("Recorded decisions", *figures, "", ""), emphasis="muted"))
    yield Grid(
        caption="On the held-out rows",
        columns=columns("Alternative", "Lowest ratio", "Interval", "Selected", "Accuracy"),
        lines=tuple(lines),
    )
    both = any(trial.remedy_change_interval for trial in others)
    baseline = "the stand-in with no remedy" if before.key == "stand_in" else "today’s policy"
    yield Grid(
        caption=f"The change from {baseline}",
        columns=columns(
            "Alternative", "Lowest ratio", *["Due to the method"] * both, "Accuracy, in points"
        ),
        lines=tuple(
            Line(
                cells=(
                    trial.title,
                    _ratio_change(trial, before, trial.impact_ratio_change_interval),
                    *[_ratio_change(trial, others[0], trial.remedy_change_interval)] * both,
                    _change(trial.accuracy_change, trial.accuracy_change_interval, 1, scale=100),
                )
            )
            for trial in others
        ),
        notes=(
            "Each change has its 95% interval, on the same people. If that includes 0, the change "
            "is within chance.",
            *["Due to the method: the change in ratio from the stand-in with no remedy."] * both,
        ),
    )


def _guardrail_grids(trials: Sequence[Trial]) -> Iterator[Block]:
    for at, first in enumerate(trials[0].check.guardrails):
        findings = [(trial.title, trial.check.guardrails[at]) for trial in trials]
        mandatory = " (mandatory)" if first.guardrail.mandatory else ""
        yield Grid(
            caption=f"{first.name}{mandatory}: {rule_text(first.guardrail)}",
            columns=columns("Alternative", "Worst value", "Interval", last="Verdict"),
            lines=tuple(
                verdict_line(one.verdict, title, figures=figures_of(one)) for title, one in findings
            ),
            notes=tuple(dict.fromkeys(one.note for _, one in findings if one.note)),
        )
    yield Paragraph(text=MEANING, tone="muted")


def _method(found: Mitigation, trials: Sequence[Trial]) -> Iterator[Block]:
    yield Bullets(items=tuple(f"{trial.title}: {trial.description}" for trial in trials))
    excluded = f" Then set aside: {tally(found.excluded)}." if found.excluded else ""
    yield Paragraph(
        text=f"{rows_sentence(found.rows)}{excluded} Methods learned from {whole(found.training)} "
        f"and were measured on the other {whole(found.held_out)}. Unless an alternative sets its "
        "own cutoff or makes its own decisions, it selects about the same share as today."
    )
    yield Paragraph(
        text=f"The stand-in learns “{found.label}” from {listed(found.features, most=200)}. "
        f"{found.stand_in}"
    )
    yield from left_out_notice(found.left_out)
    yield from data_notes(found.rows)
    libraries = ", ".join(f"{name} {version}" for name, version in found.libraries.items())
    yield Facts(
        items=(
            ("Groups evened out", found.target),
            ("Seed", str(found.seed)),
            ("Libraries", libraries),
        )
    )


def _utility_grid(trials: Sequence[Trial]) -> Grid:
    return Grid(
        caption="Utility, for everyone held out",
        columns=columns(
            "Alternative", "Recall", "95% interval", "Precision", "95% interval",
            "Worst calibration error",
        ),
        lines=tuple(
            Line(
                cells=(
                    one.title,
                    percent(one.recall),
                    rate_range(one.recall_interval),
                    percent(one.precision),
                    rate_range(one.precision_interval),
                    percent(one.calibration_error),
                )
            )
            for one in trials
        ),
    )  # fmt: skip


def _table_grid(trials: Sequence[Trial], benchmark: Exact) -> Grid:
    return Grid(
        caption="The lowest impact ratio of each table",
        columns=columns("Alternative", *(ratio.table for ratio in trials[0].ratios)),
        lines=tuple(
            Line(
                cells=(
                    trial.title,
                    *(
                        ratio_text(one.impact_ratio, benchmark)
                        + (f" ({one.category})" if one.category else "")
                        for one in trial.ratios
                    ),
                )
            )
            for trial in trials
        ),
    )
