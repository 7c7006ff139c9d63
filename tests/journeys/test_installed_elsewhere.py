"""The main job from an empty folder, with only what a plain install brings."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.django_setup import clean_environment

CHECKOUT = Path(__file__).parents[2]

pytestmark = pytest.mark.skipif(
    os.environ.get("EVENHAND_TEST_INSTALL") != "1",
    reason="downloads every dependency: EVENHAND_TEST_INSTALL=1",
)


def run(*command, folder):
    done = subprocess.run(
        command, cwd=folder, env=clean_environment(), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(folder):
    run(sys.executable, "-m", "build", "--wheel", "--outdir", folder, CHECKOUT, folder=folder)
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_copy_runs_the_main_job(package, tmp_path):
    environment, empty = tmp_path / "environment", tmp_path / "empty"
    empty.mkdir()
    run(sys.executable, "-m", "venv", environment, folder=tmp_path)
    pins = ("--constraint", CHECKOUT / "requirements.txt")
    run(environment / "bin/pip", "install", "--no-compile", *pins, package(tmp_path), folder=empty)

    def evenhand(arguments):
        return run(environment / "bin/evenhand", *arguments.split(), folder=empty)

    evenhand("demo --export .")
    evenhand("verify report.pdf --trust trust.pem --require approved")
    evenhand("reproduce bundle.zip --data applicants.csv")
    printed = evenhand("audit applicants.csv --sex gender --score score --format json")

    data_rows = len((empty / "applicants.csv").read_text().splitlines()) - 1
    assert json.loads(printed)["rows"]["read"] == data_rows
