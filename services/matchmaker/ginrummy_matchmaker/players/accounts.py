"""Registering, knowing an account by its token or its name, and what its owner can change."""

import contextlib
import re
import secrets

from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.players.account import HOUSE_BOTS, Account, replacing_token
from ginrummy_matchmaker.players.credentials import Credentials
from ginrummy_matchmaker.players.invitations import use_invitation
from ginrummy_matchmaker.players.name_claims import claim_likenesses, rename
from ginrummy_matchmaker.players.names import (
    device_name,
    name_taken,
    new_name,
    player_id,
    without_label,
)
from ginrummy_matchmaker.players.standings import Standing
from ginrummy_matchmaker.players.tokens import holder_of, new_token
from ginrummy_matchmaker.repository import Repository, Transaction
from ginrummy_rules.errors import quoted
from ginrummy_service.limits import RateLimiter
from ginrummy_service.refusals import (
    forbidden,
    invalid,
    not_found,
    over_limit,
    unauthenticated,
)
from ginrummy_service.signing import Signer, hashed
from ginrummy_service.store.errors import Conflict
from ginrummy_wire.bot_levels import LEVELS

MOST_RENAMES = 10  # Each keeps another name from everyone else.
MOST_TOKENS = 100  # Every call reads its account's whole stream.
CHANGES_AN_HOUR = 60  # Each is stored for good.
RETRY_MS = 10 * 60 * 1000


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

    async def authenticate(self, token: str, even_closed: bool = False) -> Account:
        if not token:
            raise unauthenticated(
                "NO_TOKEN", "This needs an account; register, and send its token."
            )
        kind, _, who = (self._signer.claim_of(token) or "").partition(".")
        # The house bots of version 1.0.0 sign in so, and still may during an upgrade.
        if kind == "house" and who in LEVELS:
            return HOUSE_BOTS[player_id(who)]
        signed = kind == "player"
        account = await (self._holder_of(who) if signed else self._claimed_by(token))
        if not (account.is_private if signed else await self._device_with(account, token)):
            raise unauthenticated(
                "BAD_TOKEN", "This server does not know that token; it may have been replaced."
            )
        if account.is_closed and not even_closed:
            raise unauthenticated("BAD_TOKEN", "This account has been closed.")
        account.require_not_banned()
        return account

    async def named(self, name: str, or_earlier: bool = False) -> Account:
        name_id = player_id(without_label(name))
        account = await self._holder_of(name_id)
        is_current = or_earlier or player_id(account.player.name) == name_id
        if not (account.player.id and is_current) or account.is_closed:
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
            if account.exists:
                raise name_taken(name, is_same=True)
            transaction = self._repository.transaction(player.id)
            await claim_likenesses(self._repository, transaction, account, name)
            if self._invite_only:
                await use_invitation(self._repository, transaction, invitation)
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

    async def rename(self, account_id: str, name: str) -> Account:
        async def work(transaction: Transaction) -> Account:
            account = await self._repository.load(Account, account_id)
            renamed = await rename(self._repository, transaction, account, name)
            if player_id(renamed.player.name) in account.taken_away:
                raise forbidden("BAD_NAME", "An organiser changed that name; choose another.")
            if renamed is not account and len(account.earlier_names) >= MOST_RENAMES:
                raise over_limit(
                    "TOO_MANY_RENAMES",
                    f"After {MOST_RENAMES} names, only an organiser can rename you.",
                )
            return renamed

        return await self._repository.atomically(account_id, work)

    async def close(self, account: Account, name: str) -> None:
        if self._private:
            raise forbidden("NOT_YOURS", "An account for private play cannot be closed.")
        if player_id(without_label(name)) != player_id(account.player.name):
            raise invalid("BAD_NAME", f"To close your account, give its name, not {quoted(name)}.")

        async def work(transaction: Transaction) -> None:
            if not (latest := await self._repository.load(Account, account.id)).is_closed:
                closed = transaction.add(latest, stored.Entry(closed=stored.Closed()))
                await self.update_leaderboard(transaction, closed)

        await self._repository.atomically(account.id, work)

    async def update_leaderboard(self, transaction: Transaction, account: Account) -> None:
        """Takes an account off it when it is banned or closed, and otherwise puts it back."""
        if standing := await self._repository.load_unless_lost(Standing, account.id):
            is_off = account.banned or account.is_closed
            transaction.add(standing, standing.banning(account.player, is_off))

    async def registered(self, name: str, or_earlier: bool = False) -> Account:
        account = await self.named(name, or_earlier)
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

    async def _holder_of(self, name_id: str) -> Account:
        account = HOUSE_BOTS.get(name_id) or await self._repository.load(Account, name_id)
        return await self._repository.load(Account, account.held_by) if account.held_by else account
