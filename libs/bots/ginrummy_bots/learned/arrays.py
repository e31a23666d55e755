"""Holdings as arrays. A holding is the rules' integer; a card's column is its number less one."""

import numpy as np
from numpy.typing import NDArray

from ginrummy_rules.cards import JOKER, NATURALS

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]

COLUMNS = int(JOKER)
NATURAL_BITS = (1 << JOKER) - 2
ONE_JOKER = 1 << JOKER
BITS: Ints = 1 << np.arange(1, COLUMNS + 1, dtype=np.int64)
VALUES: Ints = np.array([min(card.rank, 10) for card in NATURALS] + [0], np.int64)


def spread(held: Ints) -> NDArray[np.uint8]:
    """Holdings with a new last axis of columns: 1 for a card held, and the number of jokers."""
    packed = np.ascontiguousarray(held >> 1, "<i8")[..., None].view(np.uint8)
    cards = np.unpackbits(packed, axis=-1, count=COLUMNS, bitorder="little")
    cards[..., -1] = held >> JOKER
    return cards


def count(held: Ints) -> Ints:
    cards: Ints = np.bitwise_count(held & NATURAL_BITS) + (held >> JOKER)
    return cards


def starts(rows: Ints) -> Ints:
    """Where each stretch of equal numbers begins."""
    return np.flatnonzero(np.concatenate(([True], rows[1:] != rows[:-1])))


def best_of_each(rows: Ints, scores: NDArray[np.floating]) -> Ints:
    """For each stretch of equal row numbers, the index of its highest score."""
    return np.lexsort((-scores, rows))[starts(rows)]
