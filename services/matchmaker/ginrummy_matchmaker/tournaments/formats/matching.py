"""Choosing pairs among those that are allowed, so that later rounds can be paired too."""

import heapq
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count, islice

import rustworkx

Pair = tuple[int, int]  # Two places, from 0, the lower first.
Costs = Mapping[Pair, int]

_MOST_TRIES = 120  # More than all the ways to pair eight.
_MOST_STEPS = 400


def cheapest(size: int, costs: Costs) -> frozenset[Pair] | None:
    """The pairs that cost least in all, or None if someone would be left over."""
    graph = rustworkx.PyGraph[int, int]()
    graph.add_nodes_from(range(size))
    dearest = max(costs.values(), default=0)
    graph.add_edges_from([(*pair, dearest + 1 - cost) for pair, cost in costs.items()])
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return frozenset((min(each), max(each)) for each in pairs) if 2 * len(pairs) == size else None


def cheapest_with_more_to_come(size: int, costs: Costs, later: int) -> frozenset[Pair] | None:
    """As `cheapest`, among those that leave enough pairs for `later` rounds, if any does.

    Six players who meet at random, for one, can find themselves with no fourth round.
    """
    allowed = frozenset(costs)
    later = min(later, _fewest_partners(size, allowed) - 1)
    search = _Search(size)
    if later > 0 and (safe := search.first_of(allowed, later + 1)):
        tries = islice(_cheapest_first(size, costs), _MOST_TRIES)
        return next((each for each in tries if _Search(size).has_room(allowed - each, later)), safe)
    return cheapest(size, costs)


def is_always_possible(size: int, fewest_partners: int, rounds: int) -> bool:
    """By Dirac's theorem, a round can be paired while everyone may still meet half the field."""
    return fewest_partners - (rounds - 1) >= size / 2


class _Search:
    """It depends only on the allowed pairs, so what it finds now it finds again next round."""

    def __init__(self, size: int) -> None:
        self._size, self._steps = size, count()

    def has_room(self, allowed: frozenset[Pair], rounds: int) -> bool:
        if not rounds or is_always_possible(
            self._size, _fewest_partners(self._size, allowed), rounds
        ):
            return True
        return self.first_of(allowed, rounds) is not None

    def first_of(self, allowed: frozenset[Pair], rounds: int) -> frozenset[Pair] | None:
        """The first of so many rounds that share no pair."""
        for pairs in _cheapest_first(self._size, dict.fromkeys(sorted(allowed), 0)):
            if next(self._steps) >= _MOST_STEPS:
                break
            if self.has_room(allowed - pairs, rounds - 1):
                return pairs
        return None


def _cheapest_first(size: int, costs: Costs) -> Iterator[frozenset[Pair]]:
    """Every way to pair everyone, each once, by Murty's method."""
    waiting: list[tuple[int, int, frozenset[Pair], Costs]] = []
    order = count()

    def consider(among: Costs) -> None:
        if pairs := cheapest(size, among):
            heapq.heappush(waiting, (sum(costs[p] for p in pairs), next(order), pairs, among))

    consider(costs)
    while waiting:
        _, _, pairs, among = heapq.heappop(waiting)
        yield pairs
        for pair in sorted(pairs):
            consider({each: cost for each, cost in among.items() if each != pair})
            among = {p: cost for p, cost in among.items() if p == pair or not {*p} & {*pair}}


def _fewest_partners(size: int, allowed: frozenset[Pair]) -> int:
    partners = Counter(place for pair in allowed for place in pair)
    return min(partners[place] for place in range(size))
