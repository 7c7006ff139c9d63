import json
import subprocess
import sys

import pytest

from evenhand.documents.signing.authority import Authority
from evenhand_site.cli.main import main
from tests.support.signing import approve, attest, now, own_key, pem, prepared_report


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("signed")
    authority = Authority.open(folder / "keys", now=now())
    attested = attest(prepared_report(), authority)
    approved = approve(attested, authority, conditions="Retest [bold]by June.")
    key, certificate = own_key("secret")
    contents = {
        "trust.pem": authority.trust_pem(),
        "prepared.pdf": prepared_report(),
        "attested.pdf": attested,
        "approved.pdf": approved,
        "altered.pdf": approved + b"\n",
        "data.csv": b"sex\nF\n",
        "own.p12": key,
        "own.pem": pem(certificate),
    }
    for name, content in contents.items():
        (folder / name).write_bytes(content)
    return folder


@pytest.fixture(autouse=True)
def _among_the_files(files, monkeypatch):
    monkeypatch.chdir(files)


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("approved.pdf --trust trust.pem --require approved", 0, "Retest [bold]by June."),
        ("attested.pdf --trust trust.pem", 0, "superseded or withdrawn"),
        ("attested.pdf --trust trust.pem --require approved", 1, "approval is required"),
        ("altered.pdf --trust trust.pem", 1, "Not verified"),
        ("approved.pdf --trust own.pem", 1, "No trusted certificate"),
        ("prepared.pdf --trust trust.pem", 1, "no signatures"),
        ("data.csv --trust trust.pem", 2, "data.csv is not a PDF"),
        ("approved.pdf --trust data.csv", 2, "data.csv holds no PEM certificate"),
        ("absent.pdf --trust trust.pem", 2, "absent.pdf"),
    ],
)
def test_verify_exits_with_the_promised_status(arguments, status, words, capsys):
    assert main(["verify", *arguments.split()]) == status

    said = capsys.readouterr()
    assert words in " ".join((said.out + said.err).split())


def test_verify_prints_one_json_document_without_django():
    command = [sys.executable, "-X", "importtime", "-m", "evenhand_site", "verify", "attested.pdf"]
    flags = ["--trust", "trust.pem", "--require", "approved", "--format", "json"]

    done = subprocess.run([*command, *flags], capture_output=True, text=True)

    answer = json.loads(done.stdout)
    assert (done.returncode, answer["passed"], answer["status"]) == (1, False, "attested")
    assert answer["signatures"][0]["time_source"] == "claimed"
    assert "django" not in done.stderr


def test_sign_writes_a_file_that_verifies_and_never_overwrites(monkeypatch, capsys):
    monkeypatch.setenv("EVENHAND_KEY_PASSWORD", "secret")

    assert main(["sign", "prepared.pdf", "--key", "own.p12"]) == 0
    assert main(["verify", "prepared-signed.pdf", "--trust", "own.pem"]) == 0
    assert main(["sign", "prepared.pdf", "--key", "own.p12"]) == 2
    assert "already exists" in capsys.readouterr().err


def test_sign_names_a_wrong_password(monkeypatch, capsys):
    monkeypatch.setenv("EVENHAND_KEY_PASSWORD", "wrong")

    assert main(["sign", "prepared.pdf", "--key", "own.p12", "--output", "never.pdf"]) == 2
    assert "Check the password" in capsys.readouterr().err
