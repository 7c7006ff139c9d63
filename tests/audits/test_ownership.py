import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404

from audits.selectors import get_run
from audits.services.audits import change_files, load_mapping, revise_audit, start_audit
from audits.services.runs import start_run
from compliance.accounts.access import actor_for
from compliance.accounts.models import Engagement
from evenhand.errors import InputError
from tests.support.accounts import FIRM, make_user
from tests.support.audits import SPEC, finish, finished_run, new_audit, upload


def another_auditor(world, firm):
    user = make_user("another@audit.example")
    world.engage(user, world.system)
    Engagement.objects.filter(auditor=user).update(firm=firm)
    return actor_for(user, world.org.slug)


def assert_closed_to(actor, audit):
    changes = [
        (start_run, {}),
        (revise_audit, {"spec": SPEC}),
        (load_mapping, {"spec": SPEC}),
        (change_files, {"title": "Mine", "dataset_id": audit.dataset_id}),
    ]
    for service, arguments in changes:
        with pytest.raises(PermissionDenied):
            service(actor=actor, audit_id=audit.id, **arguments)


def test_the_client_reads_an_auditors_results_but_cannot_change_them(world):
    run = finished_run(world.auditor, world.system)

    assert get_run(world.owner, run.id).result == run.result
    assert_closed_to(world.owner, run.audit)


def test_another_firm_cannot_change_an_audit(world):
    audit = new_audit(world.auditor, world.system)

    assert_closed_to(another_auditor(world, "Rival LLP"), audit)


def test_someone_whom_the_client_engages_under_the_firms_name_cannot_change_its_audit(world):
    audit = new_audit(world.auditor, world.system)

    assert_closed_to(another_auditor(world, FIRM), audit)


def test_a_colleague_reproduces_an_audit_from_its_file_and_mapping(world):
    run, colleague = finished_run(world.auditor, world.system), another_auditor(world, FIRM)

    own = start_audit(
        actor=colleague,
        system_id=world.system.id,
        title="Check",
        dataset_id=run.dataset_id,
        mapping_from=run.id,
    )

    assert finish(colleague, own, own.spec).result.analyses == run.result.analyses


def test_a_teams_audit_is_internal_and_closed_to_the_auditor(world):
    audit = new_audit(world.analyst, world.system)

    assert not audit.is_independent
    assert_closed_to(world.auditor, audit)
    assert finish(world.governance, audit).succeeded


def test_an_auditor_starts_their_own_audit_from_the_clients_upload(world):
    dataset = upload(world.analyst, world.system)

    audit = start_audit(
        actor=world.auditor, system_id=world.system.id, title="Audit", dataset_id=dataset.id
    )

    assert (audit.firm, audit.dataset) == (FIRM, dataset)


def test_an_audit_takes_no_file_of_another_side_system_or_organization(world, foreign):
    out_of_reach = [
        upload(world.auditor, world.system),
        upload(world.analyst, world.other_system),
        upload(foreign.analyst, foreign.system),
    ]

    for dataset in out_of_reach:
        with pytest.raises(Http404):
            new_audit(world.analyst, world.system, joined_id=dataset.id)


def test_legal_cannot_upload(world):
    with pytest.raises(PermissionDenied):
        upload(world.legal, world.system)


def test_an_upload_past_the_limit_is_refused(world, settings):
    settings.MAX_UPLOAD_BYTES = 10

    with pytest.raises(InputError, match="upload limit"):
        upload(world.auditor, world.system)
