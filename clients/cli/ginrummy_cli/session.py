"""Reaching a server, or starting a private one, and being someone on it."""

import asyncio
import getpass
import os
from collections.abc import AsyncIterator, Awaitable
from contextlib import aclosing, asynccontextmanager, suppress
from typing import Any, TypeVar

from ginrummy_cli.errors import Failure, WrongUsage
from ginrummy_cli.flags import ServerChoice
from ginrummy_cli.private_server import PrivateServer
from ginrummy_cli.saved_login import resolved
from ginrummy_client import (
    Client,
    ClientError,
    Entrant,
    Inbox,
    Match,
    Player,
    Refused,
    Report,
    Tournament,
    TournamentSummary,
    Unreachable,
)
from ginrummy_client.keyring import LOCAL, Keyring, try_token
from ginrummy_rules.errors import quoted
from ginrummy_wire.names import LONGEST_NAME, name_key
from ginrummy_wire.transport import Address

T = TypeVar("T")

BRIEF_SECONDS = 3.0  # For a command that asks one thing.


async def briefly(call: Awaitable[T]) -> T | None:
    """For a last call on the way out, which must not keep anyone waiting. None if it fails."""
    with suppress(ClientError, TimeoutError):
        async with asyncio.timeout(BRIEF_SECONDS):
            return await call
    return None


class Session:
    """A client, and whom it speaks for."""

    def __init__(self, client: Client, choice: ServerChoice, private: PrivateServer | None) -> None:
        self.client, self.choice, self._private = client, choice, private
        self.server = choice.server or LOCAL
        self.keyring = Keyring(self.server)
        self.name = choice.name or self.keyring.usual_name() or _user_name()
        self.player: Player | None = None

    @property
    def is_private(self) -> bool:
        return self._private is not None

    @property
    def address(self) -> Address:
        """The matchmaker's, or the first of several."""
        return Address.parse_all(self._private.address if self._private else self.server)[0]

    @property
    def where(self) -> str:
        """For saying that something was not found."""
        return _where(self.server)

    async def recognise(self) -> Player | None:
        """Signs in if this user has an account here, without making one."""
        if self.player:
            return self.player
        if self._private:
            # An account made in private play needs no kept token, so it outlasts a restore.
            self.player = await try_token(self.client, self._private.token_for(self.name))
        elif token := os.environ.get("GINRUMMY_TOKEN"):
            self.client.token = token
            self.player = await self.client.account()
        self.player = self.player or await self.keyring.recognise(self.client, self.name)
        if self.player and name_key(self.player.name) != name_key(self.name):
            self.note_rename(self.player.name)
        self.name = self.player.name if self.player else self.name
        return self.player

    def note_rename(self, name: str) -> None:
        """Keeps the token under the new name too, so that either finds it."""
        is_kept = self.client.token in self.keyring.tokens(self.name)
        if is_kept and self.client.token not in self.keyring.tokens(name):
            self.keyring.keep(name, self.client.token)
        was_usual = name_key(self.keyring.usual_name() or "") == name_key(self.name)
        if was_usual and (is_kept or self._private):
            self.keyring.set_usual_name(name)
        self.name = name

    async def sign_in(self, bot: bool = False, invitation: str = "") -> Player:
        """Signs in, registering the name on its first use."""
        try:
            self.player = await self.recognise() or await self.keyring.sign_in(
                self.client, self.name, bot=bot, invitation=invitation
            )
        except Refused as refusal:
            if not (self._private and refusal.reason == "NAME_TAKEN"):
                raise
            raise Failure(
                f"The name {quoted(self.name)} belongs to a bot, or to someone who registered on "
                "your server; choose another with --name."
            ) from None
        self.name = self.player.name
        return self.player

    async def inbox(self) -> Inbox:
        """What is open for the signed-in player now."""
        async with aclosing(self.client.inbox()) as inboxes:
            return await anext(inboxes)

    async def own_matches(self, limit: int, **narrowed: Any) -> list[Match]:
        is_known = await self.recognise()
        try:
            return await self.client.history(self.name, limit, **narrowed)
        except Refused as refusal:
            if is_known or refusal.reason != "NO_SUCH_PLAYER":
                raise
            return []

    async def reports_to_answer(self) -> list[Report]:
        reports = await _if_offered(self.client.reports()) if self.player else []
        return [each for each in reports if each.reporter.name != self.name]

    async def tournaments_of(
        self, name: str, limit: int = 20
    ) -> list[tuple[TournamentSummary, Entrant | None]]:
        return await _if_offered(self.client.tournaments.find(limit, name=name))

    async def tournament(self, argument: str) -> Tournament:
        """By its id, by its title, or as `last`: the newest that this user organises or is in."""
        calls, wanted = self.client.tournaments, name_key(argument)
        try:
            return await calls.get(argument)
        except Refused as refusal:
            if refusal.reason not in ("NO_SUCH_TOURNAMENT", "BAD_ID"):
                raise
            listed = [*await calls.find(100), *await calls.find(100, past=True)]
            own = [each for each, line in listed if line or each.organiser.name == self.name]
            named = [each for each, _ in listed if name_key(each.title) == wanted]
            if sum(not each.is_over for each in named) > 1:
                raise Failure(
                    "Several have that title; `ginrummy tournament list` gives their ids."
                ) from None
            if wanted == "last" and own:
                return await calls.get(max(own, key=lambda each: each.created).id)
            if named:
                return await calls.get(named[0].id)
            raise

    async def match_id(self, argument: str) -> str:
        """An id as given, or for `last` that of this user's latest match."""
        await self.recognise()
        if argument.strip().lower() != "last":
            return argument
        for match in await self.own_matches(1):
            return match.id
        raise Failure(f"{self.name} has played no match {self.where}.")


