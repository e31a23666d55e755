"""Exact deadwood by table look-up, for holdings without jokers and with one-suit runs.

Runs never cross suits, so one table of 8,192 entries solves a suit. Only a rank held three or
four times can form a set, and only those ranks need a choice.
"""

from functools import cache, lru_cache

from ginrummy_rules.cards import SUIT_BITS, Held, cards_of
from ginrummy_rules.melds import Melds

_Way = tuple[int, int, int, int, int]


def _in_runs(suit: int) -> int:
    starts = suit & suit >> 1 & suit >> 2
    return starts | starts << 1 | starts << 2


def _suit_values() -> list[int]:
    values = [0]
    for rank in range(1, 14):
        values += [total + min(rank, 10) for total in values]
    return values


_VALUES = _suit_values()
_IN_RUNS = [_in_runs(suit) for suit in range(SUIT_BITS + 1)]
_RUN_DEADWOOD = [_VALUES[suit ^ melded] for suit, melded in enumerate(_IN_RUNS)]
_ALL_ACES = 1 << 1 | 1 << 14 | 1 << 27 | 1 << 40


def plain_deadwood(held: Held) -> int:
    c, d, h, s = held >> 1 & 0x1FFF, held >> 14 & 0x1FFF, held >> 27 & 0x1FFF, held >> 40
    ranks = c & d & (h | s) | h & s & (c | d)
    if ranks:
        if ranks & (_IN_RUNS[c] | _IN_RUNS[d] | _IN_RUNS[h] | _IN_RUNS[s]):
            return min(_ways_with_sets(c, d, h, s, ranks))[0]
        keep = ~ranks  # No run wants these cards, so every set is made.
        c, d, h, s = c & keep, d & keep, h & keep, s & keep
    return _RUN_DEADWOOD[c] + _RUN_DEADWOOD[d] + _RUN_DEADWOOD[h] + _RUN_DEADWOOD[s]


def plain_melds(held: Held) -> tuple[int, Melds]:
    """The least deadwood, and melds that leave it."""
    c, d, h, s = held >> 1 & 0x1FFF, held >> 14 & 0x1FFF, held >> 27 & 0x1FFF, held >> 40
    ranks = c & d & (h | s) | h & s & (c | d)
    if not ranks:
        deadwood = _RUN_DEADWOOD[c] + _RUN_DEADWOOD[d] + _RUN_DEADWOOD[h] + _RUN_DEADWOOD[s]
        return deadwood, _runs(c << 1) + _runs(d << 14) + _runs(h << 27) + _runs(s << 40)
    if ranks & (_IN_RUNS[c] | _IN_RUNS[d] | _IN_RUNS[h] | _IN_RUNS[s]):
        deadwood, c, d, h, s = min(_ways_with_sets(c, d, h, s, ranks))
    else:
        c, d, h, s = c & ~ranks, d & ~ranks, h & ~ranks, s & ~ranks
        deadwood = _RUN_DEADWOOD[c] + _RUN_DEADWOOD[d] + _RUN_DEADWOOD[h] + _RUN_DEADWOOD[s]
    c, d, h, s = c << 1, d << 14, h << 27, s << 40
    return deadwood, _runs(c) + _runs(d) + _runs(h) + _runs(s) + _sets(held - (c | d | h | s))


def has_one_best_way(held: Held) -> bool:
    """Whether only one choice of sets leaves the least deadwood."""
    c, d, h, s = held >> 1 & 0x1FFF, held >> 14 & 0x1FFF, held >> 27 & 0x1FFF, held >> 40
    ranks = c & d & (h | s) | h & s & (c | d)
    if not ranks & (_IN_RUNS[c] | _IN_RUNS[d] | _IN_RUNS[h] | _IN_RUNS[s]):
        return True
    deadwoods = [way[0] for way in _ways_with_sets(c, d, h, s, ranks)]
    return deadwoods.count(min(deadwoods)) == 1


def _ways_with_sets(c: int, d: int, h: int, s: int, ranks: int) -> list[_Way]:
    """For each choice of sets, its deadwood, and what is left of each suit without the sets."""
    if not ranks:
        deadwood = _RUN_DEADWOOD[c] + _RUN_DEADWOOD[d] + _RUN_DEADWOOD[h] + _RUN_DEADWOOD[s]
        return [(deadwood, c, d, h, s)]
    rank = ranks & -ranks
    rest, keep = ranks ^ rank, ~rank
    ways = _ways_with_sets(c & keep, d & keep, h & keep, s & keep, rest)
    if not rank & (_IN_RUNS[c] | _IN_RUNS[d] | _IN_RUNS[h] | _IN_RUNS[s]):
        return ways  # No run can want these cards.
    ways += _ways_with_sets(c, d, h, s, rest)
    if c & d & h & s & rank:
        ways += _ways_with_sets(c, d & keep, h & keep, s & keep, rest)
        ways += _ways_with_sets(c & keep, d, h & keep, s & keep, rest)
        ways += _ways_with_sets(c & keep, d & keep, h, s & keep, rest)
        ways += _ways_with_sets(c & keep, d & keep, h & keep, s, rest)
    return ways


@cache
def _runs(suit: Held) -> Melds:
    runs = []
    left = _in_runs(suit)
    while left:
        # Adding the lowest bit carries through the whole of the lowest run.
        run = left & ~(left + (left & -left))
        runs.append(cards_of(run))
        left ^= run
    return tuple(runs)


@lru_cache(8192)
def _sets(held: Held) -> Melds:
    sets: Melds = ()
    while held:
        rank = ((held & -held).bit_length() - 2) % 13
        cards = held & _ALL_ACES << rank
        sets += (cards_of(cards),)
        held ^= cards
    return sets
