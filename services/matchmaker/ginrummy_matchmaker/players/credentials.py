"""An account's later devices, its password and its sign-in code.

They have a stream of their own, so that signing in for years does not slow every call, and a
replica that knows nothing of them still serves the account's first token.
"""

from dataclasses import dataclass, field, replace
from typing import Self

from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.repository import Stream, index
from ginrummy_service.store.entries import Listing

CODES = index("codes")
MOST_DEVICES = 30


@dataclass(frozen=True)
class Credentials(Stream):
    """Its id is the account's. Each change gives the entry that stores it."""

    KIND = "credentials"
    LATEST_IS_ALL = True

    held: stored.Credentials = field(default_factory=stored.Credentials, repr=False)

    def after(self, entry: stored.Entry) -> Self | None:
        return replace(self, held=entry.credentials) if entry.HasField("credentials") else None

    def listings(self) -> set[Listing]:
        code_hash = self.held.code_hash
        return {Listing(CODES, f"{code_hash.hex()} {self.id}")} if code_hash else set()

    def with_password(self, password_hash: str) -> stored.Entry:
        entry = stored.Entry(credentials=self.held)
        entry.credentials.password_hash = password_hash
        return entry

    def with_code(self, code_hash: bytes, expires_ms: int) -> stored.Entry:
        entry = stored.Entry(credentials=self.held)
        entry.credentials.code_hash, entry.credentials.code_expires_ms = code_hash, expires_ms
        return entry

    def adding(self, device: stored.Device, by_code: bool) -> stored.Entry:
        """The oldest makes room, since browsers that forgot their tokens never sign out."""
        entry = self._with_devices([*self.held.devices, device][-MOST_DEVICES:])
        if by_code:
            entry.credentials.code_expires_ms = 0
        return entry

    def replacing(self, old: stored.Device, token_hash: bytes, time_ms: int) -> stored.Entry:
        new = stored.Device(name=old.name, token_hash=token_hash, time_ms=time_ms)
        return self._with_devices([new if each == old else each for each in self.held.devices])

    def without(self, device: stored.Device) -> stored.Entry:
        """The code goes too, or a stolen device could let itself back in."""
        entry = self._with_devices([each for each in self.held.devices if each != device])
        entry.credentials.code_expires_ms = 0
        return entry

    def _with_devices(self, devices: list[stored.Device]) -> stored.Entry:
        entry = stored.Entry(credentials=self.held)
        del entry.credentials.devices[:]
        entry.credentials.devices.extend(devices)
        return entry
