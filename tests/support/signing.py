"""Prepared reports, signers' own keys and a timestamp service, for the signing tests."""

import contextlib
import threading
from datetime import UTC, date, datetime, timedelta
from functools import cache
from http.server import BaseHTTPRequestHandler, HTTPServer

from asn1crypto import tsp
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from cryptography.hazmat.primitives.serialization import pkcs12
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID
from pyhanko.keys import internal as key_formats
from pyhanko.sign.timestamps import DummyTimeStamper

from evenhand.documents.document import Document, SignatureSlot
from evenhand.documents.pdf.archive import archival_pdf
from evenhand.documents.pdf.render import render_pdf
from evenhand.documents.signing.certificates import Person
from evenhand.documents.signing.declaration import Declaration
from evenhand.documents.signing.fields import add_signature_fields
from evenhand.documents.signing.signature import sign
from evenhand.presentation.blocks import Paragraph, Section

AUDITOR = Person(name="Łucja Żółć-Παπά", organization="Example Audit <R&D>", identifier="1")
COUNSEL = Person(name="Жанна Example", organization="Example Employer", identifier="2")


def now():
    return datetime.now(UTC)


@cache
def prepared_report(first_role="auditor", title="Bias audit"):
    document = Document(
        title=title,
        subtitle="A made-up tool",
        reference="EX-1, version 1",
        dated=date(2026, 3, 2),
        first_page=(Paragraph(text="The lowest impact ratio is 0.612."),),
        sections=(Section(title="Method", blocks=(Paragraph(text="Counts, divided."),)),),
        signatures=(
            SignatureSlot(role=first_role, title="Author", statement="I attest this report."),
            SignatureSlot(role="legal", title="Legal reviewer", statement="I approve it."),
        ),
    )
    rendered = render_pdf(document)
    return add_signature_fields(archival_pdf(rendered, b'{"format":1}'), rendered.boxes)


def attest(pdf, authority, *, role="auditor", person=AUDITOR, at=None, **options):
    declaration = Declaration(role=role)
    return sign(
        pdf, authority=authority, person=person, declaration=declaration, now=at or now(), **options
    )


def approve(pdf, authority, *, conditions="", person=COUNSEL, at=None, **options):
    declaration = Declaration(role="legal", conditions=conditions)
    return sign(
        pdf, authority=authority, person=person, declaration=declaration, now=at or now(), **options
    )


def self_signed(key, name, *extensions, start=None, days=30):
    start = start or now() - timedelta(days=1)
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, name)])
    draft = x509.CertificateBuilder(
        subject, subject, key.public_key(), x509.random_serial_number(), None, None
    )
    draft = draft.not_valid_before(start).not_valid_after(start + timedelta(days=days))
    for extension in extensions:
        draft = draft.add_extension(extension, critical=True)
    return draft.sign(key, hashes.SHA256())


def own_key(password="a made-up password", name=AUDITOR.name, **validity):
    """Return a PKCS#12 file and its certificate."""
    key = ec.generate_private_key(ec.SECP256R1())
    signing = x509.KeyUsage(True, True, False, False, False, False, False, False, False)
    certificate = self_signed(key, name, signing, **validity)
    lock = serialization.BestAvailableEncryption(password.encode())
    return pkcs12.serialize_key_and_certificates(b"key", key, certificate, None, lock), certificate


def pem(certificate):
    return certificate.public_bytes(serialization.Encoding.PEM)


@contextlib.contextmanager
def timestamp_service(*, at=None, broken=False):
    """Serve RFC 3161 on loopback. Yield its address and its certificate."""
    key = rsa.generate_private_key(65537, 2048)
    usage = x509.ExtendedKeyUsage([ExtendedKeyUsageOID.TIME_STAMPING])
    certificate = self_signed(key, "Example Clock", usage, start=(at or now()) - timedelta(days=1))
    clock = DummyTimeStamper(
        key_formats.translate_pyca_cryptography_cert_to_asn1(certificate),
        key_formats.translate_pyca_cryptography_key_to_asn1(key),
        fixed_dt=at,
    )

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = tsp.TimeStampReq.load(self.rfile.read(int(self.headers["Content-Length"])))
            reply = clock.request_tsa_response(request).dump()
            self.send_response(503 if broken else 200)
            self.send_header("Content-Type", "application/timestamp-reply")
            self.end_headers()
            self.wfile.write(reply)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/", certificate
        finally:
            server.shutdown()
