"""One call's reading of one game: who it is for, in which lane, and with what clocks."""

from collections.abc import AsyncGenerator, Callable
from contextlib import AbstractContextManager, nullcontext
from typing import TypeVar

from ginrummy_engine.games import Games
from ginrummy_engine.positions import Position
from ginrummy_engine.update_encoder import encode_update
from ginrummy_engine.updates import Viewer
from ginrummy_rules.seats import Seat
from ginrummy_service.calls import Call
from ginrummy_service.lanes import Reader

T = TypeVar("T")

RESUME_VERSIONS = 500  # A seat that is further behind than this is reading history.


class GameReader:
    def __init__(self, games: Games, game_id: str, seat: Seat | None, call: Call) -> None:
        self.games, self.game_id, self.seat, self.call = games, game_id, seat, call
        self.history = call.history.about(game_id)

    async def latest(self) -> Position:
        return await self.games.loader.latest(self.game_id, self._reader(behind=0))

    async def at(self, latest: Position, version: int) -> Position:
        reader = self._reader(latest.tip.version - version)
        return await self.games.loader.at(latest, version, reader)

    def since(
        self, latest: Position, sent: Position | None, render: Callable[[Position], T]
    ) -> AsyncGenerator[T]:
        """Each position after one that was sent, as far as the latest."""
        reader = self._reader(latest.tip.version - (sent.tip.version if sent else 0))
        return self.games.loader.between(latest, sent or 0, latest.tip.version, reader, render)

    def encoded(self, position: Position, viewer: Viewer, latest: Position) -> bytes:
        now, superseded = self.games.store.now(), position.tip.version < latest.tip.version
        return encode_update(position, viewer, now, self.games.heartbeat.outages(now), superseded)

    def connected(self) -> AbstractContextManager[None]:
        """For a stream, during which the opponent is told that this seat is there."""
        known = self.games.cached(self.game_id)
        if not self.seat or (known and known.house and known.house.seat):
            return nullcontext()
        return self.games.connected.stream(f"{self.game_id}.{self.seat}")

    async def is_connected(self, seat: Seat) -> bool:
        return await self.games.connected.has(f"{self.game_id}.{seat}")

    def _reader(self, behind: int) -> Reader:
        if self.seat and behind <= RESUME_VERSIONS:
            return self.games.loader.live(self.call.caller.key)
        return self.history
