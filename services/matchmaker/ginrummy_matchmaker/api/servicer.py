"""MatchmakerService: translates calls, and decides nothing."""

from contextlib import aclosing

from ginrummy.v1 import club_pb2
from ginrummy.v1 import matchmaker_pb2 as api
from ginrummy_matchmaker.api.base_servicer import BaseServicer
from ginrummy_matchmaker.api.catalogue import catalogue, explanation
from ginrummy_matchmaker.api.lists import Lister
from ginrummy_matchmaker.api.messages import (
    head_to_head_message,
    match_message,
    profile_message,
    ticket_message,
)
from ginrummy_matchmaker.api.paging import page_of
from ginrummy_matchmaker.matches.match import LIVE, Match
from ginrummy_matchmaker.matches.record import record_of
from ginrummy_matchmaker.matchmaker import Matchmaker
from ginrummy_matchmaker.players.accounts import Account
from ginrummy_matchmaker.players.standings import LEADERS, Rivalry, Standing
from ginrummy_matchmaker.repository import index
from ginrummy_matchmaker.terms import resolved_terms, rules_of
from ginrummy_matchmaker.tickets.ticket import QUEUE, Ticket
from ginrummy_rules.scoring.settlement import GameResult
from ginrummy_service.calls import Call, reads_history
from ginrummy_service.limits import RateLimiter
from ginrummy_service.refusals import invalid, over_limit


