"""The services behind a gateway. Messages pass as bytes, so a new call needs no code here."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any, NamedTuple

import grpc
from google.protobuf.descriptor import MethodDescriptor

from ginrummy.v1 import matchmaker_pb2
from ginrummy_gateway.site import Site
from ginrummy_service.calls import CLIENT_KEY, client_proof
from ginrummy_service.lanes import Caller
from ginrummy_service.refusals import Refusal, invalid, try_again
from ginrummy_service.signing import Signer
from ginrummy_wire.api_level import LEVEL_KEY
from ginrummy_wire.methods import ENGINE, MATCHMAKER, path_of
from ginrummy_wire.replicas import ARCHIVE_UNAVAILABLE, Replicas, engines_among, reason_of
from ginrummy_wire.transport import Address

METHODS = {path_of(method): method for method in (*ENGINE.values(), *MATCHMAKER.values())}
KEY_HEADER = "ginrummy-key"

_CALL_SECONDS = 30
_LONGEST_HEADER = 1000
# Without it gRPC widens a stream's window to megabytes, which a browser that never reads fills.
_SMALL_WINDOWS = [("grpc.http2.bdp_probe", 0)]


class Servers(NamedTuple):
    matchmakers: Sequence[Address]
    engines: Sequence[Address] = ()  # If none is given, the matchmaker is asked.
    authority: bytes | None = None


class Upstream:
    def __init__(self, servers: Servers, site: Site, signer: Signer) -> None:
        self._servers, self._site, self._signer = servers, site, signer
        self._replicas: dict[tuple[Address, ...], Replicas] = {}
        self._known_engines = servers.engines

    def metadata(
        self, method: MethodDescriptor, headers: Mapping[str, str], caller: Caller
    ) -> list[tuple[str, str]]:
        """Only these headers pass, so that a caller cannot speak for the gateway."""
        self._site.check_key(headers.get(KEY_HEADER, ""))
        passed = {name: headers[name] for name in ("authorization", LEVEL_KEY) if name in headers}
        for name, value in passed.items():
            if not (value.isascii() and value.isprintable()) or len(value) > _LONGEST_HEADER:
                raise invalid("BAD_REQUEST", f"The header {name} must be short, plain ASCII.")
        if self._site.solo and method not in ENGINE.values():
            passed["authorization"] = f"Bearer {self._site.solo.token}"
        return [*passed.items(), (CLIENT_KEY, client_proof(self._signer, caller))]

    @asynccontextmanager
    async def call(
        self, method: MethodDescriptor, request: bytes | None, metadata: list[tuple[str, str]]
    ) -> AsyncIterator[Any]:
        """A call under way. Its failure comes out as a Refusal."""
        is_engine = method in ENGINE.values()
        addresses = tuple(await self._engines() if is_engine else self._servers.matchmakers)
        if addresses not in self._replicas:
            self._replicas[addresses] = Replicas(addresses, self._servers.authority, _SMALL_WINDOWS)
        replicas = self._replicas[addresses]
        address, call = replicas.current, replicas.relay(method, request, metadata, _CALL_SECONDS)
        try:
            yield call
        except grpc.aio.AioRpcError as error:
            refusal = _refusal(error)
            if (
                refusal.code is grpc.StatusCode.UNAVAILABLE
                and refusal.reason != ARCHIVE_UNAVAILABLE
            ):
                replicas.failed(address)
                if is_engine and replicas.current == addresses[0]:
                    self._known_engines = self._servers.engines  # All failed; they may have moved.
            raise refusal from None
        finally:
            call.cancel()

    async def _engines(self) -> Sequence[Address]:
        if not self._known_engines:
            async with self.call(MATCHMAKER["GetCatalogue"], b"", []) as call:
                named = matchmaker_pb2.GetCatalogueResponse.FromString(await call).engine_addresses
            self._known_engines = engines_among(named, self._servers.matchmakers)
        return self._known_engines

    async def close(self) -> None:
        for replicas in self._replicas.values():
            await replicas.close()


def _refusal(error: grpc.aio.AioRpcError) -> Refusal:
    if reason := reason_of(error):
        return Refusal(error.code(), reason, error.details() or "")
    # gRPC's own messages name the addresses behind the gateway.
    if error.code() is grpc.StatusCode.UNIMPLEMENTED:
        return Refusal(error.code(), "NO_SUCH_METHOD", "The server behind the gateway lacks this.")
    return try_again("SERVER_UNAVAILABLE", "The gateway cannot reach its server; try again.")
