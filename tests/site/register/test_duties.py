import pytest

from compliance.register.proof import Proof
from compliance.register.selectors.duties import tracked_duty
from compliance.register.services.duties import adopt_frameworks, attach_evidence, update_duty
from evenhand.errors import InputError
from evenhand_site.web.audits import panels as another_area
from evenhand_site.web.register.proofs import offered_proofs
from tests.support import monitoring
from tests.support import register as made
from tests.support.register import LITERACY, days_from_now

EFFECT, NOTICE = "illinois_hb3773.discriminatory_effect", "illinois_hb3773.notice"


@pytest.fixture(autouse=True)
def duties(world):
    made.answered(world, roles=("provider", "deployer"))
    adopt(world, illinois_hb3773=["deployer"])


def adopt(world, **roles):
    adopt_frameworks(actor=world.governance, system_id=world.system.id, roles=roles)


def duty(world, key):
    offered = offered_proofs(world.viewer, world.system)
    return tracked_duty(world.viewer, world.system, key, offered)


def update(world, key, progress, by="analyst", **facts):
    update_duty(
        actor=world.actor(by), system_id=world.system.id, key=key, progress=progress, **facts
    )


def test_a_duty_is_done_only_on_current_evidence_and_shows_when_that_expires(world, monkeypatch):
    with pytest.raises(InputError, match="current evidence"):
        update(world, LITERACY, "done")
    made.evidence_for(world, current_through=days_from_now(10))
    update(world, LITERACY, "done")

    made.let_days_pass(monkeypatch, 10)
    assert duty(world, LITERACY).status == "Done"
    made.let_days_pass(monkeypatch, 1)
    page = world.client("viewer").get(world.url("register:duties", world.system.id))
    assert "Evidence is stale" in page.text


def test_one_file_serves_two_frameworks_until_the_system_changes(world):
    file = made.evidence_for(world)
    attach_evidence(actor=world.legal, system_id=world.system.id, key=NOTICE, evidence_id=file.id)
    assert [duty(world, key).is_proven for key in (LITERACY, NOTICE, EFFECT)] == [True, True, False]

    made.edited(world, other_change="Retrained.")

    assert not duty(world, NOTICE).is_proven


def test_an_audit_counts_where_it_fits_for_a_year(world, monkeypatch):
    made.audited_today(world)
    assert (duty(world, EFFECT).is_proven, duty(world, NOTICE).is_proven) == (True, False)

    made.let_days_pass(monkeypatch, 367)

    assert "was current through" in duty(world, EFFECT).proofs[0].stale


def test_another_area_offers_a_document_to_the_duty_that_names_it(world, monkeypatch):
    proof = Proof(
        kind="document", document="declaration", title="EU", made_at=world.system.created_at
    )
    monkeypatch.setattr(another_area, "EVIDENCE", lambda actor, system: [proof], raising=False)

    assert duty(world, "eu_ai_act.47").proofs == (proof,)
    assert duty(world, "eu_ai_act.11").proofs == ()


def test_only_legal_rules_a_duty_out_and_must_say_why(world):
    with pytest.raises(InputError, match="legal role"):
        update(world, NOTICE, "not_applicable", note="No Illinois jobs.")
    with pytest.raises(InputError, match="why"):
        update(world, NOTICE, "not_applicable", by="legal")

    update(world, NOTICE, "not_applicable", by="legal", note="No Illinois jobs.")

    assert not duty(world, NOTICE).is_open


def test_dropping_a_framework_clears_its_deadlines_and_keeps_its_work(world):
    update(world, NOTICE, "in_progress", due_on=days_from_now(-1))

    adopt(world)
    assert "duty" not in [due.kind for due in made.standing(world).deadlines]
    adopt(world, illinois_hb3773=["deployer"])

    assert duty(world, NOTICE).status == "Overdue"
    assert made.standing(world).deadlines[0].key == NOTICE


def test_an_evidence_file_is_uploaded_and_comes_back_as_an_attachment(world, tmp_path):
    file = tmp_path / "record.html"
    file.write_text("<b>Trained</b>")
    client, url = world.client("analyst"), world.url("register:duty", world.system.id, LITERACY)

    with file.open("rb") as content:
        client.post(url, {"upload": "", "file": content})
    response = client.get(world.url("register:evidence", duty(world, LITERACY).proofs[0].file_id))

    assert response.getvalue() == b"<b>Trained</b>"
    assert response["Content-Disposition"].startswith("attachment")


def test_a_monitor_counts_only_while_it_gets_data(world, monkeypatch):
    monitor = monitoring.new_monitor(world)
    monitoring.send(world, monitor, monitoring.csv(monitoring.rows(days_from_now(-1))))
    assert [proof.kind for proof in duty(world, EFFECT).proofs if not proof.stale] == ["monitor"]

    made.let_days_pass(monkeypatch, 120)

    assert not duty(world, EFFECT).is_proven


def test_choosing_frameworks_lists_lapsed_ones_and_adds_the_duties_of_the_rest(world):
    client, url = world.client("legal"), world.url("register:frameworks", world.system.id)
    assert "never enacted" in client.get(url).text

    page = client.post(url, {"nist_ai_rmf": "deployer"}, follow=True)

    _, nist = page.context["groups"]
    assert len(nist["rows"]) == 20  # 19 categories, and MEASURE 2.11
