"""This installation's signing keys."""

from django.conf import settings
from django.utils import timezone

from evenhand.documents.signing.authority import Authority


def installation_authority() -> Authority:
    return Authority.open(settings.KEYS_DIR / "signing", now=timezone.now())
