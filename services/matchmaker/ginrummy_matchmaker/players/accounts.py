"""Accounts, their tokens, and the invitations that a closed club registers by."""

import contextlib
import re
import secrets
from dataclasses import dataclass, field, replace
from typing import Self

from grpc import StatusCode

from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.ids import checked_id, random_id
from ginrummy_matchmaker.players.credentials import Credentials
from ginrummy_matchmaker.players.names import device_name, new_name, player_id, without_label
from ginrummy_matchmaker.players.standings import Standing
from ginrummy_matchmaker.players.tokens import hashed, holder_of, new_token
from ginrummy_matchmaker.repository import Repository, Stream, Transaction
from ginrummy_rules.errors import quoted
from ginrummy_service.limits import RateLimiter
from ginrummy_service.refusals import (
    Refusal,
    forbidden,
    invalid,
    not_found,
    over_limit,
    unauthenticated,
)
from ginrummy_service.signing import Signer
from ginrummy_service.store.contract import Conflict
from ginrummy_wire.bot_levels import LEVELS

MOST_TOKENS = 100  # Every call reads its account's whole stream.
CHANGES_AN_HOUR = 60  # Each is stored for good.
RETRY_MS = 10 * 60 * 1000


@dataclass(frozen=True)
class Account(Stream):
    KIND = "account"

    player: stored.Player = field(default_factory=stored.Player)
    first_device: stored.Device = field(default_factory=stored.Device, repr=False)
    salt: bytes = field(default=b"", repr=False)
    banned: bool = False
    is_private: bool = False

    def after(self, entry: stored.Entry) -> Self | None:
        def device(event: stored.Registered | stored.TokenReplaced) -> stored.Device:
            name, token_hash = event.device, event.token_hash
            return stored.Device(name=name, token_hash=token_hash, time_ms=entry.time_ms)

        match entry.WhichOneof("event"):
            case "registered":
                event = entry.registered
                account = replace(
                    self, player=event.player, salt=event.salt, is_private=event.private_play
                )
                return replace(account, first_device=device(event))
            case "token_replaced":
                return replace(self, first_device=device(entry.token_replaced))
            case "banned":
                return replace(self, banned=entry.banned.banned)
        return None

    @property
    def is_house(self) -> bool:
        return self.player.kind == "house_bot"

    def require_not_banned(self) -> None:
        if self.banned:
            raise forbidden("BANNED", "The host has banned this account.")


def replacing_token(token_hash: bytes, device: str = "") -> stored.Entry:
    return stored.Entry(token_replaced=stored.TokenReplaced(token_hash=token_hash, device=device))


@dataclass(frozen=True)
class Invitation(Stream):
    KIND = "invitation"

    used: bool = False

    def after(self, entry: stored.Entry) -> Self | None:
        event = entry.WhichOneof("event")
        if event not in ("invitation_issued", "invitation_used"):
            return None
        return replace(self, used=event == "invitation_used")


HOUSE_BOTS = {
    player_id(level): Account(
        player_id(level), player=stored.Player(id=player_id(level), name=level, kind="house_bot")
    )
    for level in LEVELS
}


