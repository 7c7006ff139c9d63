import json
import subprocess
import sys

import pytest

from evenhand.remedies.settings import METHODS
from evenhand_site.cli.main import main
from tests.support.remedies import planted

FLAGS = ["--sex", "sex", "--outcome", "hired", "--favorable", "yes"]
FLAGS += ["--feature", "skill", "--feature", "club"]


@pytest.fixture
def path(tmp_path):
    planted(1500).write_csv(tmp_path / "applicants.csv")
    return str(tmp_path / "applicants.csv")


def test_proxies_prints_features_strongest_first(path, capsys):
    assert (
        main(["proxies", path, *FLAGS, "--population", "sex:Female=80%", "--format", "json"]) == 0
    )

    found = json.loads(capsys.readouterr().out)
    assert [one["name"] for one in found["features"]] == ["club", "skill"]
    assert found["features"][0]["strength"] > 0.7
    assert found["makeup"][0]["groups"][1]["population_share"] == 0.8


def test_mitigate_prints_before_and_after_and_writes_rows(path, tmp_path, capsys):
    rows = tmp_path / "weights.csv"
    flags = ["--method", "reweight", "--seed", "3", "--write-rows", str(rows), "--format", "json"]

    assert main(["mitigate", path, *FLAGS, *flags]) == 0

    found = json.loads(capsys.readouterr().out)
    assert found["after"]["impact_ratio"] > found["before"]["impact_ratio"]
    assert found["before"]["accuracy"] > found["after"]["accuracy"] > 0.7
    assert len(rows.read_text().splitlines()) == found["training"] + 1


def test_rows_are_never_written_over_the_data(path, capsys):
    assert main(["mitigate", path, *FLAGS, "--method", "smote", "--write-rows", path]) == 2
    assert "is the data file" in capsys.readouterr().err


def test_cutoffs_by_group_are_refused_until_declared_and_approved(path, capsys):
    command = ["mitigate", path, *FLAGS, "--method", "group_cutoffs", "--approved-by", "Counsel"]
    command += ["--approved-on", "2027-01-02", "--approval-reference", "Memo 1"]

    assert main(command) == 2
    assert "42 U.S.C. 2000e-2(l)" in capsys.readouterr().err
    assert main([*command, "--not-us-employment"]) == 0
    assert "Cutoffs by group" in capsys.readouterr().out


def test_the_help_names_every_method(capsys):
    with pytest.raises(SystemExit):
        main(["mitigate", "--help"])

    text = capsys.readouterr().out
    assert [method for method in METHODS if method not in text] == []


@pytest.mark.parametrize("command", ["proxies", "mitigate"])
def test_a_missing_extra_gives_the_install_command(command, path):
    without = "import sys; sys.modules.update(dict.fromkeys(['sklearn', 'scipy', 'imblearn']))"
    program = f"{without}; from evenhand_site.cli.main import main; sys.exit(main())"

    done = subprocess.run(
        [sys.executable, "-c", program, command, path, *FLAGS], capture_output=True, text=True
    )

    assert done.returncode == 2
    assert 'pip install ".[mitigation]"' in done.stderr
