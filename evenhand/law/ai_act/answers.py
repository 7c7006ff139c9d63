"""What someone has said about a system so far."""

from collections.abc import Mapping

from evenhand.errors import InputError
from evenhand.law.ai_act.questions import Role, gates, questions
from evenhand.law.finding import require_known
from evenhand.law.truth import NO, Truth
from evenhand.record import Record


class Answers(Record):
    roles: tuple[Role, ...] = ()
    # By question id. A question that is absent is open.
    facts: dict[str, bool] = {}

    def updated(self, changes: Mapping[str, bool | None]) -> "Answers":
        """None reopens a question. A no to a broad question drops the answers behind it."""
        facts = self.facts | dict(changes)
        for gate, behind in gates().items():
            if changes.get(gate) is False:
                facts |= dict.fromkeys(behind)
            elif any(changes.get(each) for each in behind):
                facts[gate] = True
        kept = {id: answer for id, answer in facts.items() if answer is not None}
        return Answers(roles=self.roles, facts=kept)

    def otherwise_no(self) -> "Answers":
        """Answer no to the rest.

        An area said to apply, with nothing said about what is in it, stays open: taking that for
        a no would clear a system that its owner has just placed in the area.
        """
        rest = {id: False for id in questions() if id not in self.facts}
        for gate, behind in gates().items():
            if any(self.facts.get(each) for each in behind):
                rest[gate] = True
            elif self.facts.get(gate) and not any(each in self.facts for each in behind):
                rest = {id: answer for id, answer in rest.items() if id not in behind}
        return Answers(roles=self.roles, facts=rest | self.facts)

    def check(self) -> None:
        for id, answer in self.facts.items():
            require_known(id, questions(), "question")
            gate = questions()[id].gate
            if answer and gate and self.facts.get(gate) is False:
                raise InputError(
                    f"“{id}” is answered yes, but “{gate}”, which covers it, is answered no. "
                    "Change one of the two."
                )

    def truth(self, id: str) -> Truth:
        gate = questions()[id].gate
        if id in self.facts or gate is None:
            return Truth.of(id, self.facts.get(id))
        if self.facts.get(gate) is False:
            return NO
        entered = self.facts.get(gate) or any(self.facts.get(each) for each in gates()[gate])
        return Truth.of(id if entered else gate, None)