class Accounts:
    def __init__(
        self,
        repository: Repository,
        signer: Signer,
        invite_only: bool = False,
        private: bool = False,
    ) -> None:
        self._repository, self._signer = repository, signer
        self._invite_only, self._private = invite_only, private
        self._changes = RateLimiter(CHANGES_AN_HOUR, 3600)

    async def authenticate(self, token: str) -> Account:
        if not token:
            raise unauthenticated(
                "NO_TOKEN", "This needs an account; register, and send its token."
            )
        kind, _, who = (self._signer.claim_of(token) or "").partition(".")
        if kind == "house" and who in LEVELS:
            return HOUSE_BOTS[player_id(who)]
        signed = kind == "player"
        account = await (self._repository.load(Account, who) if signed else self._claimed_by(token))
        if not (account.is_private if signed else await self._device_with(account, token)):
            raise unauthenticated(
                "BAD_TOKEN", "This server does not know that token; it may have been replaced."
            )
        account.require_not_banned()
        return account

    async def named(self, name: str) -> Account:
        account_id = player_id(without_label(name))
        account = HOUSE_BOTS.get(account_id) or await self._repository.load(Account, account_id)
        if not account.player.id:
            raise not_found("NO_SUCH_PLAYER", f"No player is called {quoted(name)}.")
        return account

    async def register(
        self,
        name: str,
        bot: bool = False,
        invitation: str = "",
        request_id: str = "",
        device: str = "",
    ) -> tuple[Account, str]:
        name, device = new_name(name), device_name(device)
        player = stored.Player(id=player_id(name), name=name, kind="bot" if bot else "person")
        while True:
            account = await self._repository.load(Account, player.id)
            salt = account.salt or secrets.token_bytes(16)
            token = new_token(player.id, salt, request_id)
            if await self.is_retry(account, token):
                return account, token
            if account.exists or player.id in HOUSE_BOTS:
                raise Refusal(
                    StatusCode.ALREADY_EXISTS, "NAME_TAKEN", f"The name {quoted(name)} is taken."
                )
            transaction = self._repository.transaction(player.id)
            if self._invite_only:
                await self._use_invitation(invitation, transaction)
            registered = stored.Registered(
                player=player,
                token_hash=hashed(token),
                salt=salt,
                private_play=self._private,
                device=device,
            )
            account = transaction.add(account, stored.Entry(registered=registered))
            with contextlib.suppress(Conflict):
                await transaction.commit()
                return account, token

    async def replace_token(self, old_token: str, request_id: str) -> str:
        account = await self._claimed_by(old_token)
        token = new_token(account.id, account.salt, request_id, old_token)
        while not await self.is_retry(account, token):
            account = await self.authenticate(old_token)
            if account.is_house:
                raise forbidden("NOT_YOURS", "A house bot's token comes from the server's secret.")
            credentials = await self._repository.load(Credentials, account.id)
            transaction = self._repository.transaction(account.id)
            if device := holder_of(old_token, credentials.held.devices):
                self.count_change(account)
                renewed = credentials.replacing(device, hashed(token), transaction.time_ms)
                transaction.add(credentials, renewed)
            elif account.tip.version > MOST_TOKENS:
                raise over_limit(
                    "TOO_MANY_TOKENS", f"After {MOST_TOKENS} new tokens, only the host gives more."
                )
            else:
                transaction.add(account, replacing_token(hashed(token), account.first_device.name))
            with contextlib.suppress(Conflict):
                await transaction.commit()
                break
            account = await self._claimed_by(old_token)
        return token

    async def reset_token(self, name: str) -> str:
        """For the host: a new token for a lost or stolen account, and no other way into it."""
        while True:
            account, transaction = await self.registered(name), self._repository.transaction()
            token = new_token(account.id, account.salt)
            transaction.add(account, replacing_token(hashed(token)))
            if (credentials := await self._repository.load(Credentials, account.id)).exists:
                transaction.add(credentials, stored.Entry(credentials=stored.Credentials()))
            with contextlib.suppress(Conflict):
                await transaction.commit()
                return token

    async def ban(self, name: str, banned: bool) -> Account:
        while (account := await self.registered(name)).banned != banned:
            transaction = self._repository.transaction()
            transaction.add(account, stored.Entry(banned=stored.Banned(banned=banned)))
            if standing := await self._repository.load_unless_lost(Standing, account.id):
                transaction.add(standing, standing.banning(account.player, banned))
            with contextlib.suppress(Conflict):
                await transaction.commit()
        return account

    async def invite(self) -> str:
        """For the host: a code that registers one account."""
        code, transaction = random_id(16), self._repository.transaction()
        issued = stored.Entry(invitation_issued=stored.InvitationIssued())
        transaction.add(Invitation(hashed(code).hex()), issued)
        await transaction.commit()
        return code

    async def registered(self, name: str) -> Account:
        account = await self.named(name)
        if account.is_house:
            raise invalid("BAD_NAME", f"{quoted(name)} is a house bot, which has no account.")
        return account

    def count_change(self, account: Account) -> None:
        """Counts a new code, password or token for a later device."""
        if not self._changes.try_take(account.id):
            raise over_limit(
                "TOO_MANY_SIGN_INS",
                f"An account's ways in can change {CHANGES_AN_HOUR} times an hour; wait a while.",
            )

    async def is_retry(self, account: Account, token: str) -> bool:
        """Whether a request that would make this token has been answered already, and lately."""
        device = await self._device_with(account, token)
        return device is not None and self._repository.store.now() - device.time_ms < RETRY_MS

    async def _device_with(self, account: Account, token: str) -> stored.Device | None:
        if (first := holder_of(token, [account.first_device])) or not account.exists:
            return first
        return holder_of(token, (await self._repository.load(Credentials, account.id)).held.devices)

    async def _claimed_by(self, token: str) -> Account:
        claimed = re.match(r"([0-9a-f]{24})\.", token)
        return await self._repository.load(Account, claimed[1]) if claimed else Account("")

    async def _use_invitation(self, code: str, transaction: Transaction) -> None:
        if not code:
            raise forbidden(
                "INVITATION_NEEDED", "This server registers by invitation; ask its host for one."
            )
        key = hashed(checked_id(code, "an invitation")).hex()
        invitation = await self._repository.load(Invitation, key)
        if not invitation.exists or invitation.used:
            raise forbidden("BAD_INVITATION", "That invitation is unknown, or has been used.")
        transaction.add(invitation, stored.Entry(invitation_used=stored.InvitationUsed()))
