from datetime import timedelta
from io import BytesIO

import pytest
from pyhanko.pdf_utils import generic
from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
from pyhanko.sign import fields, signers

from evenhand.documents.signing.declaration import Declaration
from evenhand.documents.signing.own_key import endorse, open_key, sign_with_own_key
from evenhand.documents.signing.signature import apply_signature
from evenhand.documents.signing.verification import verify
from evenhand.errors import InputError
from tests.support import tampering
from tests.support.signing import (
    AUDITOR,
    COUNSEL,
    approve,
    now,
    own_key,
    prepared_report,
    timestamp_service,
)


def opened(**validity):
    pkcs12, certificate = own_key("secret", **validity)
    return open_key(pkcs12, "secret", "key.p12"), certificate


def signed_with(key, pdf=None, at=None, **options):
    return sign_with_own_key(
        pdf or prepared_report(), key, now=at or now(), name="a.pdf", **options
    )


def handed_in(signed, authority, at=None):
    prepared = prepared_report()
    return endorse(signed, prepared=prepared, authority=authority, person=AUDITOR, now=at or now())


def test_the_signer_can_verify_the_file_against_their_own_certificate(authority):
    key, certificate = opened()
    signed = signed_with(key)

    [signature] = verify(signed, [certificate]).signatures

    assert (signature.name, signature.key) == (AUDITOR.name, "own")
    assert not verify(signed, authority.roots()).valid


def test_an_endorsed_signature_verifies_with_the_installations_trust_file(authority):
    key, certificate = opened(name="ZOŁC-ΠΑΠΑ Łucja Maria")

    endorsed = handed_in(signed_with(key), authority)
    verdict = verify(approve(endorsed, authority), authority.roots())

    assert verdict.status == "approved"
    first = verdict.signatures[0]
    assert (first.name, first.certificate_subject) == (AUDITOR.name, "CN=ZOŁC-ΠΑΠΑ Łucja Maria")
    assert verify(endorsed, [certificate]).valid


def test_an_endorsement_outlasts_the_signers_certificate(authority, tmp_path):
    then = now() - timedelta(days=400)
    installation = type(authority).open(tmp_path, now=then)
    key, certificate = opened(start=then - timedelta(days=1))

    endorsed = handed_in(signed_with(key, at=then), installation, at=then)

    assert verify(endorsed, installation.roots()).valid
    # The signer's own word on the time is not enough.
    assert not verify(endorsed, [certificate]).valid


def test_a_trusted_timestamp_outlasts_the_signers_certificate():
    then = now() - timedelta(days=400)
    key, certificate = opened(start=then - timedelta(days=1))
    with timestamp_service(at=then) as (url, clock):
        signed = signed_with(key, at=then, timestamp_url=url)

    assert verify(signed, [certificate], timestamp_roots=[clock]).valid


def test_an_own_key_cannot_approve(authority, attested):
    key, certificate = opened()
    declaration = Declaration(role="legal")
    signed = apply_signature(
        attested, key, person=COUNSEL, declaration=declaration, now=now(), timestamp_url=""
    )

    assert not verify(signed, [*authority.roots(), certificate]).valid


def widen_the_stamp(writer):
    _, _, field = next(fields.enumerate_sig_fields(writer))
    field.get_object()["/Rect"] = generic.ArrayObject(map(generic.NumberObject, (0, 0, 600, 780)))
    writer.mark_update(field)


def signed_along_with(change):
    writer = IncrementalPdfFileWriter(BytesIO(prepared_report()))
    change(writer)
    reason = Declaration(role="auditor").sentence
    metadata = signers.PdfSignatureMetadata("auditor", reason=reason, certify=True)
    return signers.sign_pdf(writer, metadata, opened()[0], bytes_reserved=20_000).getvalue()


@pytest.mark.parametrize("change", [*tampering.UPDATES, widen_the_stamp])
def test_a_change_made_along_with_the_signature_is_refused(authority, change):
    with pytest.raises(InputError, match="plus one signature"):
        handed_in(signed_along_with(change), authority)


def test_the_same_signing_with_no_change_is_accepted(authority):
    endorsed = handed_in(signed_along_with(lambda writer: None), authority)

    assert verify(endorsed, authority.roots()).valid


def test_uploads_of_the_wrong_file_are_refused_by_cause(authority):
    key, _ = opened()
    uploads = {
        "not a PDF": b"sex,race\n",
        "not signed yet": prepared_report(),
        "plus one signature": signed_with(key, prepared_report(title="Another report")),
        "after": signed_with(key) + b"\n",
    }
    for cause, upload in uploads.items():
        with pytest.raises(InputError, match=cause):
            handed_in(upload, authority)


def test_an_expired_certificate_neither_signs_nor_is_accepted(authority):
    then = now() - timedelta(days=400)
    key, _ = opened(start=then - timedelta(days=1))

    with pytest.raises(InputError, match="valid only"):
        signed_with(key)
    with pytest.raises(InputError, match="valid only"):
        handed_in(signed_with(key, at=then), authority)


def test_a_signed_report_is_not_signed_again(attested):
    with pytest.raises(InputError, match="already signed"):
        signed_with(opened()[0], attested)


def test_a_certificate_in_someone_elses_name_is_refused(authority):
    key, _ = opened(name="Łucja Famous")

    with pytest.raises(InputError, match="in the name of Łucja Famous"):
        handed_in(signed_with(key), authority)
