from tests.support.samples import result_of, table_of


def people(column, **by_group):
    return [
        {"group": group, column: value, "people": count}
        for group, counts in by_group.items()
        for value, count in counts.items()
    ]


def tallies(result):
    return {
        analysis.title: [(row.selected, row.count) for row in table_of(analysis).rows]
        for analysis in result.analyses
    }


def test_a_stage_can_be_below_the_benchmark_while_the_whole_funnel_is_not():
    cells = people(
        "stage",
        A={"Applied": 20, "Tested": 60, "Hired": 20},
        B={"Applied": 50, "Tested": 30, "Hired": 20},
    )
    result = result_of(cells, stages=("Applied", "Tested", "Hired"))

    assert tallies(result) == {
        "Stage: Applied to Tested": [(80, 100), (50, 100)],
        "Stage: Tested to Hired": [(20, 80), (20, 50)],
        "All stages: Applied to Hired": [(20, 100), (20, 100)],
    }
    assert [one.count for one in result.analyses[1].excluded] == [70]


def test_each_class_has_an_analysis_and_so_has_each_tier_or_better():
    cells = people("class", A={"Top": 5, "Mid": 3, "Low": 2}, B={"Top": 1, "Mid": 7, "Low": 2})

    assert list(tallies(result_of(cells, tiers=("Top", "Mid", "Low"))).items()) == [
        ("Class: Top", [(5, 10), (1, 10)]),
        ("Class: Mid", [(3, 10), (7, 10)]),
        ("Class: Low", [(2, 10), (2, 10)]),
        ("Tier: Top or better", [(5, 10), (1, 10)]),
        ("Tier: Mid or better", [(8, 10), (8, 10)]),
    ]
    assert [analysis.kind for analysis in result_of(cells).analyses] == ["class"] * 3
