import gc
import hashlib
from datetime import date

import pytest
from msgspec.structs import replace

from evenhand.engine import run_audit
from evenhand.errors import InputError
from evenhand.ingest import rescan
from evenhand.ingest.source import DataFile
from evenhand.spec import Layout, Spec

DATA = b"""Applicants in 2026

id,sex,job,day,score,hired
1,Female,Driver,2026-01-05,4.5,no
2,Male,Clerk,2026-02-05,7,yes
2,Male,Clerk,2026-03-05,3,no

3,Woman,Clerk,2026-03-09,8,yes
4,,Driver,2026-04-01,,withdrew
5,Other,Driver,2026-04-02,2,yes
"""
SPEC = Spec(
    sex="sex",
    outcome="hired",
    favorable=("yes",),
    not_assessed=("withdrew",),
    labels={"sex": {"Other": "unknown"}},
    score="score",
    by="job",
    id="id",
    date_column="day",
)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "a.csv").write_bytes(DATA)
    return DataFile(
        tmp_path / "a.csv", "a.csv", hashlib.sha256(DATA).hexdigest(), tmp_path / "kept"
    )


@pytest.mark.parametrize(
    "change",
    [
        {"labels": {"sex": {"Other": "Female"}}},
        {"favorable": ("no",)},
        {"repeats": "last"},
        {"since": date(2026, 2, 1)},
        {"cutoffs": (5.0,)},
    ],
)
def test_a_changed_setting_gives_a_fresh_reading_s_result_without_one(file, monkeypatch, change):
    expected = run_audit(file.path, replace(SPEC, **change))
    run_audit(file, SPEC)
    gc.collect()  # polars forgets the categories, as in another process
    monkeypatch.delattr(rescan, "scan")

    assert run_audit(file, replace(SPEC, **change)) == expected


def test_other_columns_are_read_anew_and_replace_the_copy(file):
    run_audit(file, SPEC)
    other = replace(SPEC, by=None, groups=("job",))

    assert run_audit(file, other) == run_audit(file.path, other)
    assert len(list(file.cache.iterdir())) == 1


def test_an_altered_file_is_refused_and_leaves_no_copy(file):
    file.path.write_bytes(DATA.replace(b"4.5,no", b"4.5,yes"))
    with pytest.raises(InputError, match="not the file that was received"):
        run_audit(file, SPEC)
    file.path.write_bytes(DATA)

    assert run_audit(file, SPEC) == run_audit(file.path, SPEC)


def test_a_reading_that_fails_keeps_no_copy_of_an_altered_file(file, tmp_path):
    (tmp_path / "b.csv").write_text("id,site\n1,North,ragged\n2,South\n")
    file.path.write_bytes(DATA.replace(b"4.5,no", b"4.5,yes"))
    with pytest.raises(InputError):
        run_audit(file, SPEC, join=tmp_path / "b.csv")
    (tmp_path / "b.csv").write_text("id,site\n1,North\n2,South\n")
    file.path.write_bytes(DATA)

    join = tmp_path / "b.csv"
    assert run_audit(file, SPEC, join=join) == run_audit(file.path, SPEC, join=join)


def test_a_changed_layout_is_read_anew(tmp_path):
    data = b"sex,hired,day\nMale,yes,01/02/2026\nFemale,no,01/02/2026\n"
    (tmp_path / "a.csv").write_bytes(data)
    file = DataFile(tmp_path / "a.csv", "a", hashlib.sha256(data).hexdigest(), tmp_path / "kept")
    spec = Spec(sex="sex", outcome="hired", favorable=("yes",), date_column="day")

    for order, day in (("mdy", date(2026, 1, 2)), ("dmy", date(2026, 2, 1))):
        result = run_audit(file, replace(spec, layout=Layout(date_order=order)))
        assert result.rows.first_date == day
