from datetime import date

import pytest

from evenhand.errors import InputError
from evenhand.law.frameworks import framework_duties, frameworks, read_frameworks

TODAY = date(2027, 1, 2)
MADE_UP = """
title: A made-up ordinance
place: Example City
force: binding
version: "1"
checked: 2027-01-02
standing: text
covers: Employers.
groups:
  - roles: [deployer]
    since: 2028-01-01
    standing: text
    duties:
      - {id: test, title: Test it, action: Test it yearly., source: Section 1, evidence: [audit]}
"""


def statuses(id, roles=("deployer",), on=TODAY):
    owed = framework_duties(id, roles=roles, on=on).obligations
    return {each.id.removeprefix(f"{id}."): each.status for each in owed}


@pytest.mark.parametrize(
    ("id", "duties", "year"),
    [
        ("california_ccpa", ("notice", "opt_out", "access"), 2027),
        ("colorado_sb26_189", ("notice", "explanation", "human_review"), 2027),
        ("illinois_hb3773", ("notice", "zip_codes"), 2026),
    ],
)
def test_state_duties_start_on_their_new_year(id, duties, year):
    eve, day = statuses(id, on=date(year - 1, 12, 31)), statuses(id, on=date(year, 1, 1))

    assert {(eve[duty], day[duty]) for duty in duties} == {("upcoming", "applies")}


def test_nist_lists_its_nineteen_categories_and_fairness_as_voluntary():
    found = statuses("nist_ai_rmf")

    assert set(found.values()) == {"voluntary"}
    assert len(set(found) - {"measure.2.11"}) == len(found) - 1 == 19


def test_a_developer_gets_only_a_developers_duties():
    assert set(statuses("colorado_sb26_189", ["provider"])) == {"documentation", "records"}


def test_laws_that_never_took_effect_ask_nothing():
    assert frameworks()["canada_aida"].force == "never_enacted"
    assert statuses("canada_aida") == statuses("colorado_sb24_205") == {}


@pytest.mark.parametrize("roles", [[], ["employer"]])
def test_a_missing_or_unknown_role_is_not_taken_for_no_duties(roles):
    with pytest.raises(InputError, match="role"):
        statuses("illinois_hb3773", roles)


def test_a_new_file_is_a_new_framework(tmp_path):
    (tmp_path / "example.yaml").write_text(MADE_UP)

    (duty,) = read_frameworks(tmp_path)["example"].obligations("example", ["deployer"], TODAY)

    assert (duty.id, duty.status, duty.evidence) == ("example.test", "upcoming", ("audit",))


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("[audit]", "[rumor]"), ("[audit]", "[document]"), ("binding", "repealed"), ("since", "from")],
)
def test_a_faulty_file_is_refused_by_name(tmp_path, right, wrong):
    (tmp_path / "example.yaml").write_text(MADE_UP.replace(right, wrong))

    with pytest.raises(ValueError, match=r"example\.yaml"):
        read_frameworks(tmp_path)
