"""A match as a row of moments to step through."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ginrummy_rules.events import Created, Dealt, Event, GameEnded, HandEnded, Knocked, Played
from ginrummy_rules.play.game import Game, evolve
from ginrummy_rules.seats import SEATS, Seat


class Moment(NamedTuple):
    game: int
    hand: int
    place: int  # The event's, in its game.
    event: Event
    after: Game
    known: tuple[Seat, ...]  # Whose cards the source gives.


class Timeline:
    def __init__(self, games: Sequence[Sequence[Event]]) -> None:
        self.moments = [m for at, events in enumerate(games, 1) for m in _moments(at, events)]
        self.at = 0

    @property
    def now(self) -> Moment:
        return self.moments[self.at]

    @property
    def is_at_end(self) -> bool:
        return self.at == len(self.moments) - 1

    def go(self, to: int) -> None:
        self.at = min(max(to, 0), len(self.moments) - 1)

    def step(self, by: int) -> None:
        self.go(self.at + by)

    def jump(self, by: int, part: Callable[[Moment], object]) -> None:
        """To the next start of a hand or a game, or back to the last one."""
        parts = list(map(part, self.moments))
        starts = [at for at in range(len(parts)) if at == 0 or parts[at] != parts[at - 1]]
        self.seek(by, [*starts, len(parts) - 1] if by > 0 else starts)

    def seek(self, by: int, places: Sequence[int]) -> None:
        ahead = [at for at in places if (at - self.at) * by > 0]
        self.at = min(ahead, key=lambda at: abs(at - self.at), default=self.at)

    def open_at(self, game: int | None, hand: int | None) -> None:
        wanted = (game in (None, m.game) and hand in (None, m.hand) for m in self.moments)
        self.at = next((at for at, is_it in enumerate(wanted) if is_it), 0)


def _moments(number: int, events: Sequence[Event]) -> Iterator[Moment]:
    if not (events and isinstance(events[0], Created)):
        return
    game, hand = Game.opened(events[0]), 0
    known: tuple[Seat, ...] = ()
    for index, event in enumerate(events):
        if isinstance(event, Dealt | HandEnded):
            hand = len(game.table.score.hands) + 1
        if isinstance(event, Dealt):
            known = tuple(seat for seat in SEATS if event.hands.of(seat))
        game = evolve(game, event)
        if isinstance(event, Dealt | Played | Knocked | HandEnded | GameEnded):
            yield Moment(number, hand, index, event, game, known)
