import shutil
import subprocess

import pytest
from django.apps import apps
from django.core.exceptions import PermissionDenied
from django.core.files.base import ContentFile
from django.urls import reverse

from audits.cases.models import CounselNote, CounselSeat
from audits.cases.outline import case_sections
from audits.cases.services import counsel
from audits.cases.services.casework import add_comment
from audits.cases.services.choices import choose_alternative
from compliance.accounts.access import actor_for
from compliance.accounts.models import Membership, Role
from compliance.accounts.services.members import admit_member
from compliance.storage import read_bytes
from evenhand.errors import InputError
from evenhand_site.cli.main import main
from reports.keys import installation_authority
from reports.services.case_records import countersign_case, sign_case
from tests.support.accounts import PASSWORD, make_user
from tests.support.cases import accepted, breach, compared, featured_run

MARKER = "quince-7731"


@pytest.fixture
def case(world):
    case = breach(world.system)
    counsel.keep_notes(actor=world.legal, case_id=case.id)
    counsel.add_note(actor=world.legal, case_id=case.id, text=f"Advice {MARKER}")
    return case


def sign(actor, case, service=sign_case):
    return read_bytes(service(actor=actor, case_id=case.id, seen_events=case.events.count()).file)


def text_of(pdf):
    if not shutil.which("pdftotext"):
        pytest.skip("needs pdftotext on PATH")
    done = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True)
    return " ".join(done.stdout.decode().split())


def test_a_note_is_in_no_other_row_page_or_export(world, case):
    accepted(world, case)
    pdf, client = sign(world.legal, case), world.client("legal")

    holders = [model for model in apps.get_models() if MARKER in str([*model.objects.values()])]
    assert holders == [CounselNote]
    assert MARKER in client.get(world.url("cases:notes", case.id)).text
    for url in (case.get_absolute_url(), world.url("activity:list"), world.url("home")):
        assert MARKER not in client.get(url).text
    assert MARKER not in text_of(pdf) + repr([*case_sections(world.legal, case)])
    assert not case.events.filter(summary__icontains="counsel")


def test_only_the_access_list_reads_notes_whatever_the_role(world, case):
    def reads(role):
        return MARKER in world.client(role).get(world.url("cases:notes", case.id)).text

    assert [role for role in Role.values if reads(role)] == ["legal"]

    counsel.grant_seat(actor=world.legal, case_id=case.id, user_id=world.analyst.user_id)
    assert reads("analyst")
    with pytest.raises(PermissionDenied):
        counsel.grant_seat(actor=world.analyst, case_id=case.id, user_id=world.owner.user_id)

    seat = CounselSeat.objects.get(user=world.analyst.user)
    counsel.end_seat(actor=world.legal, case_id=case.id, seat_id=seat.id)
    assert not reads("analyst")


def test_another_lawyer_takes_over_only_when_no_lawyer_is_left_on_the_list(world, case):
    user = make_user("second@acme.example")
    admit_member(org=world.org, user=user, role=Role.LEGAL)
    second = actor_for(user, world.org.slug)
    with pytest.raises(InputError, match="Another lawyer"):
        counsel.keep_notes(actor=second, case_id=case.id)
    with pytest.raises(PermissionDenied):
        counsel.grant_seat(actor=second, case_id=case.id, user_id=user.id)
    with pytest.raises(InputError, match="must stay"):
        counsel.end_seat(actor=world.legal, case_id=case.id, seat_id=CounselSeat.objects.get().id)

    Membership.objects.filter(user=world.users["legal"]).update(role=Role.VIEWER)
    counsel.keep_notes(actor=second, case_id=case.id)

    assert CounselSeat.objects.filter(user=user).exists()


def test_the_record_holds_decisions_comments_and_rejected_alternatives(world, case):
    study = compared(world, case, featured_run(world))
    reasons = {"drop_proxies": "Easy to explain.", "reweight": "Needs the vendor."}
    choose_alternative(actor=world.owner, study_id=study.id, chosen="drop_proxies", reasons=reasons)
    memo = ContentFile(b"memo", "memo.txt")
    add_comment(actor=world.analyst, case_id=case.id, text="<b>Done</b> 👍", file=memo)
    accepted(world, case)

    text = text_of(sign(world.governance, case))

    for words in (*reasons.values(), "<b>Done</b> [U+1F44D]", "memo.txt", "by Acme Legal", "0.600"):
        assert words in text


def test_verify_accepts_the_record_and_does_not_call_it_an_audit(world, case, tmp_path, capsys):
    pdf, trust = tmp_path / "record.pdf", tmp_path / "trust.pem"
    pdf.write_bytes(sign(world.governance, case))
    trust.write_bytes(installation_authority().trust_pem())
    command = ["verify", str(pdf), "--trust", str(trust)]

    assert main(command) == 0
    printed = " ".join(capsys.readouterr().out.split())
    assert "Investigation record" in printed
    assert "own document" in printed
    assert "audit" not in printed.lower()

    pdf.write_bytes(sign(world.legal, case, countersign_case))
    assert main([*command, "--require", "approved"]) == 0


def test_nobody_countersigns_their_own_record(world, case):
    sign(world.legal, case)

    with pytest.raises(InputError, match="someone else"):
        sign(world.legal, case, countersign_case)


@pytest.mark.parametrize(
    ("password", "seen", "message"),
    [("a guess", 1, "not your password"), (PASSWORD, 0, "changed since you read it")],
)
def test_signing_needs_the_password_and_the_case_as_read(world, case, password, seen, message):
    typed = {"password": password, "seen_events": seen}

    page = world.client("governance").post(world.url("cases:sign", case.id), typed)

    assert message in page.text
    assert case.events.count() == 1


def test_the_public_check_knows_a_signed_record_but_not_a_mere_attachment(world, case, client):
    def check(pdf):
        return client.post(reverse("public:check"), {"pdf": ContentFile(pdf, "a.pdf")}).text

    pdf = sign(world.governance, case)
    changed = pdf + b"\n"
    add_comment(actor=world.analyst, case_id=case.id, text="", file=ContentFile(changed, "a.pdf"))

    assert "Signed here." in check(pdf)
    assert "Not verified." in check(changed)