class MatchmakerServicer(BaseServicer):
    def __init__(self, matchmaker: Matchmaker) -> None:
        super().__init__(matchmaker)
        self._repository = matchmaker.repository
        self._registrations = RateLimiter(matchmaker.policy.limits.registrations_an_hour, 3600)

    async def register(self, request: api.RegisterRequest, call: Call) -> api.RegisterResponse:
        await self._visitor(call)
        if not self._registrations.try_take(call.address):
            raise over_limit(
                "TOO_MANY_REGISTRATIONS", "Too many accounts came from your address; wait a while."
            )
        account, token = await self._matchmaker.accounts.register(
            request.name, request.bot, request.invitation, request.request_id, request.device
        )
        return api.RegisterResponse(player=await self._shown(account), token=token)

    async def get_account(self, _: api.GetAccountRequest, call: Call) -> api.GetAccountResponse:
        return api.GetAccountResponse(player=await self._shown(await self._player(call)))

    async def replace_token(
        self, request: api.ReplaceTokenRequest, call: Call
    ) -> api.ReplaceTokenResponse:
        token = await self._matchmaker.accounts.replace_token(call.token, request.request_id)
        return api.ReplaceTokenResponse(token=token)

    async def get_catalogue(
        self, _: api.GetCatalogueRequest, call: Call
    ) -> api.GetCatalogueResponse:
        await self._visitor(call)
        return catalogue(self._matchmaker.policy, call)

    async def explain_rules(
        self, request: api.ExplainRulesRequest, call: Call
    ) -> api.ExplainRulesResponse:
        await self._visitor(call)
        return explanation(request)

    async def create_ticket(
        self, request: api.CreateTicketRequest, call: Call
    ) -> api.CreateTicketResponse:
        matchmaker, owner = self._matchmaker, await self._player(call)
        kind = request.WhichOneof("opponent")
        if kind is None:
            raise invalid(
                "BAD_REQUEST", "Say whom to play: queue, challenge, invite or rematch_of."
            )
        if kind == "rematch_of":
            if request.terms.ByteSize():
                raise invalid("BAD_TERMS", "A rematch keeps its match's terms; send none.")
            match, _ = await self._advanced(request.rematch_of, call)
            ticket = await matchmaker.lobby.rematch(owner, match)
        else:
            rival = (
                await matchmaker.accounts.named(request.challenge) if kind == "challenge" else None
            )
            terms = resolved_terms(request.terms, against_house=bool(rival and rival.is_house))
            call.require_knows(rules_of(terms))
            ticket = await matchmaker.lobby.open(owner, request.request_id, kind, terms, rival)
        if ticket.is_open and ticket.offer.kind == "queue":
            ticket = await matchmaker.queue.pair(ticket)
        return api.CreateTicketResponse(ticket=ticket_message(ticket))

    async def get_ticket(self, request: api.GetTicketRequest, call: Call) -> api.GetTicketResponse:
        ticket = await self._ticket(request.ticket_id, await self._visitor(call), call)
        return api.GetTicketResponse(ticket=ticket_message(ticket))

    async def watch_ticket(self, request: api.WatchTicketRequest, call: Call) -> None:
        player = await self._player_for(request.ticket_id, call)
        with call.counted_stream():
            async with aclosing(self._matchmaker.inbox(player).wakeups()) as wakeups:
                async for _ in wakeups:
                    ticket = await self._matchmaker.lobby.own(
                        await self._player(call), request.ticket_id
                    )
                    await call.send(api.WatchTicketResponse(ticket=ticket_message(ticket)))
                    if not ticket.is_open:
                        return
                    await self._matchmaker.presence.renew(player.id)

    async def cancel_ticket(
        self, request: api.CancelTicketRequest, call: Call
    ) -> api.CancelTicketResponse:
        player = await self._player_for(request.ticket_id, call)
        ticket = await self._matchmaker.lobby.cancel(player, request.ticket_id)
        return api.CancelTicketResponse(ticket=ticket_message(ticket))

    async def accept_ticket(
        self, request: api.AcceptTicketRequest, call: Call
    ) -> api.AcceptTicketResponse:
        player = await self._player_for(request.ticket_id, call)
        ticket = await self._matchmaker.lobby.accept(player, request.ticket_id)
        return api.AcceptTicketResponse(ticket=ticket_message(ticket))

    async def decline_ticket(
        self, request: api.DeclineTicketRequest, call: Call
    ) -> api.DeclineTicketResponse:
        player = await self._player_for(request.ticket_id, call)
        ticket = await self._matchmaker.lobby.decline(player, request.ticket_id)
        return api.DeclineTicketResponse(ticket=ticket_message(ticket))

    @reads_history
    async def list_tickets(
        self, request: api.ListTicketsRequest, call: Call
    ) -> api.ListTicketsResponse:
        await self._visitor(call)
        ids, token = await page_of(self._matchmaker.store, QUEUE, request, id_at=-1)
        tickets = await self._lister(call).messages(Ticket, ids, ticket_message)
        return api.ListTicketsResponse(tickets=tickets, next_page_token=token)

    async def watch_inbox(self, _: api.WatchInboxRequest, call: Call) -> None:
        player = await self._player(call)
        inbox, lister = self._matchmaker.inbox(player), Lister(self._repository, call, call.live)
        with call.counted_stream():
            async with aclosing(inbox.wakeups()) as wakeups:
                async for _wakeup in wakeups:
                    await self._player(call)  # A ban or a new token ends the stream.
                    ticket_ids, match_ids = await inbox.changes()
                    tickets = await lister.messages(Ticket, ticket_ids, ticket_message)
                    matches = await lister.messages(Match, match_ids, match_message)
                    tickets.sort(key=_creation_time)
                    matches.sort(key=_creation_time)
                    await call.send(api.WatchInboxResponse(tickets=tickets, matches=matches))

    async def get_match(self, request: api.GetMatchRequest, call: Call) -> api.GetMatchResponse:
        matchmaker, visitor = self._matchmaker, await self._visitor(call)
        match, playing = await self._advanced(request.match_id, call)
        seat = match.seat_of(visitor.id) if visitor else None
        game_id = match.game_ids[-1] if playing else ""
        token = (
            matchmaker.signer.seat_token(game_id, seat, matchmaker.store.now())
            if seat and playing
            else ""
        )
        assignment = club_pb2.Assignment(
            game_id=game_id,
            seat=seat or 0,
            seat_token=token,
            engine_addresses=matchmaker.policy.advertised,
        )

        def response() -> api.GetMatchResponse:
            return api.GetMatchResponse(match=match_message(match, playing), assignment=assignment)

        # A long match's sheet is large, and only its players are waiting to move.
        return response() if seat else await call.history.about(match.id).compute(response)

    @reads_history
    async def get_record(self, request: api.GetRecordRequest, call: Call) -> api.GetRecordResponse:
        await self._visitor(call)
        match, _ = await self._advanced(request.match_id, call)
        record = await record_of(match, self._matchmaker.engine, call.history.about(match.id))
        return api.GetRecordResponse(record=record)

    @reads_history
    async def list_matches(
        self, request: api.ListMatchesRequest, call: Call
    ) -> api.ListMatchesResponse:
        history = index("history", (await self._subject(request.name, call)).id)
        ids, token = await page_of(
            self._matchmaker.store, history, request, id_at=1, newest_first=True
        )
        matches = await self._lister(call).messages(Match, ids, match_message)
        return api.ListMatchesResponse(matches=matches, next_page_token=token)

    @reads_history
    async def list_live_matches(
        self, request: api.ListLiveMatchesRequest, call: Call
    ) -> api.ListLiveMatchesResponse:
        await self._visitor(call)
        ids, token = await page_of(
            self._matchmaker.store, LIVE, request, id_at=1, newest_first=True
        )
        matches = await self._lister(call).messages(Match, ids, match_message)
        return api.ListLiveMatchesResponse(matches=matches, next_page_token=token)

    @reads_history
    async def get_profile(
        self, request: api.GetProfileRequest, call: Call
    ) -> api.GetProfileResponse:
        account = await self._subject(request.name, call)
        ids, token = await page_of(
            self._matchmaker.store, index("rivals", account.id), request, id_at=1
        )
        return api.GetProfileResponse(
            profile=profile_message(
                account.player, await self._repository.load(Standing, account.id)
            ),
            head_to_head=await self._lister(call).messages(Rivalry, ids, head_to_head_message),
            next_page_token=token,
        )

    @reads_history
    async def list_leaders(
        self, request: api.ListLeadersRequest, call: Call
    ) -> api.ListLeadersResponse:
        await self._visitor(call)
        ids, token = await page_of(self._matchmaker.store, LEADERS, request, id_at=1)
        leaders = await self._lister(call).messages(
            Standing, ids, lambda each: profile_message(each.totals.player, each)
        )
        return api.ListLeadersResponse(leaders=leaders, next_page_token=token)

    def _lister(self, call: Call) -> Lister:
        return Lister(self._repository, call, call.history)

    async def _ticket(self, ticket_id: str, viewer: Account | None, call: Call) -> Ticket:
        ticket = await self._matchmaker.lobby.load(ticket_id, viewer)
        call.require_knows(ticket.rules)
        return ticket

    async def _player_for(self, ticket_id: str, call: Call) -> Account:
        """The caller, if their client knows the ticket's rules."""
        player = await self._player(call)
        await self._ticket(ticket_id, player, call)
        return player

    async def _advanced(self, match_id: str, call: Call) -> tuple[Match, GameResult | None]:
        match = await self._matchmaker.match_runner.load(match_id)
        call.require_knows(match.rules)
        return await self._matchmaker.match_runner.advance(match)

    async def _subject(self, name: str, call: Call) -> Account:
        if not name:
            return await self._player(call)
        await self._visitor(call)
        return await self._matchmaker.accounts.named(name)


def _creation_time(message: club_pb2.Ticket | club_pb2.Match) -> int:
    return message.create_time.ToMilliseconds()
