"""Applies one PAdES signature to a prepared report."""

from datetime import datetime
from io import BytesIO
from typing import Any

from asn1crypto import cms
from pyhanko.keys import internal as key_formats
from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
from pyhanko.sign import fields, signers, timestamps
from pyhanko_certvalidator.registry import SimpleCertificateStore

from evenhand.documents.signing.authority import Authority, new_key
from evenhand.documents.signing.certificates import Person
from evenhand.documents.signing.declaration import Declaration, Role
from evenhand.documents.signing.stamp import StampStyle
from evenhand.errors import InputError

TIMESTAMP_TIMEOUT_SECONDS = 15
# Hex digits kept for a signature: room for a long chain, a timestamp and an endorsement.
_SIGNATURE_ROOM = 64 * 1024


def sign(
    pdf: bytes,
    *,
    authority: Authority,
    person: Person,
    declaration: Declaration,
    now: datetime,
    timestamp_url: str = "",
) -> bytes:
    """Sign with a key that the installation makes for this signature and then forgets."""
    signer = _SingleUseSigner(authority, person, declaration.role, now)
    return apply_signature(
        pdf, signer, person=person, declaration=declaration, now=now, timestamp_url=timestamp_url
    )


def apply_signature(
    pdf: bytes,
    signer: signers.Signer,
    *,
    person: Person,
    declaration: Declaration,
    now: datetime,
    timestamp_url: str,
) -> bytes:
    approval = declaration.role == "legal"
    metadata = signers.PdfSignatureMetadata(
        field_name=declaration.role,
        name=person.name,
        reason=declaration.sentence,
        md_algorithm="sha256",
        subfilter=fields.SigSeedSubFilter.PADES,
        # Certifying leaves the approval as the only change allowed.
        certify=not approval,
        docmdp_permissions=fields.MDPPerm.NO_CHANGES if approval else fields.MDPPerm.FILL_FORMS,
    )
    timestamper = None
    if timestamp_url:
        timestamper = timestamps.HTTPTimeStamper(timestamp_url, timeout=TIMESTAMP_TIMEOUT_SECONDS)
    stamp = StampStyle(person=person, declaration=declaration, signed_at=now)
    pdf_signer = _ClockedSigner(metadata, signer, timestamper=timestamper, stamp_style=stamp)
    pdf_signer.now = now
    try:
        signed = pdf_signer.sign_pdf(
            IncrementalPdfFileWriter(BytesIO(pdf)),
            existing_fields_only=True,
            bytes_reserved=_SIGNATURE_ROOM,
        )
    except timestamps.TimestampRequestError:
        raise InputError(
            "The timestamp service did not give a timestamp, so nothing was signed. "
            "Check its address, or try again later."
        ) from None
    return signed.getvalue()


class _ClockedSigner(signers.PdfSigner):
    """Records the same moment in the signature as the stamp prints."""

    now: datetime

    def init_signing_session(self, *args: Any, **options: Any) -> Any:
        session = super().init_signing_session(*args, **options)
        session.system_time = self.now
        return session


class _SingleUseSigner(signers.SimpleSigner):
    """Gets its real certificate at the last moment, once the digest to sign is known."""

    def __init__(self, authority: Authority, person: Person, role: Role, now: datetime) -> None:
        self._key = new_key()
        self._authority, self._person, self._role, self._now = authority, person, role, now
        key = key_formats.translate_pyca_cryptography_key_to_asn1(self._key)
        super().__init__(self._certificate_for(b""), key, SimpleCertificateStore())

    async def async_sign(self, data_digest: bytes, *args: Any, **options: Any) -> cms.ContentInfo:
        certificate = self._certificate_for(data_digest)
        signer = signers.SimpleSigner(certificate, self.signing_key, SimpleCertificateStore())
        return await signer.async_sign(data_digest, *args, **options)

    def _certificate_for(self, digest: bytes) -> Any:
        certificate = self._authority.issue(
            self._key.public_key(),
            person=self._person,
            role=self._role,
            digests=[digest],
            now=self._now,
        )
        return key_formats.translate_pyca_cryptography_cert_to_asn1(certificate)
