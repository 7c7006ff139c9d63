import re

from hypothesis import given, settings
from hypothesis import strategies as st

from evenhand.ingest.formats.regular_rows import regular_rows

# The grammar of RFC 4180, for three cells, allowing a bare line feed as well.
CELL = rb'(?:"(?:[^"]|"")*"|[^",\r\n]*)'
ROW = re.compile(rb"%b,%b,%b\r?\n" % (CELL, CELL, CELL))

PIECES = [
    b"a,b,c\n",
    b'"a,\n""",,"' + b"x" * 61 + b'"\r\n',
    b",,\n",
    b",",
    b'"',
    b"\n",
    b"\r",
    b"a",
]


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from(PIECES[:3])), st.lists(st.sampled_from(PIECES)))
def test_the_run_is_what_the_grammar_of_csv_accepts(regular, anything):
    block = b"".join(regular + anything)
    size = rows = 0
    while row := ROW.match(block, size):
        size, rows = row.end(), rows + 1

    assert regular_rows(block, 0, ",", 3) == (size, rows)
