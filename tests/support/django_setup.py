"""The product's own settings, on a throwaway data directory and database."""

import os
import secrets
import shutil
import tempfile
from pathlib import Path
from unittest import mock

from evenhand_site.installation import prepare

DATABASE_URL = os.environ.get("EVENHAND_TEST_DATABASE_URL", "")
BROKER_URL = os.environ.get("EVENHAND_TEST_BROKER_URL", "")


def clean_environment():
    """Without the variables that point at a real installation."""
    return {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("EVENHAND_") and name != "DJANGO_SETTINGS_MODULE"
    }


def configure_django():
    """Returns the function that cleans up."""
    import django
    from django.conf import settings

    data_dir = Path(tempfile.mkdtemp(prefix="evenhand-tests-"))
    prepare(data_dir)
    variables = {"EVENHAND_DATA_DIR": str(data_dir), "EVENHAND_DATABASE_URL": DATABASE_URL}
    with mock.patch.dict(os.environ, clean_environment() | variables, clear=True):
        from evenhand_site import settings as product
    values = {name: getattr(product, name) for name in dir(product) if name.isupper()}
    # SQLite gets a file, because an in-memory database locks differently.
    name = f"evenhand_test_{secrets.token_hex(4)}" if DATABASE_URL else data_dir / "test.sqlite3"
    values["DATABASES"]["default"]["TEST"] = {"NAME": str(name)}
    values["PASSWORD_HASHERS"] = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    settings.configure(**values)
    django.setup()
    return lambda: shutil.rmtree(data_dir, ignore_errors=True)
