"""Many hands played side by side, for training and for rollouts. Sides are numbered 0 and 1."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ginrummy_bots.forced import big_gin_pays
from ginrummy_bots.learned.arrays import NATURAL_BITS, ONE_JOKER, Floats, Ints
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
from ginrummy_bots.learned.outcomes import MOST_DEADWOOD, OPPOSITE, SHOWDOWNS, payoffs
from ginrummy_bots.learned.policy import DECLINE, KNOCK, TAKE
from ginrummy_bots.learned.showdowns import deadwoods, scored
from ginrummy_bots.learned.stakes import Stakes, context
from ginrummy_rules.table import DEAD_STOCK

OVER = -1
MOST_TAKES = 40  # Two players who only take discards are cut off sooner than the rules would.


class Fixed(NamedTuple):
    """What stays the same through a hand."""

    stakes: Sequence[tuple[Stakes, Stakes]]
    contexts: Floats  # By side.
    payoffs: Floats  # By side.
    knock_limit: Ints
    jokers: Ints
    last_discard_knock: Ints

    @staticmethod
    def of(stakes: Sequence[tuple[Stakes, Stakes]]) -> "Fixed":
        by_side = [np.array([[read(a), read(b)] for a, b in stakes]) for read in (context, payoffs)]
        rules = [(s.knock_limit, s.rules.jokers, s.rules.last_discard_knock) for s, _ in stakes]
        return Fixed._make([stakes, *by_side, *np.array(rules).T])


@dataclass
class Hands:
    """Every array has a row for each hand, and then, where it says so, a column for each side."""

    fixed: Fixed
    deal: Ints  # The hand's row in `fixed`, which its copies share.
    held: Ints  # By side.
    shown_by_side: Ints
    pile: Ints
    top: Ints
    cards: Ints  # The stock, top last.
    stock: Ints
    phase: Ints
    turn: Ints
    dealer: Ints
    # Once a hand is over, for side 0:
    points: Ints  # Negative if side 1 scored.
    outcome: Ints

    @staticmethod
    def begun(stakes: Sequence[tuple[Stakes, Stakes]], **position: Ints) -> "Hands":
        ends = {name: np.zeros(len(stakes), np.int64) for name in ("points", "outcome")}
        hands = Hands(Fixed.of(stakes), np.arange(len(stakes)), **position, **ends)
        hands._draw(np.flatnonzero(hands.phase == FIRST_DRAW))
        return hands

    def only(self, rows: Ints) -> "Hands":
        """A copy of some hands."""
        return Hands(self.fixed, *(part[rows] for part in self._arrays()))

    @staticmethod
    def joined(copies: Sequence["Hands"]) -> "Hands":
        parts = zip(*(each._arrays() for each in copies), strict=True)
        return Hands(copies[0].fixed, *map(np.concatenate, parts))

    def playing(self) -> Ints:
        return np.flatnonzero(self.phase != OVER)

    def observations(self, rows: Ints) -> Observations:
        side, deal = self.turn[rows], self.deal[rows]
        return Observations(
            self.held[rows, side],
            self.pile[rows],
            self.top[rows],
            self.stock[rows],
            self.phase[rows],
            self.fixed.knock_limit[deal],
            self.fixed.jokers[deal],
            self.fixed.last_discard_knock[deal],
            self.shown_by_side[rows, side],
            self.shown_by_side[rows, 1 - side],
            self.fixed.contexts[deal, side],
            self.fixed.payoffs[deal, side],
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
            self._knock(row, move - KNOCK)

    def play_in_step(self, rows: Ints, moves: Ints) -> None:
        """As `play`, but a take sends the card that would have been drawn to the bottom.

        The stock is no less random for it, and copies of a hand go on drawing the same cards.
        """
        takes = rows[moves == TAKE]
        moved = (np.arange(self.cards.shape[1]) - 1) % self.stock[takes, None]
        self.cards[takes] = np.take_along_axis(self.cards[takes], moved, axis=1)
        self.play(rows, moves)

    def defence_to(self, row: int, shown: int) -> int:
        """The deadwood that a knock which shows these cards would leave the opponent."""
        _, theirs, stakes = self._facing(row)
        return min(deadwoods(shown, theirs, stakes.rules)[1], MOST_DEADWOOD)

    def _arrays(self) -> list[Ints]:
        return [part for name, part in vars(self).items() if name != "fixed"]

    def _facing(self, row: int) -> tuple[int, int, Stakes]:
        side = self.turn[row]
        stakes = self.fixed.stakes[self.deal[row]][side]
        return int(self.held[row, side]), int(self.held[row, 1 - side]), stakes

    def _knock(self, row: int, card: int) -> None:
        mine, theirs, stakes = self._facing(row)
        rules, side = stakes.rules, self.turn[row]
        big_gin = big_gin_pays(mine, rules)
        knocker, defender = deadwoods(mine if big_gin else mine - (1 << card), theirs, rules)
        outcome = SHOWDOWNS[knocker, min(defender, MOST_DEADWOOD)]
        self.points[row] = scored(knocker, defender, stakes, big_gin) * (1 - 2 * side)
        self.outcome[row], self.phase[row] = OPPOSITE[outcome] if side else outcome, OVER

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
        at_the_end = np.where(self.fixed.last_discard_knock[self.deal[rows]], LAST_DISCARD, OVER)
        phase = np.where(self.stock[rows] <= DEAD_STOCK, at_the_end, DRAW)
        self.phase[rows] = np.where(shown_fields[:, TAKES] >= MOST_TAKES, OVER, phase)
