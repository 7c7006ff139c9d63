import io
from datetime import date

import pytest
import xlsxwriter
from django.db import connection
from msgspec.structs import replace

from audits.models import Audit, Dataset
from evenhand.options import mapping_json
from evenhand.spec import Reason, Spec
from tests.support.audit_pages import (
    DECISIONS,
    after_jobs,
    columns_page,
    file,
    last_run,
    results_page,
    step,
    upload_page,
)
from tests.support.audits import SPEC, applicants, row_of


def workbook(**sheets):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        for name, data in sheets.items():
            sheet = book.add_worksheet(name)
            for number, line in enumerate(data.decode().splitlines()):
                sheet.write_row(number, 0, line.split(","))
    return out.getvalue()


def test_columns_are_suggested_beside_the_first_rows(world):
    page = columns_page(world)

    chosen = [page.control(label).value for label in ("Sex", "Race/ethnicity", "Decision", "Date")]
    assert chosen == ["Gender", "Race", "Decision", "Applied"]
    assert "male0@example.com" in page.text


def test_a_split_by_job_is_offered_but_not_switched_on(world):
    page = columns_page(world)

    assert not page.control("Results for each").value
    assert "“Job” could go here" in page.text


def test_no_applicant_row_reaches_the_database_or_its_cache(world):
    results_page(world)

    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            assert "male0@" not in str(cursor.fetchall()), table


@pytest.mark.parametrize(
    ("data", "cause"), [(b"", "is empty"), (b"%PDF-1.7 x", "is a PDF"), (b"Sex,Hired\n", "no rows")]
)
def test_an_unusable_file_is_named_kept_and_can_be_corrected(world, data, cause):
    page = columns_page(world, data, "export.csv")
    assert cause in page.text

    page = step(page, "files").submit(dataset_upload=file(applicants()))

    assert page.control("Sex").value == "Gender"
    assert (Audit.objects.count(), Dataset.objects.count()) == (1, 2)


def test_a_mistake_on_the_form_does_not_cost_the_upload(world):
    page = upload_page(world).fill({"Name of this audit": ""})
    page = page.submit(dataset_upload=file(applicants()))
    assert "Give this audit a name" in page.text

    page = page.fill({"Name of this audit": "Spring"}).submit()

    assert page.heading == "Check the columns"


def test_the_same_file_twice_is_stored_once_and_cannot_be_joined_to_itself(world):
    both = {"dataset_upload": file(applicants()), "joined_upload": file(applicants())}

    page = upload_page(world).submit(**both)

    assert "cannot be joined to itself" in page.text
    assert Dataset.objects.count() == 1


def test_a_workbook_with_several_sheets_asks_which(world):
    page = columns_page(world, workbook(Old=applicants(6), New=applicants(3)), "export.xlsx")
    assert "several sheets" in page.text

    page = after_jobs(page.fill({"Sheet": "New"}).submit("reread").submit())
    after_jobs(page.fill(DECISIONS).submit())

    assert row_of(last_run(), "Female").selected == 3


def test_an_ambiguous_date_is_asked_about_with_everything_kept(world):
    page = columns_page(world, applicants().replace(b"2026-03-15", b"03/04/2026"))
    page = after_jobs(page.fill({"Filter 1": "Job"}).submit())
    assert "could be March 4 or April 3" in page.text
    assert page.control("Filter 1").value == "Job"

    page = after_jobs(page.fill({"Date order": "dmy"}).submit())
    after_jobs(page.fill(DECISIONS).submit())

    assert last_run().result.rows.last_date == date(2026, 4, 3)


def test_a_reading_setting_that_fails_keeps_what_was_typed(world):
    page = columns_page(world).fill({"Header row": "400", "Cutoffs": "60", "Sex": ""}).submit()

    assert "Row 400" in page.text
    assert (page.control("Cutoffs").value, page.control("Sex").value) == ("60", "")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"Sex": "", "Race/ethnicity": ""}, "at least one column to compare"),
        ({"Decision": ""}, "holds the tool's output"),
        ({"Score": "Job"}, "which way the score points"),
        ({"Cutoffs": "0,5"}, "a point for decimals"),
        ({"Cutoffs": "5"}, "Name the score column too"),
        ({"Other group 1": "Gender"}, "chosen for two things"),
        ({"Intersection 1": "Gender"}, "two different columns"),
        ({"Other group 1": "Job", "Bands of group 1": "55, 40"}, "rising numbers"),
    ],
)
def test_contradictory_columns_are_refused_and_stay_on_the_form(world, typed, message):
    page = columns_page(world).fill(typed).submit()

    assert message in page.text
    assert {label: page.control(label).value for label in typed} == typed


