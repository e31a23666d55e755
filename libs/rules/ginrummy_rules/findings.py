"""What a review finds, and what a hint says. The bots work them out, and the API carries them.

Games and hands count from 1, and `event` indexes `record.games[game - 1]`.

Points lost are weighed by the score: they measure the chance of winning the game, on a scale on
which an ordinary hand's points are themselves. Luck is in plain points.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import hypot
from typing import NamedTuple

from ginrummy_rules.cards import Card, Cards
from ginrummy_rules.moves import BigGin, Knock, Move, Take
from ginrummy_rules.seats import Pair, Seat


class Alternative(NamedTuple):
    move: Move
    behind: float  # Points behind the best move: by rollouts if it was tested, or else by the net.
    deadwood: int  # What the move leaves; for a take, the least that a discard could then leave.

    @property
    def is_gin(self) -> bool:
        """Whether the move goes gin, or takes a card to go gin with."""
        return not self.deadwood and isinstance(self.move, Knock | BigGin | Take)


class Loss(NamedTuple):
    points: float
    margin: float  # Either way, at 95%.


class Mistake(NamedTuple):
    better: Move
    loss: Loss
    reason: str  # One sentence.


class Decision(NamedTuple):
    """A choice that a player had. Moves name no melds, so `played` is among the alternatives."""

    game: int
    hand: int
    event: int  # The event that records the move.
    turn: int  # The player's own, within the hand.
    seat: Seat
    cards: Cards  # Held before the move.
    upcard: Card | None  # On offer, where the choice was whether to take it.
    played: Move
    alternatives: tuple[Alternative, ...]  # Every legal move, best first.
    mistake: Mistake | None

    def alternative(self, move: Move) -> Alternative:
        return next(each for each in self.alternatives if each.move == move)

    @property
    def missed_gin(self) -> bool:
        best, played = self.alternatives[0], self.alternative(self.played)
        return self.mistake is not None and best.is_gin and not played.is_gin


@dataclass(frozen=True, kw_only=True)
class Hint:
    """What the strongest bot would do in a player's place, knowing only what they know."""

    move: Move
    reason: str
    holds: Mapping[Card, float]  # The chance that the opponent holds each card that they could.
    opponent_text: str  # The same in a sentence. Both are empty under rules that the nets lack.


class Luck(NamedTuple):
    """The points that the cards gave a seat, less those that they gave the other."""

    deal: float
    draws: float

    @property
    def total(self) -> float:
        return self.deal + self.draws

    def of(self, seat: Seat) -> "Luck":
        """Seat 1's luck, as this seat had it."""
        return self if seat == 1 else Luck(-self.deal, -self.draws)


class Chance(NamedTuple):
    """Seat 1's chance of winning the game in play, just after an event."""

    game: int
    hand: int
    event: int
    chance: float

    def of(self, seat: Seat) -> float:
        return self.chance if seat == 1 else 1 - self.chance


class HandReview(NamedTuple):
    game: int
    hand: int
    points: Pair[int] | None  # None for a hand cut short.
    luck: Luck | None  # Seat 1's. None for a hand that was not judged.
    decisions: tuple[Decision, ...]
    chances: tuple[Chance, ...]


class Summary(NamedTuple):
    """One seat's match. `result`, which is `luck.total + play`, is over the finished hands."""

    seat: Seat
    hands: int
    decisions: int
    mistakes: int
    lost_a_hand: Loss
    worst: tuple[Decision, ...]  # Up to three.
    result: int  # Hand points won, less those lost.
    luck: Luck
    play: float


@dataclass(frozen=True)
class Review:
    seats: tuple[Seat, ...]  # Those whose decisions were judged.
    hands: tuple[HandReview, ...]
    caveats: tuple[str, ...]  # A sentence for each thing that could not be judged well.

    @property
    def decisions(self) -> tuple[Decision, ...]:
        return tuple(decision for hand in self.hands for decision in hand.decisions)

    @property
    def mistakes(self) -> tuple[Decision, ...]:
        return tuple(decision for decision in self.decisions if decision.mistake)

    @property
    def chances(self) -> tuple[Chance, ...]:
        return tuple(chance for hand in self.hands for chance in hand.chances)

    def decision_at(self, game: int, event: int) -> Decision | None:
        return self._by_place.get((game, event))

    @cached_property
    def _by_place(self) -> dict[tuple[int, int], Decision]:
        return {(decision.game, decision.event): decision for decision in self.decisions}

    def of_seat(self, seat: Seat) -> "Review":
        """As if only this seat's decisions had been judged."""
        hands = (
            hand._replace(decisions=tuple(each for each in hand.decisions if each.seat == seat))
            for hand in self.hands
        )
        return Review((seat,), tuple(hands), self.caveats)

    def summary(self, seat: Seat) -> Summary:
        decisions = [decision for decision in self.decisions if decision.seat == seat]
        losses = [(d.mistake.loss, d) for d in decisions if d.mistake]
        losses.sort(key=lambda each: -each[0].points)
        hands = sum(hand.luck is not None for hand in self.hands)
        lost = Loss(
            sum(loss.points for loss, _ in losses) / max(1, hands),
            hypot(*(loss.margin for loss, _ in losses)) / max(1, hands),
        )
        scored = [(hand.points, hand.luck) for hand in self.hands if hand.points and hand.luck]
        result = sum(2 * points.of(seat) - sum(points) for points, _ in scored)
        luck = Luck(sum(e.deal for _, e in scored), sum(e.draws for _, e in scored)).of(seat)
        worst = tuple(decision for _, decision in losses[:3])
        return Summary(
            seat, hands, len(decisions), len(losses), lost, worst, result, luck, result - luck.total
        )
