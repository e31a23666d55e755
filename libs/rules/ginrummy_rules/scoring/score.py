"""Hand points as a game goes on, in one column or Hollywood's three."""

from collections.abc import Iterable
from typing import NamedTuple

from ginrummy_rules.options import Rules
from ginrummy_rules.scoring.showdown import End
from ginrummy_rules.seats import SEATS, Pair, Seat


class HandScore(NamedTuple):
    """One line of the score sheet."""

    end: End | None  # None for a hand cut short, or known only by its points.
    points: Pair[int]
    columns: tuple[int, ...] = ()  # The columns that the points went into, counted from 0.

    @property
    def winner(self) -> Seat | None:
        return next((seat for seat in SEATS if self.points.of(seat)), None)


class Column(NamedTuple):
    points: Pair[int] = Pair(0, 0)
    boxes: Pair[int] = Pair(0, 0)  # Hands won.

    def closed_by(self, rules: Rules) -> Seat | None:
        return next((seat for seat in SEATS if self.points.of(seat) >= rules.game_target), None)

    def entering(self, seat: Seat, points: int) -> "Column":
        return Column(
            self.points.put(seat, self.points.of(seat) + points),
            self.boxes.put(seat, self.boxes.of(seat) + 1),
        )


class Score(NamedTuple):
    hands: tuple[HandScore, ...]
    columns: tuple[Column, ...]

    @staticmethod
    def of(rules: Rules, hands: Iterable[HandScore] = ()) -> "Score":
        score = Score((), (Column(),) * rules.columns)
        for hand in hands:
            score = score.adding(hand)
        return score

    @property
    def points(self) -> Pair[int]:
        """Each seat's hand points, over all columns."""
        return Pair(*(sum(column.points.of(seat) for column in self.columns) for seat in SEATS))

    def adding(self, hand: HandScore) -> "Score":
        columns = list(self.columns)
        if winner := hand.winner:
            for index in hand.columns:
                columns[index] = columns[index].entering(winner, hand.points.of(winner))
        return Score((*self.hands, hand), tuple(columns))

    def line_for(self, end: End | None, points: Pair[int], rules: Rules) -> HandScore:
        """The next hand's line: a win goes into each open column begun, and begins one more."""
        hand = HandScore(end, points)
        winner = hand.winner
        if winner is None:
            return hand
        still_open = [i for i, column in enumerate(self.columns) if not column.closed_by(rules)]
        begun = [i for i in still_open if self.columns[i].boxes.of(winner)]
        fresh = [i for i in still_open if i not in begun]
        return hand._replace(columns=tuple(sorted(begun + fresh[:1])))

    def reached_target(self, rules: Rules) -> Seat | None:
        """Once every column is closed, the seat that closed more of them."""
        closers = [column.closed_by(rules) for column in self.columns]
        return None if None in closers else max(SEATS, key=closers.count)
