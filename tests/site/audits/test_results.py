import csv
import io
import json
import subprocess
import zipfile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from msgspec.structs import replace

from audits.rendering import engine_digest
from audits.services.audits import revise_audit
from compliance.accounts.models import LogEntry
from compliance.models import Job
from tests.support.audit_pages import after_jobs, file
from tests.support.audits import SPEC, applicants, finish, finished_run, new_audit
from tests.support.forms import Page
from tests.support.server import EVENHAND


def results(world, run, role="auditor"):
    return Page.open(world.client(role), world.url("audits:run", run.id))


def downloaded(world, name, *arguments):
    response = world.client("auditor").get(world.url(name, *arguments))
    assert response["Content-Disposition"].startswith("attachment")
    return response.getvalue()


def test_the_auditor_sees_the_ratios_the_contents_and_the_next_step(world):
    run = finished_run(world.auditor, world.system)

    page = results(world, run)

    assert "0.500" in page.text
    assert f"{world.url('reports:new')}?run={run.id}" in page.main.xpath("//a/@href")
    targets = [href[1:] for href in page.main.xpath("//nav[@aria-labelledby]//a/@href")]
    assert len(targets) == 5
    assert set(targets) <= set(page.main.xpath("//@id"))


def test_the_client_sees_the_results_and_no_way_to_change_them(world):
    page = results(world, finished_run(world.auditor, world.system), "owner")

    assert "0.500" in page.text
    assert "Only Acme Auditor of Example Audit LLP can change" in page.text
    assert "Change and rerun" not in page.text
    assert "Draft the report" not in page.text


def test_a_teams_own_results_are_labeled_internal(world):
    page = results(world, finished_run(world.analyst, world.system), "viewer")

    assert "not an independent bias audit" in page.text


def test_results_say_when_they_are_no_longer_the_latest_word(world):
    run = finished_run(world.auditor, world.system)
    assert "have changed" not in results(world, run).text

    revise_audit(actor=world.auditor, audit_id=run.audit_id, spec=replace(SPEC, race=None))
    assert "have changed since this run" in results(world, run).text

    finish(world.auditor, run.audit)
    assert "Run 2 is the latest" in results(world, run).text


def test_results_are_compared_with_the_previous_audit(world):
    finished_run(world.auditor, world.system, applicants(women_advanced=6), title="Last year")

    page = results(world, finished_run(world.auditor, world.system))

    [female] = page.main.xpath("(//*[@id='comparison']//tr[th='Female'])[1]")
    assert {"1.000", "0.500"} <= {cell.text for cell in female}


def test_markup_and_formulas_in_labels_and_names_stay_text(world):
    data = applicants().replace(b"Clerk", b"=1+1<script>").replace(b"Driver", "司机".encode())
    spec = replace(SPEC, groups=("Job",))
    run = finished_run(world.auditor, world.system, data, spec, title="<b>Audit</b>")

    page = results(world, run)
    tables = downloaded(world, "audits:export", run.id, "tables.csv").decode()

    assert page.heading == "<b>Audit</b>"
    assert "=1+1<script>" in page.text
    assert not page.main.xpath(".//script")
    assert "'=1+1" in tables
    assert ",=1+1" not in tables


def test_the_mapping_file_gives_the_same_result_on_the_command_line(world, tmp_path):
    run = finished_run(world.auditor, world.system)
    (tmp_path / "applicants.csv").write_bytes(applicants())
    (tmp_path / "m.json").write_bytes(downloaded(world, "audits:export", run.id, "mapping.json"))

    command = [*EVENHAND, "audit", "applicants.csv", "--mapping", "m.json", "--format", "json"]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout

    served = downloaded(world, "audits:export", run.id, "result.json")
    assert json.loads(printed) == json.loads(served)


def test_the_workbook_and_the_data_request_are_workbooks(world):
    run = finished_run(world.auditor, world.system)

    for route in (["audits:export", run.id, "workbook.xlsx"], ["audits:data_request"]):
        book = zipfile.ZipFile(io.BytesIO(downloaded(world, *route)))
        assert "xl/workbook.xml" in book.namelist()


def test_problem_rows_are_listed_by_number_and_the_download_is_logged(world):
    data = applicants(3, "x@example.com,,White,Rejected,Clerk,2026-03-15")
    run = finished_run(world.auditor, world.system, data)

    text = downloaded(world, "audits:problem_rows", run.id).decode("utf-8-sig")

    assert list(csv.reader(io.StringIO(text)))[1:] == [["applicants.csv", "22", "unknown: Gender"]]
    assert LogEntry.objects.filter(action="run.problem_rows_listed").count() == 1


def test_a_large_files_problem_rows_are_listed_by_a_job(world, monkeypatch):
    monkeypatch.setattr("audits.services.problem_rows.QUICK_BYTES", 10)
    data = applicants(3, "x@example.com,,White,Rejected,Clerk,2026-03-15")
    run = finished_run(world.auditor, world.system, data)
    client, url = world.client("auditor"), world.url("audits:problem_rows", run.id)

    Page.open(client, url)
    page = Page.open(client, url)

    assert "Reading every row again" in page.text
    assert Job.objects.filter(kind="audits.problem_rows").count() == 1
    assert "Download the list" in after_jobs(page).text
    assert b"applicants.csv,22,unknown: Gender" in downloaded(world, "audits:problem_rows", run.id)


def test_results_are_drawn_afresh_when_the_engines_wording_changes(tmp_path):
    for name in ("old", "new"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "outline.py").write_text(name)

    assert engine_digest(tmp_path / "old") != engine_digest(tmp_path / "new")


def test_an_audit_with_no_run_leads_its_auditor_on_and_tells_others_to_wait(world):
    url = world.url("audits:detail", new_audit(world.auditor, world.system).id)

    assert Page.open(world.client("auditor"), url).heading == "Check the columns"
    assert "No results yet" in Page.open(world.client("owner"), url).text


def test_an_auditors_list_holds_only_their_systems(world):
    new_audit(world.analyst, world.system, title="Ours to see")
    new_audit(world.analyst, world.other_system, title="Not ours")

    text = Page.open(world.client("auditor"), world.url("audits:list")).text

    assert "Ours to see" in text
    assert "Not ours" not in text


def test_pages_take_as_many_queries_for_many_audits_and_runs_as_for_two(world):
    finished_run(world.auditor, world.system)
    run = finished_run(world.auditor, world.system)
    client = world.client("auditor")
    routes = [["home"], ["audits:list"], ["systems:detail", world.system.id]]
    routes += [["audits:run", run.id], ["audits:new", world.system.id]]

    def queries(route):
        client.get(world.url(*route))
        with CaptureQueriesContext(connection) as captured:
            assert client.get(world.url(*route)).status_code == 200
        return len(captured)

    few = list(map(queries, routes))
    for _ in range(3):
        finished_run(world.auditor, world.system)
        finish(world.auditor, run.audit)

    assert list(map(queries, routes)) == few


@pytest.mark.parametrize(
    ("data", "finding"),
    [
        (b"sex,applicants,selected,rate,ratio\nMale,10,6,0.60,1\nFemale,10,3,0.30,0.90\n", "0.500"),
        (b"%PDF-1.7", "table.csv is a PDF"),
        (b"", "table.csv is empty"),
    ],
)
def test_a_published_table_is_recomputed_or_refused_with_the_cause(world, data, finding):
    page = Page.open(world.client("legal"), world.url("audits:published"))

    assert finding in page.submit(file=file(data, "table.csv")).text
