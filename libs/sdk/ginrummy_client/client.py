"""A connection to a server, as one player or as a visitor."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any

from ginrummy.v1 import matchmaker_pb2 as api
from ginrummy_client.calls.accounts import AccountCalls
from ginrummy_client.calls.base import new_request_id
from ginrummy_client.calls.coach import Coach
from ginrummy_client.calls.organiser import Organiser
from ginrummy_client.calls.records import RecordCalls
from ginrummy_client.calls.standings import StandingsCalls
from ginrummy_client.calls.tournaments import Tournaments
from ginrummy_client.compatibility import read_each
from ginrummy_client.models.club import (
    Inbox,
    Match,
    Terms,
    Ticket,
    read_match,
    read_ticket,
    write_terms,
)
from ginrummy_client.sitting import Sitting
from ginrummy_rules.options import level_of
from ginrummy_wire.api_level import CLUB_LEVEL


class Client(AccountCalls, StandingsCalls, RecordCalls):
    """Every call is retried, on each replica in turn, for `patience` seconds, and applies once.

    `server` is HOST:PORT or tls://HOST:PORT, or several with commas between. `ca` is the file
    of a private certificate authority. Without `wait_for_archive`, a call for an older game is
    refused at once while the server's archive is down.
    """

    @property
    def organiser(self) -> Organiser:
        """The calls that only an organiser may make."""
        return Organiser(self._ask, self._pages)

    @property
    def tournaments(self) -> Tournaments:
        return Tournaments(self._ask, self._pages, lambda r: self._servers.follow(r, self.token))

    @property
    def coach(self) -> Coach:
        return Coach(self._ask, lambda r: self._servers.follow(r, self.token))

    async def queue(self, terms: Terms | None = None) -> Ticket:
        return await self._offer(terms, queue=api.CreateTicketRequest.Queue())

    async def challenge(self, name: str, terms: Terms | None = None) -> Ticket:
        """Challenges a player, or the house bot `easy`, `medium` or `hard`."""
        return await self._offer(terms, challenge=name)

    async def invite(self, terms: Terms | None = None) -> Ticket:
        return await self._offer(terms, invite=api.CreateTicketRequest.Invite())

    async def rematch(self, match_id: str) -> Ticket:
        return await self._offer(None, rematch_of=match_id)

    async def ticket(self, ticket: Ticket | str) -> Ticket:
        return await self._ticket(api.GetTicketRequest(ticket_id=_id_of(ticket)))

    async def accept(self, ticket: Ticket | str) -> Ticket:
        return self._remember_match(
            await self._ticket(api.AcceptTicketRequest(ticket_id=_id_of(ticket)))
        )

    async def decline(self, ticket: Ticket | str) -> Ticket:
        return await self._ticket(api.DeclineTicketRequest(ticket_id=_id_of(ticket)))

    async def cancel(self, ticket: Ticket | str) -> Ticket:
        """Withdraws a ticket. It comes back matched if someone took it first."""
        return await self._ticket(api.CancelTicketRequest(ticket_id=_id_of(ticket)))

    async def wait_for(self, ticket: Ticket | str) -> Ticket:
        """Waits until a ticket of yours is matched or otherwise closed, keeping it alive."""
        ticket = await self.ticket(ticket) if isinstance(ticket, str) else ticket
        request = api.WatchTicketRequest(ticket_id=ticket.id)
        async with aclosing(self._servers.follow(request, self.token)) as stream:
            while ticket.status == "open":
                ticket = read_ticket((await anext(stream))[0].ticket)
        return self._remember_match(ticket)

    async def inbox(self) -> AsyncGenerator[Inbox]:
        """All that is open for you: now, at each change, and every few seconds."""
        me = (await self.account()).name
        tickets: dict[str, Ticket] = {}
        matches: dict[str, Match] = {}
        own: set[str] = set()  # Noted as they come, since the player's name can change.
        async with aclosing(self._servers.follow(api.WatchInboxRequest(), self.token)) as stream:
            async for changes, is_whole in stream:
                me = changes.name or me
                if is_whole:
                    tickets, matches = {}, {}
                tickets |= {each.id: each for each in read_each(read_ticket, changes.tickets)}
                matches |= {each.id: each for each in read_each(read_match, changes.matches)}
                own |= {each.id for each in changes.tickets if each.owner.name == me}
                tickets = {key: each for key, each in tickets.items() if each.status == "open"}
                own &= tickets.keys()
                matches = {key: each for key, each in matches.items() if not each.is_over}
                yield Inbox(
                    tuple(each for each in tickets.values() if each.id in own),
                    tuple(each for each in tickets.values() if each.id not in own),
                    tuple(matches.values()),
                )

    async def match(self, match_id: str) -> Match:
        return (await self._servers.match(match_id, self.token))[0]

    def sit(self, match_id: str) -> Sitting:
        """Your seat at a match; a watcher's place if you are not playing in it."""
        return Sitting(self._servers, match_id, self.token)

    def watch(self, match_id: str) -> Sitting:
        return Sitting(self._servers, match_id, self.token, watching=True)

    async def open_tickets(self, limit: int = 20) -> list[Ticket]:
        found = await self._pages(api.ListTicketsRequest(), "tickets", limit)
        return read_each(read_ticket, found)

    async def live_matches(self, limit: int = 20) -> list[Match]:
        found = await self._pages(api.ListLiveMatchesRequest(), "matches", limit)
        return read_each(read_match, found)

    async def _ticket(self, request: Any) -> Ticket:
        return read_ticket((await self._ask(request)).ticket)

    async def _offer(self, terms: Terms | None, **opponent: Any) -> Ticket:
        if terms:
            await self._require_level(level_of(terms.rules), "BAD_RULES", "These rules need")
        if terms and terms.from_memory:
            await self._require_level(CLUB_LEVEL, "BAD_TERMS", "Playing from memory needs")
        asked = write_terms(terms) if terms else None
        request = api.CreateTicketRequest(request_id=new_request_id(), terms=asked, **opponent)
        return self._remember_match(await self._ticket(request))

    def _remember_match(self, ticket: Ticket) -> Ticket:
        if ticket.match_id:
            self._servers.new_matches.add(ticket.match_id)
        return ticket


def _id_of(ticket: Ticket | str) -> str:
    return ticket if isinstance(ticket, str) else ticket.id
