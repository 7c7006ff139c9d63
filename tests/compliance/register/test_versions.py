from datetime import date

import pytest

from compliance.selectors import list_system_versions, search_systems
from evenhand.errors import InputError
from tests.support.register import days_from_now, edited


@pytest.mark.parametrize(
    "change",
    [
        {"version": "3.0"},
        {"purpose": "Rejects applicants."},
        {"places": "Berlin"},
        {"roles": ["provider"]},
        {"other_change": "Retrained."},
    ],
)
def test_a_material_change_makes_a_version(world, change):
    edited(world, **change)

    assert [one.revision for one in list_system_versions(world.viewer, world.system.id)] == [2]


def test_a_new_owner_name_or_spacing_is_not_material(world):
    edited(
        world, name="Ranker", owner="People team", purpose="ranks  applicants\r\nfor an interview."
    )

    assert world.system.revision == 1


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        ({"lifecycle": "retired"}, "needs a last-use date"),
        ({"lifecycle": "retired", "last_used_on": days_from_now(9)}, "today or earlier"),
        ({"last_used_on": days_from_now(-9)}, "mark the system as retired"),
        ({"first_used_on": days_from_now(9), "last_used_on": days_from_now(5)}, "before the first"),
        ({"first_used_on": date(2204, 1, 1)}, "Check the year"),
        ({"roles": ["deploy"]}, "Did you mean “deployer”"),
    ],
)
def test_contradictory_facts_are_refused(world, facts, message):
    with pytest.raises(InputError, match=message):
        edited(world, **facts)


def test_search_needs_every_word_in_some_field(world, foreign):
    assert list(search_systems(world.viewer, "vendor INTERVIEW")) == [world.system]
    assert not search_systems(world.viewer, "vendor shifts")
    assert not search_systems(world.viewer, "%")
