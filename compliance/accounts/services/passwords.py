from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.utils.http import urlsafe_base64_encode

from compliance.accounts.access import organizations_of
from compliance.accounts.log import record
from compliance.accounts.models import User
from evenhand.errors import InputError


@transaction.atomic
def allow_password_reset(*, email: str) -> tuple[str, str]:
    """The two parts of a reset link. Its holder could sign as this person, so it is logged."""
    user = User.objects.filter(email=email.strip().lower()).first()
    if user is None:
        raise InputError(f"No account has the address {email}.")
    for org in organizations_of(user):
        summary = f"gave the operator a link to reset the password of {user}"
        record(None, "password.reset_allowed", org, summary, email=user.email)
    return urlsafe_base64_encode(str(user.id).encode()), default_token_generator.make_token(user)
