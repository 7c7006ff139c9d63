import hashlib
import json
from pathlib import Path

import pytest

from evenhand.documents.pages import twin_html
from evenhand.documents.pdf.render import render_pdf
from evenhand.documents.snapshot import build_snapshot, decode, digest, encode
from evenhand.errors import InputError
from tests.support.documents import FACTS, facts_with, hiring_result
from tests.support.printed import page_texts


def test_a_snapshot_reads_back_equal_and_encodes_to_the_same_bytes():
    facts = facts_with(employer="Łódź Ωμέγα", author={"logo": b"\x89PNG"})
    snapshot = build_snapshot(facts, [hiring_result(), hiring_result(exclude_small="Few.")])
    encoded = encode(snapshot)
    assert decode(encoded) == snapshot
    assert encode(decode(encoded)) == encoded
    assert digest(encoded) == hashlib.sha256(encoded).hexdigest()


def test_the_order_of_filters_survives():
    result = hiring_result(where={"site": ("NY",), "job": ("Driver",)})
    stored = decode(encode(build_snapshot(FACTS, [result])))
    assert list(stored.results[0].spec.where) == ["site", "job"]


def test_unused_figures_take_no_room():
    stored = json.loads(encode(build_snapshot(FACTS, [hiring_result()])))
    [result] = stored["results"]
    assert result["format"] == 1
    assert "auc" not in result["analyses"][0]["tables"][0]["rows"][0]


def test_a_snapshot_stored_in_format_1_still_opens_and_prints_its_own_words():
    """Never write the stored file again: it stands for the reports that users already hold."""
    stored = (Path(__file__).parent / "stored" / "snapshot-format-1.json").read_bytes()
    snapshot = decode(stored)
    opening = json.loads(stored)["document"]["first_page"][0]["text"]
    assert snapshot.results[0].analyses[0].tables[0].rows[1].exact_ratio == (2, 3)
    assert opening in twin_html(snapshot)
    assert opening in " ".join(page_texts(render_pdf(snapshot.document).content)[0].split())


def test_a_later_format_asks_for_an_upgrade():
    with pytest.raises(InputError, match="Upgrade"):
        decode(b'{"format": 2, "new": true}')


@pytest.mark.parametrize("content", [b"", b"[]", b"\xff", b'{"format": 1}', b"[" * 10_000], ids=len)
def test_anything_else_is_refused_plainly(content):
    with pytest.raises(InputError, match="cannot read this snapshot"):
        decode(content)


def test_a_report_needs_a_result():
    with pytest.raises(InputError, match="at least one"):
        build_snapshot(FACTS, [])
