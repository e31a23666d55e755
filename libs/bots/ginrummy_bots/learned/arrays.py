"""Holdings as arrays. A holding is the rules' integer; a card's column is its number less one."""

from typing import cast

import numpy as np
from numpy.typing import NDArray

from ginrummy_rules.cards import JOKER, SUIT_BITS

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]

COLUMNS = int(JOKER)
NATURAL_BITS = (1 << JOKER) - 2
ONE_JOKER = 1 << JOKER
BITS: Ints = 1 << np.arange(1, COLUMNS + 1, dtype=np.int64)
ACES = 1 << 1 | 1 << 14 | 1 << 27 | 1 << 40
_KINGS = ACES << 12
_SUIT_SHIFTS = np.array([[1], [14], [27], [40]], np.int64)


def spread(held: Ints) -> NDArray[np.uint8]:
    """Holdings with a new last axis of columns: 1 for a card held, and the number of jokers."""
    packed = np.ascontiguousarray(held >> 1, "<i8")[..., None].view(np.uint8)
    cards = np.unpackbits(packed, axis=-1, count=COLUMNS, bitorder="little")
    cards[..., -1] = held >> JOKER
    return cards


def count(held: Ints) -> Ints:
    cards: Ints = np.bitwise_count(held & NATURAL_BITS) + (held >> JOKER)
    return cards


def suits_of(held: Ints) -> Ints:
    """The ranks held in each suit, as bits, on a new first axis."""
    return held >> _SUIT_SHIFTS & SUIT_BITS


def ranks_of(held: Ints, times: int) -> Ints:
    """The ranks that are held at least so many times, from one to three."""
    c, d, h, s = suits_of(held)
    if times == 1:
        ranks = c | d | h | s
    elif times == 2:
        ranks = c & d | h & s | (c | d) & (h | s)
    else:
        ranks = c & d & (h | s) | h & s & (c | d)
    return cast(Ints, ranks)


def above(cards: Ints, wraps: bool = True) -> Ints:
    """The next of each natural card in its suit. If it wraps, the ace follows the king."""
    return (cards & ~_KINGS) << 1 | ((cards & _KINGS) >> 12 if wraps else 0)


def below(cards: Ints, wraps: bool = True) -> Ints:
    return (cards & ~ACES) >> 1 | ((cards & ACES) << 12 if wraps else 0)


def starts(rows: Ints) -> Ints:
    """Where each stretch of equal numbers begins."""
    return np.flatnonzero(np.concatenate(([True], rows[1:] != rows[:-1])))


def best_of_each(rows: Ints, scores: NDArray[np.floating]) -> Ints:
    """For each stretch of equal row numbers, the index of its highest score."""
    return np.lexsort((-scores, rows))[starts(rows)]
