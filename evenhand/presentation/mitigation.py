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
from evenhand.result import Exact

CAUTION = (
    "These are what-ifs. Evenhand does not hold your model, so methods that train use a stand-in: "
    "judge each against the stand-in’s own row, and confirm it by retraining yours. A what-if "
    "closes no finding."
)


def mitigation_blocks(found: Mitigation) -> tuple[Block, ...]:
    trials = (found.before, *found.alternatives)
    return (
        Paragraph(text=_headline(found), tone="lead"),
        Paragraph(text=CAUTION),
        *(Paragraph(text=note, tone="notice") for note in found.notes),
        *_approval(found),
        _comparison_grid(found, trials),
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
    """One alternative against today's policy, for an investigation or a model card."""
    before, after = (ratio_text(one.impact_ratio, found.benchmark) for one in (found.before, trial))
    return (
        f"{trial.title}: the lowest impact ratio goes from {before} to {after}, and accuracy from "
        f"{percent(found.before.accuracy)} to {percent(trial.accuracy)}, on "
        f"{people(found.held_out)} held out."
    )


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
        labels[ordered[0 if at_edge else -1].key] = listed([one.title for one in cluster], most=2)
    return labels


def _headline(found: Mitigation) -> str:
    tried = [one for one in found.alternatives if one.stage != "baseline"]
    if len(tried) == 1:
        return trial_sentence(tried[0], found)
    passing = [one.title for one in tried if one.check.passed and not one.note]
    verdict = f"Within every guardrail: {listed(passing, most=25)}."
    return (
        f"{counted(len(tried), 'alternative was', 'alternatives were')} compared on "
        f"{people(found.held_out)} held out. "
        + (verdict if passing else "None is shown to be within every guardrail.")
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


def _signed(change: float) -> str:
    text = decimal(change * 100, 1)
    return text if text.startswith("−") or text == "0.0" else f"+{text}"


def _comparison_grid(found: Mitigation, trials: Sequence[Trial]) -> Grid:
    def line(trial: Trial) -> Line:
        low, high = map(_signed, trial.accuracy_change_interval)
        change = f"{_signed(trial.accuracy_change)} ({low} to {high})"
        return Line(
            cells=(
                trial.title,
                ratio_text(trial.impact_ratio, found.benchmark),
                ratio_range(trial.impact_ratio_interval),
                percent(trial.selection_rate),
                percent(trial.accuracy),
                "" if trial is found.before else change,
            ),
            emphasis="reference" if trial is found.before else "none",
        )

    return Grid(
        caption="Each alternative against today’s policy",
        columns=columns(
            "Alternative", "Lowest ratio", "Interval", "Selected", "Accuracy", "Change, in points"
        ),
        lines=tuple(map(line, trials)),
        notes=("The change in accuracy is against the first row, with its 95% interval.",),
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
