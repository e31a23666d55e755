"""`ginrummy_bots.learned.solver.by_suit.solve`, one holding at a time, from the same tables."""

from functools import lru_cache

import numpy as np
from numba import njit

from ginrummy_bots.learned.arrays import ACES, Ints
from ginrummy_bots.learned.solver import Melding
from ginrummy_bots.learned.solver.by_suit import run_tables, set_tables

_FIRST, _WAYS, _NATURALS, _JOKERS = (np.ascontiguousarray(table) for table in set_tables())
_WORST = 1 << 62


@lru_cache(32)
def by_suit_cards(melding: Melding) -> Ints:
    """The tables with jokers, laid out so that one suit's six results share a cache line."""
    return np.ascontiguousarray(run_tables(2, melding).transpose(2, 0, 1))


@njit(cache=True)
def solve_all(holdings: Ints, plain: Ints, wild: Ints) -> tuple[Ints, Ints]:
    kept, shed = np.full(len(holdings), _WORST), np.full(len(holdings), _WORST)
    stack, best = np.empty((256, 2), np.int64), np.empty((2, 3), np.int64)
    for row, whole in enumerate(holdings):
        c, d, h, s = (whole >> 1) & 8191, whole >> 14 & 8191, whole >> 27 & 8191, whole >> 40 & 8191
        ranks = (
            c & d | h & s | (c | d) & (h | s) if whole >> 53 else c & d & (h | s) | h & s & (c | d)
        )
        stack[0, 0], stack[0, 1], depth = whole, ranks, 1
        while depth:
            depth -= 1
            held, ranks = stack[depth, 0], stack[depth, 1]
            jokers = held >> 53
            if ranks:
                rank, alike = ranks & -ranks, held & (ranks & -ranks) * ACES
                kind = jokers << 4
                for suit in range(4):
                    kind |= (alike >> 1 + 13 * suit & 8191 > 0) << suit
                for way in range(_FIRST[kind], _FIRST[kind] + _WAYS[kind]):
                    stack[depth, 0] = held - _NATURALS[way] * rank - _JOKERS[way]
                    stack[depth, 1] = ranks ^ rank
                    depth += 1
                continue
            total, gain = 0, 0
            if jokers:
                _share_jokers(held, wild, best)
                total, gain = best[0, jokers], best[0, jokers] - best[1, jokers]
            else:
                for suit in range(4):
                    cards = (held >> 1 + 13 * suit & 8191) + 8192 * suit
                    total += plain[0, 0, cards]
                    gain = max(gain, plain[0, 0, cards] - plain[1, 0, cards])
            kept[row], shed[row] = min(kept[row], total), min(shed[row], total - gain)
    return kept, shed


@njit(inline="always")
def _share_jokers(held: int, wild: Ints, best: Ints) -> None:
    for jokers in range(3):
        for discards in range(2):
            best[discards, jokers] = wild[held >> 1 & 8191, discards, jokers]
    for suit in range(1, 4):
        cards = (held >> 1 + 13 * suit & 8191) + 8192 * suit
        for jokers in range(held >> 53, -1, -1):
            kept, shed = _WORST, _WORST
            for given in range(jokers + 1):
                before, here = best[0, jokers - given], wild[cards, 0, given]
                kept = min(kept, before + here)
                shed = min(shed, before + wild[cards, 1, given], best[1, jokers - given] + here)
            best[0, jokers], best[1, jokers] = kept, shed
