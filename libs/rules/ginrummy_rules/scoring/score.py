"""Hand points as a game goes on, in one column or Hollywood's three."""

from collections.abc import Iterable
from typing import NamedTuple

from ginrummy_rules.options import Rules
from ginrummy_rules.scoring.showdown import End
from ginrummy_rules.seats import SEATS, Pair, Seat, added


class HandScore(NamedTuple):
    """One line of the score sheet."""

    end: End | None  # None for a hand cut short, or known only by its points.
    points: Pair[int]
    columns: tuple[int, ...] = ()  # The columns that the points went into, counted from 0.

    @property
    def winner(self) -> Seat | None:
        return next((seat for seat in SEATS if self.points.of(seat)), None)

    @property
    def boxes_doubled(self) -> bool:
        """Whether the hand earned extra boxes, and a spade doubled them."""
        return isinstance(self, _BoxesDoubled)

    def with_boxes_doubled(self, doubled: bool) -> "HandScore":
        return (_BoxesDoubled if doubled else HandScore)(*self)

    def extra_boxes(self, rules: Rules) -> int:
        boxes = {
            "gin": rules.gin_boxes,
            "big_gin": rules.gin_boxes,
            "undercut": rules.undercut_boxes,
        }
        return boxes.get(self.end or "", 0) * (1 + self.boxes_doubled)


class _BoxesDoubled(HandScore):
    """A class and not a fourth field, since programs unpack a `HandScore` into three."""

    __slots__ = ()
    __hash__ = HandScore.__hash__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _BoxesDoubled) and super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other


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
        return added([column.points for column in self.columns])

    def adding(self, hand: HandScore) -> "Score":
        columns = list(self.columns)
        if winner := hand.winner:
            for index in hand.columns:
                columns[index] = columns[index].entering(winner, hand.points.of(winner))
        return Score((*self.hands, hand), tuple(columns))

    def line_for(
        self, end: End | None, points: Pair[int], rules: Rules, *, doubled: bool = False
    ) -> HandScore:
        """The next hand's line: a win goes into each open column begun, and begins one more."""
        hand = HandScore(end, points)
        winner = hand.winner
        if winner is None:
            return hand
        still_open = [i for i, column in enumerate(self.columns) if not column.closed_by(rules)]
        begun = [i for i in still_open if self.columns[i].boxes.of(winner)]
        fresh = [i for i in still_open if i not in begun]
        hand = hand._replace(columns=tuple(sorted(begun + fresh[:1])))
        return hand.with_boxes_doubled(doubled and hand.extra_boxes(rules) > 0)

    def reached_target(self, rules: Rules) -> Seat | None:
        """Once every column is closed, the seat that closed more of them."""
        closers = [column.closed_by(rules) for column in self.columns]
        return None if None in closers else max(SEATS, key=closers.count)
