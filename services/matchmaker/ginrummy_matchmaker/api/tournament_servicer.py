"""TournamentService: translates calls, and decides nothing."""

import asyncio
import contextlib
from functools import partial

from ginrummy.v1 import tournament_pb2 as api
from ginrummy_matchmaker.api.base_servicer import BaseServicer
from ginrummy_matchmaker.api.paging import page_of
from ginrummy_matchmaker.api.tournament_messages import TournamentMessages
from ginrummy_matchmaker.ids import request_key
from ginrummy_matchmaker.matchmaker import Matchmaker
from ginrummy_matchmaker.terms import level_for
from ginrummy_matchmaker.tournaments.results import ReportedResult
from ginrummy_matchmaker.tournaments.runner import MATCHES_A_WRITE
from ginrummy_matchmaker.tournaments.setup import checked_setup
from ginrummy_matchmaker.tournaments.tournament import (
    CURRENT,
    PAST,
    Tournament,
    channel_of,
    entered_index,
)
from ginrummy_service.calls import Call, reads_history
from ginrummy_service.refusals import shutting_down
from ginrummy_service.store.errors import Damaged
from ginrummy_service.store.notifier import Wake

_HEARTBEAT_SECONDS = 5
_REST_SECONDS = 0.005  # For each entrant, so that all of them watching cost the same at any size.


class TournamentServicer(BaseServicer):
    def __init__(self, matchmaker: Matchmaker) -> None:
        super().__init__(matchmaker)
        self._tournaments, self._runner = matchmaker.tournaments, matchmaker.tournament_runner
        self._loader = self._runner.loader
        self._written = TournamentMessages(self._repository, self._loader)

    async def create_tournament(
        self, request: api.CreateTournamentRequest, call: Call
    ) -> api.CreateTournamentResponse:
        by = await self._player(call)
        made = checked_setup(request, by.player)
        call.require_knows(level_for(made.terms))
        tournament = await self._tournaments.create(by, request.request_id, made)
        return api.CreateTournamentResponse(tournament=(await self._written.summary(tournament))[0])

    @reads_history
    async def get_tournament(self, request: api.GetTournamentRequest, call: Call) -> bytes:
        await self._reader(call)
        tournament = await self._known(request.tournament_id, call)
        if 0 < len(tournament.open_matches) <= MATCHES_A_WRITE:
            await self._runner.advance(tournament.id)  # A player's own result must be in it.
        return await self._written.whole(tournament.id, call.history)

    async def watch_tournament(self, request: api.WatchTournamentRequest, call: Call) -> None:
        async def news() -> api.WatchTournamentResponse:
            visitor = await self._reader(call)  # A ban or a new token ends the stream.
            tournament = await self._loader.latest(tournament_id)
            summary, entrant = await self._written.summary(
                tournament, visitor.id if visitor else ""
            )
            return api.WatchTournamentResponse(tournament=summary, entrant=entrant)

        await self._reader(call)
        tournament_id = await self._id(request.tournament_id, call)
        with call.counted_stream(), self._matchmaker.store.listen(channel_of(tournament_id)) as on:
            while True:
                message = await call.history.about(tournament_id).turn(news, lambda each: each)
                await call.send(message)
                on.busy, rest = True, _REST_SECONDS * message.tournament.entrant_count
                await asyncio.sleep(rest)
                if await on.wait_up_to(_HEARTBEAT_SECONDS) is Wake.CLOSING:
                    raise shutting_down()

    @reads_history
    async def list_tournaments(
        self, request: api.ListTournamentsRequest, call: Call
    ) -> api.ListTournamentsResponse:
        subject, listed = await self._reader(call), PAST if request.past else CURRENT
        if request.name:
            subject = await self._matchmaker.accounts.named(request.name)
            listed = entered_index(subject.id)
        ids, token = await page_of(self._matchmaker.store, listed, request, newest_first=True)
        response = api.ListTournamentsResponse(next_page_token=token)

        async def add(tournament_id: str) -> None:
            with contextlib.suppress(Damaged):
                tournament = await self._loader.latest(tournament_id)
                if tournament.exists and call.knows(tournament.level):
                    summary, line = await self._written.summary(
                        tournament, subject.id if subject else ""
                    )
                    response.items.add(tournament=summary, entrant=line)

        for each in ids:
            await call.history.turn(partial(add, each), lambda _: None)
        return response

    async def join_tournament(
        self, request: api.JoinTournamentRequest, call: Call
    ) -> api.JoinTournamentResponse:
        by = await self._player(call)
        await self._tournaments.join(by, await self._id(request.tournament_id, call))
        return api.JoinTournamentResponse()

    async def leave_tournament(
        self, request: api.LeaveTournamentRequest, call: Call
    ) -> api.LeaveTournamentResponse:
        by = await self._player(call)
        await self._tournaments.leave(by, (await self._loader.existing(request.tournament_id)).id)
        return api.LeaveTournamentResponse()

    async def add_entrants(
        self, request: api.AddEntrantsRequest, call: Call
    ) -> api.AddEntrantsResponse:
        by, tournament_id = await self._player(call), await self._id(request.tournament_id, call)
        in_already = await self._tournaments.add(by, tournament_id, request.names)
        return api.AddEntrantsResponse(in_already=in_already)

    async def remove_entrant(
        self, request: api.RemoveEntrantRequest, call: Call
    ) -> api.RemoveEntrantResponse:
        by, tournament_id = await self._player(call), await self._id(request.tournament_id, call)
        await self._tournaments.remove(by, tournament_id, request.name)
        return api.RemoveEntrantResponse()

    async def start_tournament(
        self, request: api.StartTournamentRequest, call: Call
    ) -> api.StartTournamentResponse:
        by, tournament_id = await self._player(call), await self._id(request.tournament_id, call)
        rounds = request.rounds if request.HasField("rounds") else None
        finals = request.finals if request.HasField("finals") else None
        await self._tournaments.start(by, tournament_id, rounds, finals)
        return api.StartTournamentResponse()

    async def cancel_tournament(
        self, request: api.CancelTournamentRequest, call: Call
    ) -> api.CancelTournamentResponse:
        by = await self._player_or_host(call)
        await self._tournaments.cancel(by, await self._id(request.tournament_id, call))
        return api.CancelTournamentResponse()

    async def report_result(
        self, request: api.ReportResultRequest, call: Call
    ) -> api.ReportResultResponse:
        by, tournament_id = await self._player(call), await self._id(request.tournament_id, call)
        report_id = request_key(b"", request.request_id)[:8].hex()
        names, totals = list(request.names), list(request.totals)
        report = ReportedResult(report_id, names, totals, request.both_lose, request.round)
        number, paired_again = await self._tournaments.report(by, tournament_id, report)
        return api.ReportResultResponse(round=number, paired_again=paired_again)

    async def pair_round_again(
        self, request: api.PairRoundAgainRequest, call: Call
    ) -> api.PairRoundAgainResponse:
        by, tournament_id = await self._player(call), await self._id(request.tournament_id, call)
        await self._tournaments.pair_again(by, tournament_id)
        return api.PairRoundAgainResponse()

    async def _id(self, typed_id: str, call: Call) -> str:
        return (await self._known(typed_id, call)).id

    async def _known(self, typed_id: str, call: Call) -> Tournament:
        """A tournament that exists, and whose terms the caller's client knows."""
        tournament = await self._loader.existing(typed_id)
        call.require_knows(tournament.level)
        return tournament
