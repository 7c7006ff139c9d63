"""Whether the law covers a tool."""

from collections.abc import Mapping
from datetime import date
from typing import Literal

from evenhand.law.finding import Dated, Reason, require_known
from evenhand.law.ll144_duties.rules import ScopeQuestion, ScopeTest, employer_rules
from evenhand.law.truth import Truth, any_of

Decision = Literal["applies", "does_not_apply", "incomplete"]


class Applicability(Dated):
    decision: Decision
    reasons: tuple[Reason, ...]
    # Only those that can still change the decision.
    open_questions: tuple[str, ...]


def scope_questions() -> dict[str, ScopeQuestion]:
    return {each.id: each for test in employer_rules().tests for each in test.questions}


def decide(answers: Mapping[str, bool], *, on: date) -> Applicability:
    """All five tests must be met. A question that is absent from `answers` is open."""
    for id in answers:
        require_known(id, scope_questions(), "question")
    results = [
        (test, any_of(*(Truth.of(each.id, answers.get(each.id)) for each in test.questions)))
        for test in employer_rules().tests
    ]
    outside = any_of(*(~met for _, met in results))
    decision: Decision = "does_not_apply" if outside.holds else "applies"
    return Applicability(
        rules_version=employer_rules().version,
        as_of=on,
        decision="incomplete" if outside.waits_on else decision,
        reasons=tuple(
            _reason(test, answers, met.holds)
            for test, met in results
            if met.value is (not outside.holds)
        ),
        open_questions=tuple(id for id in scope_questions() if id in outside.waits_on),
    )


def _reason(test: ScopeTest, answers: Mapping[str, bool], met: bool) -> Reason:
    basis = next(each for each in test.questions if answers.get(each.id) == met)
    text = test.met if met else test.unmet
    return Reason(id=test.id, text=text, source=basis.source, standing=basis.standing)
