"""Who in the queue should play whom: the same terms, the nearest rating, widening with the wait."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

FIRST_REACH = 200
REACH_A_SECOND = 50


class Waiting(NamedTuple):
    """A queue ticket as its index lists it, so that pairing need not load it."""

    since_ms: int
    pool: str
    rating: int
    owner_id: str
    ticket_id: str

    @property
    def member(self) -> str:
        return f"{self.since_ms:014} {self.pool} {self.rating} {self.owner_id} {self.ticket_id}"

    @staticmethod
    def of(member: str) -> "Waiting":
        since_ms, pool, rating, owner_id, ticket_id = member.split()
        return Waiting(int(since_ms), pool, int(rating), owner_id, ticket_id)


def pairs_among(queue: Iterable[Waiting], now_ms: int) -> list[tuple[Waiting, Waiting]]:
    """Pairs that share no ticket, closest first, each with its longer waiter first."""
    pools = defaultdict(list)
    for waiting in queue:
        pools[waiting.pool].append(waiting)
    candidates = []
    for pool in pools.values():
        # The closest two with different owners are always neighbours in rating.
        for low, high in pairwise(sorted(pool, key=lambda each: (each.rating, each.since_ms))):
            gap, (older, newer) = high.rating - low.rating, sorted((low, high))
            reach = FIRST_REACH + REACH_A_SECOND * max(now_ms - older.since_ms, 0) / 1000
            if low.owner_id != high.owner_id and gap <= reach:
                candidates.append((gap, older, newer))
    pairs, taken = [], set[Waiting]()
    for _, older, newer in sorted(candidates):
        if taken.isdisjoint((older, newer)):
            taken.update((older, newer))
            pairs.append((older, newer))
    return pairs
