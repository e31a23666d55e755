"""A tournament's rounds: all that pairing and the standings need to know of it."""

from collections.abc import Collection, Iterable
from typing import NamedTuple


class Pairing(NamedTuple):
    slot: int  # Its place in the round, from 1.
    seeds: tuple[int, ...]  # By seat. A bye has one.
    is_decided: bool = False
    winner: int = 0  # With a result, 0 if both lost or one sat out.
    totals: tuple[int, ...] = ()  # By seat. A bye or a forfeit has none.
    withdrawn: int = 0  # Whom a bye replaces.
    match_id: str = ""
    reports: tuple[str, ...] = ()  # The ids of the organiser's latest reports of it.

    def opponent_of(self, seed: int) -> int:
        return next((each for each in self.seeds if each != seed), 0)


class Round(NamedTuple):
    pairings: tuple[Pairing, ...]
    knockout_of: int = 0  # The places in this round of a knockout: 2 for the final.

    def pairing_of(self, seed: int) -> Pairing | None:
        return next((each for each in self.pairings if seed in each.seeds), None)

    def changed(self, pairings: Iterable[Pairing]) -> "Round":
        by_slot = {each.slot: each for each in pairings}
        return self._replace(pairings=tuple(by_slot.get(p.slot, p) for p in self.pairings))

    def with_result(self, pairing: Pairing, winner: int, totals: Iterable[int] = ()) -> Pairing:
        """With no winner both lose, but in a knockout the higher seed, in seat 1, goes on."""
        winner = winner or (pairing.seeds[0] if self.knockout_of else 0)
        return pairing._replace(is_decided=True, winner=winner, totals=tuple(totals))


class Progress(NamedTuple):
    format: str
    players: int
    planned: int  # The rounds before any finals.
    finals: int
    active: frozenset[int]  # Those who are not withdrawn.
    rounds: tuple[Round, ...]

    @property
    def is_at_last_round(self) -> bool:
        if self.rounds and self.rounds[-1].knockout_of:
            return self.rounds[-1].knockout_of == 2
        return len(self.rounds) == self.planned and not self.finals


def meeting(slot: int, seeds: Collection[int], active: Collection[int]) -> Pairing | None:
    """The pairing for those who are due to meet. One who is left alone has a bye, and wins."""
    present = tuple(seed for seed in seeds if seed in active)
    if len(present) != 1:
        return Pairing(slot, present) if present else None
    withdrawn = next((seed for seed in seeds if seed not in active), 0)
    return Pairing(slot, present, True, present[0], withdrawn=withdrawn)
