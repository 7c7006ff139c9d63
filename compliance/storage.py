"""Private files under generated names. Nothing here has a public address."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any
from uuid import UUID

from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage, default_storage
from django.core.files.uploadhandler import TemporaryFileUploadHandler

from compliance.models import StoredFile
from evenhand.errors import InputError


class DurableStorage(FileSystemStorage):
    """A file is on the disk before the database row that names it commits."""

    def _save(self, name: str, content: File) -> str:
        name = super()._save(name, content)  # type: ignore[misc]
        with Path(self.path(name)).open("rb+") as written:
            os.fsync(written)
        return name


class HashingUploadHandler(TemporaryFileUploadHandler):
    """Streams each upload to the data directory, and hashes it on the way."""

    def new_file(self, *args: Any, **kwargs: Any) -> None:
        super().new_file(*args, **kwargs)
        self.hash = hashlib.sha256()

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        self.hash.update(raw_data)
        super().receive_data_chunk(raw_data, start)

    def file_complete(self, file_size: int) -> Any:
        upload: Any = super().file_complete(file_size)
        upload.sha256 = self.hash.hexdigest()
        return upload


def store_file(org_id: UUID, content: File) -> StoredFile:
    """Keep an upload, or any Django `File`. Call it outside a transaction if it may be large."""
    sha256 = getattr(content, "sha256", None) or _hash(content)
    name = Path(content.name or "file").name
    stored = StoredFile(org_id=org_id, name=name, sha256=sha256, size=content.size)
    default_storage.save(stored.key, content)
    stored.save(force_insert=True)
    return stored


def store_bytes(org_id: UUID, data: bytes, name: str) -> StoredFile:
    return store_file(org_id, ContentFile(data, name.replace("/", "-")))


def open_stored(stored: StoredFile) -> IO[bytes]:
    try:
        return default_storage.open(stored.key)
    except FileNotFoundError:
        raise _damaged(stored) from None


def read_bytes(stored: StoredFile) -> bytes:
    with open_stored(stored) as file:
        data = file.read()
    if hashlib.sha256(data).hexdigest() != stored.sha256:
        raise _damaged(stored)
    return data


@contextmanager
def local_path(stored: StoredFile, *, verify: bool = True) -> Iterator[Path]:
    """A path to read inside the block. Skip `verify` only for a glance, such as a preview."""
    with open_stored(stored) as file:
        if verify and _hash(File(file)) != stored.sha256:
            raise _damaged(stored)
    yield Path(default_storage.path(stored.key))


def _hash(content: File) -> str:
    digest = hashlib.sha256()
    for chunk in content.chunks(1 << 20):
        digest.update(chunk)
    return digest.hexdigest()


def _damaged(stored: StoredFile) -> InputError:
    return InputError(
        f"The stored copy of {stored.name} is missing, or no longer matches its SHA-256 "
        "fingerprint. Ask the operator of this installation to restore it from a backup."
    )
