import shutil
import stat
import subprocess
from datetime import UTC, datetime, timedelta

import pytest

from evenhand.documents.signing.authority import Authority
from evenhand.documents.signing.certificates import Person, read_trust
from evenhand.documents.signing.verification import verify
from evenhand.errors import InputError
from tests.support.signing import (
    AUDITOR,
    COUNSEL,
    approve,
    attest,
    now,
    prepared_report,
    timestamp_service,
)

LONG_AGO = datetime(1971, 5, 4, 3, 2, 1, tzinfo=UTC)


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def test_an_approved_report_names_both_signers(authority, approved):
    verdict = verify(approved, authority.roots())

    assert (verdict.valid, verdict.status, verdict.kind) == (True, "approved", "independent")
    assert verdict.title == "Bias audit: A made-up tool"
    assert [(s.role, s.name, s.organization, s.time_source) for s in verdict.signatures] == [
        ("auditor", AUDITOR.name, AUDITOR.organization, "claimed"),
        ("legal", COUNSEL.name, COUNSEL.organization, "claimed"),
    ]


def test_conditions_are_signed_in_full_however_long(authority, attested):
    conditions = "Retest (by June) \\ 100% <b>ποιότητα</b>.\n" + "x" * 1900

    verdict = verify(approve(attested, authority, conditions=conditions), authority.roots())

    assert verdict.status == "approved_with_conditions"
    assert verdict.signatures[1].conditions == conditions


def test_a_preparer_signs_an_internal_assessment(authority):
    signed = approve(attest(prepared_report("preparer"), authority, role="preparer"), authority)

    verdict = verify(signed, authority.roots())

    assert (verdict.status, verdict.kind) == ("approved", "internal")


def test_a_name_longer_than_a_common_name_is_kept_whole(authority):
    person = Person(name="Александра " * 12 + "Example", organization="Firm " * 40)

    verdict = verify(attest(prepared_report(), authority, person=person), authority.roots())

    assert verdict.signatures[0].name == person.name


def test_a_name_that_the_font_cannot_print_is_refused(authority):
    with pytest.raises(InputError, match="山"):
        attest(prepared_report(), authority, person=Person(name="山田"))


def test_rotation_erases_the_old_key_and_old_reports_still_verify(tmp_path):
    authority = Authority.open(tmp_path / "keys", now=now())
    old_trust = authority.roots()
    attested = attest(prepared_report(), authority)

    authority.rotate(now=now())
    approved = approve(attested, authority)

    trust = read_trust(authority.trust_pem(), "trust.pem")
    assert verify(approved, trust).status == "approved"
    assert verify(approved, old_trust).status == "invalid"
    files = sorted(authority.folder.iterdir())
    assert [b"PRIVATE KEY" in path.read_bytes() for path in files] == [False, True]
    assert b"PRIVATE" not in authority.trust_pem()
    assert [stat.S_IMODE(p.stat().st_mode) for p in (authority.folder, *files)] == [
        0o700,
        0o600,
        0o600,
    ]


def test_a_report_verifies_after_every_certificate_has_expired(tmp_path):
    authority = Authority.open(tmp_path, now=LONG_AGO)
    signed = approve(attest(prepared_report(), authority, at=LONG_AGO), authority, at=LONG_AGO)

    verdict = verify(signed, authority.roots())

    assert authority.roots()[0].not_valid_after_utc < now()
    assert verdict.status == "approved"
    assert verdict.signatures[0].signed_at == LONG_AGO


def test_an_expired_root_signs_nothing_new(tmp_path):
    with pytest.raises(InputError, match="rotate-keys"):
        attest(prepared_report(), Authority.open(tmp_path, now=LONG_AGO))


def test_a_timestamp_counts_only_if_its_service_is_trusted(authority):
    # The service's own certificate has expired since.
    moment = now().replace(microsecond=0) - timedelta(days=400)
    with timestamp_service(at=moment) as (url, clock):
        signed = attest(prepared_report(), authority, timestamp_url=url)

    [trusted] = verify(signed, authority.roots(), timestamp_roots=[clock]).signatures
    [untrusted] = verify(signed, authority.roots()).signatures

    assert (trusted.time_source, trusted.signed_at) == ("timestamped", moment)
    assert (untrusted.time_source, untrusted.timestamp_service) == ("claimed", "Example Clock")
    assert untrusted.signed_at != moment


def test_nothing_is_signed_when_the_timestamp_service_fails(authority):
    with timestamp_service(broken=True) as (url, _), pytest.raises(InputError, match="timestamp"):
        attest(prepared_report(), authority, timestamp_url=url)


def test_pdfsig_accepts_and_trusts_both_signatures(authority, approved, tmp_path):
    (tmp_path / "report.pdf").write_bytes(approved)
    (tmp_path / "trust.pem").write_bytes(authority.trust_pem())
    certutil, store = [program("certutil"), "-d", f"sql:{tmp_path}"], f"sql:{tmp_path}"
    subprocess.run([*certutil, "-N", "--empty-password"], check=True)
    root = ["-A", "-n", "root", "-t", "CT,C,C", "-i", tmp_path / "trust.pem"]
    subprocess.run([*certutil, *root], check=True)

    command = [program("pdfsig"), "-nssdir", store, tmp_path / "report.pdf"]
    said = subprocess.run(command, capture_output=True, text=True).stdout

    assert said.count("Signature is Valid") == 2
    assert said.count("Certificate is Trusted") == 2
    assert said.count("Total document signed") == 1


def test_verapdf_accepts_the_signed_file_as_pdfa(authority, attested, tmp_path):
    signed = tmp_path / "report.pdf"
    signed.write_bytes(approve(attested, authority, conditions="Retest by June."))

    command = [program("verapdf"), "--flavour", "3b", "--format", "text", "-v", signed]
    said = subprocess.run(command, capture_output=True, text=True).stdout

    assert said.startswith("PASS"), said


def test_only_an_empty_field_reads_not_signed(attested, approved):
    def empty_fields(pdf):
        command = [program("pdftotext"), "-", "-"]
        return subprocess.run(command, input=pdf, capture_output=True).stdout.count(b"Not signed")

    assert [empty_fields(pdf) for pdf in (prepared_report(), attested, approved)] == [2, 1, 0]


def test_approving_logs_no_warning(authority, attested, caplog):
    with caplog.at_level("WARNING", logger="pyhanko"):
        approve(attested, authority)

    assert not caplog.records
