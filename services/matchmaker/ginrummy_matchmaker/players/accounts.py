"""Accounts, their tokens, and the invitations that a closed club registers by."""

import base64
import contextlib
import hashlib
import hmac
import re
import secrets
from dataclasses import dataclass, field, replace
from typing import Self

from grpc import StatusCode

from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.ids import checked_id, random_id
from ginrummy_matchmaker.players.names import new_name, player_id, without_label
from ginrummy_matchmaker.players.standings import Standing
from ginrummy_matchmaker.repository import Repository, Stream, Transaction
from ginrummy_rules.errors import quoted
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
RETRY_MS = 10 * 60 * 1000


@dataclass(frozen=True)
class Account(Stream):
    KIND = "account"

    player: stored.Player = field(default_factory=stored.Player)
    token_hash: bytes = field(default=b"", repr=False)
    token_time_ms: int = 0
    salt: bytes = field(default=b"", repr=False)
    banned: bool = False
    is_private: bool = False

    def after(self, entry: stored.Entry) -> Self | None:
        match entry.WhichOneof("event"):
            case "registered":
                event = entry.registered
                account = replace(
                    self, player=event.player, salt=event.salt, is_private=event.private_play
                )
                return replace(account, token_hash=event.token_hash, token_time_ms=entry.time_ms)
            case "token_replaced":
                token_hash = entry.token_replaced.token_hash
                return replace(self, token_hash=token_hash, token_time_ms=entry.time_ms)
            case "banned":
                return replace(self, banned=entry.banned.banned)
        return None

    @property
    def is_house(self) -> bool:
        return self.player.kind == "house_bot"

    def has_token(self, token: str) -> bool:
        return hmac.compare_digest(self.token_hash, _hashed(token))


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
        if not (account.is_private if signed else account.has_token(token)):
            raise unauthenticated(
                "BAD_TOKEN", "This server does not know that token; it may have been replaced."
            )
        if account.banned:
            raise forbidden("BANNED", "The host has banned this account.")
        return account

    async def named(self, name: str) -> Account:
        account_id = player_id(without_label(name))
        account = HOUSE_BOTS.get(account_id) or await self._repository.load(Account, account_id)
        if not account.player.id:
            raise not_found("NO_SUCH_PLAYER", f"No player is called {quoted(name)}.")
        return account

    async def register(
        self, name: str, bot: bool = False, invitation: str = "", request_id: str = ""
    ) -> tuple[Account, str]:
        name = new_name(name)
        player = stored.Player(id=player_id(name), name=name, kind="bot" if bot else "person")
        while True:
            account = await self._repository.load(Account, player.id)
            salt = account.salt or secrets.token_bytes(16)
            token = _new_token(player.id, salt, request_id)
            if self._is_retry(account, token):
                return account, token
            if account.exists or player.id in HOUSE_BOTS:
                raise Refusal(
                    StatusCode.ALREADY_EXISTS, "NAME_TAKEN", f"The name {quoted(name)} is taken."
                )
            transaction = self._repository.transaction(player.id)
            if self._invite_only:
                await self._use_invitation(invitation, transaction)
            registered = stored.Registered(
                player=player, token_hash=_hashed(token), salt=salt, private_play=self._private
            )
            account = transaction.add(account, stored.Entry(registered=registered))
            with contextlib.suppress(Conflict):
                await transaction.commit()
                return account, token

    async def replace_token(self, old_token: str, request_id: str) -> str:
        account = await self._claimed_by(old_token)
        token = _new_token(account.id, account.salt, request_id, old_token)
        while not self._is_retry(account, token):
            account = await self.authenticate(old_token)
            if account.is_house:
                raise forbidden("NOT_YOURS", "A house bot's token comes from the server's secret.")
            if account.tip.version > MOST_TOKENS:
                raise over_limit(
                    "TOO_MANY_TOKENS", f"After {MOST_TOKENS} new tokens, only the host gives more."
                )
            account = await self._set_token(account, token, account.id)
        return token

    async def reset_token(self, name: str) -> str:
        """For the host: a new token for someone who has lost theirs."""
        account = await self._registered(name)
        token = _new_token(account.id, account.salt)
        while not account.has_token(token):
            account = await self._set_token(account, token, actor="")
        return token

    async def ban(self, name: str, banned: bool) -> Account:
        while (account := await self._registered(name)).banned != banned:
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
        transaction.add(Invitation(_hashed(code).hex()), issued)
        await transaction.commit()
        return code

    async def _registered(self, name: str) -> Account:
        account = await self.named(name)
        if account.is_house:
            raise invalid("BAD_NAME", f"{quoted(name)} is a house bot, which has no account.")
        return account

    async def _claimed_by(self, token: str) -> Account:
        claimed = re.match(r"([0-9a-f]{24})\.", token)
        return await self._repository.load(Account, claimed[1]) if claimed else Account("")

    async def _set_token(self, account: Account, token: str, actor: str) -> Account:
        transaction = self._repository.transaction(actor)
        replaced = stored.TokenReplaced(token_hash=_hashed(token))
        transaction.add(account, stored.Entry(token_replaced=replaced))
        with contextlib.suppress(Conflict):
            await transaction.commit()
        return await self._repository.load(Account, account.id)

    def _is_retry(self, account: Account, token: str) -> bool:
        recent = self._repository.store.now() - account.token_time_ms < RETRY_MS
        return recent and account.has_token(token)

    async def _use_invitation(self, code: str, transaction: Transaction) -> None:
        if not code:
            raise forbidden(
                "INVITATION_NEEDED", "This server registers by invitation; ask its host for one."
            )
        key = _hashed(checked_id(code, "an invitation")).hex()
        invitation = await self._repository.load(Invitation, key)
        if not invitation.exists or invitation.used:
            raise forbidden("BAD_INVITATION", "That invitation is unknown, or has been used.")
        transaction.add(invitation, stored.Entry(invitation_used=stored.InvitationUsed()))


def _hashed(token: str) -> bytes:
    return hashlib.sha256(token.encode(errors="replace")).digest()


def _new_token(account_id: str, salt: bytes, request_id: str = "", old_token: str = "") -> str:
    """A token that a retry of the same request arrives at again, though it is never stored."""
    if request_id and not 16 <= len(request_id) <= 128:
        raise invalid("BAD_REQUEST", "A request id here is 16 to 128 random characters, or empty.")
    key = request_id.encode() or secrets.token_bytes(32)
    secret = hmac.digest(key, salt + f"{account_id} {old_token}".encode(errors="replace"), "sha256")
    return f"{account_id}.{base64.urlsafe_b64encode(secret).decode().rstrip('=')}"
