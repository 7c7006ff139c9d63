import uuid
from datetime import UTC, date, datetime
from hashlib import sha256

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from compliance.accounts.log import head, record, verify_chain
from compliance.accounts.models import LogEntry
from tests.support.races import race

TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\0"))
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | TEXT
    | st.dates()
    | st.uuids(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=6,
)


def test_the_digest_follows_its_stored_recipe():
    one = uuid.UUID(int=1)
    entry = LogEntry(
        previous="ab",
        org_id=one,
        number=2,
        created_at=datetime(2026, 1, 2, tzinfo=UTC),
        action="x.y",
        summary="é",
        subject_id=one,
        data={"b": 1, "a": None},
    )
    text = (
        f'["evenhand-log/1","ab","{one}",2,"2026-01-02T00:00:00.000000+00:00",null,"","x.y",'
        f'"\\u00e9",null,"{one}",{{"a":null,"b":1}}]'
    )

    assert entry.compute_digest() == sha256(text.encode()).hexdigest()


@settings(derandomize=True, max_examples=30, deadline=None, suppress_health_check=list(HealthCheck))
@given(summary=TEXT, value=VALUES)
def test_any_entry_reads_back_with_the_digest_it_was_written_with(world, summary, value):
    entry = record(world.owner, "test.noted", world.system, summary, value=value)

    assert LogEntry.objects.get(id=entry.id).compute_digest() == head(world.org).digest


@pytest.mark.parametrize(
    "change",
    [
        {"summary": "did nothing"},
        {"user_name": "Someone Else"},
        {"user": None},
        {"action": "other"},
        {"data": {"email": "x"}},
        {"system_id": uuid.UUID(int=1)},
        {"created_at": datetime(2020, 1, 1, tzinfo=UTC)},
    ],
    ids=lambda change: next(iter(change)),
)
def test_an_edit_to_any_field_is_found(world, foreign, change):
    LogEntry.objects.filter(org=world.org, number=3).update(**change)

    assert verify_chain(world.org).fault.startswith("Entry 3,")
    assert verify_chain(foreign.org).fault is None


@pytest.mark.parametrize("from_end", [0, 2])
def test_a_deleted_entry_is_found(world, from_end):
    number = head(world.org).length - from_end
    LogEntry.objects.filter(number=number).delete()

    assert verify_chain(world.org).fault == f"Entry {number} is missing."


@pytest.mark.parametrize("from_end", [0, 2])
def test_an_edit_with_a_recomputed_digest_is_found(world, from_end):
    entry = LogEntry.objects.get(number=head(world.org).length - from_end)
    entry.summary = "did nothing"
    entry.digest = entry.compute_digest()
    entry.save()

    assert verify_chain(world.org).fault


def test_an_entry_added_past_the_head_is_found(world):
    stray = LogEntry.objects.get(number=1)
    stray.id, stray.number = uuid.uuid4(), 99
    stray.save()

    assert "does not end" in verify_chain(world.org).fault


def test_an_entry_is_undone_with_its_transaction(world):
    before = head(world.org)

    with transaction.atomic():
        record(None, "test.noted", world.org, "noted", on=date(2026, 1, 1))
        transaction.set_rollback(True)

    assert verify_chain(world.org).head == before


@pytest.mark.django_db(transaction=True)
def test_concurrent_writers_form_one_chain(world):
    before = head(world.org).length

    race(lambda _: [record(None, "test.noted", world.system, "noted") for _ in range(10)], range(6))

    check = verify_chain(world.org)
    assert (check.fault, check.head.length) == (None, before + 60)
