"""Signing with a key that only the auditor holds, and accepting the result."""

import re
import unicodedata
from datetime import datetime
from io import BytesIO

from cryptography import x509
from pyhanko.keys import internal as key_formats
from pyhanko.pdf_utils.reader import PdfFileReader
from pyhanko.sign import signers

from evenhand.documents.signing import certificates
from evenhand.documents.signing.authority import Authority, new_key
from evenhand.documents.signing.certificates import Person
from evenhand.documents.signing.declaration import Declaration, Role
from evenhand.documents.signing.fields import signing_order
from evenhand.documents.signing.revision import adds_only_a_signature
from evenhand.documents.signing.signature import apply_signature
from evenhand.documents.signing.verification import require_pdf, signed_message, verify
from evenhand.errors import InputError


def open_key(pkcs12: bytes, password: str, name: str) -> signers.SimpleSigner:
    try:
        return signers.SimpleSigner.load_pkcs12_data(pkcs12, (), password.encode() or None)
    except (ValueError, AttributeError):
        # AttributeError: the file opened, but lacks its key or its certificate.
        raise InputError(
            f"{name} could not be opened. Check the password, and that it is a PKCS#12 file "
            "(.p12 or .pfx) with a private key and its certificate."
        ) from None


def sign_with_own_key(
    pdf: bytes, key: signers.SimpleSigner, *, now: datetime, name: str, timestamp_url: str = ""
) -> bytes:
    """Attest a prepared report, as the person whom the key's certificate names."""
    role = _role_to_sign(pdf, name)
    assert key.signing_cert is not None
    certificate = x509.load_der_x509_certificate(key.signing_cert.dump())
    _require_usable(certificate, now)
    return apply_signature(
        pdf,
        key,
        person=certificates.person_in(certificate),
        declaration=Declaration(role=role),
        now=now,
        timestamp_url=timestamp_url,
    )


def endorse(
    signed: bytes, *, prepared: bytes, authority: Authority, person: Person, now: datetime
) -> bytes:
    """Accept an upload that is the prepared report plus one signature, and vouch for its signer.

    The installation adds a certificate saying that this person handed in this signature. It goes
    among the signature's own certificates, outside the signed bytes. So trust.pem is enough to
    verify the report, and never has to hold a key that someone else controls.
    """
    require_pdf(signed, "The upload")
    if signed == prepared:
        raise InputError("This file is not signed yet. Upload the one that `evenhand sign` wrote.")
    if not adds_only_a_signature(prepared, signed):
        raise InputError(
            "This file is not this version of the report plus one signature. Download this "
            "version, sign it with `evenhand sign`, and upload the result without saving it from "
            "another program."
        )
    [embedded] = PdfFileReader(BytesIO(signed)).embedded_regular_signatures
    certificate = x509.load_der_x509_certificate(embedded.signer_cert.dump())
    _require_usable(certificate, now)
    _require_same_name(certificates.person_in(certificate).name, person.name)
    endorsement = authority.issue(
        new_key().public_key(),
        person=person,
        role=_role_to_sign(prepared, "The report"),
        digests=[embedded.compute_digest("sha256"), certificates.fingerprint(certificate)],
        now=now,
    )
    message = signed_message(embedded)
    message["content"]["certificates"].append(
        key_formats.translate_pyca_cryptography_cert_to_asn1(endorsement)
    )
    _, opening, after, _ = embedded.byte_range
    digits = message.dump().hex().upper().encode().ljust(after - opening - 2, b"0")
    endorsed = signed[: opening + 1] + digits + signed[after - 1 :]
    if len(endorsed) != len(signed):
        raise InputError("The signature leaves no room for an endorsement. Use `evenhand sign`.")
    verdict = verify(endorsed, authority.roots())
    if not verdict.valid:
        raise InputError(" ".join(verdict.problems))
    return endorsed


def _role_to_sign(pdf: bytes, name: str) -> Role:
    require_pdf(pdf, name)
    try:
        reader = PdfFileReader(BytesIO(pdf))
        order, signed = signing_order(reader), bool(reader.embedded_signatures)
    except Exception:
        # A damaged file can make the parser raise anything.
        raise InputError(f"{name} is damaged. Download the report again.") from None
    if order is None:
        raise InputError(
            f"{name} is not a report prepared for signing. Download the PDF from the report's page."
        )
    if signed:
        raise InputError(f"{name} is already signed.")
    return order[0]


def _require_same_name(certified: str, account: str) -> None:
    """The stamp shows the certificate's name. Order, accents and middle names may differ."""
    words = _words(account.partition(",")[0])  # without a title, such as ", PhD"
    if not {*words[:1], *words[-1:]} <= set(_words(certified)):
        raise InputError(
            f"The certificate is in the name of {certified}, but the report’s author is {account}. "
            "Sign with a certificate in that name, or with this installation’s key."
        )


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"\w+", "".join(each for each in letters if not unicodedata.combining(each)))


def _require_usable(certificate: x509.Certificate, now: datetime) -> None:
    start, end = certificate.not_valid_before_utc, certificate.not_valid_after_utc
    if not certificates.valid_at(certificate, now):
        raise InputError(
            f"The certificate is valid only from {start:%Y-%m-%d} to {end:%Y-%m-%d}. "
            "Sign with one that is valid today."
        )
    for extension in certificate.extensions:
        usage = extension.value
        if isinstance(usage, x509.KeyUsage) and not (
            usage.digital_signature or usage.content_commitment
        ):
            raise InputError("The certificate's key usage does not allow signing. Use another.")
