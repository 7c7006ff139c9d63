"""Remedies that leave the model alone, and change how its scores are used."""

from fractions import Fraction

import numpy as np
from sklearn.isotonic import IsotonicRegression

from evenhand.ingest.source import Progress
from evenhand.presentation.figures import percent, score_text
from evenhand.remedies.bench import Bench, Decisions, NotApplicable, Scores, cutoff_for

# Selecting everyone is perfectly even and of no use, so the search has a floor on accuracy.
ACCURACY_BUDGET = 0.05


def common_cutoff(bench: Bench, progress: Progress) -> Decisions:
    current, scores, name = bench.scored
    if bench.plan.new_cutoff is None:
        merit, reason = _search(bench, current, scores.merit[bench.training])
    else:
        merit, reason = bench.plan.new_cutoff * scores.sign, ""
    reach = (
        f"{score_text(merit * scores.sign)} or {'lower' if scores.lower_is_better else 'higher'}"
    )
    return Decisions(
        scores.merit >= merit, scores, f"Everyone is selected if {name} is {reach}.{reason}"
    )


def recalibrate(bench: Bench, progress: Progress) -> Decisions:
    current, scores, name = bench.scored
    curve = _calibration(scores.merit[bench.training], bench.labels)
    return Decisions(
        current.selected,
        Scores(curve.predict(scores.merit)),
        f"One curve for everyone turns {name} into the chance of the favorable outcome. The order "
        "of people stays, so the same people are selected: only calibration can change.",
    )


def group_cutoffs(bench: Bench, progress: Progress) -> Decisions:
    _, scores, name = bench.scored
    learned = scores.merit[bench.training]
    # The last place serves group -1.
    cutoffs = np.full(len(bench.lesson.group_names) + 1, cutoff_for(learned, bench.share))
    for group in np.unique(bench.groups[bench.groups >= 0]):
        cutoffs[group] = cutoff_for(learned[bench.groups == group], bench.share)
    stated = "; ".join(
        f"{group}, {cutoff * scores.sign:.6g}"
        for group, cutoff in zip([*bench.lesson.group_names, "anyone else"], cutoffs, strict=True)
    )
    return Decisions(
        scores.merit >= cutoffs[bench.lesson.groups],
        scores,
        f"Each group has its own cutoff on {name}, to select as near to {percent(bench.share)} as "
        f"equal scores allow: {stated}.",
    )


def group_calibration(bench: Bench, progress: Progress) -> Decisions:
    _, scores, name = bench.scored
    learned = scores.merit[bench.training]
    chances = _calibration(learned, bench.labels).predict(scores.merit)
    for group in np.unique(bench.groups[bench.groups >= 0]):
        own, members = bench.groups == group, bench.lesson.groups == group
        curve = _calibration(learned[own], bench.labels[own])
        chances[members] = curve.predict(scores.merit[members])
    return bench.decide(
        Scores(chances),
        f"Each group has its own curve that turns {name} into the chance of the favorable outcome, "
        "and one cutoff applies to that chance.",
    )


def _calibration(merit: np.ndarray, labels: np.ndarray) -> IsotonicRegression:
    return IsotonicRegression(out_of_bounds="clip").fit(merit, labels.astype(float))


def _search(bench: Bench, current: Decisions, merit: np.ndarray) -> tuple[float, str]:
    """The most accurate percentile that reaches the benchmark, or else the nearest to it."""
    benchmark = Fraction(*bench.lesson.people.audit.benchmark)
    today = current.selected[bench.training]
    floor = (today == bench.labels).mean() - ACCURACY_BUDGET
    percentiles = np.quantile(merit, np.arange(1, 100) / 100, method="lower").tolist()
    ranks = {}
    for cutoff in sorted({float(f"{value:.4g}") for value in percentiles}):
        selected = merit >= cutoff
        accuracy = (selected == bench.labels).mean()
        if accuracy >= floor and 0 < selected.mean() < 1 and (selected != today).any():
            ranks[cutoff] = (min(bench.training_ratio(selected), benchmark), accuracy)
    budget = f"at most {ACCURACY_BUDGET * 100:g} points of accuracy"
    if not ranks:
        raise NotApplicable(f"No other cutoff costs {budget}. Name a cutoff to try.")
    best = max(ranks, key=ranks.__getitem__)
    if ranks[best][0] == benchmark:
        found = "this is the most accurate that reaches the benchmark"
    elif ranks[best][0] > bench.training_ratio(today):
        found = "this one comes nearest to the benchmark"
    else:
        found = "none raises the ratio, and this one lowers it least"
    return best, f" Of the percentiles that cost {budget} on the training rows, {found}."
