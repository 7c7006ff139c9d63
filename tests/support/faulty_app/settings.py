"""The product's settings, with misbehaving jobs in place of the real ones, which load slowly."""

from evenhand_site.settings import *  # noqa: F403
from evenhand_site.settings import INSTALLED_APPS

_UPPER = ("audits", "reports", "evenhand_site")
INSTALLED_APPS = [app for app in INSTALLED_APPS if not app.startswith(_UPPER)]
INSTALLED_APPS.append("tests.support.faulty_app")
