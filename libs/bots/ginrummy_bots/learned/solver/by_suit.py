"""Least deadwood where a run is of one suit. Tables solve the runs; only the sets need choosing."""

from functools import cache, lru_cache
from itertools import combinations

import numpy as np

from ginrummy_bots.learned.arrays import (
    ACES,
    NATURAL_BITS,
    ONE_JOKER,
    Ints,
    above,
    below,
    ranks_of,
    starts,
    suits_of,
)
from ginrummy_bots.learned.solver.melding import Melding, runs_from
from ginrummy_bots.learned.solver.results import POINT, Solved
from ginrummy_rules.cards import JOKER, SUIT_BITS

_SUIT_STARTS = np.arange(4)[:, None] * (SUIT_BITS + 1)
# The cards that a run may have below its ace, and above it. A longer run splits in two.
_PAST_THE_KING = {
    "low": [],
    "high": [(2, 0), (3, 0), (4, 0)],
    "corner": [
        (kings, twos) for kings in range(1, 5) for twos in range(4) if 2 <= kings + twos <= 4
    ],
}


def solve(held: Ints, melding: Melding) -> Solved:
    # A set that no run wants a card of is always melded, which settles most holdings.
    ranks, cards = ranks_of(held, 3), held & NATURAL_BITS
    middles = cards & above(cards) & below(cards)
    contested = ranks_of(middles | above(middles) | below(middles), 1) & ranks
    wild = held >= ONE_JOKER
    rest = held & ~((ranks ^ contested) * ACES)
    solved = _in_runs(rest & NATURAL_BITS, melding)
    if len(at := np.flatnonzero((contested > 0) & ~wild)):
        first, rests = _without_sets(rest[at], contested[at])
        ways = _in_runs(rests, melding)
        solved.kept[at], solved.shed[at] = np.minimum.reduceat(ways, first, axis=1)
    if len(at := np.flatnonzero(wild)):
        first, rests = _without_sets(held[at], ranks_of(held[at], 2))
        ways = _with_jokers(rests, melding)
        solved.kept[at], solved.shed[at] = np.minimum.reduceat(ways, first, axis=1)
    return solved


def _without_sets(held: Ints, ranks: Ints) -> tuple[Ints, Ints]:
    """What each choice of sets in these ranks leaves, and where each holding's choices begin."""
    rows = np.arange(len(held))
    first, ways, naturals, jokers = set_tables()
    while ranks.any():
        rank = ranks & -ranks
        alike = (held & rank * ACES) >> np.bitwise_count(rank - 1) >> 1
        kind = (alike | alike >> 12 | alike >> 24 | alike >> 36) & 15 | held >> JOKER << 4
        many = ways[kind]
        parent = np.repeat(np.arange(len(held)), many)
        way = np.arange(len(parent)) + (first[kind] + many - many.cumsum())[parent]
        held = held[parent] - naturals[way] * rank[parent] - jokers[way]
        rows, ranks = rows[parent], (ranks ^ rank)[parent]
    return starts(rows), held


def _in_runs(held: Ints, melding: Melding) -> Solved:
    suits = suits_of(held) + _SUIT_STARTS
    kept, gain = _plain_tables(melding)
    total = kept.take(suits).sum(axis=0)
    return Solved(total, total - gain.take(suits).max(axis=0))


@cache
def set_tables() -> tuple[Ints, Ints, Ints, Ints]:
    """For the suits of a rank and the jokers to hand: no set, or each set that they can make."""
    ways, sets = [], []
    for kind in range(48):
        aces = [1 << 1 + 13 * suit for suit in range(4) if kind >> suit & 1]
        options = [(0, 0)] + [
            (sum(chosen), jokers << JOKER)
            for size in (2, 3, 4)
            for chosen in combinations(aces, size)
            for jokers in range((kind >> 4) + 1)
            if 3 <= size + jokers <= 4
        ]
        ways.append(len(options))
        sets += options
    naturals, wild = np.array(sets, np.int64).T
    return np.cumsum(ways) - ways, np.array(ways), naturals, wild


def _with_jokers(held: Ints, melding: Melding) -> Solved:
    """Gives the jokers, and the discard, to whichever suits make the most of them."""
    solved = _in_runs(held & NATURAL_BITS, melding)
    for jokers in (1, 2):
        if len(at := np.flatnonzero(held >> JOKER == jokers)):
            suits = suits_of(held[at]) + _SUIT_STARTS
            tables = run_tables(2, melding)[:, : jokers + 1]
            by_suit = np.array([[table.take(suits) for table in each] for each in tables])
            pairs = _joined(by_suit[:, :, :2], by_suit[:, :, 2:])
            solved.kept[at], solved.shed[at] = _joined(pairs[:, :, 0], pairs[:, :, 1])[:, jokers]
    return solved


def _joined(one: Ints, two: Ints) -> Ints:
    """The best of two groups of suits together, by discards allowed and jokers given."""
    best: Ints = one[0, 0] + two
    np.minimum(best[1], one[1, 0] + two[0], out=best[1])
    for jokers in range(1, one.shape[1]):
        rest, reached = two[:, :-jokers], best[:, jokers:]
        np.minimum(reached, one[0, jokers] + rest, out=reached)
        np.minimum(reached[1], one[1, jokers] + rest[0], out=reached[1])
    return best


@lru_cache(32)
def _plain_tables(melding: Melding) -> tuple[Ints, Ints]:
    kept, shed = run_tables(0, melding)[:, 0]
    return kept, kept - shed


@lru_cache(32)
def run_tables(most_jokers: int, melding: Melding) -> Ints:
    """The result for each suit's cards in runs alone, by discards allowed and jokers given."""
    joker = melding.joker_value << POINT | ONE_JOKER >> 1
    kept = np.zeros((most_jokers + 1, SUIT_BITS + 1), np.int64)
    kept[:, 0] = np.arange(most_jokers + 1) * joker
    for low in reversed(range(13)):
        # The lowest card is loose or starts a run, and the cards above it are solved already.
        suits = (2 * np.arange(1 << 12 - low) + 1) << low
        kept[:, suits] = kept[:, suits ^ 1 << low] + (melding.values[low] << POINT | 1 << low)
        for cards, jokers in runs_from(low, most_jokers):
            fit = suits[suits & cards == cards]
            rest = kept[: most_jokers + 1 - jokers, fit ^ cards]
            kept[jokers:, fit] = np.minimum(kept[jokers:, fit], rest)
    suits = np.arange(SUIT_BITS + 1)
    for kings, twos in _PAST_THE_KING[melding.ace_runs]:
        cards = SUIT_BITS - (SUIT_BITS >> kings) + (2 << twos) - 1
        fit = suits[suits & cards == cards]
        kept[:, fit] = np.minimum(kept[:, fit], kept[:, fit ^ cards])
    shed = kept.copy()
    shed[1:] = np.minimum(shed[1:], kept[:-1])
    for rank in range(13):
        np.minimum(shed, kept[:, suits & ~(1 << rank)], out=shed)
    clubs = np.stack([kept, shed])
    left = clubs & SUIT_BITS
    return np.concatenate([clubs - left + (left << 13 * suit) for suit in range(4)], axis=2)
