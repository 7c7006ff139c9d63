import json

import pandas as pd
import polars as pl
import pytest

import evenhand

# Men 15 of 20, women 12 of 20: exactly four-fifths. One more person gave no sex.
APPLICANTS = pd.DataFrame(
    {
        "Gender": ["M"] * 20 + ["F"] * 20 + [None],
        "Site": ["North", "South"] * 20 + ["North"],
        "Hired": [1] * 15 + [0] * 5 + [1] * 12 + [0] * 8 + [1],
    }
)
SELECTION = {"sex": "gender", "outcome": "hired", "favorable": 1}


def test_tables_come_back_as_dataframes():
    table = evenhand.audit(APPLICANTS, **SELECTION).tables["sex"]

    assert table.loc["Female", ["count", "selected", "impact_ratio"]].tolist() == [20, 12, 0.8]
    assert table["below_threshold"].tolist() == [False, False]
    assert table.attrs == {"unknown": 1, "reference": "Male"}


def test_a_path_and_both_kinds_of_dataframe_agree(tmp_path):
    APPLICANTS.to_csv(tmp_path / "a.csv", index=False)
    sources = (APPLICANTS, pl.from_pandas(APPLICANTS), str(tmp_path / "a.csv"))

    first, *others = (evenhand.audit(source, **SELECTION).result.analyses for source in sources)

    assert others == [first, first]


def test_an_undefined_ratio_is_missing_rather_than_zero():
    table = evenhand.audit(APPLICANTS[APPLICANTS.Gender == "M"], **SELECTION).tables["sex"]

    assert table.loc["Female", "impact_ratio"] is pd.NA
    assert table.loc["Female", "below_threshold"] is pd.NA


def test_a_stratum_is_picked_by_name():
    done = evenhand.audit(APPLICANTS, **SELECTION, by="site")

    assert done.table("sex", stratum="North").loc["Male", "selected"] == 8
    with pytest.raises(evenhand.InputError, match=r"North.*South"):
        done.table("sex", stratum="East")


def test_a_notebook_gets_tables_and_a_chart():
    page = evenhand.audit(APPLICANTS, **SELECTION)._repr_html_()

    assert '<th scope="row">Female</th>' in page
    assert "data:image/svg+xml" in page


def test_a_saved_mapping_is_reused_and_options_override_it(tmp_path):
    evenhand.audit(APPLICANTS, **SELECTION).save_mapping(tmp_path / "mapping.json")

    done = evenhand.audit(APPLICANTS, mapping=tmp_path / "mapping.json", benchmark=0.9)

    assert json.loads(done.to_json())["benchmark"] == [9, 10]
    assert done.tables["sex"].loc["Female", "below_threshold"]


def test_problem_rows_name_the_person_with_no_sex(tmp_path):
    APPLICANTS.to_csv(tmp_path / "a.csv", index=False)

    problems = evenhand.audit(tmp_path / "a.csv", **SELECTION).problem_rows()

    assert problems["row"].tolist() == [42]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"sex": "gender", "outcome": "hired"}, "favorable outcome"),
        ({"sex": "gender"}, "tool's output"),
        ({"outcome": "hired", "favorable": 1}, "compare people by"),
        ({**SELECTION, "favourable": 1}, "Did you mean .favorable"),
        ({**SELECTION, "cutoff": 70}, "score column"),
        ({**SELECTION, "cutoff": "high"}, "cutoff"),
        ({**SELECTION, "since": "2026-01-01"}, "date column"),
        ({**SELECTION, "exclude_small": " "}, "justification"),
        ({**SELECTION, "benchmark": 80}, "at most 1"),
        ({**SELECTION, "repeats": "newest"}, "repeats"),
        ({**SELECTION, "join": APPLICANTS}, "id column"),
    ],
)
def test_settings_that_cannot_work_are_refused_by_name(options, cause):
    with pytest.raises(evenhand.InputError, match=cause):
        evenhand.audit(APPLICANTS, **options)
