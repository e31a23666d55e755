"""Calling a service that has several replicas, and reading its refusals."""

from collections.abc import Sequence
from typing import Any

import grpc
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass
from google.rpc import error_details_pb2
from grpc_status import rpc_status

from ginrummy_wire.api_level import API_LEVEL, LEVEL_KEY
from ginrummy_wire.methods import path_of
from ginrummy_wire.transport import Address, Options, open_channel

CALL_SECONDS = 10
ARCHIVE_UNAVAILABLE = "ARCHIVE_UNAVAILABLE"

# What a dead, paused or draining server looks like from outside.
_LOST = (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.DEADLINE_EXCEEDED, grpc.StatusCode.CANCELLED)


class Replicas:
    """Stays with one replica until it fails, then moves to the next."""

    def __init__(
        self, addresses: Sequence[Address], authority: bytes | None = None, options: Options = ()
    ) -> None:
        self.addresses = list(addresses)
        self._authority, self._options = authority, options
        self._channels: dict[Address, grpc.aio.Channel] = {}
        self.current = self.addresses[0]

    def start(self, method: MethodDescriptor, request: Message | None, token: str = "") -> Any:
        """Starts a call on the current replica."""
        metadata = [(LEVEL_KEY, str(API_LEVEL))]
        if token:
            metadata.append(("authorization", f"Bearer {token}"))
        codecs = _encoded, GetMessageClass(method.output_type).FromString
        return self.relay(method, request, metadata, CALL_SECONDS, *codecs)

    def relay(
        self,
        method: MethodDescriptor,
        request: object,
        metadata: Sequence[tuple[str, str]],
        seconds: float,
        *codecs: Any,
    ) -> Any:
        """As `start`, on someone else's behalf. Without codecs, messages are bytes."""
        if self.current not in self._channels:
            channel = open_channel(self.current, self._authority, self._options)
            self._channels[self.current] = channel
        channel = self._channels[self.current]
        route: tuple[Any, ...] = (path_of(method), *codecs)
        if method.client_streaming:
            return channel.stream_stream(*route)(metadata=tuple(metadata))
        if method.server_streaming:
            return channel.unary_stream(*route)(request, metadata=tuple(metadata))
        return channel.unary_unary(*route)(request, metadata=tuple(metadata), timeout=seconds)

    def failed(self, address: Address) -> None:
        if address == self.current:
            following = self.addresses.index(address) + 1
            self.current = self.addresses[following % len(self.addresses)]

    async def close(self) -> None:
        for channel in self._channels.values():
            await channel.close()


def engines_among(advertised: Sequence[str], matchmakers: Sequence[Address]) -> tuple[Address, ...]:
    """The engines that a matchmaker names. Never fall back from TLS, whatever it says."""
    engines = map(Address.parse, advertised)
    secure = (each._replace(tls=each.tls or matchmakers[0].tls) for each in engines)
    return tuple(secure) or tuple(matchmakers)


def _encoded(message: Any) -> bytes:
    return bytes(message.SerializeToString())


def reason_of(error: grpc.aio.AioRpcError) -> str:
    """The stable reason of a refusal; empty where the error did not come from a service."""
    status = rpc_status.from_call(error)  # type: ignore[arg-type]
    info = error_details_pb2.ErrorInfo()
    found = status and any(detail.Unpack(info) for detail in status.details)
    return str(info.reason) if found else ""


def is_transient(error: grpc.aio.AioRpcError) -> bool:
    """Whether the same call may succeed later, or on another replica."""
    cut_off = error.code() in (grpc.StatusCode.INTERNAL, grpc.StatusCode.UNKNOWN)
    return error.code() in _LOST or (cut_off and not reason_of(error))
