"""The options that decide what melds, and what a loose card counts."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ginrummy_bots.learned.arrays import Ints
from ginrummy_rules import Rules
from ginrummy_rules.cards import NATURALS


class Melding(NamedTuple):
    """Holdings can be solved together only if they share these."""

    joker_value: int = 15
    ace_value: int = 1
    ace_runs: str = "low"
    mixed_suit_runs: bool = False

    @staticmethod
    def of(rules: Rules) -> "Melding":
        return Melding._make(getattr(rules, option) for option in Melding._fields)

    @property
    def values(self) -> Ints:
        """By column. A joker's is 0, since one that is drawn is always kept."""
        return _values(self.ace_value)


@cache
def _values(ace_value: int) -> Ints:
    return np.array([ace_value if c.rank == 1 else min(c.rank, 10) for c in NATURALS] + [0])


def runs_from(low: int, most_jokers: int) -> list[tuple[int, int]]:
    """The ranks, as bits, and the jokers of each run whose lowest natural rank is this bit."""
    return [
        (ranks << low, jokers)
        for ranks in range(3, 1 << min(6, 13 - low), 2)  # A longer run splits in two.
        for jokers in range(most_jokers + 1)
        if ranks.bit_count() + jokers >= max(3, ranks.bit_length())
    ]
