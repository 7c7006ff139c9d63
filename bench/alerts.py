"""Simulates a monitor: how often it raises a false breach, and how soon it catches a real one.

    python bench/alerts.py [--years 1000]

Each simulated system has a guardrail of a selection ratio of at least 0.8. The stretches and the
bounds are the monitor's own, applied to many systems at once.
"""

import argparse
from datetime import date, timedelta

import numpy as np

from evenhand.guardrails.best_case import best_case_of_rates, comparisons_among
from evenhand.guardrails.policy import Guardrail
from evenhand.monitoring.stretches import stretches
from evenhand.monitoring.windows import Window
from evenhand.stats.bounds import critical_z

GUARDRAIL = Guardrail(name="rates", metric="selection_rate", ratio_at_least="0.8")
MONDAY = date(2024, 1, 1)
WEEKLY = Window(kind="weekly")
EVEN = np.full(14, 1 / 14)
# Two sexes by seven races, from 22.5% of the people down to 0.25%.
UNEVEN = np.outer([0.5, 0.5], [0.45, 0.2, 0.15, 0.14, 0.045, 0.01, 0.005]).ravel()
TWO = np.array([0.5, 0.5])


def draw(rng, systems, batches, volume, shares, rates):
    people = rng.poisson(volume * shares, (systems, batches, len(shares)))
    return rng.binomial(people, rates), people


def breaches(selected, people, window=WEEKLY, every=7, start=0):
    """For each system and each look from `start` on, whether the monitor finds a breach."""
    systems, batches, groups = people.shape
    days = [MONDAY + timedelta(days=every * batch) for batch in range(batches)]
    running = [
        np.insert(part.cumsum(axis=1), 0, 0, axis=1).astype(float) for part in (selected, people)
    ]
    found = np.zeros((systems, batches), bool)
    for look in range(start, batches):
        for _, first, looks in stretches(days[: look + 1], window):
            taken, total = (part[:, look + 1] - part[:, first] for part in running)
            pairs = [max(1, comparisons_among(present, GUARDRAIL)) for present in range(groups + 1)]
            z = np.array([critical_z(looks * n) for n in pairs])[(total > 0).sum(axis=1), None]
            best = best_case_of_rates(GUARDRAIL, taken, total, np.ones(groups, bool), z)
            found[:, look] |= best.min(axis=1) < float(GUARDRAIL.limit)
    return found[:, start:]


def naive_breaches(selected, people):
    """Whether the batch's own lowest ratio is below the limit."""
    rates = np.ma.masked_where(people == 0, selected / np.maximum(people, 1))
    return (rates.min(axis=2) < float(GUARDRAIL.limit) * rates.max(axis=2)).filled(False)


def false_breaches(rng, years):
    half = np.arange(14) % 2 == 0
    cases = [
        *(("14 even, 7 at the limit", n, EVEN, half, 0.3, WEEKLY, 7) for n in (140, 1400, 140_000)),
        ("14 even, 1 at the limit", 14_000, EVEN, np.arange(14) == 0, 0.3, WEEKLY, 7),
        ("14 uneven, 7 at the limit", 1400, UNEVEN, half, 0.3, WEEKLY, 7),
        ("14 uneven, 7 at the limit", 1400, UNEVEN, half, 0.03, WEEKLY, 7),
        ("14 uneven, 7 at the limit", 1400, UNEVEN, half, 0.9, WEEKLY, 7),
        ("2, 1 at the limit", 14_000, TWO, half[:2], 0.3, WEEKLY, 7),
        ("2, 1 at the limit", 14_000, TWO, half[:2], 0.3, WEEKLY, 1),
        ("2, 1 at the limit", 14_000, TWO, half[:2], 0.3, Window(kind="monthly"), 7),
        ("2, 1 at the limit", 14_000, TWO, half[:2], 0.3, Window(kind="rolling", days=90), 7),
        ("2, 1 at the limit", 14_000, TWO, half[:2], 0.3, Window(kind="rolling", days=365), 1),
    ]
    print("| Groups | People a week | Top rate | Window | Batches | Year 1 | Year 2 | Naive |")
    print("|---|--:|--:|---|---|--:|--:|--:|")
    for name, volume, shares, low, top, window, every in cases:
        year = 364 // every
        sample = draw(rng, years, 2 * year, volume * every / 7, shares, np.where(low, 0.8, 1) * top)
        found = breaches(*sample, window, every)
        alarms = found[:, :year], found[:, year:], naive_breaches(*sample)[:, :year]
        kind = f"{window.days} days" if window.kind == "rolling" else window.kind
        cells = (name, f"{volume:,}", f"{top:.0%}", kind, "daily" if every == 1 else "weekly")
        row(*cells, *(f"{one.any(axis=1).mean():.1%}" for one in alarms))


def delays(rng, years):
    """A year with equal rates, and then one group's ratio drops."""
    print("| Groups | People a week | Drop to | Median weeks | Within 13 weeks | Within a year |")
    print("|---|--:|--:|--:|--:|--:|")
    cases = [
        *((TWO, volume, 0.7) for volume in (200, 500, 2000, 10_000)),
        *((EVEN, volume, 0.7) for volume in (1400, 3500, 14_000, 70_000)),
        (TWO, 200, 0.5),
        (EVEN, 700, 0.5),
    ]
    for shares, volume, ratio in cases:
        rates = np.full((104, len(shares)), 0.3)
        rates[52:, 0] *= ratio
        found = breaches(*draw(rng, years, 104, volume, shares, rates), start=52)
        weeks = np.where(found.any(axis=1), found.argmax(axis=1) + 1, 53)
        median = f"{np.median(weeks):.0f}" if np.median(weeks) <= 52 else "over 52"
        caught = (f"{(weeks <= limit).mean():.0%}" for limit in (13, 52))
        row(str(len(shares)), f"{volume:,}", str(ratio), median, *caught)


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--years", type=int, default=1000, help="systems to simulate in each case")
    systems = parser.parse_args().years
    false_breaches(np.random.default_rng(0), systems)
    print()
    delays(np.random.default_rng(1), systems)
