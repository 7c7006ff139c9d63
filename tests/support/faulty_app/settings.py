"""The product's settings, plus an app whose jobs misbehave on request."""

from evenhand_site.settings import *  # noqa: F403
from evenhand_site.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.support.faulty_app"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