@asynccontextmanager
async def opened(
    choice: ServerChoice, *, house_bots: bool = False, patience: float = BRIEF_SECONDS
) -> AsyncIterator[Session]:
    was_given, choice = bool(choice.server), resolved(choice)
    opening = _private if choice.server == LOCAL else _remote
    try:
        async with opening(choice, house_bots, patience) as session:
            yield session
    except (Unreachable, Refused) as error:
        if more := _advice(error, choice.server or LOCAL, was_given):
            raise Failure(f"{str(error).rstrip('.')}{more}.") from None
        raise


def _advice(error: Unreachable | Refused, server: str, was_given: bool) -> str:
    """What to add to an error's sentence. Without --server, people may not know which was asked."""
    reason = error.reason if isinstance(error, Refused) else ""
    if reason == "MEMBERS_ONLY":
        return ", with `ginrummy login NAME`"
    if reason == "NO_SUCH_TOURNAMENT":
        return f" {_where(server)}; `ginrummy tournament list` gives the ids"
    if was_given:
        return ""
    if server == LOCAL:
        # Every server has the same exercises.
        is_unknown = reason.startswith("NO_SUCH") and reason != "NO_SUCH_EXERCISE"
        return f" {_where(server)}" if is_unknown else ""
    if isinstance(error, Unreachable) or reason == "WRONG_SERVICE":
        return "; you signed in there, and --server local plays on this machine"
    return ""


def _where(server: str) -> str:
    return "on this machine (--server looks elsewhere)" if server == LOCAL else f"at {server}"


@asynccontextmanager
async def signed_in(choice: ServerChoice, private_too: bool = False) -> AsyncIterator[Session]:
    """For a command about an account that exists already."""
    async with opened(choice) as session:
        if session.is_private and not private_too:
            raise WrongUsage("This is not for private play; name a server with --server.")
        if await session.recognise() is None:
            raise Failure(f"{session.name} is not signed in {session.where}; see `ginrummy login`.")
        yield session


@asynccontextmanager
async def _remote(choice: ServerChoice, _: bool, patience: float) -> AsyncIterator[Session]:
    async with Client(
        choice.server or "", ca=choice.ca, patience=patience, wait_for_archive=False
    ) as client:
        yield Session(client, choice, None)


@asynccontextmanager
async def _private(
    choice: ServerChoice, house_bots: bool, patience: float
) -> AsyncIterator[Session]:
    async with (
        choice.start_private(house_bots=house_bots) as server,
        Client(server.address, patience=patience, wait_for_archive=False) as client,
    ):
        yield Session(client, choice, server)


async def _if_offered(listing: Awaitable[list[T]]) -> list[T]:
    """A list of something that a server of version 1.0.0 has none of."""
    try:
        return await listing
    except Refused as refusal:
        if refusal.reason != "WRONG_SERVICE":
            raise
        return []


def _user_name() -> str:
    try:
        return getpass.getuser()[:LONGEST_NAME]
    except (KeyError, OSError):
        return "player"
