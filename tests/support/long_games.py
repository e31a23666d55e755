"""Games of any length, put straight into a store."""

from functools import reduce

from ginrummy_engine.clocks import Clock
from ginrummy_engine.codec import AcceptedCommand, HouseSeat, encode
from ginrummy_engine.positions import stream_of
from ginrummy_rules import Discard, Draw, Join, Pass, Resign, legal_moves, preset
from ginrummy_rules.play.commands import Play
from ginrummy_rules.play.decide import create, decide
from ginrummy_rules.play.game import Game, evolve
from tests.support.entries import append


def never_knocks(view):
    """Every hand is dead, so the game goes on for as long as is wanted."""
    return next(move for move in legal_moves(view) if isinstance(move, Pass | Draw | Discard))


async def store_long_game(store, game_id, entries):
    """A game that ends, by a resignation, at exactly this version."""
    created, now = create(game_id, preset("house"), bytes(32)), store.now()
    game = Game.opened(created)
    commands = [AcceptedCommand(now, 0, [created], clock=Clock(), house=HouseSeat())]
    for version in range(2, entries + 1):
        seat = game.table.turn or version - 1
        move = never_knocks(game.view(seat)) if game.table.turn else Join()
        events = decide(game, Play(seat, move if version < entries else Resign()))
        commands.append(AcceptedCommand(now, seat, events))
        game = reduce(evolve, events, game)
    await append(store, stream_of(game_id), *map(encode, commands))
