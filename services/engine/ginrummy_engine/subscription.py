"""Sending a game's updates in order. A subscriber keeps only its place, so a slow one is cheap."""

from collections.abc import Awaitable, Callable, Iterable
from itertools import chain, pairwise

from ginrummy.v1 import engine_pb2
from ginrummy_engine.encoder import encode_response
from ginrummy_engine.games import Games
from ginrummy_engine.positions import Position, stream_of
from ginrummy_engine.updates import write_clocks
from ginrummy_rules.seats import Seat
from ginrummy_service.refusals import shutting_down, try_again
from ginrummy_service.store.contract import Conflict
from ginrummy_service.store.notifier import Wake


class Subscription:
    def __init__(
        self,
        games: Games,
        game_id: str,
        seat: Seat | None,
        response: type[engine_pb2.PlayResponse | engine_pb2.WatchGameResponse],
        write: Callable[[bytes], Awaitable[None]],
    ) -> None:
        self._games, self._game_id, self._seat = games, game_id, seat
        self._response, self._write = response, write
        self._sent: Position | None = None

    async def follow(self, after_version: int | None) -> None:
        """Sends each update after a version, or from the latest, until the game's last."""
        games, game_id = self._games, self._game_id
        with games.store.listen(stream_of(game_id)) as listener:
            if after_version is None:
                await self._send(await games.latest(game_id))
            else:
                if after_version:
                    self._sent = await games.at(game_id, after_version)
                else:
                    await games.latest(game_id)
                if not await self._catch_up() and not self._is_done():
                    await self._send_heartbeat()
            while not self._is_done():
                wake = await listener.wait()
                if wake is Wake.CLOSING:
                    raise shutting_down()
                cached = games.cached(game_id) if wake is Wake.OWN else None
                if cached and self._sent and cached.before == self._sent.tip:
                    await self._send(cached)
                elif not await self._catch_up() and wake is Wake.IDLE:
                    await self._send_heartbeat()

    def _is_done(self) -> bool:
        return self._sent is not None and self._sent.game.is_over

    async def _catch_up(self) -> bool:
        """Sends whatever the store has that is new, and says whether there was any."""
        before = self._sent
        try:
            newer: Iterable[Position] = await self._games.since(self._game_id, before)
        except Conflict:
            raise try_again(
                "REWOUND", "The store lost the latest moves in a failover; start from the latest."
            ) from None
        for position, following in pairwise(chain(newer, [None])):
            assert position
            if following is None:
                self._games.remember(self._game_id, position)
            await self._send(position, superseded=following is not None)
        return self._sent is not before

    def _send(self, position: Position, superseded: bool = False) -> Awaitable[None]:
        self._sent, now = position, self._games.store.now()
        up_since = self._games.heartbeat.up_since(now)
        encoded = encode_response(self._response, position, self._seat, now, up_since, superseded)
        return self._write(encoded)

    async def _send_heartbeat(self) -> None:
        assert self._sent
        now = self._games.store.now()
        clocks = write_clocks(self._sent.clock_state, now, self._games.heartbeat.up_since(now))
        heartbeat = engine_pb2.Heartbeat(version=self._sent.tip.version, clocks=clocks)
        await self._write(self._response(heartbeat=heartbeat).SerializeToString())
