"""Least deadwood where runs may mix suits, so that only the count of each rank matters.

The counts are packed four bits to a rank, with the jokers' on top. The lowest card is loose or
starts a meld, and what that leaves is solved once for all the holdings that share it.
"""

from functools import cache

import numpy as np

from ginrummy_bots.learned.arrays import BITS, NATURAL_BITS, Ints, spread, starts, suits_of
from ginrummy_bots.learned.solver.melding import Melding, runs_from
from ginrummy_bots.learned.solver.results import POINT, Solved
from ginrummy_rules.cards import JOKER, SUIT_BITS

_SHIFTS = 4 * np.arange(13)
_JOKER = 1 << 52
_GUARDS = sum(8 << 4 * place for place in range(14))  # A borrow clears one.
_COUNTS_OF_SUIT = (np.arange(SUIT_BITS + 1)[:, None] >> np.arange(13) & 1) @ (1 << _SHIFTS)
_NEVER = 7 * _JOKER


def solve(held: Ints, melding: Melding) -> Solved:
    jokers = held >> JOKER
    counts = _COUNTS_OF_SUIT[suits_of(held & NATURAL_BITS)].sum(axis=0) + jokers * _JOKER
    pieces = _pieces(int(jokers.max(initial=0)))
    kept, shed = _solved(counts, pieces, melding)
    return Solved(_with_suits(kept, held), _with_suits(shed, held))


def _solved(counts: Ints, pieces: Ints, melding: Melding) -> Ints:
    """The results with every card kept, and after the best discard. Loose cards are counts."""
    counts, back = np.unique(counts, return_inverse=True)
    jokers, joker = counts >> 52, melding.joker_value << POINT | _JOKER
    results = np.array([jokers, np.maximum(jokers - 1, 0)]) * joker
    if len(at := np.flatnonzero(counts % _JOKER)):
        left = counts[at]
        lowest = np.bitwise_count((left & -left) - 1) // 4
        rests = (left | _GUARDS)[:, None] - pieces[lowest]
        row, way = np.nonzero(rests & _GUARDS == _GUARDS)
        ways, first = _solved(rests[row, way] ^ _GUARDS, pieces, melding), starts(row)
        # The first way leaves the lowest card loose, unless it is the discard.
        discarded = ways[0, first]
        ways[:, first] += melding.values[lowest] << POINT | pieces[lowest, 0]
        ways[1, first] = np.minimum(ways[1, first], discarded)
        results[:, at] = np.minimum.reduceat(ways, first, axis=1)
    each: Ints = results[:, back]
    return each


@cache
def _pieces(most_jokers: int) -> Ints:
    """For each rank, the counts of one such card, and of every meld of which it is the lowest."""
    pieces = []
    for low in range(13):
        card = 1 << 4 * low
        sets = [(n * card, j) for n in (2, 3, 4) for j in range(most_jokers + 1) if 3 <= n + j <= 4]
        runs = [(_COUNTS_OF_SUIT[ranks], j) for ranks, j in runs_from(low, most_jokers)]
        pieces.append([card, *(counts + jokers * _JOKER for counts, jokers in sets + runs)])
    return np.array([each + [_NEVER] * (len(pieces[0]) - len(each)) for each in pieces])


def _with_suits(results: Ints, held: Ints) -> Ints:
    """Names the loose cards: of each rank, those held in the first suits."""
    cards = spread(held)[:, :52].reshape(-1, 4, 13)
    counts = results[:, None, None] >> _SHIFTS & 7
    chosen = cards & (cards.cumsum(axis=1, dtype=np.uint8) <= counts)
    named: Ints = results - results % _JOKER + (chosen.reshape(-1, 52) @ BITS[:52] >> 1)
    return named
