"""State machines: one `state` column, and one small table of transitions for each model."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from evenhand.errors import InputError


class IllegalTransition(InputError):
    """The row is not, or is no longer, in a state that allows the step."""


@dataclass(frozen=True)
class Flow:
    # step -> (the states it may start from, the state it leads to)
    steps: Mapping[str, tuple[Collection[str], str]]

    def allows(self, row: Any, step: str) -> bool:
        return row.state in self.steps[step][0]

    def advance(self, row: Any, step: str, **changes: Any) -> None:
        """Take the step and save `changes` with it. Of two racing callers, one is refused.

        A conditional UPDATE does this on SQLite too, which has no row locks.
        """
        changes["state"] = self.steps[step][1]
        stored = type(row)._base_manager.filter(pk=row.pk)
        if not (self.allows(row, step) and stored.filter(state=row.state).update(**changes)):
            state = stored.values_list("state", flat=True).get().replace("_", " ")
            raise IllegalTransition(
                f"That step is not possible now that this {row._meta.verbose_name} is marked "
                f"“{state}”. Reload the page to see where it stands."
            )
        for name, value in changes.items():
            setattr(row, name, value)
