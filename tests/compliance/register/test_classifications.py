import pytest

from compliance.accounts.selectors import timeline
from compliance.notices.selectors import my_notices
from compliance.register.selectors.classifications import current_classification
from compliance.register.services.classifications import (
    return_classification,
    save_answers,
    sign_classification,
)
from evenhand.errors import InputError
from tests.support.register import answered, edited, signed, standing

MINIMAL = ("ai_system", "eu_scope")


def answer(world, by="governance", **options):
    return save_answers(actor=world.actor(by), system_id=world.system.id, **options)


def test_answers_saved_halfway_are_incomplete_and_cannot_be_signed(world):
    answer(world, roles=["deployer"])
    halfway = answer(world, changes={"ai_system": True, "eu_scope": True})

    assert halfway.answers.roles == ("deployer",)
    assert standing(world).tier == "incomplete"
    with pytest.raises(InputError, match="still open"):
        signed(world, halfway)


def test_legal_is_told_and_its_signature_is_logged_with_what_it_read(world):
    classification = answered(world)
    assert "awaits legal review" in my_notices(world.legal).get().notice.text

    signed(world, classification)

    entry = timeline(world.viewer).get(action="classification.signed")
    assert (entry.user, entry.data["digest"]) == (world.legal.user, classification.digest)
    assert (standing(world).tier, standing(world).is_signed) == ("high", True)
    assert not timeline(world.auditor).filter(action__startswith="classification")


def test_a_signature_is_refused_if_an_answer_changed_after_it_was_read(world):
    read = answered(world)
    answered(world, MINIMAL)

    with pytest.raises(InputError, match="changed after you opened"):
        sign_classification(actor=world.legal, classification_id=read.id, seen_digest=read.digest)


def test_whoever_gave_any_standing_answer_cannot_sign(world):
    answered(world, by="legal")
    last = answer(world, changes={"profiling": True})

    with pytest.raises(InputError, match="You gave some of these answers"):
        signed(world, last)


def test_unsigned_answers_do_not_lower_a_signed_tier(world):
    first = signed(world, answered(world))

    second = answered(world, MINIMAL, by="analyst")

    assert current_classification(world.viewer, world.system.id).answers_json == first.answers_json
    assert (standing(world).tier, standing(world).proposed_tier) == ("high", "minimal")
    signed(world, second)
    assert standing(world).tier == "minimal"


def test_a_prohibited_practice_bars_use_before_anyone_signs(world):
    signed(world, answered(world, MINIMAL))

    answered(world, (*MINIMAL, "5.1.f"))

    assert standing(world).use == "may_not_be_used"


def test_after_a_material_change_the_answers_must_be_confirmed_and_signed_again(world):
    signed(world, answered(world))
    edited(world, version="3.0")
    touched = answer(world, changes={"public_body": True})
    with pytest.raises(InputError, match="changed materially"):
        signed(world, touched)

    confirmed = answer(world, seen_digest=touched.digest)
    assert standing(world).needs_reassessment
    signed(world, confirmed)

    assert not standing(world).needs_reassessment


def test_legal_can_send_it_back_to_whoever_answered(world):
    one = answered(world, by="analyst")

    return_classification(
        actor=world.legal, classification_id=one.id, seen_digest=one.digest, note="Check the role."
    )

    assert "sent back" in my_notices(world.analyst).get().notice.text
    assert not standing(world).awaits_legal
