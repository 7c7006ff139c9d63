import random
from io import BytesIO

import openpyxl
import pytest

from evenhand.documents.snapshot import build_snapshot
from evenhand.documents.workbook.book import workbook_xlsx
from tests.support.documents import FACTS, FORMULA, MARKUP, facts_with, hiring_cells, hiring_result
from tests.support.printed import run_program
from tests.support.samples import groups, result_of, scores, selections

RAW_XML = "<r><t>x</t></r>"
CASES = {
    "at the limit": (groups(A=(50, 60), B=(40, 60)), {}),
    "just under": (groups(A=(590, 810), B=(110, 190)), {}),
    "nobody": (groups(A=(0, 5), B=(0, 5)), {}),
    "alone": (groups(A=(3, 6)), {}),
    "zero": (groups(A=(2, 4), B=(0, 4)), {}),
    "excluded": (groups(A=(50, 100), B=(50, 100), C=(1, 1)), {"exclude_small": "One."}),
    "extra": (selections(5, 10, sex="Male") + selections(4, 4, sex="B"), {}),
    "benchmark": (groups(A=(10, 10), B=(85, 100)), {"benchmark": "0.9"}),
    "names": (groups(**{FORMULA: (1, 2), MARKUP: (1, 3), RAW_XML: (1, 4), "{=1}": (1, 5)}), {}),
    "ties": (scores([5, 5], group="A") + scores([5, 5], group="B"), {"top_k": 2}),
    "edited": (groups(A=(5, 10), B=(5, 10)), {}),
    "strata": (hiring_cells(stratum="A") + hiring_cells(stratum=FORMULA), {}),
}


def random_cells():
    draw = random.Random(144)
    return [
        cell
        for job in range(30)
        for group in "ABCD"
        for total in [draw.randint(1, 10)]
        for cell in selections(draw.randint(0, total), total, group=group, stratum=f"Job {job}")
    ]


@pytest.fixture(scope="module")
def written():
    results = [result_of(cells, name=name, **settings) for name, (cells, settings) in CASES.items()]
    return workbook_xlsx([*results, result_of(random_cells(), name="random")])


@pytest.fixture(scope="module")
def recalculated(written, tmp_path_factory):
    """openpyxl saves no cached values, so LibreOffice has nothing but the formulas."""
    folder = tmp_path_factory.mktemp("workbook")
    book = openpyxl.load_workbook(BytesIO(written))
    line(book, "edited", "B")[2].value = 10
    book.save(folder / "bare.xlsx")
    assert line(values(folder / "bare.xlsx"), "zero", "B")[4].value is None
    run_program(
        "soffice",
        f"-env:UserInstallation={(folder / 'profile').as_uri()}",
        *("--headless", "--convert-to", "xlsx", "--outdir", folder / "out", folder / "bare.xlsx"),
    )
    return values(folder / "out" / "bare.xlsx")


def values(file):
    return openpyxl.load_workbook(file, data_only=True)


def sheet(book, case):
    return next(each for each in book if each["A1"].value.startswith(f"{case}:"))


def line(book, case, category):
    return next(row for row in sheet(book, case).iter_rows() if row[0].value == category)


@pytest.mark.parametrize(
    ("case", "category", "ratio", "below"),
    [
        ("at the limit", "B", 0.8, "No"),
        ("just under", "B", 110 * 810 / (190 * 590), "Yes"),
        ("nobody", "A", "–", "–"),
        ("alone", "A", "–", "–"),
        ("zero", "B", 0, "Yes"),
        ("excluded", "B", 1, "No"),
        ("excluded", "C", "–", "–"),
        ("extra", "Male", 1, "No"),
        ("extra", "Female", "–", "–"),
        ("extra", "B", 2, "No"),
        ("benchmark", "B", 0.85, "Yes"),
        ("ties", "B", 1, "Depends on ties"),
        ("edited", "A", 0.5, "Yes"),
    ],
)
def test_libreoffice_calculates_the_ratio_and_flag(recalculated, case, category, ratio, below):
    row = line(recalculated, case, category)
    assert (row[4].value, row[5].value) == (pytest.approx(ratio), below)


def test_every_recalculated_cell_equals_the_engines_figure(written, recalculated):
    cached, formulas = values(BytesIO(written)), openpyxl.load_workbook(BytesIO(written))
    cells = [
        (each.title, cell.coordinate)
        for each in formulas
        if each is not sheet(formulas, "edited")
        for row in each.iter_rows()
        for cell in row
        if cell.data_type == "f"
    ]
    assert len(cells) > 1000
    for title, place in cells:
        expected = pytest.approx(cached[title][place].value)
        assert recalculated[title][place].value == expected, (title, place)


@pytest.mark.parametrize("name", [FORMULA, MARKUP, RAW_XML, "{=1}"])
def test_markup_and_formulas_in_names_stay_text(written, name):
    assert line(openpyxl.load_workbook(BytesIO(written)), "names", name)[0].data_type == "s"


def test_any_title_makes_a_legal_sheet_name():
    results = [hiring_result(name="'a/b:[c]*?\\" + "😀x" * 30 + "'")] * 2
    names = openpyxl.load_workbook(BytesIO(workbook_xlsx(results))).sheetnames
    assert [name[:8] for name in names] == ["About", "Rows", "1 Part 1", "2 Part 2"]


def test_a_reports_workbook_names_it_and_is_the_same_each_time():
    snapshot = build_snapshot(facts_with(kind="internal"), [hiring_result()])
    content = workbook_xlsx(snapshot.results, snapshot.document)
    book = openpyxl.load_workbook(BytesIO(content))
    assert "Report EX-7, version 1. Internal assessment" in book["About"]["A2"].value
    assert book.properties.created.date() == FACTS.dated
    assert content == workbook_xlsx(snapshot.results, snapshot.document)
