"""A system's tier and duties on one day, and what to ask next."""

from datetime import date

from evenhand.law.ai_act.act import act
from evenhand.law.ai_act.answers import Answers
from evenhand.law.ai_act.duties import obligations
from evenhand.law.ai_act.position import Position, Tier, prohibition_start
from evenhand.law.ai_act.questions import Role, Screen, questionnaire, questions
from evenhand.law.ai_act.reasons import reasons
from evenhand.law.finding import Dated, Reason
from evenhand.law.obligation import DocumentKey, Obligation


class Classification(Dated):
    # "incomplete" while an open question could change the tier or the duties.
    tier: Tier
    # The tier once no answer can change it, even if the duties are still open.
    settled_tier: Tier | None
    # Listed in Annex III, but not high-risk under Article 6(3).
    derogated: bool
    general_purpose_model: bool
    # The day from which a practice of this system is prohibited. It may be still to come.
    prohibited_from: date | None
    # As named, and with "provider" if Article 25 makes the organization one.
    roles: tuple[Role, ...]
    reasons: tuple[Reason, ...]
    # While the result is incomplete, only those that are already certain.
    obligations: tuple[Obligation, ...]
    # What can be asked now. A yes may open further questions.
    open_questions: tuple[str, ...]

    @property
    def documents(self) -> tuple[DocumentKey, ...]:
        """The documents that are owed, now or later."""
        return tuple(dict.fromkeys(each.document for each in self.obligations if each.document))


def classify(answers: Answers, *, on: date) -> Classification:
    position = Position(answers, on)
    tier, waits_on = position.tier()
    owed, undecided = obligations(position)
    waits_on |= undecided | position.derogated.waits_on
    # Without a role there are no duties to list, which must not read as "nothing is owed".
    roleless = not answers.roles and (
        tier != "out_of_scope" or (position.reached & position.ask("gpai")).value is not False
    )
    starts = [
        prohibition_start(id)
        for id, practice in position.practices.items()
        if (position.system & practice).holds
    ]
    why = list(reasons(position, tier))
    if any(each.status == "on_change" for each in owed):
        why.append(act().reason("older_system"))
    if roleless:
        why.append(act().reason("no_role"))
    return Classification(
        rules_version=act().version,
        as_of=on,
        tier="incomplete" if waits_on or roleless else tier,
        settled_tier=None if tier == "incomplete" or not answers.roles else tier,
        derogated=position.derogated.holds,
        general_purpose_model=position.model.holds,
        prohibited_from=min(starts, default=None),
        roles=position.roles(),
        reasons=tuple(why),
        obligations=owed,
        open_questions=tuple(id for id in questions() if id in waits_on),
    )


def may_be_prohibited(answers: Answers, *, on: date) -> bool:
    """A banned practice is admitted, and only open questions could still excuse it."""
    position = Position(answers, on)
    return any(
        answers.facts.get(id)
        and prohibition_start(id) <= on
        and (position.system & practice).value is None
        for id, practice in position.practices.items()
    )


def next_questions(classification: Classification) -> Screen | None:
    """The earliest screen with questions that can still matter, cut down to those."""
    for screen in questionnaire().screens:
        asked = tuple(each for each in screen.questions if each.id in classification.open_questions)
        if asked:
            return Screen(id=screen.id, title=screen.title, questions=asked)
    return None
