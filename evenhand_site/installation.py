"""The data directory: everything that one installation stores, readable by its owner alone."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

DEFAULT_DATA_DIR = "evenhand-data"


def data_dir_from_environment() -> Path:
    return Path(os.environ.get("EVENHAND_DATA_DIR") or DEFAULT_DATA_DIR).resolve()


def prepare(data_dir: Path) -> None:
    for folder in (data_dir, data_dir / "files", data_dir / "keys", data_dir / "tmp"):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def secret_key(data_dir: Path) -> str:
    path = data_dir / "keys" / "secret_key"
    if not path.exists():
        # Linked into place whole, so that processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft)
            os.link(draft.name, path)
    return path.read_text()


def start_django(data_dir: Path | None = None) -> None:
    """Point this process, and any that it starts, at an installation. Call it once."""
    import django

    data_dir = data_dir.resolve() if data_dir else data_dir_from_environment()
    os.umask(0o077)
    prepare(data_dir)
    os.environ["EVENHAND_DATA_DIR"] = str(data_dir)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "evenhand_site.settings")
    # Request bodies and scratch copies hold applicant rows: keep them out of the shared folder.
    os.environ["TMPDIR"] = tempfile.tempdir = str(data_dir / "tmp")
    django.setup()
