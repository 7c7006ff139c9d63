import csv
import io
import json

import pytest

from evenhand.documents.tabular import results_json, tables_csv
from tests.support.documents import FORMULA, hiring_cells, hiring_result
from tests.support.samples import groups, result_of


def lines(*results):
    return list(csv.DictReader(io.StringIO(tables_csv(results).decode("utf-8-sig"), newline="")))


def test_every_table_adds_up_to_the_people_assessed():
    totals = {}
    for line in lines(result_of(hiring_cells(stratum="A") + hiring_cells(stratum="B"))):
        key = line["stratum"], line["table"]
        totals[key] = totals.get(key, 0) + int(line["count"])
    assert totals == {
        (stratum, table): people
        for stratum, people in (("", 820), ("A", 410), ("B", 410))
        for table in ("sex", "race_ethnicity", "intersectional")
    }


def test_figures_are_unrounded_and_undefined_is_blank():
    by_name = {line["category"]: line for line in lines(hiring_result())}
    female, asian = by_name["Female"], by_name["Asian"]
    assert (float(female["impact_ratio"]), female["below_threshold"]) == (2 / 3, "true")
    assert float(female["z"]) < 0
    assert (asian["impact_ratio"], asian["below_threshold"]) == ("", "")


@pytest.mark.parametrize("name", [FORMULA, "+1", "-1", "@SUM(1)", "\t=1", "\r=1", " =1"])
def test_a_formula_in_a_name_is_neutralized(name):
    found = lines(result_of(groups(**{name: (1, 2), "B": (1, 2)})))
    assert f"'{name}" in [line["category"] for line in found]


def test_json_keeps_its_nulls():
    [result] = json.loads(results_json([hiring_result()]))
    rows = {row["category"]: row for row in result["analyses"][0]["tables"][1]["rows"]}
    assert (rows["Asian"]["impact_ratio"], rows["Asian"]["p_fisher"]) == (None, None)