def test_people_missing_from_the_joined_file_are_unknown(world):
    scores = b"Candidate ID,Decision\n1,Advanced\n2,Rejected\n3,Advanced\n4,Rejected\n"
    people = b"Person ID,Gender\n1,Male\n2,Female\n3,Female\n9,Male\n"
    page = upload_page(world).submit(
        dataset_upload=file(scores, "scores.csv"), joined_upload=file(people, "people.csv")
    )

    page = after_jobs(page.submit())
    assert "3 rows of scores.csv found a match" in page.text
    after_jobs(page.fill(DECISIONS).submit())

    assert last_run().result.analyses[0].tables[0].unknown == 1
    assert row_of(last_run(), "Female").exact_ratio == (1, 2)


def test_a_saved_column_that_is_missing_is_named(world):
    results_page(world)

    page = columns_page(world, applicants().replace(b"Gender", b"Sex"))

    assert "names “Gender”, which this data does not have" in page.text
    assert page.control("Sex").value == "Sex"


def test_a_count_column_that_the_saved_mapping_lacks_is_pointed_out(world):
    results_page(world)

    page = columns_page(world, b"Gender,Decision,Count\nMale,Advanced,40\nFemale,Rejected,9\n")

    assert "“Count” is not used" in page.text


def test_a_mapping_files_period_must_be_confirmed_before_it_runs(world):
    reasons = {"since": Reason(text="The year.", author="Someone")}
    spec = replace(SPEC, date_column="Applied", since=date(2026, 1, 1), reasons=reasons)
    page = step(columns_page(world), "mapping").submit(file=file(mapping_json(spec), "m.json"))

    page = after_jobs(page.submit()).submit()
    assert (page.heading, page.control("From").value) == ("Judgment calls", "2026-01-01")
    after_jobs(page.submit())

    assert last_run().assessed == 16
    assert last_run().spec.reasons["since"].author == "Acme Auditor"


def test_every_setting_of_a_mapping_file_survives_the_forms(world):
    rows = [
        f"{n},{'MF'[n % 2]},White,{('Yes', 'No')[n % 3 > 0]},{20 + n},{n},{'AB'[n % 2]},"
        f"{('Applied', 'Offer')[n % 4 == 0]},{n % 2},{('Clerk', 'Driver')[n % 5 > 0]},2026-03-15"
        for n in range(40)
    ]
    data = "\n".join(["Id,Sex,Race,Hispanic,Age,Rank,Grade,Stage,Good,Job,Day", *rows]).encode()
    spec = Spec(
        sex="Sex",
        race="Race",
        hispanic="Hispanic",
        mena="separate",
        groups=("Age",),
        bands={"Age": (40.0,)},
        intersections=(("Sex", "Age"),),
        score="Rank",
        lower_is_better=True,
        cutoffs=(9.5, 20.0),
        top_k=5,
        class_column="Grade",
        tiers=("B", "A"),
        use="lending",
        stage="Stage",
        stages=("Applied", "Offer"),
        labels={"Sex": {"M": "unknown"}},
        truth="Good",
        truth_favorable=("0",),
        truth_unfavorable=("1",),
        by="Day",
        by_period="month",
        date_column="Day",
        until=date(2026, 12, 31),
        id="Id",
        repeats="last",
        repeats_within="Job",
        where={"Job": ("Driver",)},
        exclude_small="Few.",
        small_base="assessed",
        reference={"sex": "Female"},
        median_ties="beyond",
        benchmark="0.9",
        hispanic_unanswered="unknown",
    )
    page = step(columns_page(world, data), "mapping").submit(file=file(mapping_json(spec)))
    page = after_jobs(page.submit()).submit()

    for box in page.main.iter("textarea"):
        box.value = box.value.strip() or "Because."
    after_jobs(page.submit())

    assert replace(last_run().result.spec, name=None, reasons={}) == spec


def test_a_file_that_is_no_mapping_is_refused_by_its_own_name(world):
    page = step(columns_page(world), "mapping").submit(file=file(applicants(), "data.csv"))

    assert "Mapping file data.csv is not a saved mapping" in page.text
