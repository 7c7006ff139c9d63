import subprocess
import sys
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from audits.cases.models import Case, Choice, Study
from compliance.jobs.runner import run_due_jobs
from tests.support.cases import accepted, breach, diagnosed, featured_run
from tests.support.django_setup import clean_environment


def test_a_person_opens_a_case_whose_text_stays_text(world):
    typed = {
        "system_id": world.system.id,
        "title": "<i>A complaint</i>",
        "description": "<script>alert(1)</script>",
        "severity": 3,
    }

    page = world.client("legal").post(world.url("cases:new"), typed, follow=True)

    assert "&lt;i&gt;A complaint" in page.text
    assert "<script>alert" not in page.text
    assert Case.objects.get().due_on == timezone.localdate() + timedelta(days=14)


def test_the_list_filters_by_status_system_owner_and_severity(world):
    grave = breach(world.system, mandatory=True)
    owned = diagnosed(world, breach(world.other_system))
    closed = accepted(world, breach(world.system, name="another"))
    Case.objects.exclude(id=grave.id).update(due_on=timezone.localdate() - timedelta(days=1))
    client = world.client("viewer")

    def listed(**filters):
        return set(client.get(world.url("cases:list"), filters).context["page"])

    assert listed() == {grave, owned}
    assert listed(status="overdue") == listed(owner=world.analyst.user_id) == {owned}
    assert listed(status="all", system=world.system.id) == {grave, closed}
    assert listed(severity=3) == {grave}
    assert listed(system="nonsense") == set()


def test_an_attachment_comes_back_as_a_download_and_an_empty_comment_is_refused(world):
    case, client = breach(world.system), world.client("analyst")
    assert "Write a comment" in client.post(case.get_absolute_url(), {"text": " "}).text

    client.post(case.get_absolute_url(), {"file": SimpleUploadedFile("memo.html", b"<p>Hi")})

    sent = client.get(world.url("cases:file", case.id, case.events.get(kind="attached").id))
    assert b"".join(sent.streaming_content) == b"<p>Hi"
    assert sent["Content-Disposition"].startswith("attachment")


@pytest.mark.parametrize("page", ["cases:list", "cases:detail"])
def test_more_cases_and_repeats_take_no_more_queries(world, page):
    case, client = breach(world.system), world.client("legal")
    url = world.url(page, *([case.id] if page == "cases:detail" else []))

    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get(url)
        return len(made)

    few = queries()
    for number in range(5):
        breach(world.system)
        diagnosed(world, breach(world.other_system, name=f"guardrail {number}"))

    assert queries() == few


def test_the_forms_start_a_comparison_and_share_one_reason_among_the_rejected(world):
    case, run, client = breach(world.system), featured_run(world), world.client("governance")
    typed = {"features": ["skill", "club"], "methods": ["reweight", "smote"], "seed": 7}
    client.post(f"{world.url('cases:compare', case.id)}?run={run.id}", typed)
    study = Study.objects.get()
    assert "Cancel" in client.get(world.url("cases:study", study.id)).text
    run_due_jobs()
    url, ruling = world.url("cases:choose", study.id), {"chosen": "smote", "rest": "Too weak."}

    assert "a reason for “SMOTE”" in client.post(url, ruling).text
    client.post(url, ruling | {"reason_1": "Narrowest gap."})

    assert Study.objects.get().mitigation.seed == 7
    assert [one.reason for one in Choice.objects.get().rulings] == ["Narrowest gap.", "Too weak."]


def test_the_site_and_workers_start_without_the_mitigation_extra(tmp_path):
    code = (
        "import sys; sys.modules.update(sklearn=None, fairlearn=None, imblearn=None);"
        "from evenhand_site.cli.main import main;"
        "main(['manage', '--data-dir', 'data', 'shell', '--no-imports', '-c', "
        "'import evenhand_site.urls, audits.cases.tasks; print(7 * 6)'])"
    )

    done = subprocess.run(
        [sys.executable, "-c", code],
        cwd=tmp_path,
        env=clean_environment(),
        capture_output=True,
        text=True,
    )

    assert done.stdout.strip() == "42", done.stderr
