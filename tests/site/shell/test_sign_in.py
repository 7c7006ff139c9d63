import pytest
from allauth.core.context import request_context
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.urls import reverse

from compliance.accounts.log import verify_chain
from compliance.accounts.models import User
from compliance.accounts.selectors import timeline
from compliance.accounts.services.invitations import invite_member
from compliance.accounts.services.passwords import allow_password_reset
from compliance.accounts.services.setup import setup_token
from evenhand_site.web.sign_in import FreshSignInForm
from tests.support.accounts import FIRM, PASSWORD, client_of, make_user

NEW = "another long password"
SETUP = {
    "full_name": "Pat",
    "email": "Pat@example.com",
    "password": PASSWORD,
    "again": PASSWORD,
    "name": "Acme",
    "side": "member",
}


def sign_in(password, email="legal@acme.example", **fields):
    return Client().post(reverse("account_login"), {"login": email, "password": password, **fields})


def test_the_migrations_match_the_models(db):
    assert call_command("makemigrations", check=True, dry_run=True) is None


def test_five_wrong_passwords_lock_the_address_in_a_table_that_all_processes_share(world):
    for _ in range(5):
        assert "do not match" in sign_in("wrong").text

    assert "Too many wrong passwords" in sign_in(PASSWORD, "LEGAL@acme.example").text
    assert sign_in(PASSWORD, "owner@acme.example").status_code == 302
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM evenhand_cache")
    assert sign_in(PASSWORD).status_code == 302


def test_sign_in_does_not_send_anyone_to_another_site(world):
    assert sign_in(PASSWORD, next="https://other.example/").url == "/"


def test_a_switched_off_account_cannot_sign_in_or_stay_in(world):
    client = world.client("legal")
    User.objects.filter(email="legal@acme.example").update(is_active=False)

    assert client.get(world.url("home")).url.startswith(reverse("account_login"))
    assert sign_in(PASSWORD).url == reverse("account_inactive")


def test_signing_takes_the_signers_own_password_and_guesses_are_limited(world, rf):
    def errors(password):
        with request_context(rf.post("/")):
            return FreshSignInForm({"password": password}, user=world.users["legal"]).errors

    assert not errors(PASSWORD)
    for _ in range(5):
        assert errors("wrong") == {"password": ["That is not your password."]}
    assert "Too many" in errors(PASSWORD)["password"][0]


def test_a_password_change_ends_other_sessions(world):
    here, elsewhere = world.client("legal"), world.client("legal")

    here.post(
        reverse("account_change_password"),
        {"oldpassword": PASSWORD, "password1": NEW, "password2": NEW},
    )

    assert here.get(world.url("home")).status_code == 200
    assert elsewhere.get(world.url("home")).status_code == 302
    assert sign_in(NEW).status_code == 302


def test_a_reset_link_works_once_and_the_organization_can_see_that_it_was_made(world, client):
    link = reverse("reset_password", args=allow_password_reset(email="legal@acme.example"))

    done = client.post(
        client.get(link).url, {"new_password1": NEW, "new_password2": NEW}, follow=True
    )

    assert "Your password is set" in done.text
    assert "was used or has expired" in Client().get(link).text
    assert sign_in(NEW).status_code == 302
    assert timeline(world.owner).first().action == "password.reset_allowed"


def test_setup_needs_its_link_and_works_once(db, client):
    link = reverse("setup", args=[setup_token()])

    assert setup_token() not in client.get("/").text
    assert client.post(reverse("setup", args=["guess"]), SETUP).status_code == 404
    assert client.post(link, SETUP).url == "/o/acme/"
    Client().post(link, SETUP | {"email": "second@example.com"})

    assert list(User.objects.values_list("email", "is_operator")) == [("pat@example.com", True)]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"password": "short", "again": "short"}, "at least 12 characters"),
        ({"again": NEW}, "The two passwords differ"),
        ({"side": "auditor"}, "Name your firm"),
        ({"host_firm": FIRM}, "say that you are the auditor"),
        ({"name": "a\0b"}, "Null characters"),
    ],
)
def test_a_faulty_setup_form_says_why(db, client, change, message):
    assert message in client.post(reverse("setup", args=[setup_token()]), SETUP | change).text
    assert not User.objects.exists()


def test_an_audit_firm_sets_up_for_a_client_without_joining_it(db, client):
    fields = SETUP | {"side": "auditor", "host_firm": FIRM}

    home = client.post(reverse("setup", args=[setup_token()]), fields, follow=True)

    assert home.context["actor"].is_auditor
    assert "Invite your client" in home.text


def test_an_invitation_to_an_existing_account_asks_for_its_sign_in(world, foreign, client):
    invited = invite_member(actor=world.owner, email="legal@globex.example", role="viewer")
    link = reverse("join", args=[invited.token])
    takeover = {"full_name": "X", "password": NEW, "again": NEW}

    assert "Sign in to accept" in client.post(link, takeover).text
    assert "Only legal@globex.example can accept" in world.client("owner").post(link).text
    assert sign_in(NEW, "legal@globex.example").status_code == 200
    assert foreign.client("legal").post(link).url == world.url("home")
    assert client.get(link).status_code == 410


def test_the_operators_renaming_of_an_organization_is_logged(world):
    operator = client_of(make_user("operator@example.com", is_operator=True))

    operator.post(f"/admin/accounts/organization/{world.org.id}/change/", {"name": "Acme Ltd"})

    assert "from Acme Inc. to Acme Ltd" in timeline(world.owner).first().summary
    assert verify_chain(world.org).fault is None
