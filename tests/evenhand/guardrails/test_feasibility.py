from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

from evenhand.errors import InputError
from evenhand.guardrails.feasibility.findings import Hold, Passing, Range
from evenhand.guardrails.feasibility.search import search
from evenhand.guardrails.policy_file import parse_policy, policy_from
from evenhand.ingest.reduce import read_sample
from evenhand.presentation.feasibility import feasibility_blocks, passing_text
from evenhand.presentation.text import blocks_text
from evenhand.spec import Spec
from tests.support.guardrails import CONFLICTING, policy_of, unequal_base_rates
from tests.support.samples import sample_of, scores

SPEC = Spec(groups=("group",), score="score", truth="truth", truth_favorable=("1",))
HELD = Hold(category="1", cutoff=0.5)
MIXED = [
    {"name": "rates", "metric": "selection_rate", "ratio_at_least": "3/4"},
    {"name": "recall gap", "metric": "recall", "gap_at_most": "0.2"},
    {"name": "precision gap", "metric": "precision", "gap_at_most": "0.25"},
    {"name": "precision", "metric": "precision", "at_least": "0.6"},
    {"name": "accuracy", "metric": "accuracy", "ratio_at_least": "0.8"},
    {"name": "errors", "metric": "false_positive_rate", "at_most": "0.5"},
]


@pytest.fixture(scope="module")
def reference():
    return read_sample(unequal_base_rates(), SPEC)


def test_every_pair_conflicts_in_the_reference_case(reference):
    found = search(reference, SPEC, parse_policy(CONFLICTING), hold=HELD)

    assert (found.feasible, found.searched) == (False, 200_178)
    assert found.conflicts == tuple(combinations(("approval", "precision", "recall"), 2))
    assert [
        (round(g.passing.lowest, 4), round(g.passing.highest, 4)) for g in found.guardrails
    ] == [
        (0.2527, 0.2749),
        (0.5452, 0.6243),
        (0.2810, 0.3081),
    ]
    assert len(found.curves.cutoffs) < 350
    assert found.compromises == ()
    assert "not a remedy" in blocks_text(feasibility_blocks(found))


@pytest.mark.parametrize(
    ("cutoff", "ratio", "precision_gap", "recall_gap"),
    [
        (0.20, 1.3078, 0.2867, 0.1938),
        (0.26, 1.0175, 0.2468, 0.0764),
        (0.30, 0.8379, 0.2190, 0.0121),
        (0.40, 0.4646, 0.1416, 0.2360),
        (0.50, 0.2165, 0.0641, 0.4309),
        (0.58, 0.1012, 0.0048, 0.5404),
        (0.70, 0.0222, 0.1053, 0.6265),
    ],
)
def test_the_reference_values_at_a_cutoff(reference, cutoff, ratio, precision_gap, recall_gap):
    at = search(reference, SPEC, policy_of(at_least="0.5"), hold=HELD, at=cutoff).at

    first, second = (one.selected / one.people for one in at.counts.tables[0].categories)
    found = first / second, at.gaps["precision"], at.gaps["recall"]
    assert [round(value, 4) for value in found] == [ratio, precision_gap, recall_gap]


def by_hand(people, guardrail, selected):
    """The worst value, from a list of people and with fractions."""
    rates = []
    for group in {one["group"] for one in people} - {None}:
        rows = [(selected(one), one["truth"]) for one in people if one["group"] == group]
        hits = {
            "selection_rate": [taken for taken, _ in rows],
            "recall": [taken for taken, truth in rows if truth is True],
            "false_positive_rate": [taken for taken, truth in rows if truth is False],
            "precision": [truth for taken, truth in rows if taken and truth is not None],
            "accuracy": [taken == truth for taken, truth in rows if truth is not None],
        }[guardrail.metric]
        rates.append(Fraction(sum(hits), len(hits)) if hits else None)
    defined = [rate for rate in rates if rate is not None]
    if not guardrail.compares_groups:
        return None if None in rates else (min if guardrail.at_least else max)(defined)
    if len(defined) < 2 or (guardrail.ratio_at_least and not max(defined)):
        return None
    return min(defined) / max(defined) if guardrail.ratio_at_least else max(defined) - min(defined)


