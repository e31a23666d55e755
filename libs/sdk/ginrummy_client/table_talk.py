"""What passes between two players besides their moves."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from ginrummy.v1 import club_pb2
from ginrummy.v1 import table_pb2 as api
from ginrummy_client.calls.base import new_request_id
from ginrummy_client.errors import ClientError, Refused
from ginrummy_client.servers import Servers
from ginrummy_rules.errors import quoted, suggestion
from ginrummy_rules.options import as_name
from ginrummy_rules.seats import Seat
from ginrummy_wire.enums import numbers_of, words_of
from ginrummy_wire.methods import ENGINE

_WORDS = words_of(api.Phrase.DESCRIPTOR)
PHRASES = tuple(_WORDS.values())

_FRESH_MS = 30_000  # What was said before that is no news to someone who has just sat down.


@dataclass(frozen=True, kw_only=True)
class TalkNews:
    opponent_connected: bool
    said: tuple[tuple[Seat, str], ...]  # Since the last time: who, and one of PHRASES.


def phrase_text(phrase: str) -> str:
    return phrase.replace("_", " ").capitalize()


class TableTalk:
    """It is at the match's latest game, even once that is over."""

    def __init__(self, servers: Servers, reassign: Callable[[], Awaitable[object]]) -> None:
        self._servers, self._reassign = servers, reassign
        self._seat, self._moved = club_pb2.Assignment(), asyncio.Event()
        self._heard = 0  # How many of this game's remarks have been told.

    def move_to(self, assignment: club_pb2.Assignment) -> None:
        if assignment.seat_token:
            if assignment.game_id != self._seat.game_id:
                self._heard = 0
                self._moved.set()
            self._seat = assignment

    async def say(self, phrase: str) -> None:
        """Says one of PHRASES, in any letter case and with spaces if you like."""
        number = numbers_of(api.Phrase.DESCRIPTOR).get(as_name(phrase.strip("\"'.! ")))
        if not number:
            nearest = suggestion(phrase, list(map(phrase_text, PHRASES)))
            raise Refused("BAD_REQUEST", f"{quoted(phrase)} is no set phrase. {nearest}")
        await self._call("Say", api.SayRequest(phrase=number, request_id=new_request_id()))

    async def give_time(self, seconds: int = 60) -> None:
        request = api.GiveTimeRequest(seconds=seconds, request_id=new_request_id())
        await self._call("GiveTime", request)

    async def set_pause(self, paused: bool) -> bool:
        """Says what you want, and gives whether the match is paused now."""
        return bool((await self._call("SetPause", api.SetPauseRequest(paused=paused))).paused)

    async def follow(self, tell: Callable[[TalkNews], object]) -> None:
        """Calls `tell` whenever the opponent comes or goes, or someone speaks, until cancelled."""
        while True:
            self._moved.clear()
            following = asyncio.create_task(self._follow(tell))
            try:
                await self._moved.wait()
            finally:
                following.cancel()
                await asyncio.wait([following])

    async def _follow(self, tell: Callable[[TalkNews], object]) -> None:
        seat, was_connected = self._seat, None
        request = api.WatchTableRequest(game_id=seat.game_id)
        stream = self._servers.engines(seat).follow(ENGINE["WatchTable"], request, seat.seat_token)
        with contextlib.suppress(ClientError):  # Play goes on without it, as on an older server.
            async with contextlib.aclosing(stream):
                async for table, _ in stream:
                    said = tuple(
                        (each.seat, _WORDS[each.phrase])
                        for each in table.remarks[self._heard :]
                        if each.phrase in _WORDS and each.age_ms < _FRESH_MS
                    )
                    if said or table.opponent_connected != was_connected:
                        tell(TalkNews(opponent_connected=table.opponent_connected, said=said))
                    self._heard, was_connected = len(table.remarks), table.opponent_connected

    async def _call(self, method: str, request: Any) -> Any:
        async def call() -> Any:
            request.game_id, engines = self._seat.game_id, self._servers.engines(self._seat)
            return await engines.call(ENGINE[method], request, self._seat.seat_token)

        if not self._seat.seat_token:
            raise Refused("NO_TOKEN", "You have no seat at a game of this match.")
        try:
            return await call()
        except Refused as refusal:
            if refusal.reason != "TOKEN_EXPIRED":
                raise
        await self._reassign()
        return await call()
