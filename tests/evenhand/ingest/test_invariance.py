import csv
import gzip
import io
import json
import tempfile
from collections import Counter
from datetime import date
from pathlib import Path

import pandas as pd
import polars as pl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from evenhand.ingest import scan
from evenhand.ingest.reduce import read_sample
from evenhand.spec import Spec
from tests.support.ingest import content, csv_text, people, workbook

HEADER = ["id", "sex", "race", "site", "day", "score", "hired"]
SPEC = Spec(
    sex="sex",
    race="race",
    groups=("site",),
    outcome="hired",
    favorable=("1",),
    unfavorable=("0",),
    score="score",
    by="day",
    by_period="quarter",
)
SEXES = {
    "Male": "Male",
    "female": "Female",
    "F": "Female",
    "I don’t wish to answer": None,
    None: None,
}
SITES = [
    "Montréal",
    "MONTRÉAL",
    "São Paulo; Sul",
    'The "Loop", IL',
    "a\nb",
    "a|b\tc",
    "NA",
    "€",
    None,
]

row = st.tuples(
    st.integers(1, 9),
    st.sampled_from(list(SEXES)),
    st.sampled_from(["White", "Asian, White", "Hispanic, Latinx or of Spanish Origin", None]),
    st.sampled_from(SITES),
    st.dates(date(2025, 1, 1), date(2026, 12, 31)),
    st.none() | st.integers(-400, 400).map(lambda quarters: quarters / 4),
    st.sampled_from([0, 1, None]),
)
SOMEONE = (1, "Male", "White", "Leeds", date(2026, 1, 1), 1.5, 1)
tables = st.lists(row, max_size=15).map(lambda rows: [SOMEONE, *rows])
specs = st.sampled_from([SPEC, replace(SPEC, id="id")])
quick = settings(
    derandomize=True,
    max_examples=20,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def sample_of(data, spec):
    if not isinstance(data, bytes):
        return read_sample(data, spec)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "upload"
        path.write_bytes(data)
        return read_sample(path, spec)


def frame(rows):
    return pl.DataFrame(rows, schema=HEADER, orient="row")


def parquet(rows):
    out = io.BytesIO()
    frame(rows).write_parquet(out)
    return out.getvalue()


FORMATS = {
    "xlsx": lambda rows: workbook(Data=[HEADER, *rows]),
    "parquet": parquet,
    "gzip": lambda rows: gzip.compress(csv_text([HEADER, *rows]).encode()),
    "json lines": lambda rows: "\n".join(
        json.dumps(dict(zip(HEADER, row, strict=True)), default=str) for row in rows
    ).encode(),
    "pandas": lambda rows: pd.DataFrame(rows, columns=HEADER),
}


@pytest.mark.usefixtures("either_size")
@quick
@given(
    rows=tables,
    delimiter=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_delimiter_and_encoding_change_nothing(rows, delimiter, encoding, quoting):
    data = csv_text([HEADER, *rows], delimiter=delimiter, quoting=quoting).encode(encoding)

    assert content(sample_of(data, SPEC)) == content(sample_of(frame(rows), SPEC))


@pytest.mark.parametrize("name", FORMATS)
@quick
@given(rows=tables, spec=specs)
def test_the_format_changes_nothing(name, rows, spec):
    text = csv_text([HEADER, *rows]).encode()

    assert content(sample_of(FORMATS[name](rows), spec)) == content(sample_of(text, spec))


@quick
@given(rows=tables, spec=specs, random=st.randoms(use_true_random=False))
def test_row_order_changes_nothing(rows, spec, random):
    shuffled = csv_text([HEADER, *random.sample(rows, len(rows))]).encode()

    assert content(sample_of(shuffled, spec)) == content(sample_of(frame(rows), spec))


@pytest.mark.usefixtures("either_size")
@quick
@given(rows=tables)
def test_every_row_is_counted_once_however_often_rows_are_merged(monkeypatch, rows):
    monkeypatch.setattr(scan, "_MERGE_AFTER_ROWS", 2)
    rows = rows * 3
    assessed = [row for row in rows if row[5] is not None or row[6] is not None]

    sample = sample_of(csv_text([HEADER, *rows]).encode(), SPEC)

    assert people(sample, "sex", "score") == Counter((SEXES[row[1]], row[5]) for row in assessed)
    assert sample.rows.read == len(rows)
    assert sum(each.count for each in sample.rows.excluded) == len(rows) - len(assessed)
