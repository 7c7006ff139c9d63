import csv
import io
from datetime import date

import pytest
import xlsxwriter
from django.core.files.uploadedfile import SimpleUploadedFile

from compliance.accounts.log import head
from compliance.selectors import list_systems
from tests.support.register import edited, standing


def upload(world, content, name="systems.csv", **options):
    file = SimpleUploadedFile(name, content if isinstance(content, bytes) else content.encode())
    return world.client("governance").post(world.url("register:import"), {"file": file, **options})


def confirm(world, preview):
    url = world.url("register:confirm_import")
    return world.client("governance").post(url, {"token": preview.context["token"]})


def names(world):
    return [system.name for system in list_systems(world.viewer)]


def test_an_import_adds_and_updates_only_after_its_preview_and_only_once(world):
    rows = "Tool;Description;Role;Cost\nChat;Asks.;Provider and Deployer;9\nShift Planner;Fires.;;1"
    standing(world)

    preview = upload(world, rows)
    assert "not imported: Cost" in preview.text
    assert "Material change" in preview.text
    assert "Chat" not in names(world)

    assert [confirm(world, preview).status_code for _ in range(2)] == [302, 409]
    chat, _, planner = list_systems(world.viewer)
    assert (chat.roles, planner.revision) == (["provider", "deployer"], 2)
    assert standing(world, chat).use == "undecided"


def test_a_bad_import_changes_nothing_and_names_its_rows(world):
    before = head(world.org)
    rows = (
        "Name,Purpose,First-use date,Lifecycle\nGood,Ranks.,2024-03-01,\nNo purpose,,,\n\n"
        "Bad date,Ranks.,someday,\ngood,Again.,,\nOdd,Ranks.,,dormant\n,Nameless.,,\n"
    )

    page = upload(world, rows)

    assert [row for row, _ in page.context["plan"].problems] == [3, 5, 6, 7, 8]
    assert "Row 6: It has the same name as row 2." in page.text
    assert "token" not in page.context
    assert (head(world.org), len(names(world))) == (before, 2)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Name,Purpose,First used\nA,Ranks.,03/04/2024\n", "could be March 4 or April 3"),
        ("Title,Purpose\nA,Ranks.\n", "has no column"),
        ("Name,System,Purpose\nA,B,Ranks.\n", "Two columns could be Name"),
        ("Name,Purpose\n", "no rows of data"),
        ("%PDF-1.7", "is a PDF"),
    ],
)
def test_a_file_that_cannot_be_read_one_way_says_why(world, content, message):
    assert message in upload(world, content).text


def test_a_workbook_with_a_title_row_and_real_dates_is_read(world):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "m/d/yy"}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Our AI systems"])
        sheet.write_row(2, 0, ["Name", "Purpose", "First-use date"])
        sheet.write_row(3, 0, ["Café bot", "Ranks.", date(2024, 3, 4)])

    confirm(world, upload(world, file.getvalue(), "systems.xlsx"))

    assert list_systems(world.viewer).get(name="Café bot").first_used_on == date(2024, 3, 4)


def test_an_import_is_refused_if_the_register_changed_after_the_preview(world):
    preview = upload(world, "Name,Version\nResume Ranker,3.0\n")
    edited(world, version="4.0")

    assert "changed after the preview" in confirm(world, preview).text


def test_an_export_disarms_formulas_and_imports_back_unchanged(world):
    edited(world, name="=1+1", jobs="-Clerk\nCook", roles=["authorized_representative"])

    content = world.client("viewer").get(world.url("register:export")).getvalue()

    row = next(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert (row["Name"], row["Jobs"]) == ("'=1+1", "'-Clerk\nCook")
    assert len(upload(world, content).context["plan"].unchanged) == 2
