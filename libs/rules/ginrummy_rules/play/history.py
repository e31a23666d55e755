"""A game that deals itself, together with the events that it has had."""

from itertools import chain
from typing import NamedTuple

from ginrummy_rules.events import Created, Dealt, Event
from ginrummy_rules.moves import Join
from ginrummy_rules.play.commands import Command, Play
from ginrummy_rules.play.decide import decide
from ginrummy_rules.play.game import Game, evolve, result_of
from ginrummy_rules.scoring.settlement import settle_game
from ginrummy_rules.seats import SEATS, Seat


class History(NamedTuple):
    """Nothing in it changes, so copies share it, and a move costs the same in any hand."""

    game: Game
    earlier: tuple[tuple[Event, ...], ...] = ()  # From one deal to the next.
    latest: tuple[Event, ...] = ()

    @staticmethod
    def dealt(created: Created) -> "History":
        """With both seats taken, and the first hand dealt."""
        history = History(Game.opened(created), (), (created,))
        for seat in SEATS:
            history = history.after(Play(seat, Join()))
        return history

    def after(self, command: Command) -> "History":
        game, earlier, latest = self
        for event in decide(game, command):
            if isinstance(event, Dealt):
                earlier, latest = (*earlier, latest), ()
            game, latest = evolve(game, event), (*latest, event)
        return History(game, earlier, latest)

    @property
    def winner(self) -> Seat | None:
        table = self.game.table
        return None if table.turn else settle_game(table.rules, result_of(table)).winner

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(chain(*self.earlier, self.latest))
