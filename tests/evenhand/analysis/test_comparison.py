import json

import msgspec
import pytest

from evenhand.analysis.comparison import compare
from evenhand.presentation.comparison import comparison_section
from evenhand.presentation.text import blocks_text
from evenhand_site.cli.main import main
from tests.support.samples import groups, result_of, scores

BEFORE = groups(A=(500, 1_000), B=(450, 1_000), C=(3, 10), D=(3, 10), E=(1, 10), F=(1, 10))
AFTER = groups(A=(500, 1_000), B=(300, 1_000), C=(4, 10), D=(2, 10), E=(0, 0), G=(1, 10))


def changes(before, after):
    (table,) = compare(result_of(before), result_of(after)).tables
    return {row.category: row for row in table.rows}


def test_a_flag_is_lost_only_if_the_ratio_can_still_be_calculated():
    assert {name: row.flag for name, row in changes(BEFORE, AFTER).items()} == {
        "A": "none",
        "B": "gained",
        "C": "lost",
        "D": "kept",
        "E": "unresolved",
        "F": "unresolved",
        "G": "gained",
    }


def test_a_change_exceeds_chance_only_with_enough_people():
    rows = changes(BEFORE, AFTER)

    assert (rows["B"].change, rows["B"].exceeds_chance) == (-0.3, True)
    assert (rows["C"].change, rows["C"].exceeds_chance) == (0.2, False)
    assert (rows["E"].change, rows["E"].exceeds_chance) == (None, None)


def test_one_pair_is_followed_when_the_reference_moves():
    rows = changes(groups(A=(60, 100), B=(30, 100)), groups(A=(30, 100), B=(60, 100)))

    assert (rows["A"].tested_against, rows["B"].tested_against) == ("B", "A")
    assert rows["A"].p == pytest.approx(rows["B"].p)
    assert rows["A"].exceeds_chance


def test_a_ratio_of_zero_in_both_audits_has_not_changed():
    rows = changes(groups(A=(50, 100), B=(0, 1)), groups(A=(50, 100), B=(0, 5_000)))
    assert rows["B"].exceeds_chance is False


def test_settings_that_differ_are_listed():
    comparison = compare(result_of(BEFORE), result_of(AFTER, exclude_small="Few", benchmark="0.9"))
    assert [one.setting for one in comparison.settings] == [
        "Categories under 2%",
        "Screening benchmark",
    ]


def test_audits_with_nothing_in_common_say_so_and_keep_their_flags():
    comparison = compare(result_of(groups(A=(5, 10), B=(1, 10))), result_of(scores([1], group="A")))
    text = " ".join(blocks_text([comparison_section(comparison)]).split())

    assert "No ratio was calculated in both audits" in text
    assert "not compared: Group (Selection rates). Below the benchmark there: B." in text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_command_compares_two_saved_results(tmp_path, capsys, encoding):
    paths = [tmp_path / "before.json", tmp_path / "after.json"]
    for path, cells in zip(paths, (BEFORE, AFTER), strict=True):
        path.write_text(msgspec.json.encode(result_of(cells)).decode(), encoding)

    assert main(["compare", *map(str, paths)]) == 0
    assert "Newly below the benchmark: B and G." in capsys.readouterr().out
    assert main(["compare", *map(str, paths), "--format", "json"]) == 0
    assert json.loads(capsys.readouterr().out)["tables"][0]["rows"][1]["change"] == -0.3


@pytest.mark.parametrize("content", [b"", b"sex,hired\nF,1\n", b"{}", b"\xff\xd8", b"[" * 10**5])
def test_the_command_names_a_file_that_is_no_result(tmp_path, capsys, content):
    path = tmp_path / "other.json"
    path.write_bytes(content)

    assert main(["compare", str(path), str(path)]) == 2
    assert "other.json is not an audit result" in capsys.readouterr().err
