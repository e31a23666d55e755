"""The matchmaker that a client was given, and the engines that it names."""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from typing import Any

from google.protobuf.message import Message

from ginrummy.v1 import club_pb2, engine_pb2, matchmaker_pb2, view_pb2
from ginrummy_client.compatibility import reading_from_server
from ginrummy_client.connection import Connection
from ginrummy_client.errors import Refused
from ginrummy_client.models.club import Match, read_match
from ginrummy_client.retry import RetryPolicy
from ginrummy_client.verification import GameEvents
from ginrummy_wire.api_level import has_unknown
from ginrummy_wire.events import read_events
from ginrummy_wire.methods import ENGINE, MATCHMAKER
from ginrummy_wire.replicas import engines_among
from ginrummy_wire.transport import Address


class Servers:
    def __init__(
        self, addresses: Sequence[Address], authority: bytes | None, retry: RetryPolicy
    ) -> None:
        self.addresses, self._authority = tuple(addresses), authority
        self.retry = retry
        self.matchmaker = Connection(addresses, authority, self.retry)
        self._connections = {self.addresses: self.matchmaker}
        self.new_matches: set[str] = set()  # Made by this client's tickets, and not yet sat at.

    async def ask(self, request: Message, token: str) -> Any:
        """Makes the matchmaker's call that takes this request."""
        return await self.matchmaker.call(MATCHMAKER[_method_of(request)], request, token)

    def follow(self, request: Message, token: str) -> AsyncGenerator[tuple[Any, bool]]:
        return self.matchmaker.follow(MATCHMAKER[_method_of(request)], request, token)

    async def match(self, match_id: str, token: str) -> tuple[Match, club_pb2.Assignment]:
        response = await self.ask(matchmaker_pb2.GetMatchRequest(match_id=match_id), token)
        return read_match(response.match), response.assignment

    def engines(self, assignment: club_pb2.Assignment) -> Connection:
        addresses = engines_among(assignment.engine_addresses, self.addresses)
        if addresses not in self._connections:
            self._connections[addresses] = Connection(addresses, self._authority, self.retry)
        return self._connections[addresses]

    async def updates(
        self,
        assignment: club_pb2.Assignment,
        request: engine_pb2.ListUpdatesRequest,
        token: str = "",
    ) -> list[view_pb2.Update]:
        """Every page of a game's updates."""
        token = assignment.seat_token if request.game_id == assignment.game_id else token
        token = token or assignment.watch_token
        request.page_size = 500
        updates: list[view_pb2.Update] = []
        while True:
            page = await self.engines(assignment).call(ENGINE["ListUpdates"], request, token)
            updates += page.updates
            if not page.updates or page.updates[-1].version >= page.latest_version:
                return updates
            request.after_version = page.updates[-1].version

    async def events(
        self, assignment: club_pb2.Assignment, game_id: str, token: str = ""
    ) -> GameEvents:
        """A game's events: all open if it is over, and otherwise as the caller may see them.

        With a seat's token, other readers at the same address cannot crowd this one out.
        """
        request = engine_pb2.ListUpdatesRequest(game_id=game_id, events_only=True)
        if game_id != assignment.game_id:
            request.perspective = engine_pb2.PERSPECTIVE_OPEN
        try:
            updates = await self.updates(assignment, request, token)
        except Refused as refusal:
            if not token or refusal.reason not in ("TOKEN_EXPIRED", "BAD_SEAT_TOKEN"):
                raise
            return await self.events(assignment, game_id)
        with reading_from_server():
            by_version = {update.version: read_events(update.events) for update in updates}
        return GameEvents(by_version, any(has_unknown(e) for each in updates for e in each.events))

    async def close(self) -> None:
        await asyncio.gather(*(each.replicas.close() for each in self._connections.values()))


def _method_of(request: Message) -> str:
    return str(request.DESCRIPTOR.name).removesuffix("Request")
