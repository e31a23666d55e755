"""What an organiser can do about a member's account."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.organising.acts import log_act
from ginrummy_matchmaker.players.account import Account, replacing_token
from ginrummy_matchmaker.players.accounts import Accounts
from ginrummy_matchmaker.players.credentials import Credentials
from ginrummy_matchmaker.players.devices import code_hash, random_code
from ginrummy_matchmaker.players.name_claims import rename
from ginrummy_matchmaker.players.names import player_id, without_label
from ginrummy_matchmaker.players.tokens import new_token
from ginrummy_matchmaker.repository import Repository, Transaction
from ginrummy_rules.errors import quoted
from ginrummy_service.refusals import forbidden, not_now
from ginrummy_service.signing import hashed
from ginrummy_wire.times import DAY_MS

T = TypeVar("T")

HOST = Account("", is_organiser=True)  # Whoever can open the store.
CODE_MS = DAY_MS  # It has to reach someone who is not waiting for it.


class Members:
    def __init__(self, repository: Repository, accounts: Accounts) -> None:
        self._repository, self._accounts = repository, accounts

    async def set_organiser(self, by: Account, name: str, organiser: bool) -> Account:
        if by is not HOST:
            raise forbidden("HOST_ONLY", "Only the host chooses organisers, with `ginrummy admin`.")

        async def work(transaction: Transaction, account: Account) -> Account:
            if account.is_organiser == organiser:
                return account
            log_act(transaction, by, "appointed" if organiser else "dismissed", [account.player])
            appointed = stored.Appointed(organiser=organiser)
            return transaction.add(account, stored.Entry(appointed=appointed))

        return await self._change(by, name, work)

    async def set_ban(self, by: Account, name: str, banned: bool) -> Account:
        async def work(transaction: Transaction, account: Account) -> Account:
            if account.banned != banned:
                log_act(transaction, by, "banned" if banned else "unbanned", [account.player])
                entry = stored.Entry(banned=stored.Banned(banned=banned))
                account = transaction.add(account, entry)
                await self._accounts.update_leaderboard(transaction, account)
            return account

        return await self._change(by, name, work)

    async def rename(self, by: Account, name: str, new_name: str) -> Account:
        account = await self._accounts.registered(name, or_earlier=True)
        if player_id(account.player.name) == player_id(without_label(new_name)):
            name = account.player.name  # This may be a retry, which has the old name.

        async def work(transaction: Transaction, account: Account) -> Account:
            renamed = await rename(self._repository, transaction, account, new_name)
            if renamed is not account:
                log_act(transaction, by, "renamed", [account.player], detail=account.player.name)
            return renamed

        return await self._change(by, name, work)

    async def issue_code(self, by: Account, name: str) -> tuple[str, int]:
        """A sign-in code, and the time at which it expires."""

        async def work(transaction: Transaction, account: Account) -> tuple[str, int]:
            if account.banned:
                raise not_now("OPPONENT_BANNED", f"{quoted(name)} is banned; lift the ban first.")
            code, expires_ms = random_code(), transaction.time_ms + CODE_MS
            credentials = await self._repository.load(Credentials, account.id)
            transaction.add(credentials, credentials.with_code(code_hash(code), expires_ms))
            log_act(transaction, by, "issued_code", [account.player])
            return code, expires_ms

        return await self._change(by, name, work)

    async def reset_token(self, name: str) -> str:
        """For the host: a new token for a lost or stolen account, and no other way into it."""

        async def work(transaction: Transaction, account: Account) -> str:
            token = new_token(account.id, account.salt)
            transaction.add(account, replacing_token(hashed(token)))
            if (credentials := await self._repository.load(Credentials, account.id)).exists:
                transaction.add(credentials, stored.Entry(credentials=stored.Credentials()))
            log_act(transaction, HOST, "reset_token", [account.player])
            return token

        return await self._change(HOST, name, work)

    async def _change(
        self, by: Account, name: str, change: Callable[[Transaction, Account], Awaitable[T]]
    ) -> T:
        async def work(transaction: Transaction) -> T:
            account = await self._accounts.registered(name)
            if account.is_organiser and by is not HOST:
                raise forbidden("HOST_ONLY", "Only the host can do that to an organiser.")
            return await change(transaction, account)

        return await self._repository.atomically(by.id, work)
