from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from compliance.storage import local_path, read_bytes, store_bytes, store_file
from evenhand.errors import InputError
from evenhand_site.web.downloads import download

# FIPS 180-2, appendix B.1
SHA256_OF_ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_an_upload_is_hashed_on_its_way_to_the_data_directory(world, rf, settings):
    request = rf.post("/", {"file": SimpleUploadedFile("people.csv", b"abc")})
    upload = request.FILES["file"]
    assert Path(upload.temporary_file_path()).parent == settings.DATA_DIR / "tmp"
    assert upload.sha256 == SHA256_OF_ABC

    stored = store_file(world.org.id, upload)
    upload.close()

    assert (stored.name, stored.size, read_bytes(stored)) == ("people.csv", 3, b"abc")


def test_the_given_name_never_reaches_the_disk(world, settings):
    stored = store_bytes(world.org.id, b"abc", "../../keys/secret_key")

    with local_path(stored) as path:
        assert path == settings.DATA_DIR / "files" / world.org.id.hex / stored.id.hex
        assert path.stat().st_mode & 0o777 == 0o600
    assert stored.sha256 == SHA256_OF_ABC


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(b"abd")])
def test_a_changed_or_missing_file_is_never_used(world, damage):
    stored = store_bytes(world.org.id, b"abc", "people.csv")
    with local_path(stored) as path:
        damage(path)

    with pytest.raises(InputError, match="restore it from a backup"):
        read_bytes(stored)
    with pytest.raises(InputError, match="restore it from a backup"), local_path(stored):
        pass


@pytest.mark.parametrize(
    ("name", "disposition"),
    [
        ("R&D report.pdf", 'filename="R-D report.pdf"'),
        ('../x"\r\nSet-Cookie: a.html', 'filename="x-Set-Cookie- a.html"'),
        ("Łódź.csv", "filename*=utf-8''%C5%81%C3%B3d%C5%BA.csv"),
        ("///", 'filename="download"'),
    ],
)
def test_a_download_is_an_attachment_with_a_safe_name(name, disposition):
    assert download(b"abc", name)["Content-Disposition"] == f"attachment; {disposition}"
