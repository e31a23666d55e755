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

# The fields of what a player has shown this hand: the cards known to be held, those thrown, those
# passed over, the last three thrown, and the number taken.
SHOWN_FIELDS = 7
KNOWN, THROWN, PASSED, LAST, SECOND_LAST, THIRD_LAST, TAKES = range(SHOWN_FIELDS)


class Observations(NamedTuple):
    held: Ints
    pile: Ints
    top: Ints  # The card on offer, or the one just taken; else 0.
    stock: Ints
    phase: Ints
    knock_limit: Ints
    jokers: Ints  # In the pack.
    own: Ints  # What each player has shown.
    theirs: Ints
    context: Floats

    def only(self, rows: Ints | Flags) -> "Observations":
        return Observations._make(part[rows] for part in self)

    @property
    def unseen(self) -> Ints:
        """The cards that are in the stock or hidden in the opponent's hand."""
        pack = NATURAL_BITS + (self.jokers << JOKER)
        return pack - self.held - self.pile - self.theirs[:, KNOWN]


def stakes_of(table: Table, seat: Seat) -> Stakes:
    return Stakes.of(table.rules, table.hand.knock_limit, table.hand.multiplier, table.score, seat)


def observations_of(views: Sequence[View]) -> Observations:
    """Views, each of a seat whose turn it is, as arrays."""
    rows, contexts = [], []
    for table, seat, (held, _) in views:
        assert seat
        shown_by_side, phase = _shown_by_side(table), PHASES.index(table.phase)
        top = table.pile[-1] if phase < DISCARD else table.just_taken or 0
        seen = (held, held_of(table.pile), top, table.stock_count, phase, table.hand.knock_limit)
        rows.append((*seen, table.rules.jokers, *shown_by_side[seat - 1], *shown_by_side[2 - seat]))
        contexts.append(context(stakes_of(table, seat)))
    parts = np.array(rows, np.int64)
    own, theirs = parts[:, -2 * SHOWN_FIELDS : -SHOWN_FIELDS], parts[:, -SHOWN_FIELDS:]
    return Observations._make([*parts.T[: -2 * SHOWN_FIELDS], own, theirs, np.array(contexts)])


def _shown_by_side(table: Table) -> list[list[int]]:
    shown_by_side = [[0] * SHOWN_FIELDS, [0] * SHOWN_FIELDS]
    top = table.hand.first_upcard or 0
    for seat, action, card in table.history:
        shown_fields = shown_by_side[seat - 1]
        if action == "take":
            shown_fields[KNOWN] += 1 << top
            shown_fields[TAKES] += 1
        elif action == "discard" and card:
            top, natural = card, 1 << card & NATURAL_BITS
            shown_fields[KNOWN] -= holds(shown_fields[KNOWN], card) << card
            shown_fields[THROWN] |= natural
            shown_fields[LAST : THIRD_LAST + 1] = (
                natural,
                shown_fields[LAST],
                shown_fields[SECOND_LAST],
            )
        else:
            shown_fields[PASSED] |= 1 << top & NATURAL_BITS
    return shown_by_side
