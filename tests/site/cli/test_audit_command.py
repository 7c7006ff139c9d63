import json
import subprocess
import sys

import pytest
from pypdf import PdfReader

from evenhand_site.cli.main import build_parser, main

SELECTION = ["--sex", "Person : Sex", "--outcome", "status", "--favorable", "advanced"]


@pytest.fixture
def applicants(tmp_path):
    """The example in the promised interface: 42 rows, one with no outcome, one with no sex."""
    rows = (
        ["Male,Advanced"] * 15
        + ["Male,Rejected"] * 5
        + ["Female,Advanced"] * 12
        + ["Female,Rejected"] * 8
        + ["Prefer not to say,Rejected", "Male,"]
    )
    path = tmp_path / "applicants.csv"
    path.write_text("\n".join(["Person : Sex,Status", *rows]))
    return path


def audit_json(capsys, *arguments):
    assert main(["audit", *map(str, arguments), "--format", "json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_json_has_the_promised_fields(applicants, capsys):
    result = audit_json(capsys, applicants, *SELECTION)

    assert result["rows"]["read"] == 42
    assert result["rows"]["assessed"] == 41
    assert result["rows"]["excluded"] == [{"reason": "no outcome", "count": 1}]
    [analysis] = result["analyses"]
    [table] = analysis["tables"]
    assert (analysis["kind"], table["name"], table["unknown"]) == ("selection", "sex", 1)
    promised = {"count": 20, "selected": 12, "rate": 0.6, "impact_ratio": 0.8}
    assert table["rows"][1].items() >= (promised | {"below_threshold": False}).items()


def test_a_label_is_placed_even_when_header_and_label_hold_punctuation(applicants, capsys):
    applicants.write_text(applicants.read_text().replace("Female", "Code: 2=F"))
    assert main(["audit", str(applicants), *SELECTION]) == 2
    assert "Code: 2=F" in capsys.readouterr().err

    result = audit_json(capsys, applicants, *SELECTION, "--map", "person : sex:Code: 2=F=Female")

    assert result["analyses"][0]["tables"][0]["rows"][1]["count"] == 20


def test_a_reason_is_recorded_with_its_author(applicants, capsys):
    call = ["--benchmark", "0.9", "--reason", "benchmark=Company policy", "--author", "Analyst"]

    calls = audit_json(capsys, applicants, *SELECTION, *call)["judgment_calls"]

    [reason] = [call["reason"] for call in calls if call["call"] == "benchmark"]
    assert (reason["text"], reason["author"]) == ("Company policy", "Analyst")
    assert reason["at"]


@pytest.mark.parametrize(
    ("content", "extra", "cause"),
    [
        (b"", [], "empty"),
        (b"%PDF-1.7\n", [], "PDF"),
        (b"Sex,Result\nMale,1\nFemale,0\n", [], "Person : Sex"),
        (None, ["--map", "race:W=White"], "COL:VALUE=CATEGORY"),
        (None, ["--where", "job"], "equals sign"),
        (None, ["--mapping", "absent.json"], "absent.json"),
        (None, ["--pdf", "absent/report.pdf"], "no folder"),
    ],
)
def test_unusable_input_exits_2_and_names_the_cause(applicants, capsys, content, extra, cause):
    if content is not None:
        applicants.write_bytes(content)

    assert main(["audit", str(applicants), *SELECTION, *extra]) == 2

    printed = capsys.readouterr()
    assert cause in printed.err
    assert printed.out == ""


def test_output_never_overwrites_the_data(applicants):
    before = applicants.read_bytes()

    assert main(["audit", str(applicants), *SELECTION, "--xlsx", str(applicants)]) == 2
    assert applicants.read_bytes() == before


def test_the_pdf_is_marked_unsigned(applicants, tmp_path):
    assert main(["audit", str(applicants), *SELECTION, "--pdf", str(tmp_path / "r.pdf")]) == 0

    assert all(
        "unsigned" in page.extract_text().lower() for page in PdfReader(tmp_path / "r.pdf").pages
    )


def loaded_by(arguments):
    program = (
        "import contextlib, sys\n"
        "from evenhand_site.cli.main import main\n"
        "with contextlib.suppress(SystemExit): main(sys.argv[1:])\n"
        "print(*sys.modules, file=sys.stderr)"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, *arguments], capture_output=True, text=True, check=True
    )
    return set(done.stderr.split())


def test_an_audit_and_help_load_only_what_they_need(applicants):
    heavy = {"django", "celery", "pandas", "scipy", "reportlab", "pyhanko"}

    assert loaded_by(["audit", str(applicants), *SELECTION]) & {"polars", *heavy} == {"polars"}
    assert not loaded_by(["--help"]) & {"polars", *heavy}


def test_every_command_has_help_with_an_example(capsys):
    [commands] = build_parser()._subparsers._group_actions
    assert "audit" in commands.choices
    for name, parser in commands.choices.items():
        assert f"evenhand {name}" in parser.format_help().partition("example:")[2]
