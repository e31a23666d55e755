"""The club as the coach sees it: through the public API, as whoever has called the coach."""

from collections.abc import AsyncIterator
from typing import Protocol

import grpc

from ginrummy.v1 import club_pb2, engine_pb2, view_pb2
from ginrummy.v1 import matchmaker_pb2 as api
from ginrummy_service.calls import Call
from ginrummy_service.refusals import try_again
from ginrummy_wire.methods import ENGINE
from ginrummy_wire.replicas import Replicas


class Matchmaker(Protocol):
    """The matchmaker's servicer, which is in the same process."""

    async def get_account(
        self, request: api.GetAccountRequest, call: Call, /
    ) -> api.GetAccountResponse: ...

    async def get_match(self, request: api.GetMatchRequest, call: Call) -> api.GetMatchResponse: ...

    async def get_record(
        self, request: api.GetRecordRequest, call: Call
    ) -> api.GetRecordResponse: ...

    async def list_matches(
        self, request: api.ListMatchesRequest, call: Call
    ) -> api.ListMatchesResponse: ...


class MatchmakerClient:
    """It has no token of its own, so the coach can show nobody more than they could ask for."""

    def __init__(self, matchmaker: Matchmaker, engines: Replicas) -> None:
        self._matchmaker, self._engines = matchmaker, engines

    async def player_id(self, call: Call) -> str:
        await self._matchmaker.get_account(api.GetAccountRequest(), call)
        return call.caller.key

    async def check_token(self, call: Call) -> None:
        """A public call needs no token, but a wrong one is refused."""
        if call.token:
            await self.player_id(call)

    async def match(self, match_id: str, call: Call) -> tuple[club_pb2.Match, club_pb2.Assignment]:
        found = await self._matchmaker.get_match(api.GetMatchRequest(match_id=match_id), call)
        return found.match, found.assignment

    async def record(self, match_id: str, call: Call) -> str:
        request = api.GetRecordRequest(match_id=match_id)
        return (await self._matchmaker.get_record(request, call)).record

    async def own_matches(self, call: Call) -> AsyncIterator[club_pb2.Match]:
        """Newest first."""
        request = api.ListMatchesRequest(page_size=50)
        while True:
            page = await self._matchmaker.list_matches(request, call)
            for match in page.matches:
                yield match
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    async def latest_update(self, seat: club_pb2.Assignment) -> view_pb2.Update:
        address, request = self._engines.current, engine_pb2.GetUpdateRequest(game_id=seat.game_id)
        try:
            response: engine_pb2.GetUpdateResponse = await self._engines.start(
                ENGINE["GetUpdate"], request, seat.seat_token
            )
        except grpc.aio.AioRpcError:
            self._engines.failed(address)
            raise try_again("ENGINE_UNAVAILABLE", "The game cannot be read; try again.") from None
        return response.update
