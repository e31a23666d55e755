"""EngineService: translates calls, and decides nothing."""

import asyncio
import contextlib
import time

from ginrummy.v1 import engine_pb2 as api
from ginrummy_engine.api.admission import Admission, seated
from ginrummy_engine.api.game_reader import GameReader
from ginrummy_engine.api.subscription import Subscription
from ginrummy_engine.games import Games
from ginrummy_engine.positions import Position
from ginrummy_engine.update_encoder import field
from ginrummy_engine.updates import Viewer, write_events
from ginrummy_rules import RulesError
from ginrummy_rules.seats import Seat
from ginrummy_service.calls import Call, reads_history
from ginrummy_service.limits import page_size
from ginrummy_service.refusals import (
    Refusal,
    forbidden,
    invalid,
    refusal_for,
)
from ginrummy_wire.moves import read_move

START_SECONDS = 30
PAGE_BYTES = 3_500_000  # Under the 4 MB that a gRPC client accepts by default.
PAGE_SECONDS = 5  # Under a client's deadline, so that even a crowded reader gets on.

_VIEWERS: dict[int, Viewer] = {
    api.PERSPECTIVE_SEAT_1: 1,
    api.PERSPECTIVE_SEAT_2: 2,
    api.PERSPECTIVE_SPECTATOR: None,
    api.PERSPECTIVE_OPEN: "open",
}


class EngineServicer:
    def __init__(self, games: Games, admission: Admission) -> None:
        self._games, self._admit = games, admission.admit

    async def play(self, call: Call) -> None:
        with call.counted_stream():
            first = None
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(START_SECONDS):
                    first = await call.read(api.PlayRequest)
            if first is None or not first.HasField("start"):
                raise invalid("BAD_REQUEST", "A Play stream must begin with `start`.")
            await self._play(await self._admit(first.start.game_id, call), first.start, call)

    async def _play(self, reading: GameReader, start: api.PlayRequest.Start, call: Call) -> None:
        # Updates and refusals come from two tasks, and gRPC allows one write at a time.
        writing = asyncio.Lock()

        async def write(response: bytes) -> None:
            async with writing:
                await call.write(response)

        async def take_moves() -> None:
            while (request := await call.read(api.PlayRequest)) is not None:
                if refusal := await self._try_move(reading.game_id, reading.seat, request, call):
                    await write(api.PlayResponse(refusal=refusal).SerializeToString())

        await call.open()  # Either task may end the call in the middle of the other's write.
        subscription = Subscription(reading, api.PlayResponse, write)
        updates = asyncio.create_task(subscription.follow(_after_version(start)))
        moves = asyncio.create_task(take_moves())
        try:
            # A client that has sent its last move still gets the updates.
            done, _ = await asyncio.wait([updates, moves], return_when="FIRST_COMPLETED")
            for task in done:
                task.result()
            await updates
        finally:
            for task in (updates, moves):
                if not task.cancel() and not task.cancelled():
                    task.exception()  # Collected, so that asyncio does not log it.

    async def _try_move(
        self, game_id: str, seat: Seat | None, request: api.PlayRequest, call: Call
    ) -> api.Refusal | None:
        submit, known = request.submit, self._games.cached(game_id)
        try:
            if not request.HasField("submit"):
                raise invalid("BAD_REQUEST", "After `start`, a Play stream takes only `submit`.")
            move = read_move(submit.move)
            made = await self._games.submit(game_id, seated(seat), submit.expected_version, move)
        except (Refusal, RulesError) as error:
            # New moves are paced by the game itself; only refused and repeated ones could flood.
            call.charge()
            refusal = refusal_for(error.with_traceback(None))  # Or this frame is in a cycle.
            return api.Refusal(
                expected_version=submit.expected_version,
                code=refusal.code.value[0],
                reason=refusal.reason,
                message=refusal.message,
            )
        if known and made.tip.version <= known.tip.version:
            call.charge()
        return None

    async def submit_move(self, request: api.SubmitMoveRequest, call: Call) -> bytes:
        reading = await self._admit(request.game_id, call)
        game_id, seat, move = reading.game_id, seated(reading.seat), read_move(request.move)
        position = await self._games.submit(game_id, seat, request.expected_version, move)
        update = reading.encoded(position, seat, self._games.cached(game_id) or position)
        return field(api.SubmitMoveResponse, "update", update)

    async def get_update(self, request: api.GetUpdateRequest, call: Call) -> bytes:
        reading = await self._admit(request.game_id, call)
        latest = await reading.latest()
        viewer = _viewer(request.perspective, reading.seat, latest)
        position = await reading.at(latest, request.version or latest.tip.version)
        return field(api.GetUpdateResponse, "update", reading.encoded(position, viewer, latest))

    @reads_history
    async def list_updates(self, request: api.ListUpdatesRequest, call: Call) -> bytes:
        reading = await self._admit(request.game_id, call)
        size, stop = page_size(request.page_size, 100, most=500), time.monotonic() + PAGE_SECONDS
        latest = await reading.latest()
        viewer = _viewer(request.perspective, reading.seat, latest)

        def render(position: Position) -> bytes:
            if not request.events_only:
                return reading.encoded(position, viewer, latest)
            return write_events(position, viewer, position.tip != latest.tip).SerializeToString()

        page = bytearray(
            api.ListUpdatesResponse(latest_version=latest.tip.version).SerializeToString()
        )
        after, last = request.after_version, min(request.after_version + size, latest.tip.version)
        updates = self._games.loader.between(latest, after, last, reading.history, render)
        async with contextlib.aclosing(updates):
            async for update in updates:
                page += field(api.ListUpdatesResponse, "updates", update)
                if len(page) > PAGE_BYTES or time.monotonic() > stop:
                    break
        return bytes(page)

    async def watch_game(self, request: api.WatchGameRequest, call: Call) -> None:
        with call.counted_stream():
            reading = await self._admit(request.game_id, call)
            watching = Subscription(reading, api.WatchGameResponse, call.write)
            await watching.follow(_after_version(request))


def _after_version(request: api.PlayRequest.Start | api.WatchGameRequest) -> int | None:
    return request.after_version if request.HasField("after_version") else None


def _viewer(perspective: int, seat: Seat | None, latest: Position) -> Viewer:
    if perspective == api.PERSPECTIVE_UNSPECIFIED:
        return seat
    if perspective not in _VIEWERS:
        raise invalid("BAD_REQUEST", f"There is no perspective numbered {perspective}.")
    viewer = _VIEWERS[perspective]
    if viewer not in (None, seat) and not latest.game.is_over:
        raise forbidden("CARDS_HIDDEN", "Those cards stay hidden until the game is over.")
    return viewer
