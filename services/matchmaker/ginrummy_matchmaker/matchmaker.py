"""The matchmaker's parts, put together, and the acts that span them."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ginrummy_matchmaker.inbox import Inbox
from ginrummy_matchmaker.matches.engine_client import EngineClient
from ginrummy_matchmaker.matches.match import Match
from ginrummy_matchmaker.matches.match_runner import MatchRunner
from ginrummy_matchmaker.matches.sweeper import MatchSweeper
from ginrummy_matchmaker.organising.acts import Act
from ginrummy_matchmaker.organising.members import Members
from ginrummy_matchmaker.organising.rulings import Rulings
from ginrummy_matchmaker.players.account import Account
from ginrummy_matchmaker.players.accounts import Accounts
from ginrummy_matchmaker.players.credentials import Credentials
from ginrummy_matchmaker.players.devices import Devices
from ginrummy_matchmaker.players.invitations import Invitation
from ginrummy_matchmaker.players.online import Online
from ginrummy_matchmaker.players.presence import Presence
from ginrummy_matchmaker.players.standings import Rivalry, Standing
from ginrummy_matchmaker.reports import Report, Reports, reports_index
from ginrummy_matchmaker.repository import TAG, Repository, Stream
from ginrummy_matchmaker.tickets.capacity import Capacity
from ginrummy_matchmaker.tickets.lobby import Lobby
from ginrummy_matchmaker.tickets.queue import Queue
from ginrummy_matchmaker.tickets.ticket import Ticket
from ginrummy_matchmaker.tournaments.commands import Tournaments
from ginrummy_matchmaker.tournaments.runner import TournamentRunner
from ginrummy_matchmaker.tournaments.tournament import Tournament
from ginrummy_matchmaker.upgrade import Upgrade
from ginrummy_service.heartbeat import Heartbeat
from ginrummy_service.limits import Limits
from ginrummy_service.refusals import Refusal
from ginrummy_service.signing import Signer
from ginrummy_service.store.contract import Store
from ginrummy_wire.replicas import Replicas

STREAM_KINDS: dict[str, type[Stream]] = {
    kind.KIND: kind
    for kind in (
        Account,
        Credentials,
        Invitation,
        Ticket,
        Match,
        Standing,
        Rivalry,
        Act,
        Report,
        Tournament,
    )
}


@dataclass(frozen=True)
class ClubSettings:
    limits: Limits
    advertised: Sequence[str] = ()  # Where clients reach the engines; empty for the same port.
    invite_only: bool = False
    private: bool = False  # One person's own machine, where untimed games wait for ever.
    public_address: str = ""  # What an invite tells a friend on another machine.
    public_url: str = ""
    members_only: bool = False


class Matchmaker:
    def __init__(
        self,
        store: Store,
        signer: Signer,
        engines: Replicas,
        settings: ClubSettings,
        new_match_id: Callable[[], str],
    ) -> None:
        self.store, self.signer, self.settings = store, signer, settings
        self.repository = Repository(store)
        self.heartbeat = Heartbeat(store, "matchmaker", settings.private, [TAG])
        self.presence = Presence(store, self.heartbeat)
        self.accounts = Accounts(self.repository, signer, settings.invite_only, settings.private)
        self.devices = Devices(self.repository, self.accounts)
        capacity = Capacity(store, settings.limits)
        self.lobby = Lobby(self.repository, self.presence, capacity, settings.private, new_match_id)
        self.queue = Queue(self.repository, self.lobby, self.presence, capacity)
        self.engine = EngineClient(engines, signer.control_token(), settings.members_only)
        self.match_runner = MatchRunner(self.repository, self.engine)
        self.sweeper = MatchSweeper(self.repository, self.engine, self.match_runner)
        self.online, self.upgrade = Online(store), Upgrade(self.repository)
        self.members = Members(self.repository, self.accounts)
        self.rulings = Rulings(self.repository, self.match_runner)
        self.reports = Reports(self.repository, self.accounts)
        runner = TournamentRunner(self.repository, self.lobby, self.engine, self.match_runner)
        self.tournament_runner = runner
        self.tournaments = Tournaments(self.repository, self.accounts, capacity, runner)

    def inbox(self, account: Account) -> Inbox:
        return Inbox(self.repository, self.presence, account.id)

    async def ban(self, by: Account, name: str) -> list[Match]:
        """Gives the matches that the ban ended. Safe to repeat."""
        return await self._withdraw(await self.members.set_ban(by, name, True))

    async def close_account(self, account: Account, name: str) -> None:
        await self.accounts.close(account, name)
        async for members in self.store.every_member(reports_index(account.id)):
            for member in members:
                with contextlib.suppress(Refusal):  # It has just been answered.
                    await self.reports.answer(account, member.split()[1], confirmed=False)
        await self._withdraw(account)

    async def _withdraw(self, account: Account) -> list[Match]:
        """Closes a player's tickets, forfeits their matches, and takes them out of tournaments."""
        ticket_ids, _ = await self.inbox(account).changes()
        for ticket in await self.repository.load_readable(Ticket, ticket_ids):
            mine = ticket.offer.owner.id == account.id
            await self.lobby.close(ticket, "cancelled" if mine else "declined")
        # Looked at afresh, since a ticket may have been matched just before it was closed.
        _, match_ids = await self.inbox(account).changes()
        matches = await self.repository.load_readable(Match, match_ids)
        await self.tournaments.withdraw_everywhere(account)
        return [await self.match_runner.halt(match, match.seat_of(account.id)) for match in matches]
