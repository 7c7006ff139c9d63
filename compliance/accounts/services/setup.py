"""The first account of an empty installation, for whoever can read the server's output."""

from django.db import transaction
from django.utils.crypto import constant_time_compare, salted_hmac

from compliance.accounts.access import Actor
from compliance.accounts.models import User
from compliance.accounts.services.organizations import open_organization
from evenhand.errors import InputError


def setup_token() -> str | None:
    """None as soon as anyone has an account."""
    if User.objects.exists():
        return None
    return salted_hmac("evenhand.setup", "", algorithm="sha256").hexdigest()[:40]


def is_setup_token(token: str) -> bool:
    expected = setup_token()
    return expected is not None and constant_time_compare(token, expected)


@transaction.atomic
def set_up(
    *, token: str, full_name: str, email: str, password: str, name: str, host_firm: str
) -> Actor:
    if not is_setup_token(token):
        raise InputError("This installation is already set up. Sign in instead.")
    user = User.objects.create_user(email, full_name, password, is_operator=True)
    return open_organization(user=user, name=name, host_firm=host_firm)
