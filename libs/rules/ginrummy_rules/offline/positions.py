"""A record as the decisions that were made in it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ginrummy_rules.events import Created, Defended, GameEnded, Knocked, Played
from ginrummy_rules.moves import BigGin, Knock, Move, Resign, Show
from ginrummy_rules.play.game import Game, evolve, play_from_event
from ginrummy_rules.play.legality import defence_for, knock_for
from ginrummy_rules.record import Record
from ginrummy_rules.view import View


class Position(NamedTuple):
    view: View  # The player's, just before the move.
    move: Move


def positions_in(record: Record) -> Iterator[Position]:
    """Each move in order. It names its melds only if they are not those that the rules choose."""
    if not isinstance(record, Record):
        raise TypeError("positions_in takes a Record; use positions_in(read_record(path)).")
    for created, *events in record.games:
        assert isinstance(created, Created)
        game = Game.opened(created)
        for event in events:
            if isinstance(event, Played | Knocked | Defended):
                view = game.view(event.seat)
                if view.phase != "defence" or view.rules.defence == "manual":
                    yield Position(view, _as_chosen(view, event))
            elif (
                isinstance(event, GameEnded)
                and game.table.turn
                and event.ending.seat == game.table.turn
            ):
                yield Position(game.view(game.table.turn), Resign())
            game = evolve(game, event)


def _as_chosen(view: View, event: Played | Knocked | Defended) -> Move:
    move = play_from_event(event).move
    if isinstance(event, Defended):
        return Show() if defence_for(view, Show()).loose == event.defence.loose else move
    if isinstance(event, Knocked) and isinstance(move, Knock | BigGin):
        usual = replace(move, melds=None)
        return usual if {*knock_for(view, usual).melds} == {*event.shown.melds} else move
    return move
