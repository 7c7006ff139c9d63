"""The certificates that an installation issues, written and read.

A signer's certificate names a person, a role and the SHA-256 of the bytes signed. It is good for
that one signature, so no key can be lent to another report or another role.
"""

import base64
from collections.abc import Sequence
from datetime import datetime, timedelta

from cryptography import x509
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import NameOID

from evenhand.documents.signing.declaration import Role
from evenhand.errors import InputError
from evenhand.record import Record

ROLE_TITLES: dict[Role, str] = {
    "auditor": "Independent auditor",
    "preparer": "Preparer",
    "legal": "Legal reviewer",
}
# PDF readers distrust a signature once its certificate expires, so this outlasts any retention.
ROOT_LIFETIME = timedelta(days=365 * 50)
# X.520 caps a common name at 64 bytes, so the whole name goes in its `name` attribute.
_COMMON_NAME_BYTES = 64
_WHOLE_NAME = x509.ObjectIdentifier("2.5.4.41")


class Person(Record):
    name: str
    organization: str = ""
    # Tells namesakes apart: the account's id.
    identifier: str = ""


def root_certificate(key: ec.EllipticCurvePrivateKey, now: datetime) -> x509.Certificate:
    mark = x509.SubjectKeyIdentifier.from_public_key(key.public_key()).digest[:4].hex()
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, f"Evenhand installation {mark}")])
    return (
        _draft(name, key.public_key(), now, now + ROOT_LIFETIME)
        .issuer_name(name)
        .add_extension(x509.BasicConstraints(ca=True, path_length=0), critical=True)
        .add_extension(_key_usage(issues=True), critical=True)
        .sign(key, hashes.SHA256())
    )


def signer_certificate(
    root: x509.Certificate,
    root_key: ec.EllipticCurvePrivateKey,
    *,
    public_key: ec.EllipticCurvePublicKey,
    person: Person,
    role: Role,
    digests: Sequence[bytes],
    now: datetime,
) -> x509.Certificate:
    attributes = {
        NameOID.ORGANIZATION_NAME: person.organization,
        NameOID.TITLE: ROLE_TITLES[role],
        NameOID.USER_ID: person.identifier,
        _WHOLE_NAME: person.name,
        NameOID.COMMON_NAME: person.name.encode()[:_COMMON_NAME_BYTES].decode(errors="ignore"),
    }
    subject = x509.Name([x509.NameAttribute(oid, text) for oid, text in attributes.items() if text])
    covered = [x509.UniformResourceIdentifier(_digest_uri(digest)) for digest in digests]
    issuer_key = x509.AuthorityKeyIdentifier.from_issuer_public_key(root_key.public_key())
    return (
        _draft(subject, public_key, now, root.not_valid_after_utc)
        .issuer_name(root.subject)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(_key_usage(issues=False), critical=True)
        .add_extension(issuer_key, critical=False)
        .add_extension(x509.SubjectAlternativeName(covered), critical=False)
        .sign(root_key, hashes.SHA256())
    )


def person_in(certificate: x509.Certificate) -> Person:
    name = _attribute(certificate, _WHOLE_NAME) or _attribute(certificate, NameOID.COMMON_NAME)
    return Person(
        name=name or certificate.subject.rfc4514_string(),
        organization=_attribute(certificate, NameOID.ORGANIZATION_NAME),
        identifier=_attribute(certificate, NameOID.USER_ID),
    )


def issuer_in(certificate: x509.Certificate) -> str:
    return certificate.issuer.rfc4514_string().removeprefix("CN=")


def has_role(certificate: x509.Certificate, role: Role) -> bool:
    return _attribute(certificate, NameOID.TITLE) == ROLE_TITLES[role]


def is_single_use(certificate: x509.Certificate) -> bool:
    return any(uri.startswith(_digest_uri(b"")) for uri in _uris(certificate))


def covers(certificate: x509.Certificate, digests: Sequence[bytes]) -> bool:
    return _uris(certificate) == [_digest_uri(digest) for digest in digests]


def issued_by(certificate: x509.Certificate, root: x509.Certificate) -> bool:
    """Say whether the root signed it while the root was valid. Later expiry changes nothing."""
    try:
        certificate.verify_directly_issued_by(root)
    except (InvalidSignature, UnsupportedAlgorithm, TypeError, ValueError):
        return False
    return valid_at(root, certificate.not_valid_before_utc)


def valid_at(certificate: x509.Certificate, moment: datetime) -> bool:
    return certificate.not_valid_before_utc <= moment <= certificate.not_valid_after_utc


def fingerprint(certificate: x509.Certificate) -> bytes:
    return certificate.fingerprint(hashes.SHA256())


def read_trust(pem: bytes, name: str) -> list[x509.Certificate]:
    try:
        return x509.load_pem_x509_certificates(pem)
    except ValueError:
        raise InputError(
            f"{name} holds no PEM certificate. Ask whoever issued the report for their trust.pem."
        ) from None


def _draft(
    subject: x509.Name, key: ec.EllipticCurvePublicKey, start: datetime, end: datetime
) -> x509.CertificateBuilder:
    return (
        x509.CertificateBuilder()
        .subject_name(subject)
        .public_key(key)
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(end)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key), critical=False)
    )


def _key_usage(*, issues: bool) -> x509.KeyUsage:
    return x509.KeyUsage(
        digital_signature=not issues,
        content_commitment=not issues,
        key_cert_sign=issues,
        crl_sign=issues,
        key_encipherment=False,
        data_encipherment=False,
        key_agreement=False,
        encipher_only=False,
        decipher_only=False,
    )


def _digest_uri(digest: bytes) -> str:
    """Name a SHA-256 as RFC 6920 does."""
    return "ni:///sha-256;" + base64.urlsafe_b64encode(digest).decode().rstrip("=")


def _uris(certificate: x509.Certificate) -> list[str]:
    return [
        uri
        for extension in certificate.extensions
        if isinstance(extension.value, x509.SubjectAlternativeName)
        for uri in extension.value.get_values_for_type(x509.UniformResourceIdentifier)
    ]


def _attribute(certificate: x509.Certificate, oid: x509.ObjectIdentifier) -> str:
    found = certificate.subject.get_attributes_for_oid(oid)
    return str(found[0].value) if found else ""
