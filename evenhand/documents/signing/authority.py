"""The installation's certificate authority: a private folder of numbered PEM files.

The newest file holds a root certificate and its key. Earlier ones hold only their certificate.
"""

import contextlib
import os
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from evenhand.documents.signing.certificates import (
    Person,
    root_certificate,
    signer_certificate,
    valid_at,
)
from evenhand.documents.signing.declaration import Role
from evenhand.errors import InputError

_PEM = serialization.Encoding.PEM


@dataclass(frozen=True)
class Authority:
    folder: Path

    @classmethod
    def open(cls, folder: Path, *, now: datetime) -> "Authority":
        """Open the folder, and make the first root if there is none."""
        authority = cls(folder)
        if not authority._files():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            authority._add_root(1, now)
        return authority

    def roots(self) -> list[x509.Certificate]:
        """Every root there has been, oldest first."""
        return [x509.load_pem_x509_certificate(path.read_bytes()) for path in self._files()]

    def trust_pem(self) -> bytes:
        return b"".join(root.public_bytes(_PEM) for root in self.roots())

    def rotate(self, *, now: datetime) -> None:
        """Sign with a new key from now on, and erase the old one. Its certificate stays."""
        retired = self._files()
        self._add_root(int(retired[-1].stem.removeprefix("root-")) + 1, now)
        for path in retired:
            certificate = x509.load_pem_x509_certificate(path.read_bytes())
            with self._private_file(certificate.public_bytes(_PEM)) as draft:
                draft.replace(path)

    def issue(
        self,
        public_key: ec.EllipticCurvePublicKey,
        *,
        person: Person,
        role: Role,
        digests: Sequence[bytes],
        now: datetime,
    ) -> x509.Certificate:
        pem = self._files()[-1].read_bytes()
        root = x509.load_pem_x509_certificate(pem)
        if not valid_at(root, now):
            raise InputError(
                "This installation's signing key is not valid today. Ask its operator to check "
                "the server's clock and run `evenhand rotate-keys`."
            )
        key = serialization.load_pem_private_key(pem, password=None)
        assert isinstance(key, ec.EllipticCurvePrivateKey)
        return signer_certificate(
            root, key, public_key=public_key, person=person, role=role, digests=digests, now=now
        )

    def _files(self) -> list[Path]:
        return sorted(self.folder.glob("root-*.pem"))

    def _add_root(self, number: int, now: datetime) -> None:
        key = new_key()
        pem = root_certificate(key, now).public_bytes(_PEM) + key.private_bytes(
            _PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )
        # A link appears whole and never overwrites, so processes that race end with one root.
        with self._private_file(pem) as draft, contextlib.suppress(FileExistsError):
            os.link(draft, self.folder / f"root-{number:04}.pem")

    @contextlib.contextmanager
    def _private_file(self, content: bytes) -> Iterator[Path]:
        descriptor, name = tempfile.mkstemp(dir=self.folder)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(descriptor)
            yield Path(name)
        finally:
            Path(name).unlink(missing_ok=True)


def new_key() -> ec.EllipticCurvePrivateKey:
    return ec.generate_private_key(ec.SECP256R1())
