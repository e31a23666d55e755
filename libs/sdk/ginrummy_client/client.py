"""A connection to a server, as one player or as a visitor."""

import platform
import secrets
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from pathlib import Path
from typing import Any, NamedTuple, Self

from ginrummy.v1 import account_pb2
from ginrummy.v1 import matchmaker_pb2 as api
from ginrummy_client import models
from ginrummy_client.errors import Refused
from ginrummy_client.models import (
    Device,
    HeadToHead,
    Inbox,
    Match,
    Player,
    Profile,
    ServerInfo,
    Terms,
    Ticket,
)
from ginrummy_client.newer import UpgradeNeeded, read_each
from ginrummy_client.servers import Servers
from ginrummy_client.sitting import Sitting
from ginrummy_client.verification import needs_upgrade
from ginrummy_rules.events import Event
from ginrummy_rules.options import Rules, level_of
from ginrummy_rules.record import Record
from ginrummy_rules.seats import Pair
from ginrummy_wire.transport import Address, read_authority


class Replay(NamedTuple):
    match: Match
    record: Record  # The finished games, with all cards open.
    in_progress: tuple[Event, ...]  # The game still being played, as the caller may see it.


class Client:
    """Every call is retried, on each replica in turn, for `patience` seconds, and applies once.

    `server` is HOST:PORT or tls://HOST:PORT, or several with commas between. `ca` is the file
    of a private certificate authority.
    """

    def __init__(
        self, server: str, token: str = "", *, ca: str | Path | None = None, patience: float = 120
    ) -> None:
        self._servers = Servers(Address.parse_all(server), read_authority(ca), patience)
        self.token = token

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._servers.close()

    @property
    def token(self) -> str:
        return self._token

    @token.setter
    def token(self, token: str) -> None:
        token = token.strip()
        if not (token.isascii() and token.isprintable()) or len(token) > 500:
            raise Refused("BAD_TOKEN", "That is not a token; copy it again, whole.")
        self._token = token

    def on_trouble(self, tell: Callable[[str | None], None]) -> None:
        """`tell` gets a sentence when the connection is lost, and None when it is back."""
        self._servers.retry.on_trouble = tell

    async def register(
        self, name: str, *, bot: bool = False, invitation: str = "", request_id: str = ""
    ) -> Player:
        """Makes an account, and takes its token. Keep `token`: it cannot be shown again."""
        request = api.RegisterRequest(
            name=name, bot=bot, invitation=invitation, request_id=request_id or new_request_id()
        )
        return await self._take_token(request)

    async def sign_in_with_code(self, code: str) -> Player:
        """Takes a token for the account that made this code. Keep `token`."""
        request = account_pb2.SignInRequest(code=code, request_id=new_request_id())
        return await self._take_token(request)

    async def sign_in_with_password(self, name: str, password: str) -> Player:
        given = account_pb2.SignInRequest.Password(name=name, password=password)
        request = account_pb2.SignInRequest(password=given, request_id=new_request_id())
        return await self._take_token(request)

    async def sign_in_code(self) -> str:
        """A code that signs one more device in, within ten minutes."""
        return str((await self._ask(account_pb2.CreateSignInCodeRequest())).code)

    async def set_password(self, password: str) -> None:
        """An empty one removes it."""
        await self._ask(account_pb2.SetPasswordRequest(password=password))

    async def devices(self) -> list[Device]:
        listed = await self._ask(account_pb2.ListDevicesRequest())
        return list(map(models.read_device, listed.devices))

    async def sign_out(self, device_id: str) -> None:
        await self._ask(account_pb2.SignOutRequest(device_id=device_id))

    async def server_info(self) -> ServerInfo:
        catalogue = await self._ask(api.GetCatalogueRequest())
        return ServerInfo(catalogue.public_address, catalogue.public_url)

    async def account(self) -> Player:
        return models.read_player((await self._ask(api.GetAccountRequest())).player)

    async def replace_token(self) -> str:
        self.token = (await self._ask(api.ReplaceTokenRequest(request_id=new_request_id()))).token
        return self._token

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
                ticket = models.read_ticket((await anext(stream))[0].ticket)
        return self._remember_match(ticket)

    async def inbox(self) -> AsyncGenerator[Inbox]:
        """All that is open for you: now, at each change, and every few seconds."""
        me = (await self.account()).name
        tickets: dict[str, Ticket] = {}
        matches: dict[str, Match] = {}
        async with aclosing(self._servers.follow(api.WatchInboxRequest(), self.token)) as stream:
            async for changes, is_whole in stream:
                if is_whole:
                    tickets, matches = {}, {}
                tickets |= {
                    each.id: each for each in read_each(models.read_ticket, changes.tickets)
                }
                matches |= {each.id: each for each in read_each(models.read_match, changes.matches)}
                tickets = {key: each for key, each in tickets.items() if each.status == "open"}
                matches = {key: each for key, each in matches.items() if not each.is_over}
                yield Inbox(
                    tuple(each for each in tickets.values() if each.owner.name == me),
                    tuple(each for each in tickets.values() if each.owner.name != me),
                    tuple(matches.values()),
                )

    async def match(self, match_id: str) -> Match:
        return (await self._servers.match(match_id, self.token))[0]

    def sit(self, match_id: str) -> Sitting:
        """Your seat at a match; a watcher's place if you are not playing in it."""
        return Sitting(self._servers, match_id, self.token)

    def watch(self, match_id: str) -> Sitting:
        return Sitting(self._servers, match_id, "")

    async def replay(self, match_id: str) -> Replay:
        match, assignment = await self._servers.match(match_id, self.token)
        found = [await self._servers.events(assignment, each) for each in match.game_ids]
        in_progress = () if match.is_over else found.pop().in_order
        if any(needs_upgrade(match, *numbered) for numbered in enumerate(found, 1)):
            raise UpgradeNeeded("The match holds something that this version does not know")
        games = tuple(each.in_order for each in found)
        bots = Pair(*(player.is_bot for player in match.players))
        record = Record(
            match.names, match.terms.rules, games, match.id, match.started, match.ended, bots
        )
        return Replay(match, record, in_progress)

    async def history(self, name: str = "", limit: int = 20) -> list[Match]:
        """A player's matches, newest first. With no name, your own."""
        found = await self._pages(api.ListMatchesRequest(name=name), "matches", limit)
        return read_each(models.read_match, found)

    async def open_tickets(self, limit: int = 20) -> list[Ticket]:
        found = await self._pages(api.ListTicketsRequest(), "tickets", limit)
        return read_each(models.read_ticket, found)

    async def live_matches(self, limit: int = 20) -> list[Match]:
        found = await self._pages(api.ListLiveMatchesRequest(), "matches", limit)
        return read_each(models.read_match, found)

    async def leaders(self, limit: int = 20) -> list[Profile]:
        found = await self._pages(api.ListLeadersRequest(), "leaders", limit)
        return list(map(models.read_profile, found))

    async def profile(self, name: str = "") -> Profile:
        request = api.GetProfileRequest(name=name, page_size=1)
        return models.read_profile((await self._ask(request)).profile)

    async def head_to_head(self, name: str = "", limit: int = 20) -> list[HeadToHead]:
        found = await self._pages(api.GetProfileRequest(name=name), "head_to_head", limit)
        return list(map(models.read_head_to_head, found))

    async def _ask(self, request: Any) -> Any:
        return await self._servers.ask(request, self.token)

    async def _take_token(self, request: api.RegisterRequest | account_pb2.SignInRequest) -> Player:
        request.device = f"Terminal on {platform.system().replace('Darwin', 'macOS')}"
        response = await self._servers.ask(request, "")
        self.token = response.token
        return models.read_player(response.player)

    async def _ticket(self, request: Any) -> Ticket:
        return models.read_ticket((await self._ask(request)).ticket)

    async def _offer(self, terms: Terms | None, **opponent: Any) -> Ticket:
        if terms:
            await self._require_server_knows(terms.rules)
        asked = models.write_terms(terms) if terms else None
        request = api.CreateTicketRequest(request_id=new_request_id(), terms=asked, **opponent)
        return self._remember_match(await self._ticket(request))

    async def _require_server_knows(self, rules: Rules) -> None:
        """The first release's server drops an option that it lacks, and plays without it."""
        level = level_of(rules)
        if level > 1 and level > (await self._ask(api.GetCatalogueRequest())).api_level:
            raise Refused("BAD_RULES", "These rules need a newer ginrummy on the server.")

    def _remember_match(self, ticket: Ticket) -> Ticket:
        if ticket.match_id:
            self._servers.new_matches.add(ticket.match_id)
        return ticket

    async def _pages(self, request: Any, field: str, limit: int) -> list[Any]:
        found: list[Any] = []
        while len(found) < limit:
            request.page_size = min(limit - len(found), 100)
            page = await self._ask(request)
            found += getattr(page, field)
            if not page.next_page_token:
                break
            request.page_token = page.next_page_token
        return found


def _id_of(ticket: Ticket | str) -> str:
    return ticket if isinstance(ticket, str) else ticket.id


def new_request_id() -> str:
    return secrets.token_urlsafe(24)
