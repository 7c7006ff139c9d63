"""An audit's runs, each with what changed since the one before."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from audits.models import Run
from evenhand.analysis.judgment import judgment_calls


def run_history(newest_first: Sequence[Run]) -> list[tuple[Run, str]]:
    changes = [(run, _changes(before, run)) for run, before in pairwise(newest_first)]
    return [*changes, (newest_first[-1], "First run" if newest_first[-1].number == 1 else "")]


def _changes(before: Run, after: Run) -> str:
    old, new = before.spec, after.spec
    earlier = {call.title: call.choice for call in judgment_calls(old)}
    changed = [call.title for call in judgment_calls(new) if earlier.get(call.title) != call.choice]
    if (before.dataset_id, before.joined_id) != (after.dataset_id, after.joined_id):
        changed.insert(0, "Files")
    if changed:
        return f"Changed: {'; '.join(changed)}"
    if replace(old, reasons=new.reasons, name=new.name) != new:
        return "Changed: Columns or labels"
    return "Changed: Reasons" if old.reasons != new.reasons else "The same question again"
