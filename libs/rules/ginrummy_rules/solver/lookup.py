"""Exact deadwood by table look-up, for holdings without jokers, with one-suit runs and plain aces.

Runs never cross suits, so one table of 8,192 entries solves a suit. Only a rank held three or
four times can form a set, and only those ranks need a choice.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from ginrummy_rules.cards import NATURALS, SUIT_BITS, Card, Held, cards_of, face_value
from ginrummy_rules.melds import Melds

_Way = tuple[int, int, int, int, int]


class _Best(NamedTuple):
    melded: int  # What the cards in melds count.
    melds: Melds
    is_alone: bool  # No other choice of sets is as good.


def _in_runs(suit: int) -> int:
    starts = suit & suit >> 1 & suit >> 2
    return starts | starts << 1 | starts << 2


def _suit_values() -> list[int]:
    values = [0]
    for rank in range(1, 14):
        values += [total + min(rank, 10) for total in values]
    return values


_VALUES = _suit_values()
_CARD_VALUES = [0, *map(face_value, NATURALS)]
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
    worth, core = _worth_and_core(held)
    melded, melds, _ = _best(core)
    return worth - melded, melds


def plain_after_each_discard(held: Held) -> dict[Card, tuple[int, Melds]]:
    """For each card held, in pack order, the least deadwood and best melds without it."""
    worth, core = _worth_and_core(held)
    whole, broken = _best(core), _best_without_each(core)
    leaves = {}
    for card in cards_of(held):
        melded, melds, _ = broken.get(card, whole)
        leaves[card] = worth - _CARD_VALUES[card] - melded, melds
    return leaves


def only_best_melds(held: Held) -> tuple[int, Melds] | None:
    """As `plain_melds`, lowest first; None if another choice of sets leaves as little."""
    worth, core = _worth_and_core(held)
    melded, melds, is_alone = _best(core)
    return (worth - melded, _lowest_first(melds)) if is_alone else None


@lru_cache(4096)
def _lowest_first(melds: Melds) -> Melds:
    return tuple(sorted(melds, key=lambda meld: (meld[0].rank, meld[0])))


def _worth_and_core(held: Held) -> tuple[int, Held]:
    """What all the cards count, and those of them that some meld could hold.

    Only these decide the melds, and they seldom change from turn to turn, so answers are cached.
    """
    c, d, h, s = held >> 1 & 0x1FFF, held >> 14 & 0x1FFF, held >> 27 & 0x1FFF, held >> 40
    in_sets = (c & d & (h | s) | h & s & (c | d)) * _ALL_ACES & held
    in_runs = _IN_RUNS[c] << 1 | _IN_RUNS[d] << 14 | _IN_RUNS[h] << 27 | _IN_RUNS[s] << 40
    return _VALUES[c] + _VALUES[d] + _VALUES[h] + _VALUES[s], in_sets | in_runs


@lru_cache(32_768)
def _best(core: Held) -> _Best:
    c, d, h, s = core >> 1 & 0x1FFF, core >> 14 & 0x1FFF, core >> 27 & 0x1FFF, core >> 40
    worth = _VALUES[c] + _VALUES[d] + _VALUES[h] + _VALUES[s]
    best, *others = sorted(_ways_with_sets(c, d, h, s, c & d & (h | s) | h & s & (c | d)))
    deadwood, c, d, h, s = best
    c, d, h, s = c << 1, d << 14, h << 27, s << 40
    melds = _runs(c) + _runs(d) + _runs(h) + _runs(s) + _sets(core - (c | d | h | s))
    return _Best(worth - deadwood, melds, not others or others[0][0] > deadwood)


@lru_cache(16_384)
def _best_without_each(core: Held) -> dict[Card, _Best]:
    return {card: _best(_worth_and_core(core - (1 << card))[1]) for card in cards_of(core)}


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
