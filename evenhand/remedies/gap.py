"""How much of the gap in selection rates goes with a feature."""

import numpy as np

from evenhand.remedies.findings import Gap
from evenhand.remedies.reveal import Task
from evenhand.stats.significance import LEVEL, normal_p, z_statistic
from evenhand.stats.tally import Tally

# With fewer of the smaller group beside the other, a like-for-like rate describes too few people.
_LEAST_OVERLAP = 0.05


class GapStudy:
    """The two categories that are furthest apart. `selected` is NaN where there is no decision."""

    def __init__(self, task: Task, selected: np.ndarray) -> None:
        decided = ~np.isnan(selected)
        rows = {one: np.flatnonzero(decided & (task.groups == one)) for one in task.measurable}
        tallies = {
            group: Tally(int(selected[at].sum()), len(at)) for group, at in rows.items() if len(at)
        }
        self.gap: Gap | None = None
        if len(tallies) < 2:
            return
        low, *_, high = sorted(tallies, key=lambda group: tallies[group].exact_rate)
        self._sides = [(rows[group], selected[rows[group]]) for group in (high, low)]
        self.gap = Gap(
            highest=task.names[high],
            lowest=task.names[low],
            size=float(tallies[high].exact_rate - tallies[low].exact_rate),
            p=normal_p(z_statistic(tallies[low], tallies[high]) or 0),
        )

    def share(self, bins: np.ndarray) -> tuple[float | None, str | None]:
        """One less the Mantel-Haenszel difference within bins over the plain one, or why not."""
        if self.gap is None or self.gap.p >= LEVEL:
            return None, None
        size = int(bins.max()) + 1
        (high, high_selected), (low, low_selected) = (
            (np.bincount(bins[rows], minlength=size), np.bincount(bins[rows], selected, size))
            for rows, selected in self._sides
        )
        if np.minimum(high, low).sum() < _LEAST_OVERLAP * min(high.sum(), low.sum()):
            return None, "The two groups hardly share a value, so like cannot be set beside like."
        both = np.maximum(high + low, 1)
        within = ((high_selected * low - low_selected * high) / both).sum()
        return float(1 - within / (high * low / both).sum() / self.gap.size), None
