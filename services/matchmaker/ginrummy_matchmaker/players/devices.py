"""Signing devices in to an account, by a code or a password, and out again."""

import contextlib
from collections.abc import Callable

from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.ids import as_meant, random_id
from ginrummy_matchmaker.players.account import Account, replacing_token
from ginrummy_matchmaker.players.accounts import Accounts
from ginrummy_matchmaker.players.credentials import CODES, Credentials
from ginrummy_matchmaker.players.names import device_name
from ginrummy_matchmaker.players.passwords import count_try, hash_password, is_password
from ginrummy_matchmaker.players.tokens import new_token
from ginrummy_matchmaker.repository import Repository
from ginrummy_service.refusals import Refusal, forbidden
from ginrummy_service.signing import hashed
from ginrummy_service.store.errors import Conflict

CODE_MS = 10 * 60 * 1000
_CODE_LENGTH = 10


def device_id(device: stored.Device) -> str:
    return device.token_hash.hex()[:8]


def random_code() -> str:
    code = random_id(_CODE_LENGTH)
    return f"{code[:5]}-{code[5:]}"


def code_hash(code: str) -> bytes:
    return hashed(as_meant(code))


class Devices:
    def __init__(self, repository: Repository, accounts: Accounts) -> None:
        self._repository, self._accounts = repository, accounts

    async def credentials(self, account: Account) -> Credentials:
        return await self._repository.load(Credentials, account.id)

    async def new_code(self, account: Account) -> tuple[str, int]:
        """A code, and the time at which it expires."""
        code, expires_ms = random_code(), self._repository.store.now() + CODE_MS
        await self._change(account, lambda now: now.with_code(code_hash(code), expires_ms))
        return code, expires_ms

    async def set_password(self, account: Account, password: str) -> None:
        password_hash = await hash_password(password) if password else ""
        await self._change(account, lambda now: now.with_password(password_hash))

    async def sign_in_by_code(self, code: str, device: str, request_id: str) -> tuple[Account, str]:
        store, wanted = self._repository.store, code_hash(code)
        listed = await store.members(CODES, after=wanted.hex(), before=f"{wanted.hex()}~", limit=1)
        if not listed:
            raise _bad_code()
        account = await self._repository.load(Account, listed[0].split()[1])

        def check(held: stored.Credentials) -> None:
            if held.code_hash != wanted or held.code_expires_ms <= store.now() or account.is_closed:
                raise _bad_code()

        return await self._sign_in(account, device, request_id, check, by_code=True)

    async def sign_in_by_password(
        self, name: str, password: str, device: str, request_id: str
    ) -> tuple[Account, str]:
        # Someone whom an organiser has renamed may not know their new name.
        account = await self._accounts.registered(name, or_earlier=True)
        await count_try(self._repository.store, account.id)
        password_hash = (await self.credentials(account)).held.password_hash
        if not await is_password(password, password_hash):
            raise _wrong_password()

        def check(held: stored.Credentials) -> None:
            if held.password_hash != password_hash:
                raise _wrong_password()

        return await self._sign_in(account, device, request_id, check, by_code=False)

    async def sign_out(self, account_id: str, wanted_id: str) -> None:
        while True:
            account = await self._repository.load(Account, account_id)
            credentials = await self.credentials(account)
            devices = signed_in(account, credentials)
            device = next((each for each in devices if device_id(each) == wanted_id), None)
            if device is None:
                return
            transaction = self._repository.transaction(account.id)
            if device == account.first_device:
                transaction.add(account, replacing_token(b""))
            transaction.add(credentials, credentials.without(device))
            with contextlib.suppress(Conflict):
                await transaction.commit()

    async def _sign_in(
        self,
        account: Account,
        name: str,
        request_id: str,
        check: Callable[[stored.Credentials], None],
        by_code: bool,
    ) -> tuple[Account, str]:
        """`check` sees the credentials that are written over, so a code works only once."""
        account.require_not_banned()
        token, name = new_token(account.id, account.salt, request_id), device_name(name)
        while True:
            credentials = await self.credentials(account)
            if await self._accounts.is_retry(account, token):
                return account, token
            check(credentials.held)
            transaction = self._repository.transaction(account.id)
            device = stored.Device(name=name, token_hash=hashed(token), time_ms=transaction.time_ms)
            transaction.add(credentials, credentials.adding(device, by_code))
            with contextlib.suppress(Conflict):
                await transaction.commit()
                return account, token

    async def _change(
        self, account: Account, change: Callable[[Credentials], stored.Entry]
    ) -> None:
        while True:
            credentials = await self.credentials(account)
            transaction = self._repository.transaction(account.id)
            transaction.add(credentials, change(credentials))
            with contextlib.suppress(Conflict):
                return await transaction.commit()


def signed_in(account: Account, credentials: Credentials) -> list[stored.Device]:
    devices = (
        each for each in (account.first_device, *credentials.held.devices) if each.token_hash
    )
    return sorted(devices, key=lambda device: device.time_ms)


def _bad_code() -> Refusal:
    return forbidden(
        "BAD_SIGN_IN_CODE",
        "That code is wrong, used or too old. Get another on a device that is signed in, or from "
        "an organiser.",
    )


def _wrong_password() -> Refusal:
    return forbidden("WRONG_PASSWORD", "That is not the password, or this name has none.")