@pytest.mark.parametrize("seed", range(24))
def test_the_search_agrees_with_trying_each_cutoff_by_hand(seed):
    rng = np.random.default_rng(seed)
    sign, hold = (-1 if seed % 2 else 1), Hold(category="a", cutoff=0) if seed % 3 == 0 else None
    people = [
        {
            "group": ["A", "B", "A", "B", "C", None][rng.integers(6)],
            "score": float(score),
            "truth": None if rng.random() < 0.1 else bool(rng.normal(sign * score, 25) > 0),
        }
        for score in rng.integers(-40, 40, 120)
    ]
    policy = policy_from({"guardrails": MIXED})
    spec = Spec(groups=("group",), score="score", truth="truth", lower_is_better=sign < 0)

    found = search(sample_of(people), spec, policy, hold=hold)

    def selected_at(cutoff):
        return lambda one: sign * one["score"] >= (0 if is_held(one) else sign * cutoff)

    def is_held(one):
        return hold and one["group"] == "A"

    cutoffs = sorted({one["score"] for one in people if not is_held(one)})
    assert (found.searched, list(found.curves.cutoffs)) == (len(cutoffs), cutoffs)
    passing = {}
    for one in found.guardrails:
        values = [by_hand(people, one.guardrail, selected_at(cutoff)) for cutoff in cutoffs]
        met = [value is not None and one.guardrail.allows(value) for value in values]
        passing[one.name] = {cutoff for cutoff, ok in zip(cutoffs, met, strict=True) if ok}
        assert list(one.values) == [None if value is None else float(value) for value in values]
        assert list(one.met) == met
        assert passing[one.name] == {
            x for x in cutoffs for span in one.passing.ranges if span.low <= x <= span.high
        }

    def possible(names):
        return bool(set(cutoffs).intersection(*(passing[name] for name in names)))

    assert list(found.conflicts) == [
        names
        for size in range(1, len(MIXED) + 1)
        for names in combinations(passing, size)
        if not possible(names) and all(map(possible, combinations(names, size - 1)))
    ]
    assert found.feasible == possible(passing)
    assert found.scope in blocks_text(feasibility_blocks(found)).replace("\n", " ")


@pytest.mark.parametrize(("short", "passing"), [(0, 2), (1, 1)])
@pytest.mark.parametrize("scale", [1, 10**13])
def test_the_limit_is_exact_even_where_integers_would_overflow(scale, short, passing):
    # In floating point, (40 / 60) / (50 / 60) is below 0.8.
    cells = [
        {"group": "A", "score": 1.0, "people": 40 * scale - short},
        {"group": "A", "score": 0.0, "people": 20 * scale + short},
        {"group": "B", "score": 1.0, "people": 50 * scale},
        {"group": "B", "score": 0.0, "people": 10 * scale},
    ]

    found = search(sample_of(cells), SPEC, policy_of(ratio_at_least="0.8"))

    assert found.passing.cutoffs == passing


def test_a_mandatory_guardrail_is_never_given_up():
    sample = sample_of(scores([1, 2], group="A") + scores([3, 4], group="B"))
    policy = policy_from(
        {
            "guardrails": [
                {"name": "even", "metric": "selection_rate", "gap_at_most": 0, "mandatory": True},
                {"name": "few", "metric": "selection_rate", "at_most": 0.5},
            ]
        }
    )

    [compromise] = search(sample, SPEC, policy).compromises

    assert (compromise.gives_up, compromise.passing.highest) == (("few",), 1)


def test_passing_by_selecting_everyone_is_pointed_out():
    sample = sample_of(scores([1, 2], group="A") + scores([3, 4], group="B"))

    found = search(sample, SPEC, policy_of(ratio_at_least="0.8"))

    assert "select 100.0% of people. Selecting nearly everyone" in feasibility_blocks(found)[2].text


def test_calibration_is_the_same_at_every_cutoff():
    cells = scores([0.25, 0.75], group="A", truth=True)

    for limit, passing in (("0.5", 2), ("0.49", 0)):
        found = search(sample_of(cells), SPEC, policy_of("calibration_error", at_most=limit))
        assert (found.passing.cutoffs, found.guardrails[0].values) == (passing, (0.5, 0.5))


@pytest.mark.parametrize(
    ("category", "message"),
    [("C", "no category “C”"), ("A", "Nobody outside “A”"), ("B", "Nobody in “B”")],
)
def test_a_hold_that_cannot_work_is_refused(category, message):
    sample = sample_of([*scores([1, 2], group="A"), {"group": "B", "score": None}])

    with pytest.raises(InputError, match=message):
        search(sample, SPEC, policy_of(at_least="0.5"), hold=Hold(category=category, cutoff=1))


def test_printed_cutoffs_are_rounded_into_their_range():
    ranges = (
        Range(low=0.1234501, high=0.2999999, cutoffs=9),
        Range(low=0.4000001, high=0.4000001, cutoffs=1),
    )
    passing = Passing(cutoffs=10, lowest=0.1, highest=0.5, ranges=ranges, ranges_left_off=0)

    assert passing_text(passing) == "0.12346 to 0.29999; 0.4000001"
