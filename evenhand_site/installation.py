"""The data directory: everything that one installation stores, readable by its owner alone."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from evenhand.errors import InputError

DEFAULT_DATA_DIR = "evenhand-data"
SECRET_KEY_FILE = "keys/secret_key"
SETTINGS = "evenhand_site.settings"


def data_dir_from_environment() -> Path:
    return Path(os.environ.get("EVENHAND_DATA_DIR") or DEFAULT_DATA_DIR).resolve()


def prepare(data_dir: Path) -> None:
    if data_dir.is_dir() and not any(data_dir.iterdir()):
        with suppress(PermissionError):  # a mounted volume may belong to someone else
            data_dir.chmod(0o700)
    for folder in (data_dir, data_dir / "files", data_dir / "keys", data_dir / "tmp"):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not secret_key(data_dir):
        # Linked into place whole, so that processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=data_dir) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft)
            os.link(draft.name, data_dir / SECRET_KEY_FILE)


def secret_key(data_dir: Path) -> str:
    """Empty before `prepare`; Django refuses to sign anything with an empty key."""
    path = data_dir / SECRET_KEY_FILE
    return path.read_text() if path.exists() else ""


def start_django(data_dir: Path | None = None) -> None:
    """Point this process, and any that it starts, at an installation. Call it once."""
    import django
    from django.core.exceptions import ImproperlyConfigured

    data_dir = data_dir.resolve() if data_dir else data_dir_from_environment()
    os.umask(0o077)
    prepare(data_dir)
    os.environ["EVENHAND_DATA_DIR"] = str(data_dir)
    os.environ["DJANGO_SETTINGS_MODULE"] = os.environ.get("EVENHAND_SETTINGS_MODULE", SETTINGS)
    # Request bodies and scratch copies hold applicant rows: keep them out of the shared folder.
    os.environ["TMPDIR"] = tempfile.tempdir = str(data_dir / "tmp")
    try:
        django.setup()
    except (ImproperlyConfigured, ValueError) as error:
        raise InputError(f"Check the EVENHAND_* variables. {error}") from None


def require_database() -> None:
    from django.db import Error, connection

    try:
        connection.ensure_connection()
    except Error as error:
        raise InputError(
            f"The database cannot be opened. Check --data-dir and EVENHAND_DATABASE_URL. {error}"
        ) from None


def start_existing(data_dir: Path | None) -> None:
    """For a command that must not take a mistyped path for a new, empty installation."""
    from django.db import connection

    data_dir = data_dir or data_dir_from_environment()
    if (data_dir / "keys").is_dir():
        start_django(data_dir)
        require_database()
        if "accounts_logentry" in connection.introspection.table_names():
            return
    raise InputError(
        f"{data_dir} holds no Evenhand installation. Check --data-dir and EVENHAND_DATABASE_URL."
    )
