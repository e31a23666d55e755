"""One game's Play stream, which mends itself: no update is missed, and no move made twice."""

import asyncio
import contextlib
from collections.abc import AsyncGenerator, Awaitable, Callable
from typing import Any

import grpc

from ginrummy.v1 import club_pb2, view_pb2
from ginrummy.v1 import engine_pb2 as api
from ginrummy_client.connection import BROKEN, next_message
from ginrummy_client.errors import ClientError
from ginrummy_client.models.news import Clocks, MoveRefused, Update, read_clocks, read_update
from ginrummy_client.retry import Attempts
from ginrummy_client.servers import Servers
from ginrummy_rules import Join, Move, Resign
from ginrummy_wire.methods import ENGINE
from ginrummy_wire.moves import write_move
from ginrummy_wire.replicas import reason_of

_NEEDS_ASSIGNMENT = ("TOKEN_EXPIRED", "BAD_SEAT_TOKEN", "NO_SUCH_GAME")
_REWOUND = ("REWOUND", "BAD_VERSION", "NO_SUCH_GAME")
_PERSPECTIVES = (api.PERSPECTIVE_SPECTATOR, api.PERSPECTIVE_SEAT_1, api.PERSPECTIVE_SEAT_2)


class GameStream:
    def __init__(
        self,
        servers: Servers,
        assignment: club_pb2.Assignment,
        reassign: Callable[[], Awaitable[club_pb2.Assignment]],
    ) -> None:
        self._servers, self._assignment, self._reassign = servers, assignment, reassign
        self._game_id = assignment.game_id
        self._version: int | None = None
        self._times: dict[int, int] = {}  # Of the updates passed on, by version.
        self._unanswered: tuple[int, Move] | None = None
        self._call: Any = None
        self._writing = asyncio.Lock()

    async def send(self, version: int, move: Move) -> None:
        """Sends a move now, and again on each new connection until it is answered."""
        if not (self._unanswered and isinstance(self._unanswered[1], Resign)):
            self._unanswered = version, move
            await self._send_unanswered()

    async def news(self) -> AsyncGenerator[Update | Clocks | MoveRefused]:
        with Attempts(self._servers.retry) as attempts:
            while self._assignment.game_id == self._game_id:
                engines = self._servers.engines(self._assignment)
                address = engines.replicas.current
                token = self._assignment.seat_token or self._assignment.watch_token
                call = engines.replicas.start(ENGINE["Play"], None, token)
                try:
                    await self._start(call)
                    while True:
                        response = await next_message(call)
                        # A server that cannot store a move still opens streams and beats.
                        if not (self._unanswered and response.HasField("heartbeat")):
                            attempts.succeeded()
                        if news := self._read(response):
                            yield news
                        if response.update.last:
                            return
                except BROKEN as error:
                    reason = reason_of(error) if isinstance(error, grpc.aio.AioRpcError) else ""
                    if reason in _REWOUND:
                        # Play may have gone on since, so the latest version would hide the loss.
                        self._version, self._unanswered = (0 if self._times else None), None
                    if reason in _NEEDS_ASSIGNMENT:
                        self._assignment = await self._reassign()
                    if reason not in (*_NEEDS_ASSIGNMENT, *_REWOUND):
                        await engines.recover(error, address, attempts)
                        await self._look_for_other_engines(attempts)
                    else:
                        await attempts.failed(f"The engine at {address} refuses this seat.", 3)
                finally:
                    self._call = None
                    call.cancel()
            attempts.succeeded()
        for update in await self._ending():
            yield update

    async def _start(self, call: Any) -> None:
        start = api.PlayRequest.Start(game_id=self._game_id, after_version=self._version)
        await self._write(call, api.PlayRequest(start=start))
        self._call = call
        await self._send_unanswered()

    async def _send_unanswered(self) -> None:
        if self._call and self._unanswered:
            version, move = self._unanswered
            submit = api.PlayRequest.Submit(expected_version=version, move=write_move(move))
            await self._write(self._call, api.PlayRequest(submit=submit))

    async def _write(self, call: Any, request: api.PlayRequest) -> None:
        # A write fails only when the stream has, and the next read says why.
        async with self._writing:
            with contextlib.suppress(grpc.aio.AioRpcError, asyncio.InvalidStateError):
                if not call.done():
                    await call.write(request)

    def _read(self, response: api.PlayResponse) -> Update | Clocks | MoveRefused | None:
        version, move = self._unanswered or (None, None)
        match response.WhichOneof("kind"):
            case "update":
                self._version = response.update.version
                # Joining and resigning answer no version, so a newer one does not settle them.
                dealt = response.update.view.hand.number > 0
                is_overtaken = dealt or not isinstance(move, Join)
                if response.update.events and is_overtaken and not isinstance(move, Resign):
                    self._unanswered = None
                return self._unless_known(response.update)
            case "heartbeat":
                return read_clocks(response.heartbeat.clocks)
            case "refusal" if response.refusal.expected_version == version:
                self._unanswered = None
                # A stale move was overtaken, and the update that overtook it is on its way.
                if response.refusal.reason not in ("STALE_VERSION", "GAME_OVER"):
                    return MoveRefused(response.refusal.reason, response.refusal.message)
        return None

    def _unless_known(self, update: view_pb2.Update) -> Update | None:
        """Skips what a rewind left as it was. A move made anew has another time."""
        version, time = update.version, update.time.ToMilliseconds()
        if update.superseded and (
            self._times.get(version) == time or version < min(self._times, default=0)
        ):
            return None
        self._times[version] = time
        return read_update(update)

    async def _look_for_other_engines(self, attempts: Attempts) -> None:
        # Only briefly: the matchmaker may be down too, and play does not need it.
        if attempts.failures % 10 == 0:
            with contextlib.suppress(TimeoutError, ClientError):
                async with asyncio.timeout(1):
                    self._assignment = await self._reassign()

    async def _ending(self) -> list[Update]:
        """The rest of a game that ended while the stream was down. It needs no token now."""
        request = api.ListUpdatesRequest(
            game_id=self._game_id,
            after_version=self._version or 0,
            perspective=_PERSPECTIVES[self._assignment.seat],
        )
        updates = await self._servers.updates(self._assignment, request)
        return list(filter(None, map(self._unless_known, updates)))
