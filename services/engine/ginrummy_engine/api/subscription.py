"""Sending a game's updates in order. A subscriber keeps only its place, so a slow one is cheap."""

from collections.abc import Awaitable, Callable
from contextlib import aclosing

from ginrummy.v1 import engine_pb2
from ginrummy_engine.api.game_reader import GameReader
from ginrummy_engine.loader import rewound
from ginrummy_engine.positions import Position, stream_of
from ginrummy_engine.update_encoder import field
from ginrummy_engine.updates import write_clocks
from ginrummy_service.refusals import shutting_down
from ginrummy_service.store.notifier import Wake


class Subscription:
    def __init__(
        self,
        reading: GameReader,
        response: type[engine_pb2.PlayResponse | engine_pb2.WatchGameResponse],
        write: Callable[[bytes], Awaitable[None]],
    ) -> None:
        self._reading, self._games = reading, reading.games
        self._response, self._write = response, write
        self._sent: Position | None = None

    async def follow(self, after_version: int | None) -> None:
        """Sends each update after a version, or from the latest, until the game's last."""
        reading = self._reading
        with self._games.store.listen(stream_of(reading.game_id)) as listener, reading.connected():
            await self._begin(after_version)
            while not (self._sent and self._sent.game.is_over):
                wake = await listener.wait()
                if wake is Wake.CLOSING:
                    raise shutting_down()
                cached = self._games.cached(reading.game_id) if wake is Wake.OWN else None
                is_next = cached and self._sent and cached.before == self._sent.tip
                if await self._catch_up(cached if cached and is_next else await reading.latest()):
                    listener.busy = True
                elif wake is Wake.IDLE:
                    await self._send_heartbeat()

    async def _begin(self, after_version: int | None) -> None:
        latest = await self._reading.latest()
        if self._reading.seat:
            await self._games.house_seats.completed(latest)  # It may be waiting for a house bot.
        if after_version is None:
            await self._send(*self._rendered(latest, latest))
            return
        if after_version:
            self._sent = await self._reading.at(latest, after_version)
        if not await self._catch_up(latest) and not latest.game.is_over:
            await self._send_heartbeat()

    async def _catch_up(self, latest: Position) -> bool:
        """Sends whatever is new, and says whether there was any."""
        sent = self._sent
        if sent and latest.before == sent.tip:
            await self._send(*self._rendered(latest, latest))
        elif sent and latest.tip.version <= sent.tip.version:
            if latest.tip != sent.tip:
                raise rewound()
            return False
        else:
            newer = self._reading.since(latest, sent, lambda each: self._rendered(each, latest))
            async with aclosing(newer):
                async for position, response in newer:
                    await self._send(position, response)
        return True

    def _rendered(self, position: Position, latest: Position) -> tuple[Position, bytes]:
        update = self._reading.encoded(position, self._reading.seat, latest)
        return position, field(self._response, "update", update)

    def _send(self, position: Position, response: bytes) -> Awaitable[None]:
        self._sent = position
        return self._write(response)

    async def _send_heartbeat(self) -> None:
        assert self._sent
        now, state = self._games.store.now(), self._sent.clock_state
        clocks = write_clocks(state, now, state.deadline(self._games.heartbeat.outages(now)))
        heartbeat = engine_pb2.Heartbeat(version=self._sent.tip.version, clocks=clocks)
        await self._write(self._response(heartbeat=heartbeat).SerializeToString())
