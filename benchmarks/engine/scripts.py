"""Games worked out beforehand, so that the load costs little and the server is what is measured."""

import hashlib
import time
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from ginrummy.v1 import engine_pb2
from ginrummy_bots import bot_named
from ginrummy_engine.clocks import Clock
from ginrummy_engine.codec import AcceptedCommand, HouseSeat, encode
from ginrummy_engine.positions import Position, stream_of
from ginrummy_rules import Join, Rules, preset
from ginrummy_rules.play.commands import Play
from ginrummy_rules.play.decide import create, decide
from ginrummy_rules.play.game import Game, evolve
from ginrummy_rules.seats import Seat
from ginrummy_rules.view import Bot
from ginrummy_service.store.contract import Store
from ginrummy_service.store.entries import START, Append, Write
from ginrummy_wire.moves import write_move

CLOCK = Clock(60, 180)  # The usual one, so that each move also moves a deadline.


class Script(NamedTuple):
    """A game between two `medium` bots. No two scripts share a deal, so no cache is flattered."""

    game_id: str
    commands: list[AcceptedCommand]
    moves: list[tuple[Seat, bytes]]  # Each as a Play stream carries it, from the first deal on.

    @staticmethod
    def of(
        game_id: str, most_moves: int = 10**6, rules: Rules | None = None, bot: Bot | None = None
    ) -> "Script":
        secret, bot = hashlib.sha256(game_id.encode()).digest(), bot or bot_named("medium")
        now = int(time.time() * 1000)
        created = create(game_id, rules or preset("house"), secret)
        game, commands, moves = (
            Game.opened(created),
            [AcceptedCommand(now, 0, [created], clock=CLOCK, house=HouseSeat())],
            [],
        )
        while not game.is_over and len(moves) < most_moves:
            seat = game.table.turn or len(commands)
            move = bot(game.view(seat)) if game.table.turn else Join(secret[::-1])
            if game.table.turn:
                submit = {"expected_version": len(commands), "move": write_move(move)}
                moves.append((seat, engine_pb2.PlayRequest(submit=submit).SerializeToString()))
            commands.append(AcceptedCommand(now, seat, decide(game, Play(seat, move))))
            game = reduce(evolve, commands[-1].events, game)
        return Script(game_id, commands, moves)

    async def store_dealt(self, store: Store) -> None:
        now = store.now()
        await self.store_commands(
            store, [command._replace(time_ms=now) for command in self.commands[:3]]
        )

    async def store_commands(self, store: Store, commands: Sequence[AcceptedCommand]) -> None:
        stream, appends, position = stream_of(self.game_id), [], None
        for command in commands:
            appends.append(Append.of(stream, position.tip if position else START, encode(command)))
            tip = appends[-1].entry.tip
            position = (
                position.after(tip, command) if position else Position.first(stream, tip, command)
            )
        await store.write(Write(appends, position.listings() if position else ()))
