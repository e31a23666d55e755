"""Many hands played side by side, for training and for rollouts. Sides are numbered 0 and 1."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ginrummy_bots.learned.arrays import NATURAL_BITS, ONE_JOKER, Ints
from ginrummy_bots.learned.observations import (
    DISCARD,
    DRAW,
    FIRST_DRAW,
    KNOWN,
    LAST,
    LAST_DISCARD,
    LAST_KNOCK,
    OFFER,
    PASSED,
    SECOND_LAST,
    TAKES,
    THIRD_LAST,
    THROWN,
    Observations,
)
from ginrummy_bots.learned.policy import DECLINE, KNOCK, TAKE
from ginrummy_bots.learned.showdowns import knock_points
from ginrummy_bots.learned.stakes import Stakes, context
from ginrummy_rules.solver.arrange import least_deadwood
from ginrummy_rules.table import DEAD_STOCK

OVER = -1
MOST_TAKES = 40  # Two players who only take discards are cut off sooner than the rules would.


@dataclass
class Hands:
    """Every array has a row for each hand, and then, where it says so, a column for each side."""

    stakes: Sequence[tuple[Stakes, Stakes]]
    held: Ints  # By side.
    shown_by_side: Ints
    pile: Ints
    top: Ints
    cards: Ints  # The stock, top last.
    stock: Ints
    phase: Ints
    turn: Ints
    dealer: Ints
    points: Ints = field(init=False)  # Side 0's, negative if side 1 scored.
    knocker: Ints = field(init=False)  # The side that ended the hand, or -1.

    def __post_init__(self) -> None:
        self.points = np.zeros(len(self.pile), np.int64)
        self.knocker = np.full(len(self.pile), -1)
        self._contexts = np.array([[context(side) for side in sides] for sides in self.stakes])
        self._limits, self._jokers, self._last_chance = np.array(
            [(s.knock_limit, s.rules.jokers, s.rules.last_discard_knock) for s, _ in self.stakes]
        ).T
        self._draw(np.flatnonzero(self.phase == FIRST_DRAW))

    def playing(self) -> Ints:
        return np.flatnonzero(self.phase != OVER)

    def observations(self, rows: Ints) -> Observations:
        side = self.turn[rows]
        return Observations(
            self.held[rows, side],
            self.pile[rows],
            self.top[rows],
            self.stock[rows],
            self.phase[rows],
            self._limits[rows],
            self._jokers[rows],
            self.shown_by_side[rows, side],
            self.shown_by_side[rows, 1 - side],
            self._contexts[rows, side],
        )

    def play(self, rows: Ints, moves: Ints) -> None:
        """Makes one legal move in each of these hands."""
        discards = (moves > DECLINE) & (moves < TAKE)
        self._decline(rows[moves == DECLINE])
        self._take(rows[moves == TAKE])
        self._discard(rows[discards], moves[discards])
        for row, move in zip(
            *(part[moves > KNOCK].tolist() for part in (rows, moves)), strict=True
        ):
            side = int(self.turn[row])
            self.points[row] = self.knock_would_score(row, move - KNOCK) * (1 - 2 * side)
            self.held[row, side] -= 1 << move - KNOCK
            self.knocker[row], self.phase[row] = side, OVER

    def knock_would_score(self, row: int, card: int) -> int:
        side, stakes = self.turn[row], self.stakes[row][0]
        mine, theirs = int(self.held[row, side]), int(self.held[row, 1 - side])
        rules = stakes.rules
        if rules.big_gin_bonus >= rules.gin_bonus and not least_deadwood(mine, rules):
            return knock_points(mine, theirs, stakes, big_gin=True)
        return knock_points(mine - (1 << card), theirs, stakes)

    def _decline(self, rows: Ints) -> None:
        phase = self.phase[rows]
        self.shown_by_side[rows, self.turn[rows], PASSED] |= 1 << self.top[rows] & NATURAL_BITS
        self.phase[rows[phase == LAST_DISCARD]] = OVER
        passes = rows[phase == OFFER]
        self.turn[passes] ^= 1
        both_passed = passes[self.turn[passes] != self.dealer[passes]]
        self._draw(np.concatenate([rows[phase == DRAW], both_passed]))

    def _draw(self, rows: Ints) -> None:
        self.stock[rows] -= 1
        self.held[rows, self.turn[rows]] += 1 << self.cards[rows, self.stock[rows]]
        self.top[rows], self.phase[rows] = 0, DISCARD

    def _take(self, rows: Ints) -> None:
        side, card = self.turn[rows], 1 << self.top[rows]
        self.held[rows, side] += card
        self.pile[rows] -= card
        self.shown_by_side[rows, side, KNOWN] += card
        self.shown_by_side[rows, side, TAKES] += 1
        self.phase[rows] = np.where(self.phase[rows] == LAST_DISCARD, LAST_KNOCK, DISCARD)

    def _discard(self, rows: Ints, cards: Ints) -> None:
        side, card = self.turn[rows], 1 << cards
        self.held[rows, side] -= card
        self.pile[rows] += card
        shown_fields = self.shown_by_side[rows, side]
        known = np.where(
            card == ONE_JOKER, shown_fields[:, KNOWN] >= card, shown_fields[:, KNOWN] & card > 0
        )
        shown_fields[:, KNOWN] -= card * known
        shown_fields[:, THROWN] |= card & NATURAL_BITS
        shown_fields[:, [SECOND_LAST, THIRD_LAST]] = shown_fields[:, [LAST, SECOND_LAST]]
        shown_fields[:, LAST] = card & NATURAL_BITS
        self.shown_by_side[rows, side] = shown_fields
        self.top[rows], self.turn[rows] = cards, 1 - side
        at_the_end = np.where(self._last_chance[rows], LAST_DISCARD, OVER)
        phase = np.where(self.stock[rows] <= DEAD_STOCK, at_the_end, DRAW)
        self.phase[rows] = np.where(shown_fields[:, TAKES] >= MOST_TAKES, OVER, phase)
