from io import BytesIO

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from hypothesis import given, settings
from hypothesis import strategies as st
from pyhanko.keys import internal as key_formats
from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
from pyhanko.pdf_utils.reader import PdfFileReader
from pyhanko.sign import fields, signers
from pyhanko_certvalidator.registry import SimpleCertificateStore

from evenhand.documents.signing.authority import Authority, new_key
from evenhand.documents.signing.certificates import Person
from evenhand.documents.signing.verification import verify
from evenhand.errors import InputError
from tests.support import tampering
from tests.support.signing import AUDITOR, COUNSEL, approve, attest, now, prepared_report


def problem(pdf, authority):
    verdict = verify(pdf, authority.roots())
    assert (verdict.valid, verdict.status, verdict.signatures) == (False, "invalid", ())
    return verdict.problems[0]


def key_holder(authority, person, role):
    """Someone who kept a key that this installation certified for another signature."""
    key = new_key()
    certificate = authority.issue(
        key.public_key(), person=person, role=role, digests=[bytes(32)], now=now()
    )
    return signers.SimpleSigner(
        key_formats.translate_pyca_cryptography_cert_to_asn1(certificate),
        key_formats.translate_pyca_cryptography_key_to_asn1(key),
        SimpleCertificateStore(),
    )


def signed_by(signer, pdf, field, new_field=None):
    writer = IncrementalPdfFileWriter(BytesIO(pdf))
    metadata = signers.PdfSignatureMetadata(field_name=field, reason="Approved")
    return signers.sign_pdf(writer, metadata, signer, new_field_spec=new_field).getvalue()


@settings(derandomize=True, max_examples=40, deadline=None)
@given(data=st.data())
def test_a_flipped_byte_fails(authority, approved, data):
    last = PdfFileReader(BytesIO(approved)).embedded_regular_signatures[-1]
    _, opening, after, _ = last.byte_range
    place = data.draw(st.integers(5, opening) | st.integers(opening + 9000, len(approved) - 1))
    altered = bytearray(approved)
    altered[place] ^= 1

    assert opening + 9000 < after
    assert not verify(bytes(altered), authority.roots()).valid


@pytest.mark.parametrize("change", tampering.UPDATES)
@pytest.mark.parametrize("stage", ["attested", "approved"])
def test_an_appended_update_fails(authority, stage, change, request):
    altered = tampering.updated(request.getfixturevalue(stage), change)

    assert "after" in problem(altered, authority)


def test_a_page_changed_between_the_signatures_fails(authority, attested):
    altered = approve(tampering.updated(attested, tampering.paint_over_page), authority)

    assert "changed after the independent auditor" in problem(altered, authority)


@pytest.mark.parametrize("tail", [b"\n", b"% a comment\n%%EOF\n"])
def test_trailing_bytes_fail(authority, approved, tail):
    assert problem(approved + tail, authority)


def test_signing_again_under_a_look_alike_root_fails(authority, tmp_path):
    [real], key = authority.roots(), new_key()
    start, end = real.not_valid_before_utc, real.not_valid_after_utc
    root = x509.CertificateBuilder(
        real.subject, real.subject, key.public_key(), real.serial_number, start, end
    ).sign(key, hashes.SHA256())
    pem, pkcs8 = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    secret = key.private_bytes(pem, pkcs8, serialization.NoEncryption())
    (tmp_path / "root-0001.pem").write_bytes(root.public_bytes(pem) + secret)
    look_alike = Authority(tmp_path)

    forged = approve(attest(prepared_report(), look_alike), look_alike)

    assert verify(forged, [root]).valid
    assert "No trusted certificate" in problem(forged, authority)


def test_an_extra_signature_over_the_text_fails(authority, attested):
    cover = fields.SigFieldSpec("extra", box=(50, 500, 550, 700))

    altered = signed_by(key_holder(authority, COUNSEL, "legal"), attested, "extra", cover)

    assert "not those of an Evenhand report" in problem(altered, authority)


def test_a_cut_off_approval_is_attested_only(authority, attested, approved):
    verdict = verify(approved[: len(attested)], authority.roots())

    assert (verdict.valid, verdict.status, verdict.approved) == (True, "attested", False)


def test_a_file_with_every_signature_cut_off_is_unsigned(authority, approved):
    verdict = verify(approved[: len(prepared_report())], authority.roots())

    assert (verdict.valid, verdict.status) == (False, "unsigned")


def test_a_file_cut_in_the_middle_of_the_approval_fails(authority, attested, approved):
    assert problem(approved[: len(attested) + 500], authority)


def test_an_approval_with_no_attestation_fails(authority):
    assert "not those of" in problem(approve(prepared_report(), authority), authority)


def test_the_auditor_cannot_also_approve(authority, attested):
    assert "One person" in problem(approve(attested, authority, person=AUDITOR), authority)


@pytest.mark.parametrize(
    ("person", "role"),
    [(AUDITOR, "auditor"), (Person(name="Another Example", identifier="3"), "legal")],
)
def test_another_holder_under_our_root_cannot_fill_the_legal_field(
    authority, attested, person, role
):
    altered = signed_by(key_holder(authority, person, role), attested, "legal")

    assert "No trusted certificate vouches for the legal" in problem(altered, authority)


def test_a_certificate_for_another_role_fails(authority, attested):
    class Misissuing(Authority):
        def issue(self, key, **details):
            return super().issue(key, **details | {"role": "auditor"})

    assert "another role" in problem(approve(attested, Misissuing(authority.folder)), authority)


@pytest.mark.parametrize("content", [b"", b"sex,race\nF,Asian\n"])
def test_a_file_that_is_no_pdf_is_unusable_input(authority, content):
    with pytest.raises(InputError, match="not a PDF"):
        verify(content, authority.roots())
