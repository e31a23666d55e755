"""What the player to move can see, for many positions at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ginrummy_bots.learned.arrays import NATURAL_BITS, Flags, Floats, Ints
from ginrummy_bots.learned.stakes import Stakes, context
from ginrummy_rules import JOKER, View
from ginrummy_rules.cards import held_of, holds
from ginrummy_rules.seats import Seat
from ginrummy_rules.table import Phase, Table

PHASES: tuple[Phase, ...] = ("offer", "draw", "last_discard", "discard", "last_knock", "first_draw")
OFFER, DRAW, LAST_DISCARD, DISCARD, LAST_KNOCK, FIRST_DRAW = range(len(PHASES))

# A trail is what a player has shown this hand: the cards known to be held, those thrown, those
# passed over, the last three thrown, and the number taken.
TRAIL = 7
KNOWN, THROWN, PASSED, LAST, SECOND_LAST, THIRD_LAST, TAKES = range(TRAIL)


class Sights(NamedTuple):
    held: Ints
    pile: Ints
    top: Ints  # The card on offer, or the one just taken; else 0.
    stock: Ints
    phase: Ints
    knock_limit: Ints
    jokers: Ints  # In the pack.
    own: Ints  # Trails.
    theirs: Ints
    context: Floats

    def only(self, rows: Ints | Flags) -> "Sights":
        return Sights._make(part[rows] for part in self)

    @property
    def unseen(self) -> Ints:
        """The cards that are in the stock or hidden in the opponent's hand."""
        pack = NATURAL_BITS + (self.jokers << JOKER)
        return pack - self.held - self.pile - self.theirs[:, KNOWN]


def stakes_of(table: Table, seat: Seat) -> Stakes:
    return Stakes.of(table.rules, table.hand.knock_limit, table.hand.multiplier, table.score, seat)


def sights_of(views: Sequence[View]) -> Sights:
    """Views, each of a seat whose turn it is, as arrays."""
    rows, contexts = [], []
    for table, seat, (held, _) in views:
        assert seat
        trails, phase = _trails(table), PHASES.index(table.phase)
        top = table.pile[-1] if phase < DISCARD else table.just_taken or 0
        seen = (held, held_of(table.pile), top, table.stock_count, phase, table.hand.knock_limit)
        rows.append((*seen, table.rules.jokers, *trails[seat - 1], *trails[2 - seat]))
        contexts.append(context(stakes_of(table, seat)))
    parts = np.array(rows, np.int64)
    own, theirs = parts[:, -2 * TRAIL : -TRAIL], parts[:, -TRAIL:]
    return Sights._make([*parts.T[: -2 * TRAIL], own, theirs, np.array(contexts)])


def _trails(table: Table) -> list[list[int]]:
    trails = [[0] * TRAIL, [0] * TRAIL]
    top = table.hand.first_upcard or 0
    for seat, action, card in table.history:
        trail = trails[seat - 1]
        if action == "take":
            trail[KNOWN] += 1 << top
            trail[TAKES] += 1
        elif action == "discard" and card:
            top, natural = card, 1 << card & NATURAL_BITS
            trail[KNOWN] -= holds(trail[KNOWN], card) << card
            trail[THROWN] |= natural
            trail[LAST : THIRD_LAST + 1] = natural, trail[LAST], trail[SECOND_LAST]
        else:
            trail[PASSED] |= 1 << top & NATURAL_BITS
    return trails
