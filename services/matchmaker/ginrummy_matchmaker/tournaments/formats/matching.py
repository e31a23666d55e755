"""Choosing pairs among those that are allowed, so that later rounds can be paired too."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

import rustworkx

Pair = tuple[int, int]  # Two places, from 0, the lower first.
Costs = Mapping[Pair, int]

_MOST_WORK = 300_000  # For one search, in pairs looked at. It takes about a second.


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
    later = min(later, _fewest_partners(size, costs) - 1)
    if later > 0 and (safe := _Search(size).first_of(dict.fromkeys(sorted(costs), 0), later)):
        return _Search(size).first_of(costs, later) or safe
    return cheapest(size, costs)


def is_always_possible(size: int, fewest_partners: int, rounds: int) -> bool:
    """By Dirac's theorem, a round can be paired while everyone may still meet half the field."""
    return fewest_partners - (rounds - 1) >= size / 2


class _Search:
    """With no costs only the pairs decide, so what it finds now it finds again next round."""

    def __init__(self, size: int) -> None:
        self._size, self._work = size, 0

    def first_of(self, costs: Costs, later: int) -> frozenset[Pair] | None:
        """The cheapest round that leaves room for later ones, if it is found in time."""
        for pairs in self._cheapest_first(costs):
            rest = dict.fromkeys(sorted(costs.keys() - pairs), 0)
            is_sure = is_always_possible(self._size, _fewest_partners(self._size, rest), later)
            if not later or is_sure or self.first_of(rest, later - 1):
                return pairs
        return None

    def _cheapest_first(self, costs: Costs) -> Iterator[frozenset[Pair]]:
        """Every way to pair everyone, each once, by Murty's method."""
        waiting: list[tuple[int, int, frozenset[Pair], Costs]] = []

        def consider(among: Costs) -> None:
            self._work += len(among)
            if self._work < _MOST_WORK and (pairs := cheapest(self._size, among)):
                heapq.heappush(waiting, (sum(costs[p] for p in pairs), self._work, pairs, among))

        consider(costs)
        while waiting and self._work < _MOST_WORK:
            _, _, pairs, among = heapq.heappop(waiting)
            yield pairs
            for pair in sorted(pairs):
                consider({each: cost for each, cost in among.items() if each != pair})
                among = {p: cost for p, cost in among.items() if p == pair or not {*p} & {*pair}}


def _fewest_partners(size: int, allowed: Iterable[Pair]) -> int:
    partners = Counter(place for pair in allowed for place in pair)
    return min(partners[place] for place in range(size))
