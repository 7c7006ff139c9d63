import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test import Client
from django.test.utils import CaptureQueriesContext

from compliance.accounts.log import record
from compliance.accounts.models import LogEntry
from compliance.accounts.selectors import timeline
from compliance.accounts.services.invitations import invite_member
from compliance.accounts.services.members import admit_member
from compliance.jobs.claim import Claim
from compliance.jobs.queue import enqueue
from compliance.models import Queue
from compliance.services import register_system
from tests.support.accounts import make_user

MARKUP = '<script>alert("x")</script>'
PAGES = ("home", "systems:list", "people:list", "activity:list")


def urls(world):
    return [*map(world.url, PAGES), world.url("systems:detail", world.system.id)]


def test_markup_in_a_name_stays_text(world):
    client = world.client("owner")
    fields = dict.fromkeys(("name", "purpose", "vendor", "version", "owner", "jobs"), MARKUP)

    client.post(world.url("systems:edit", world.system.id), fields)

    for url in urls(world):
        page = client.get(url).text
        assert "&lt;script&gt;" in page
        assert MARKUP not in page


def test_an_edit_logs_what_changed_and_an_idle_save_logs_nothing(world):
    client, url = world.client("governance"), world.url("systems:edit", world.other_system.id)
    fields = {"name": "Shift Planner", "purpose": "Assigns shifts.", "first_used_on": "2024-03-01"}

    client.post(url, fields)
    client.post(url, fields)

    entry = timeline(world.owner).get(action="system.edited")
    assert entry.data == {"first_used_on": {"from": None, "to": "2024-03-01"}}


def test_a_faulty_form_keeps_what_was_typed(world):
    fields = {"name": "Kept", "purpose": "Also kept", "first_used_on": "0024-03-01"}

    page = world.client("owner").post(world.url("systems:register"), fields).text

    assert "Give the year in full" in page
    assert "Also kept" in page


def test_pages_take_no_more_queries_as_the_organization_grows(world):
    client = world.client("owner")

    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert {client.get(url).status_code for url in urls(world)} == {200}
        return len(captured)

    few = queries()
    for number in range(10):
        register_system(actor=world.owner, name=f"System {number}", purpose="Ranks.")
        world.engage(make_user(f"{number}@audit.example"), world.system)
        admit_member(org=world.org, user=make_user(f"{number}@acme.example"), role="viewer")
        invite_member(actor=world.owner, email=f"{number}@example.com", role="viewer")

    assert queries() == few


def test_the_activity_page_is_paginated_and_shrugs_off_odd_parameters(world):
    client, url = world.client("viewer"), world.url("activity:list")
    for number in range(50):
        register_system(actor=world.owner, name=f"System {number}", purpose="Ranks.")

    assert len(client.get(url).context["page"]) == 50
    assert client.get(url, {"page": 2}).context["page"][-1].number == 1
    assert client.get(url, {"page": "x"}).status_code == 200
    assert client.get(url, {"system": "x"}).status_code == 404
    assert world.client("owner").get(world.url("people:engage"), {"system": "x"}).status_code == 200


def test_verifying_a_broken_chain_says_so(world):
    LogEntry.objects.filter(number=2).delete()

    page = world.client("legal").post(world.url("activity:verify"), follow=True).text

    assert "The chain is broken. Entry 2 is missing." in page


def test_a_refusal_with_no_form_becomes_a_page(world):
    owner = world.client("owner")
    members = owner.get(world.url("people:list")).context["members"]

    response = owner.post(world.url("people:remove", members.get(role="owner").id))

    assert response.status_code == 409
    assert "is the only owner" in response.text


def test_a_refused_role_is_told_what_it_may_not_do(world):
    response = world.client("viewer").get(world.url("systems:register"))

    assert response.status_code == 403
    assert "does not let you register or edit systems" in response.text


def test_a_form_without_its_token_is_refused_in_plain_words(world):
    client = Client(enforce_csrf_checks=True)
    client.force_login(world.users["owner"])

    response = client.post(world.url("systems:register"), {"name": "X", "purpose": "Y"})

    assert response.status_code == 403
    assert "That form has expired" in response.text


def test_the_page_for_a_crash_needs_no_request_or_database():
    assert "Something went wrong" in render_to_string("500.html")


@pytest.mark.parametrize("fails", [False, True])
def test_a_job_can_be_followed_with_or_without_scripts(world, fails):
    job = enqueue(world.analyst, "audits.any", world.system, queue=Queue.HEAVY)
    client, url = world.client("auditor"), world.url("job", job.id)
    waiting = render_to_string("parts/job.html", {"job": job, "org": world.org})
    assert url in waiting
    assert 'http-equiv="refresh"' in waiting
    assert client.get(url).json()["done"] is False

    claim = Claim.take(job.id)
    with claim.failing("No.") if fails else claim.finishing():
        pass

    assert client.get(url).json()["done"] is True


def test_an_auditor_cannot_follow_the_clients_governance(world):
    job = enqueue(world.analyst, "cases.study", world.system, queue=Queue.HEAVY)
    record(world.analyst, "case.opened", world.system, "opened a confidential case")

    assert world.client("auditor").get(world.url("job", job.id)).status_code == 404
    for role, shown in (("auditor", False), ("viewer", True)):
        page = world.client(role).get(world.url("activity:list")).text
        assert ("confidential case" in page) == shown
