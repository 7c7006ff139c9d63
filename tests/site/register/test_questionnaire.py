import pytest

from compliance.register.selectors.classifications import current_classification
from tests.support.register import answered, standing

SCOPE = {"ai_system": "yes", "eu_scope": "yes", "area.exclusions": "no"}


@pytest.fixture
def send(world):
    client = world.client("analyst")

    def post(screen, answers):
        url = world.url("register:questions", world.system.id, screen)
        return client.post(url, {"asked": list(answers), **answers}, follow=True)

    return post


def test_not_sure_moves_on_and_leaves_the_result_incomplete(world, send):
    client = world.client("analyst")
    send("roles", {"roles": "deployer"})
    page = send("scope", SCOPE | {"eu_scope": "open"})

    while "form" in page.context:
        asked = list(page.context["form"].fields)
        assert "eu_scope" not in asked
        answers = {"asked": asked, **dict.fromkeys(asked, "no")}
        page = client.post(page.redirect_chain[-1][0], answers, follow=True)

    assert page.context["result"].open_questions == ("eu_scope",)
    assert standing(world).tier == "incomplete"
    assert "Minimal" not in page.text


def test_changing_an_area_to_no_drops_the_answers_behind_it(world, send):
    answered(world)

    send("areas", {"area.employment": "no"})

    assert "III.4.a" not in current_classification(world.viewer, world.system.id).answers.facts
    assert standing(world).tier == "minimal"


def test_a_role_must_be_named_before_anything_is_saved(world, send):
    assert "Choose at least one role" in send("roles", {}).text
    assert send("scope", SCOPE).context["screen"].id == "roles"
    assert current_classification(world.viewer, world.system.id) is None
