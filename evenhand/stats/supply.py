"""Whether pools of people, each fit for only some categories, can meet every category's need."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from itertools import pairwise


def can_supply(
    needs: Mapping[int, int], fits: Sequence[Sequence[int]], sizes: Sequence[int]
) -> bool:
    """A maximum flow by shortest augmenting paths. `fits` lists the pools for each category."""
    spare = list(sizes)
    given: list[defaultdict[int, int]] = [defaultdict(int) for _ in sizes]
    for category, need in needs.items():
        while need > 0:
            path = _path_to_spare(category, fits, spare, given)
            if path is None:
                return False
            # Each category on the path draws on its pool, and frees its share of the one before.
            swaps = [(pool, taker) for (_, pool), (taker, _) in pairwise(path)]
            last = path[-1][1]
            moved = min(need, spare[last], *(given[pool][taker] for pool, taker in swaps))
            for taker, pool in path:
                given[pool][taker] += moved
            for pool, taker in swaps:
                given[pool][taker] -= moved
            spare[last] -= moved
            need -= moved
    return True


def _path_to_spare(
    category: int,
    fits: Sequence[Sequence[int]],
    spare: Sequence[int],
    given: Sequence[Mapping[int, int]],
) -> list[tuple[int, int]] | None:
    queue = deque([(category, pool)] for pool in fits[category])
    seen = set(fits[category])
    for path in queue:
        if spare[path[0][1]]:
            return path
    while queue:
        path = queue.popleft()
        for taker, share in given[path[-1][1]].items():
            for pool in fits[taker] if share else ():
                if spare[pool]:
                    return [*path, (taker, pool)]
                if pool not in seen:
                    seen.add(pool)
                    queue.append([*path, (taker, pool)])
    return None
