"""Least deadwood for many holdings at once, jokers included, for runs of one suit.

A result is one integer: the deadwood, and below it the loose cards. Results for separate suits
add, and the lesser of two is the better. Tables solve the runs; only the sets need choosing.
"""

from collections.abc import Callable
from functools import cache
from itertools import combinations
from typing import NamedTuple, cast

import numpy as np

from ginrummy_bots.learned.arrays import (
    BITS,
    COLUMNS,
    NATURAL_BITS,
    ONE_JOKER,
    VALUES,
    Ints,
    spread,
    starts,
)
from ginrummy_rules.cards import JOKER, SUIT_BITS

POINT = 54
_LOOSE = (1 << POINT) - 1
_SUIT_SHIFTS = np.array([[1], [14], [27], [40]], np.int64)
_SUIT_STARTS = np.arange(4)[:, None] * (SUIT_BITS + 1)
ACES = 1 << 1 | 1 << 14 | 1 << 27 | 1 << 40


class Solved(NamedTuple):
    kept: Ints  # With every card kept.
    shed: Ints  # After the best discard.


class Outs(NamedTuple):
    """The draws that could join a meld, one entry each, and what they would leave."""

    row: Ints
    column: Ints
    solved: Solved


def deadwood(result: Ints) -> Ints:
    return result >> POINT


def loose(result: Ints) -> Ints:
    return (result & _LOOSE) << 1


def solve(held: Ints, joker_value: int) -> Solved:
    # A set that no run wants a card of is always melded, which settles most holdings.
    ranks, triples = _ranks(held, 3), held & held >> 1 & held >> 2
    contested = _ranks((triples | triples << 1 | triples << 2) & NATURAL_BITS, 1) & ranks
    wild = held >= ONE_JOKER
    rest = held & ~((ranks ^ contested) * ACES)
    solved = _in_runs(rest & NATURAL_BITS)
    if len(at := np.flatnonzero((contested > 0) & ~wild)):
        first, rests = _without_sets(rest[at], contested[at])
        solved.kept[at], solved.shed[at] = np.minimum.reduceat(_in_runs(rests), first, axis=1)
    if len(at := np.flatnonzero(wild)):
        first, rests = _without_sets(held[at], _ranks(held[at], 2))
        ways = _with_jokers(rests, joker_value)
        solved.kept[at], solved.shed[at] = np.minimum.reduceat(ways, first, axis=1)
    return solved


def outs_of(held: Ints, among: Ints, solver: Callable[[Ints], Solved]) -> Outs:
    """Tries each card of `among` that is near enough to the holding to meld with it."""
    row, column = np.divmod(np.flatnonzero(spread(may_meld(held, among)) > 0), COLUMNS)
    return Outs(row, column, solver(held[row] + BITS[column]))


def may_meld(held: Ints, among: Ints) -> Ints:
    """Every card of `among` that could join a meld, and a few that could not."""
    cards = held & NATURAL_BITS
    up, down = cards << 1, cards >> 1
    near = up & (up << 1 | down) | down & down >> 1 | _ranks(held, 2) * ACES
    if held.max(initial=0) >= ONE_JOKER:
        one = up | down | up << 1 | down >> 1 | _ranks(held, 1) * ACES
        near |= one * (held >= ONE_JOKER) | (up << 2 | down >> 2) * (held >= 2 * ONE_JOKER)
    tried: Ints = near & among & ~held & NATURAL_BITS | (among >= ONE_JOKER) * ONE_JOKER
    return tried


def after_each_draw(solved: Solved, outs: Outs) -> Ints:
    """By column, the deadwood that is left after drawing that card and discarding the best."""
    left: Ints = np.minimum(deadwood(solved.kept)[:, None], deadwood(solved.shed)[:, None] + VALUES)
    left[outs.row, outs.column] = deadwood(outs.solved.shed)
    return left


def _ranks(held: Ints, times: int) -> Ints:
    """The ranks that are held at least so many times, from one to three."""
    c, d, h, s = held >> _SUIT_SHIFTS & SUIT_BITS
    if times == 1:
        ranks = c | d | h | s
    elif times == 2:
        ranks = c & d | h & s | (c | d) & (h | s)
    else:
        ranks = c & d & (h | s) | h & s & (c | d)
    return cast(Ints, ranks)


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


def _in_runs(held: Ints) -> Solved:
    suits = (held >> _SUIT_SHIFTS & SUIT_BITS) + _SUIT_STARTS
    kept, gain = _plain_tables()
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


def _with_jokers(held: Ints, joker_value: int) -> Solved:
    """Gives the jokers, and the discard, to whichever suits make the most of them."""
    solved = _in_runs(held & NATURAL_BITS)
    for jokers in (1, 2):
        if len(at := np.flatnonzero(held >> JOKER == jokers)):
            suits = (held[at] >> _SUIT_SHIFTS & SUIT_BITS) + _SUIT_STARTS
            tables = run_tables(2, joker_value)[:, : jokers + 1]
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


@cache
def _plain_tables() -> tuple[Ints, Ints]:
    kept, shed = run_tables(0, 0)[:, 0]
    return kept, kept - shed


@cache
def run_tables(most_jokers: int, joker_value: int) -> Ints:
    """The result for each suit's cards in runs alone, by discards allowed and jokers given."""
    joker = joker_value << POINT | ONE_JOKER >> 1
    kept = np.zeros((most_jokers + 1, SUIT_BITS + 1), np.int64)
    kept[:, 0] = np.arange(most_jokers + 1) * joker
    for low in reversed(range(13)):
        # The lowest card is loose or starts a run, and the cards above it are solved already.
        suits = (2 * np.arange(1 << 12 - low) + 1) << low
        kept[:, suits] = kept[:, suits ^ 1 << low] + (int(VALUES[low]) << POINT | 1 << low)
        for cards, jokers in _runs_from(low, most_jokers):
            fit = suits[suits & cards == cards]
            rest = kept[: most_jokers + 1 - jokers, fit ^ cards]
            kept[jokers:, fit] = np.minimum(kept[jokers:, fit], rest)
    shed, suits = kept.copy(), np.arange(SUIT_BITS + 1)
    shed[1:] = np.minimum(shed[1:], kept[:-1])
    for rank in range(13):
        np.minimum(shed, kept[:, suits & ~(1 << rank)], out=shed)
    clubs = np.stack([kept, shed])
    left = clubs & SUIT_BITS
    return np.concatenate([clubs - left + (left << 13 * suit) for suit in range(4)], axis=2)


def _runs_from(low: int, most_jokers: int) -> list[tuple[int, int]]:
    """The natural cards and the jokers of each run whose lowest natural card is this one."""
    return [
        (cards << low, jokers)
        for cards in range(3, 1 << min(6, 13 - low), 2)  # A longer run splits in two.
        for jokers in range(most_jokers + 1)
        if cards.bit_count() + jokers >= max(3, cards.bit_length())
    ]
