import hashlib
import zipfile
from io import BytesIO

import pytest

from evenhand.documents import bundle
from evenhand.documents.bundle import build_bundle, read_bundle
from evenhand.documents.snapshot import build_snapshot, encode
from evenhand.engine import run_audit
from evenhand.errors import InputError
from evenhand.options import read_mapping
from tests.support.documents import FACTS, HIRING, hiring_file


def test_a_bundle_has_hashes_and_a_usable_mapping_and_no_applicant(tmp_path):
    data = hiring_file(tmp_path / "applicants.csv")
    snapshot_json = encode(build_snapshot(FACTS, [run_audit(data, HIRING)]))
    packed = build_bundle(snapshot_json, b"%PDF", b"certificates")
    archive, folder = zipfile.ZipFile(BytesIO(packed)), tmp_path / "unpacked"
    archive.extractall(folder)

    listed = dict(line.split()[::-1] for line in (folder / "SHA256SUMS").read_text().splitlines())
    assert listed == {
        name: hashlib.sha256((folder / name).read_bytes()).hexdigest()
        for name in (
            *("README.txt", "report.pdf", "snapshot.json", "mapping.json"),
            *("data-files.json", "versions.json", "certificates.pem"),
        )
    }
    assert read_mapping(folder / "mapping.json") == HIRING
    assert hashlib.sha256(data.read_bytes()).hexdigest() in (folder / "data-files.json").read_text()
    assert b"applicant-" not in packed
    assert {entry.date_time for entry in archive.infolist()} == {(1980, 1, 1, 0, 0, 0)}
    assert packed == build_bundle(snapshot_json, b"%PDF", b"certificates")


def archive_of(path, members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in members:
            archive.writestr(name, content)
    return path


@pytest.mark.filterwarnings("ignore:Duplicate name")
@pytest.mark.parametrize(
    ("members", "method", "message"),
    [
        ([("a.txt", "")], zipfile.ZIP_STORED, "no report.pdf, snapshot.json"),
        ([("a", ""), ("a", "")], zipfile.ZIP_STORED, "same name"),
        ([("a", "")], zipfile.ZIP_BZIP2, "compression"),
        ([(str(n), "") for n in range(1001)], zipfile.ZIP_STORED, "too large"),
        ([("a", "0" * 2000)], zipfile.ZIP_DEFLATED, "too large"),
    ],
)
def test_an_archive_that_is_no_bundle_is_refused(tmp_path, monkeypatch, members, method, message):
    monkeypatch.setattr(bundle, "MOST_BYTES", 1000)
    with pytest.raises(InputError, match=message):
        read_bundle(archive_of(tmp_path / "bundle.zip", members, method))


def test_a_file_that_is_no_archive_is_refused(tmp_path):
    (path := tmp_path / "report.pdf").write_bytes(b"%PDF-1.7")
    with pytest.raises(InputError, match=r"report\.pdf cannot be opened as a ZIP"):
        read_bundle(path)
