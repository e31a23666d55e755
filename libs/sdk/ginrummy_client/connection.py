"""Calling a service until one of its replicas answers."""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from typing import Any

import grpc
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import Message

from ginrummy_client.errors import Refused
from ginrummy_client.retry import Attempts, RetryPolicy
from ginrummy_wire.replicas import ARCHIVE_UNAVAILABLE, Replicas, is_transient, reason_of
from ginrummy_wire.transport import Address

# Every stream has a heartbeat at least every 15 seconds.
SILENCE_SECONDS = 25

_NOT_LISTENING = "nothing is listening there"
_OTHER_NAME = "its certificate is for another name; give the one that it was made for"
_CAUSES = {
    "connection refused": _NOT_LISTENING,
    "certificate_verify_failed": "its certificate is not trusted; name its authority with --ca",
    "hostname verification": _OTHER_NAME,
    "peer name": _OTHER_NAME,
    "handshake": "the TLS handshake failed; it may not use TLS",
    "resol": "there is no such host",
    "deadline": "it does not answer",
    "failed to connect": (
        "it does not answer as a server; write tls://HOST:PORT if it uses TLS, and note that "
        "the page's port is not the one for terminals"
    ),
}


class Lost(Exception):
    """A stream fell silent, or ended early."""


BROKEN = (grpc.aio.AioRpcError, Lost)


class Connection:
    def __init__(
        self, addresses: Sequence[Address], authority: bytes | None, retry: RetryPolicy
    ) -> None:
        self.replicas, self.retry = Replicas(addresses, authority), retry
        self._causes: dict[Address, str] = {}

    async def call(self, method: MethodDescriptor, request: Message, token: str) -> Any:
        with Attempts(self.retry) as attempts:
            while True:
                address = self.replicas.current
                try:
                    response = await self.replicas.start(method, request, token)
                except grpc.aio.AioRpcError as error:
                    await self.recover(error, address, attempts)
                else:
                    attempts.succeeded()
                    return response

    async def follow(
        self, method: MethodDescriptor, request: Message, token: str
    ) -> AsyncGenerator[tuple[Any, bool]]:
        """A stream's messages for ever, each with whether it is the first since connecting."""
        with Attempts(self.retry) as attempts:
            while True:
                address, is_first = self.replicas.current, True
                call = self.replicas.start(method, request, token)
                try:
                    while True:
                        message = await next_message(call)
                        attempts.succeeded()
                        yield message, is_first
                        is_first = False
                except BROKEN as error:
                    await self.recover(error, address, attempts)
                finally:
                    call.cancel()

    async def recover(self, error: Exception, address: Address, attempts: Attempts) -> None:
        """Raises a refusal. After a passing fault, moves on to the next replica and waits."""
        cause = f"Cannot reach the server at {address}: the connection was lost."
        is_overloaded = False
        if isinstance(error, grpc.aio.AioRpcError):
            reason, details = reason_of(error), error.details() or ""
            is_late = error.code() is grpc.StatusCode.DEADLINE_EXCEEDED
            is_overloaded = is_late or reason == "TOO_MANY_CALLS"
            self.retry.has_connected |= reason == "TOO_MANY_CALLS"
            may_pass = is_transient(error) or reason == "TOO_MANY_CALLS"
            if not may_pass or (reason == ARCHIVE_UNAVAILABLE and not self.retry.wait_for_archive):
                raise _refusal(error, reason, address) from None
            if reason:
                cause = details
            elif why := next((why for key, why in _CAUSES.items() if key in details.lower()), ""):
                why = self._most_useful_cause(address, why)
                cause = f"Cannot reach the server at {address}: {why}."
        self.replicas.failed(address)
        await attempts.failed(cause, len(self.replicas.addresses), is_overloaded)

    def _most_useful_cause(self, address: Address, why: str) -> str:
        """Of a name's several addresses gRPC reports any one, and ::1 often just refuses."""
        if why != _NOT_LISTENING or self.retry.has_connected:
            self._causes[address] = why
        return self._causes.get(address, why)


async def next_message(call: Any) -> Any:
    try:
        async with asyncio.timeout(SILENCE_SECONDS):
            message = await call.read()
    except TimeoutError:
        raise Lost from None
    if message is grpc.aio.EOF:
        raise Lost
    return message


def _refusal(error: grpc.aio.AioRpcError, reason: str, address: Address) -> Refused:
    if reason:
        return Refused(reason, error.details() or reason)
    if error.code() is grpc.StatusCode.UNIMPLEMENTED:
        return Refused(
            "WRONG_SERVICE",
            f"The server at {address} does not offer this. Ask its host to upgrade it, or whether "
            "that is the address for players.",
        )
    return Refused(error.code().name, f"The server at {address} refused: {error.details()}.")
