"""What the player to move can see, for many positions at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ginrummy_bots.learned.arrays import NATURAL_BITS, Flags, Floats, Ints
from ginrummy_bots.learned.outcomes import payoffs
from ginrummy_bots.learned.stakes import Stakes, context
from ginrummy_rules import JOKER, View
from ginrummy_rules.cards import holds
from ginrummy_rules.seats import Seat
from ginrummy_rules.table import DEAD_STOCK, Phase, Table

# Those before DISCARD have a card on offer. Nobody is asked in FIRST_DRAW, which is forced.
PHASES: tuple[Phase, ...] = ("offer", "draw", "last_discard", "discard", "last_knock", "first_draw")
OFFER, DRAW, LAST_DISCARD, DISCARD, LAST_KNOCK, FIRST_DRAW = range(len(PHASES))

# The fields of what a player has shown this hand: the cards known to be held, those thrown, those
# passed over, the last three thrown, and the number taken.
SHOWN_FIELDS = 7
KNOWN, THROWN, PASSED, LAST, SECOND_LAST, THIRD_LAST, TAKES = range(SHOWN_FIELDS)


class Shown:
    """The pile, and what each player has shown. It can follow a hand as that goes on."""

    def __init__(self, table: Table) -> None:
        self.by_side = [[0] * SHOWN_FIELDS, [0] * SHOWN_FIELDS]
        self._top = table.hand.first_upcard or 0
        self.pile, self._plays = 1 << self._top if self._top else 0, 0
        self.follow(table)

    def follow(self, table: Table) -> None:
        for seat, action, card in table.history[self._plays :]:
            shown, top = self.by_side[seat - 1], 1 << self._top
            if action == "take":
                shown[KNOWN] += top
                shown[TAKES] += 1
                self.pile -= top
            elif action == "discard" and card:
                self._top, natural = card, 1 << card & NATURAL_BITS
                shown[KNOWN] -= holds(shown[KNOWN], card) << card
                shown[THROWN] |= natural
                shown[LAST : THIRD_LAST + 1] = natural, shown[LAST], shown[SECOND_LAST]
                self.pile += 1 << card
            else:
                shown[PASSED] |= top & NATURAL_BITS
        self._plays = len(table.history)


class Observations(NamedTuple):
    held: Ints
    pile: Ints
    top: Ints  # The card on offer, or the one just taken; else 0.
    stock: Ints
    phase: Ints
    knock_limit: Ints
    jokers: Ints  # In the pack.
    last_discard_knock: Ints
    own: Ints  # What each player has shown.
    theirs: Ints
    context: Floats
    payoffs: Floats

    def only(self, rows: Ints | Flags) -> "Observations":
        return Observations._make(part[rows] for part in self)

    @property
    def unseen(self) -> Ints:
        """The cards that are in the stock or hidden in the opponent's hand."""
        pack = NATURAL_BITS + (self.jokers << JOKER)
        return pack - self.held - self.pile - self.theirs[:, KNOWN]

    @property
    def is_last_turn(self) -> Flags:
        """Whether the hand is dead unless the player knocks now."""
        last: Flags = (self.stock <= DEAD_STOCK) & (self.last_discard_knock == 0)
        return last


def stakes_of(table: Table, seat: Seat) -> Stakes:
    return Stakes.of(table.rules, table.hand.knock_limit, table.hand.multiplier, table.score, seat)


def observations_of(views: Sequence[View]) -> Observations:
    """Views, each of a seat whose turn it is, as arrays."""
    rows, stakes = [], []
    for table, seat, (held, _) in views:
        assert seat
        shown, phase = Shown(table), PHASES.index(table.phase)
        top = table.pile[-1] if phase < DISCARD else table.just_taken or 0
        seen = (held, shown.pile, top, table.stock_count, phase, table.hand.knock_limit)
        options = table.rules.jokers, table.rules.last_discard_knock
        rows.append((*seen, *options, *shown.by_side[seat - 1], *shown.by_side[2 - seat]))
        stakes.append(stakes_of(table, seat))
    parts = np.array(rows, np.int64)
    own, theirs = parts[:, -2 * SHOWN_FIELDS : -SHOWN_FIELDS], parts[:, -SHOWN_FIELDS:]
    at_stake = [np.array(list(map(read, stakes))) for read in (context, payoffs)]
    return Observations._make([*parts.T[: -2 * SHOWN_FIELDS], own, theirs, *at_stake])
