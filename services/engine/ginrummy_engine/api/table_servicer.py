"""TableService: translates calls, and decides nothing."""

import hashlib
import secrets
import time

from ginrummy.v1 import table_pb2 as api
from ginrummy_engine.api.admission import Admission, seated
from ginrummy_engine.clock_changes import giving, pausing
from ginrummy_engine.games import Games
from ginrummy_engine.remarks import remarks_at, remarks_stream, say
from ginrummy_rules.seats import other
from ginrummy_service.calls import Call
from ginrummy_service.refusals import invalid, shutting_down
from ginrummy_service.store.notifier import Wake

USUAL_GIFT_SECONDS, LONGEST_GIFT_SECONDS = 60, 3600

_LOOK_SECONDS = 1  # For the opponent, whose coming and going wakes nobody.
_HEARTBEAT_SECONDS = 10


class TableServicer:
    def __init__(self, games: Games, admission: Admission) -> None:
        self._games, self._store, self._admit = games, games.store, admission.admit

    async def watch_table(self, request: api.WatchTableRequest, call: Call) -> None:
        reading, store = await self._admit(request.game_id, call), self._store
        opponent, game_id = other(seated(reading.seat)), reading.game_id
        house = (await self._games.house_seats.completed(await reading.latest())).house
        is_house, was_there, send_at = bool(house and house.seat == opponent), None, 0.0
        with (
            call.counted_stream(),
            reading.connected(),
            store.listen(remarks_stream(game_id)) as on,
        ):
            wake = Wake.OTHER
            while wake is not Wake.CLOSING:
                is_there = is_house or await reading.is_connected(opponent)
                if wake is not Wake.IDLE or is_there != was_there or time.monotonic() > send_at:
                    response = api.WatchTableResponse(opponent_connected=is_there)
                    for each in await remarks_at(store, game_id):
                        age_ms = max(store.now() - each.time_ms, 0)
                        response.remarks.add(seat=each.seat, phrase=each.phrase, age_ms=age_ms)
                    await call.send(response)
                    was_there, send_at = is_there, time.monotonic() + _HEARTBEAT_SECONDS
                wake = await on.wait_up_to(_HEARTBEAT_SECONDS if is_house else _LOOK_SECONDS)
        raise shutting_down()

    async def say(self, request: api.SayRequest, call: Call) -> api.SayResponse:
        reading = await self._admit(request.game_id, call)
        seat = seated(reading.seat)
        if not request.phrase or request.phrase not in api.Phrase.values():
            raise invalid("BAD_REQUEST", f"There is no phrase numbered {request.phrase}.")
        await say(self._store, reading.game_id, seat, request.phrase, _key(request.request_id))
        return api.SayResponse()

    async def give_time(self, request: api.GiveTimeRequest, call: Call) -> api.GiveTimeResponse:
        reading = await self._admit(request.game_id, call)
        seat, key = seated(reading.seat), _key(request.request_id)
        if request.seconds > LONGEST_GIFT_SECONDS:
            raise invalid("BAD_CLOCK", f"Give at most {LONGEST_GIFT_SECONDS} seconds at a time.")
        given_ms = (request.seconds or USUAL_GIFT_SECONDS) * 1000
        await self._games.change_clocks(
            reading.game_id, seat, lambda position, now: giving(position, now, seat, given_ms, key)
        )
        return api.GiveTimeResponse()

    async def set_pause(self, request: api.SetPauseRequest, call: Call) -> api.SetPauseResponse:
        reading = await self._admit(request.game_id, call)
        seat, outages = seated(reading.seat), self._games.heartbeat.outages
        changed = await self._games.change_clocks(
            reading.game_id,
            seat,
            lambda position, now: pausing(position, now, seat, request.paused, outages(now)),
        )
        return api.SetPauseResponse(paused=changed.clock_state.is_paused(self._store.now()))


def _key(request_id: str) -> bytes:
    return hashlib.sha256(request_id.encode() or secrets.token_bytes(16)).digest()[:8]
