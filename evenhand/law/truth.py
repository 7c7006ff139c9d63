"""Yes, no, or not known until certain questions are answered."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Truth:
    """Three-valued logic: a known value is the same however the open questions are answered."""

    value: bool | None
    # The questions that could settle it. Empty once it is known.
    waits_on: frozenset[str] = frozenset()

    @classmethod
    def of(cls, question: str, answer: bool | None) -> "Truth":
        return cls(None, frozenset({question})) if answer is None else cls(answer)

    @property
    def holds(self) -> bool:
        return self.value is True

    def __bool__(self) -> bool:
        raise TypeError("An open question is not a no. Use `.holds`, or combine with & | ~.")

    def __invert__(self) -> "Truth":
        return self if self.value is None else Truth(not self.value)

    def __or__(self, other: "Truth") -> "Truth":
        return any_of(self, other)

    def __and__(self, other: "Truth") -> "Truth":
        return ~any_of(~self, ~other)

    def then(self, other: "Truth") -> "Truth":
        """Both hold, but the other's questions are not worth asking until this one does."""
        return self if self.value is None and other.value is not False else self & other


YES = Truth(True)
NO = Truth(False)


def any_of(*truths: Truth) -> Truth:
    if any(truth.holds for truth in truths):
        return YES
    waits_on = frozenset().union(*(truth.waits_on for truth in truths))
    return Truth(None, waits_on) if waits_on else NO
