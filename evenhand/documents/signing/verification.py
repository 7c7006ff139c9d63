"""Checks a signed report offline: every signature, who made it, and every byte of the file."""

import hashlib
import logging
from collections.abc import Sequence
from datetime import UTC, datetime
from io import BytesIO

from asn1crypto import cms, pem
from asn1crypto.x509 import Certificate as EmbeddedCertificate
from cryptography import x509
from pyhanko.keys import internal as key_formats
from pyhanko.pdf_utils.reader import PdfFileReader
from pyhanko.sign import fields
from pyhanko.sign.validation import (
    EmbeddedPdfSignature,
    PdfSignatureStatus,
    SignatureCoverageLevel,
    validate_pdf_signature,
)
from pyhanko.sign.validation.generic_cms import extract_tst_data_iter
from pyhanko.sign.validation.settings import KeyUsageConstraints
from pyhanko_certvalidator import ValidationContext

from evenhand.documents.signing import certificates
from evenhand.documents.signing.certificates import ROLE_TITLES, Person
from evenhand.documents.signing.declaration import Role, read_declaration
from evenhand.documents.signing.fields import signing_order
from evenhand.documents.signing.verdict import Kind, Signature, Status, Verdict
from evenhand.errors import InputError

# Preparing and signing a report make three revisions. Comparing revisions is the slow part.
MAX_REVISIONS = 12
_SIGNING_USE = KeyUsageConstraints(key_usage={"non_repudiation", "digital_signature"})

# pyHanko logs a traceback for each fault that it finds. The verdict reports them in plain words.
for _library in ("pyhanko", "pyhanko_certvalidator"):
    logging.getLogger(_library).setLevel(logging.CRITICAL)


class _Fault(Exception):
    """A check did not hold."""


def verify(
    pdf: bytes,
    roots: Sequence[x509.Certificate],
    *,
    timestamp_roots: Sequence[x509.Certificate] = (),
    name: str = "The file",
) -> Verdict:
    require_pdf(pdf, name)
    sha256 = hashlib.sha256(pdf).hexdigest()
    try:
        signatures = _check_file(PdfFileReader(BytesIO(pdf)), roots, timestamp_roots)
    except _Fault as fault:
        return Verdict(valid=False, status="invalid", file_sha256=sha256, problems=(str(fault),))
    except Exception:
        # A damaged file can make the parser raise anything, and whatever it raises is a failure.
        problem = "The file is damaged or was altered: its structure cannot be read."
        return Verdict(valid=False, status="invalid", file_sha256=sha256, problems=(problem,))
    if not signatures:
        problem = "The file has no signatures."
        return Verdict(valid=False, status="unsigned", file_sha256=sha256, problems=(problem,))
    # A new reader: one that has compared revisions no longer finds the metadata.
    about = PdfFileReader(BytesIO(pdf)).document_meta_view
    return Verdict(
        valid=True,
        status=_status(signatures[-1]),
        file_sha256=sha256,
        kind=_kind(signatures[0]),
        title=": ".join(str(part) for part in (about.title, about.subject) if part),
        signatures=signatures,
    )


def require_pdf(content: bytes, name: str) -> None:
    if b"%PDF-" not in content[:1024]:
        raise InputError(f"{name} is not a PDF. Choose the report's PDF file.")


def embedded_certificates(pdf: bytes) -> bytes:
    """Return, as PEM, the certificates that a report's signatures carry."""
    return b"".join(
        pem.armor("CERTIFICATE", certificate.dump())
        for signature in PdfFileReader(BytesIO(pdf)).embedded_regular_signatures
        for certificate in (signature.signer_cert, *signature.other_embedded_certs)
    )


def _kind(first: Signature) -> Kind:
    declaration = read_declaration(first.role, first.declaration)
    if declaration and declaration.of_document:
        return "document"
    return "independent" if first.role == "auditor" else "internal"


def _status(last: Signature) -> Status:
    if last.role != "legal":
        return "attested"
    return "approved_with_conditions" if last.conditions else "approved"


def _check_file(
    reader: PdfFileReader,
    roots: Sequence[x509.Certificate],
    timestamp_roots: Sequence[x509.Certificate],
) -> tuple[Signature, ...]:
    filled = [name for name, _, _ in fields.enumerate_sig_fields(reader, filled_status=True)]
    if not filled:
        return ()
    if reader.total_revisions > MAX_REVISIONS:
        raise _Fault("The file was changed more often than preparing and signing a report needs.")
    order = signing_order(reader)
    embedded = reader.embedded_regular_signatures
    names = [signature.field_name for signature in embedded]
    if order is None or names != filled or names != list(order[: len(names)]):
        raise _Fault(
            "Its signatures are not those of an Evenhand report: one by the auditor or preparer, "
            "then at most one by the legal reviewer."
        )
    checked = [
        _check_signature(signature, role, roots, timestamp_roots)
        for signature, role in zip(embedded, order, strict=False)
    ]
    if embedded[-1].coverage != SignatureCoverageLevel.ENTIRE_FILE:
        raise _Fault("Something was added to the file after its last signature.")
    if len({person.identifier or person.name for person, _ in checked}) < len(checked):
        raise _Fault("One person made both signatures. Approval needs a second person.")
    return tuple(signature for _, signature in checked)


