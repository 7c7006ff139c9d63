import json
import subprocess
import sys

import pytest

from evenhand_site.cli.main import main

LENDER = "roles: [deployer]\ntrue_of_system: [ai_system, eu_scope, III.5.b]\n"


@pytest.fixture
def run(tmp_path, capsys):
    def run(content, *flags):
        path = tmp_path / "answers.yaml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        status = main(["classify", str(path), "--on", "2027-01-02", *flags])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    "content",
    [
        LENDER + "otherwise: no",
        (LENDER + "otherwise: No\n").replace("\n", "\r\n").encode("utf-8-sig"),
        (LENDER + "otherwise: 'no'").encode("utf-16"),
        "roles: Deployer\ntrue_of_system:\n- ai_system\n- eu_scope\n- iii.5.b\notherwise: false",
        json.dumps(
            {
                "roles": ["deployer"],
                "true_of_system": ["ai_system", "eu_scope", "III.5.b"],
                "otherwise": "no",
            },
            indent="\t",
        ),
    ],
)
def test_answers_as_people_save_them_give_the_same_result(run, content):
    status, out, _ = run(content, "--format", "json")

    result = json.loads(out)
    dated = {(each["article"], each["applies_from"]) for each in result["obligations"]}
    assert (status, result["tier"], result["derogated"]) == (0, "high", False)
    assert ("27", "2027-12-02") in dated


def test_an_id_that_looks_like_a_number_keeps_its_digits(run):
    _, out, _ = run(LENDER.replace("III.5.b", "III.5.b, 2.10") + "otherwise: no")

    assert "Outside the Act" in out


def test_open_questions_are_shown_in_words(run):
    status, out, _ = run(LENDER)

    assert status == 0
    assert "Incomplete" in out
    assert "Might an exclusion apply?" in out


def test_the_table_marks_readings_and_gives_detail_on_request(run):
    _, brief, _ = run(LENDER + "otherwise: no")
    _, detailed, _ = run(LENDER + "otherwise: no", "--detail")

    assert "Article 86; our reading" in brief
    assert "What to do" not in brief
    assert "Assess it before first use" in " ".join(detailed.split())


def test_a_coming_prohibition_is_in_the_headline(run):
    _, out, _ = run(LENDER.replace("III.5.b", "5.1.ba") + "otherwise: no", "--on", "2026-12-01")

    assert "prohibited from December 2, 2026" in out.splitlines()[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("true_of_system: [III.4]", "Did you mean “III.4.a” or “III.4.b”?"),
        ("true_of_system: [profilng]", "Did you mean “profiling”?"),
        ("roles: [employer]", "deployer"),
        ("true_of_sytem: []", "Did you mean “true_of_system”"),
        ("otherwise: yes", "can only be no"),
        ("true_of_system: [gpai]\nfalse_of_system: [gpai]", "both true and false"),
        ("true_of_system: [III.4.a]\nfalse_of_system: [area.employment]", "which covers it"),
        ("true_of_system: [5.1.f]\ntrue_of_system: [gpai]", "a second time"),
        ("true_of_system: {gpai: no}", "must be a list"),
        ("roles: [deployer\notherwise: no", "line 2"),
        ("roles: [deployer]\n---\nroles: [provider]", "not valid YAML"),
        ("? [a]\n: b", "not valid YAML"),
        ("", "holds no answers"),
        ("[ai_system]", "holds no answers"),
        (b"PK\x03\x04\xff\xfe\x00", "not YAML or JSON text"),
        ("roles: &a [deployer]\ntrue_of_system: *a", "aliases"),
        ("roles: [[deployer]]", "deep nesting"),
        pytest.param("[" * 50_000, "nest", id="deep"),
        pytest.param("#" * 200_001, "too large", id="large"),
    ],
)
def test_unusable_answers_name_the_file_and_the_fault(run, content, message):
    status, out, err = run(content)

    assert (status, out) == (2, "")
    assert "answers.yaml" in err
    assert message in err


def test_the_questions_can_be_listed(capsys):
    assert main(["classify", "--questions"]) == 0
    assert "III.5.b.exception: Is it used only to detect" in capsys.readouterr().out


def test_classifying_loads_no_heavy_library(tmp_path):
    (tmp_path / "a.yaml").write_text(LENDER + "otherwise: no")
    script = (
        "import sys; from evenhand_site.cli.main import main; main(['classify', 'a.yaml']);"
        "print({'django', 'polars', 'numpy', 'pandas', 'holidays'} & set(sys.modules))"
    )
    out = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)

    assert "High risk" in out
    assert out.endswith("set()\n")
