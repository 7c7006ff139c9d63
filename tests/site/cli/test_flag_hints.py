import pytest

from evenhand_site.cli.main import main
from tests.support.ingest import workbook

SELECTION = ["--sex", "sex", "--outcome", "hired", "--favorable", "yes"]
TWO_SHEETS = workbook(A=[["id", "sex"], [1, "M"]], B=[["id", "sex"], [1, "F"]])


@pytest.mark.parametrize(
    ("data", "flags", "hint"),
    [
        (b"sex,hired\n1,yes\n", [], "--map 'COL:VALUE=CATEGORY'"),
        (b"sex,hired\nM,yes\nF,no\nF,hold\n", [], "--unfavorable V or --not-assessed V"),
        (b"sex,hired,day\nM,yes,01/02/2026\n", ["--date", "day"], "--date-order"),
        (b"sex;hired;score\nM;yes;1.234\n", ["--score", "score"], "--decimal"),
        (b"sex,hired\nM,s\xed\n", ["--encoding", "ascii"], "--encoding"),
        (b"Male,yes\nFemale,no\n", [], "--header-row"),
        (TWO_SHEETS, [], "--sheet"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_ends_with_the_flag_that_mends_it(tmp_path, capsys, data, flags, hint):
    (tmp_path / "data").write_bytes(data)

    assert main(["audit", str(tmp_path / "data"), *SELECTION, *flags]) == 2
    assert hint in capsys.readouterr().err.splitlines()[-1]


def test_the_second_file_has_its_own_flag(tmp_path, capsys):
    (tmp_path / "a").write_text("id,hired\n1,yes\n")
    (tmp_path / "b").write_bytes(TWO_SHEETS)

    main(["audit", str(tmp_path / "a"), *SELECTION, "--id", "id", "--join", str(tmp_path / "b")])

    assert capsys.readouterr().err.endswith("\nUse --join-sheet NAME\n")
