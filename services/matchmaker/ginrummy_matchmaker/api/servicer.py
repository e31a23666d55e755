"""MatchmakerService: translates calls, and decides nothing."""

from contextlib import aclosing

from ginrummy.v1 import club_pb2
from ginrummy.v1 import matchmaker_pb2 as api
from ginrummy_matchmaker.api.catalogue import catalogue, explanation
from ginrummy_matchmaker.api.lists import Lister
from ginrummy_matchmaker.api.messages import Messages
from ginrummy_matchmaker.api.paging import page_of
from ginrummy_matchmaker.api.standings_servicer import StandingsServicer
from ginrummy_matchmaker.matches.match import LIVE, Match
from ginrummy_matchmaker.matches.record import record_of
from ginrummy_matchmaker.matchmaker import Matchmaker
from ginrummy_matchmaker.players.account import Account
from ginrummy_matchmaker.terms import level_for, resolved_terms
from ginrummy_matchmaker.tickets.ticket import QUEUE, Ticket
from ginrummy_rules.scoring.settlement import GameResult
from ginrummy_rules.seats import Pair
from ginrummy_service.calls import Call, reads_history
from ginrummy_service.limits import RateLimiter
from ginrummy_service.refusals import invalid, over_limit


class MatchmakerServicer(StandingsServicer):
    def __init__(self, matchmaker: Matchmaker) -> None:
        super().__init__(matchmaker)
        self._registrations = RateLimiter(matchmaker.settings.limits.registrations_an_hour, 3600)

    async def register(self, request: api.RegisterRequest, call: Call) -> api.RegisterResponse:
        await self._visitor(call)
        if not self._registrations.try_take(call.address):
            raise over_limit(
                "TOO_MANY_REGISTRATIONS", "Too many accounts came from your address; wait a while."
            )
        account, token = await self._matchmaker.accounts.register(
            request.name, request.bot, request.invitation, request.request_id, request.device_name
        )
        return api.RegisterResponse(player=await self._shown(account), token=token)

    async def get_account(self, _: api.GetAccountRequest, call: Call) -> api.GetAccountResponse:
        account = await self._player(call)
        player = await self._shown(account)
        return api.GetAccountResponse(player=player, organiser=account.is_organiser)

    async def replace_token(
        self, request: api.ReplaceTokenRequest, call: Call
    ) -> api.ReplaceTokenResponse:
        token = await self._matchmaker.accounts.replace_token(call.token, request.request_id)
        return api.ReplaceTokenResponse(token=token)

    async def get_catalogue(
        self, _: api.GetCatalogueRequest, call: Call
    ) -> api.GetCatalogueResponse:
        await self._visitor(call)
        return catalogue(self._matchmaker.settings, call)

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
            call.require_knows(level_for(terms))
            ticket = await matchmaker.lobby.open(owner, request.request_id, kind, terms, rival)
        if ticket.is_open and ticket.offer.kind == "queue":
            ticket = await matchmaker.queue.pair(ticket)
        return api.CreateTicketResponse(ticket=await self._written(ticket))

    async def get_ticket(self, request: api.GetTicketRequest, call: Call) -> api.GetTicketResponse:
        ticket = await self._ticket(request.ticket_id, await self._reader(call), call)
        return api.GetTicketResponse(ticket=await self._written(ticket))

    async def watch_ticket(self, request: api.WatchTicketRequest, call: Call) -> None:
        player = await self._player_for(request.ticket_id, call)
        with call.counted_stream(), self._matchmaker.online.stream(player.id):
            async with aclosing(self._matchmaker.inbox(player).wakeups()) as wakeups:
                async for _ in wakeups:
                    ticket = await self._matchmaker.lobby.own(
                        await self._player(call), request.ticket_id
                    )
                    await call.send(api.WatchTicketResponse(ticket=await self._written(ticket)))
                    if not ticket.is_open:
                        return
                    await self._matchmaker.presence.renew(player.id)

    async def cancel_ticket(
        self, request: api.CancelTicketRequest, call: Call
    ) -> api.CancelTicketResponse:
        player = await self._player_for(request.ticket_id, call)
        ticket = await self._matchmaker.lobby.cancel(player, request.ticket_id)
        return api.CancelTicketResponse(ticket=await self._written(ticket))

    async def accept_ticket(
        self, request: api.AcceptTicketRequest, call: Call
    ) -> api.AcceptTicketResponse:
        player = await self._player_for(request.ticket_id, call)
        ticket = await self._matchmaker.lobby.accept(player, request.ticket_id)
        return api.AcceptTicketResponse(ticket=await self._written(ticket))

    async def decline_ticket(
        self, request: api.DeclineTicketRequest, call: Call
    ) -> api.DeclineTicketResponse:
        player = await self._player_for(request.ticket_id, call)
        ticket = await self._matchmaker.lobby.decline(player, request.ticket_id)
        return api.DeclineTicketResponse(ticket=await self._written(ticket))

    @reads_history
    async def list_tickets(
        self, request: api.ListTicketsRequest, call: Call
    ) -> api.ListTicketsResponse:
        await self._reader(call)
        ids, token = await page_of(self._matchmaker.store, QUEUE, request, id_at=-1)
        tickets = await self._lister(call).messages(Ticket, ids, Messages.ticket)
        return api.ListTicketsResponse(tickets=tickets, next_page_token=token)

    async def watch_inbox(self, _: api.WatchInboxRequest, call: Call) -> None:
        player = await self._player(call)
        inbox, lister = self._matchmaker.inbox(player), Lister(self._repository, call, call.live)
        told = ""
        with call.counted_stream(), self._matchmaker.online.stream(player.id):
            async with aclosing(inbox.wakeups()) as wakeups:
                async for _wakeup in wakeups:
                    # A ban or a new token ends the stream.
                    name = (await self._player(call)).player.name
                    ticket_ids, match_ids = await inbox.changes()
                    tickets = await lister.messages(Ticket, ticket_ids, Messages.ticket)
                    matches = await lister.messages(Match, match_ids, Messages.match)
                    tickets.sort(key=_creation_time)
                    matches.sort(key=_creation_time)
                    news = api.WatchInboxResponse(tickets=tickets, matches=matches)
                    news.name, told = "" if name == told else name, name
                    await call.send(news)

    async def get_match(self, request: api.GetMatchRequest, call: Call) -> api.GetMatchResponse:
        matchmaker, visitor = self._matchmaker, await self._reader(call)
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
            engine_addresses=matchmaker.settings.advertised,
        )
        if visitor and matchmaker.settings.members_only:
            now = matchmaker.store.now()
            assignment.watch_token = matchmaker.signer.watch_token(match.id, visitor.id, now)
        messages = await self._messages(match)

        def response() -> api.GetMatchResponse:
            return api.GetMatchResponse(match=messages.match(match, playing), assignment=assignment)

        # A long match's sheet is large, and only its players are waiting to move.
        return response() if seat else await call.history.about(match.id).compute(response)

    @reads_history
    async def get_record(self, request: api.GetRecordRequest, call: Call) -> api.GetRecordResponse:
        await self._reader(call)
        match, _ = await self._advanced(request.match_id, call)
        messages = await self._messages(match)
        names = Pair(*(messages.player(each).name for each in match.players()))
        record = await record_of(
            match, names, self._matchmaker.engine, call.history.about(match.id)
        )
        return api.GetRecordResponse(record=record)

    @reads_history
    async def list_live_matches(
        self, request: api.ListLiveMatchesRequest, call: Call
    ) -> api.ListLiveMatchesResponse:
        await self._reader(call)
        ids, token = await page_of(self._matchmaker.store, LIVE, request, newest_first=True)
        matches = await self._lister(call).messages(Match, ids, Messages.match)
        return api.ListLiveMatchesResponse(matches=matches, next_page_token=token)

    async def _written(self, ticket: Ticket) -> club_pb2.Ticket:
        return (await self._messages(ticket)).ticket(ticket)

    async def _ticket(self, ticket_id: str, viewer: Account | None, call: Call) -> Ticket:
        ticket = await self._matchmaker.lobby.load(ticket_id, viewer)
        call.require_knows(ticket.level)
        return ticket

    async def _player_for(self, ticket_id: str, call: Call) -> Account:
        """The caller, if their client knows the ticket's rules."""
        player = await self._player(call)
        await self._ticket(ticket_id, player, call)
        return player

    async def _advanced(self, match_id: str, call: Call) -> tuple[Match, GameResult | None]:
        match = await self._matchmaker.match_runner.load(match_id)
        call.require_knows(match.level)
        return await self._matchmaker.match_runner.advance(match)


def _creation_time(message: club_pb2.Ticket | club_pb2.Match) -> int:
    return message.create_time.ToMilliseconds()