def _check_signature(
    embedded: EmbeddedPdfSignature,
    role: Role,
    roots: Sequence[x509.Certificate],
    timestamp_roots: Sequence[x509.Certificate],
) -> tuple[Person, Signature]:
    whose = f"the {ROLE_TITLES[role].lower()}’s signature"
    certificate = _loaded(embedded.signer_cert)
    stamped_at = _timestamp_moment(embedded)
    timestamp_context = _context(timestamp_roots, stamped_at)
    status = validate_pdf_signature(embedded, _context(roots, None), timestamp_context)
    _require_unchanged(embedded, status, whose)
    timestamp = status.timestamp_validity
    trusted_time = timestamp.timestamp if timestamp and timestamp.trusted else None

    own_key = not certificates.is_single_use(certificate)
    voucher = _voucher(embedded, certificate, roots, own_key=own_key)
    if voucher is None and own_key and role != "legal":
        # Only a trusted timestamp shows that a certificate now expired was valid at the time.
        moment = trusted_time or datetime.now(UTC)
        context = _context(roots, moment)
        chain = validate_pdf_signature(embedded, context, key_usage_settings=_SIGNING_USE)
        if not (chain.trusted and certificates.valid_at(certificate, moment)):
            raise _Fault(_untrusted(whose))
    elif voucher is None:
        raise _Fault(_untrusted(whose))
    elif not certificates.has_role(voucher, role):
        raise _Fault(f"The certificate behind {whose} was issued for another role.")

    declaration = read_declaration(role, str(embedded.sig_object.get("/Reason", "")))
    signed_at = trusted_time or embedded.self_reported_timestamp
    if declaration is None or signed_at is None:
        raise _Fault(f"The declaration or the time is missing from {whose}.")
    person = certificates.person_in(voucher or certificate)
    service = certificates.person_in(_loaded(timestamp.signing_cert)).name if timestamp else ""
    return person, Signature(
        role=role,
        name=person.name,
        organization=person.organization,
        declaration=declaration.sentence,
        conditions=declaration.conditions,
        signed_at=signed_at.astimezone(UTC),
        time_source="timestamped" if trusted_time else "claimed",
        timestamp_service=service,
        key="own" if own_key else "installation",
        certificate_subject=certificate.subject.rfc4514_string(),
        certificate_issuer=certificates.issuer_in(certificate),
        certificate_sha256=certificates.fingerprint(certificate).hex(),
    )


def _require_unchanged(
    embedded: EmbeddedPdfSignature, status: PdfSignatureStatus, whose: str
) -> None:
    padding = embedded.pkcs7_content[len(signed_message(embedded).dump()) :]
    if not (status.intact and status.valid) or any(padding):
        raise _Fault(f"The file does not match {whose}: it was altered after signing.")
    if not status.docmdp_ok:
        raise _Fault(f"The document was changed after {whose}.")
    timestamp = status.timestamp_validity
    if timestamp and not (timestamp.intact and timestamp.valid):
        raise _Fault(f"The timestamp on {whose} was altered, or belongs to another signature.")


def _voucher(
    embedded: EmbeddedPdfSignature,
    certificate: x509.Certificate,
    roots: Sequence[x509.Certificate],
    *,
    own_key: bool,
) -> x509.Certificate | None:
    """Find the certificate by which a trusted installation answers for this very signature."""
    digests = [embedded.compute_digest("sha256")]
    candidates = [certificate]
    if own_key:
        digests.append(certificates.fingerprint(certificate))
        candidates = [_loaded(other) for other in embedded.other_embedded_certs]
    for candidate in candidates:
        if certificates.covers(candidate, digests) and any(
            certificates.issued_by(candidate, root) for root in roots
        ):
            return candidate
    return None


def _untrusted(whose: str) -> str:
    return (
        f"No trusted certificate vouches for {whose}. Either the trust file is from another "
        "installation or out of date, or someone else signed the file."
    )


def _timestamp_moment(embedded: EmbeddedPdfSignature) -> datetime | None:
    """A timestamp service's certificate is judged as of its timestamp, so expiry voids nothing."""
    for token in extract_tst_data_iter(embedded.signer_info, signed=False):
        return token["encap_content_info"]["content"].parsed["gen_time"].native
    return None


def _context(roots: Sequence[x509.Certificate], moment: datetime | None) -> ValidationContext:
    trusted = [key_formats.translate_pyca_cryptography_cert_to_asn1(root) for root in roots]
    return ValidationContext(trust_roots=trusted, moment=moment, allow_fetching=False)


def signed_message(embedded: EmbeddedPdfSignature) -> cms.ContentInfo:
    return cms.ContentInfo.load(bytes(embedded.pkcs7_content))


def _loaded(certificate: EmbeddedCertificate) -> x509.Certificate:
    return x509.load_der_x509_certificate(certificate.dump())
