import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evenhand.errors import InputError
from evenhand.guardrails.counts import Counts, add_counts, counts_by_stratum, counts_of
from evenhand.guardrails.histogram import add_histograms, histogram_of
from tests.support.guardrails import tallied
from tests.support.samples import groups, result_of, scores, selections

PERSON = st.fixed_dictionaries(
    {
        "sex": st.sampled_from(["Male", "Female"]),
        "score": st.integers(0, 8).map(lambda eighths: eighths / 8),
        "truth": st.booleans(),
    }
)


def by_name(counts):
    return {one.category: one for one in counts.tables[0].categories}


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.lists(PERSON, min_size=1, max_size=20), st.lists(PERSON, min_size=1, max_size=20))
def test_two_batches_add_up_to_the_file_that_holds_both(first, second):
    parts = [counts_of(result_of(cells, cutoffs=(0.5,))) for cells in (first, second)]
    added, whole = add_counts(parts), counts_of(result_of(first + second, cutoffs=(0.5,)))

    assert (added.people, added.selected) == (whole.people, whole.selected)
    for name, expected in by_name(whole).items():
        found = by_name(added)[name]
        assert (found.count, found.scores) == (expected.count, expected.scores)
        assert [msgspec.structs.astuple(one) for one in found.calibration] == [
            pytest.approx(msgspec.structs.astuple(one)) for one in expected.calibration
        ]


def test_histograms_of_different_widths_add_on_bins_that_fit_both():
    twos = histogram_of([-4.0, -2.0, 0.0, 2.0], [1, 2, 4])
    fives = histogram_of([5.0, 10.0, 15.0], [8, 16])

    total = add_histograms([twos, fives])

    assert (total.width, total.bins) == ("10", ((-1, 3), (0, 12), (1, 16)))


def test_letter_case_does_not_split_a_group_across_batches():
    total = add_counts([tallied(east=(1, 2)), tallied(East=(3, 4), West=(0, 1))])

    assert {name: one.people for name, one in by_name(total).items()} == {"East": 6, "West": 1}


def test_the_recorded_decision_is_counted_before_a_cutoff_or_the_median():
    cells = [cell | {"score": 1.0} for cell in groups(A=(3, 4), B=(1, 4))]
    result = result_of(cells, cutoffs=(0.5,))

    assert counts_of(result).selected == 4
    assert counts_of(result, analysis="selection at a score of 0.5 or higher").selected == 8
    with pytest.raises(InputError, match="“Scoring rates”"):
        counts_of(result, analysis="other")


def test_no_class_is_guessed_to_be_favorable():
    result = result_of([{"group": "A", "class": "Low"}, {"group": "B", "class": "High"}])

    with pytest.raises(InputError, match="List the tiers"):
        counts_of(result)


def test_each_stratum_is_counted_with_its_unknown_people():
    cells = [
        *selections(1, 2, group="A", stratum="North"),
        *selections(2, 5, group=None, stratum="North"),
        *selections(3, 4, group="A", stratum="South"),
    ]

    found = counts_by_stratum(result_of(cells))

    assert {name: (one.selected, one.people) for name, one in found.items()} == {
        "North": (3, 7),
        "South": (3, 4),
    }


def test_counts_survive_storage():
    counts = counts_of(result_of(scores([0.1, 0.9], group="A", truth=True), cutoffs=(0.5,)))

    assert msgspec.json.decode(msgspec.json.encode(counts), type=Counts) == counts
