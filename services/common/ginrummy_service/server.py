"""A gRPC server with health and reflection, which drains when it stops."""

import re
import socket
import ssl
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import grpc
from google.protobuf.descriptor import ServiceDescriptor
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from ginrummy_service.calls import handlers
from ginrummy_service.limits import MESSAGE_BYTES
from ginrummy_service.usage import Usage
from ginrummy_wire.transport import SERVER_KEEPALIVE, Address, open_channel

DRAIN_SECONDS = 5


class CannotListen(Exception):
    pass


class Identity(NamedTuple):
    """A server's TLS certificate chain and key, in PEM."""

    certificate: bytes
    key: bytes
    files: tuple[Path, Path]  # The same two, since Python's own TLS reads only files.

    def __repr__(self) -> str:
        return "<Identity>"

    def credentials(self) -> grpc.ServerCredentials:
        return grpc.ssl_server_credentials([(self.key, self.certificate)])

    def context(self) -> ssl.SSLContext:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(*self.files, password="")
        return context

    def names(self) -> list[str]:
        """The hosts that the certificate is for."""
        from cryptography import x509  # Late, since only a server with TLS needs it.

        extensions = x509.load_pem_x509_certificate(self.certificate).extensions
        listed = (each.value for each in extensions)
        return [
            str(name.value).lower()
            for each in listed
            if isinstance(each, x509.SubjectAlternativeName)
            for name in each
            if isinstance(name, x509.DNSName | x509.IPAddress)
        ]


class Server:
    def __init__(
        self,
        listen: Address,
        usage: Usage,
        identity: Identity | None = None,
        share_port: bool = False,
    ) -> None:
        # gRPC would otherwise bind a port that is in use, and silently take half its calls.
        options = [("grpc.so_reuseport", int(share_port)), *SERVER_KEEPALIVE]
        options.append(("grpc.max_receive_message_length", MESSAGE_BYTES))
        if not share_port:
            check_free(listen)
        self._server = grpc.aio.server(options=options)
        self._usage = usage
        self._health = health.aio.HealthServicer()
        self._names: list[str] = []
        try:
            if identity:
                port = self._server.add_secure_port(listen.target, identity.credentials())
            else:
                port = self._server.add_insecure_port(listen.target)
        except RuntimeError:
            raise CannotListen(f"Cannot listen on {listen.target}.") from None
        self.address = Address(listen.host, port, tls=identity is not None)

    async def start(self, services: Mapping[ServiceDescriptor, object]) -> None:
        self._server.add_generic_rpc_handlers(
            [handlers(service, servicer, self._usage) for service, servicer in services.items()]
        )
        self._names = [service.full_name for service in services]
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        reflection.enable_server_reflection(
            [*self._names, health.SERVICE_NAME, reflection.SERVICE_NAME], self._server
        )
        await self.report_health(True)
        await self._server.start()

    async def report_health(self, healthy: bool) -> None:
        statuses = health_pb2.HealthCheckResponse
        for name in ("", *self._names):
            await self._health.set(name, statuses.SERVING if healthy else statuses.NOT_SERVING)

    async def stop(self) -> None:
        """Takes no new call, and lets those under way finish."""
        await self._health.enter_graceful_shutdown()
        await self._server.stop(DRAIN_SECONDS)


async def check_handshake(identity: Identity) -> None:
    """gRPC starts with any key, but with some kinds no client can connect."""
    server = grpc.aio.server()
    port = server.add_secure_port("127.0.0.1:0", identity.credentials())
    await server.start()
    try:
        async with open_channel(Address("127.0.0.1", port, tls=True), identity.certificate) as to:
            stub: Any = health_pb2_grpc.HealthStub(to)
            await stub.Check(health_pb2.HealthCheckRequest(), timeout=DRAIN_SECONDS)
    except grpc.aio.AioRpcError as error:
        # Whether clients trust the certificate and its name is settled after the key is used.
        if re.search(
            r"(?i)HANDSHAKE_FAILURE|NO_COMMON_SIGNATURE|socket closed", error.details() or ""
        ):
            raise CannotListen(
                "No client could connect with this TLS key; gRPC needs RSA, P-256 or P-384."
            ) from None
    finally:
        await server.stop(None)


def check_free(listen: Address, flag: str = "--listen") -> None:
    """Says why an address cannot be bound, which gRPC does not."""
    try:
        for family, kind, _, _, where in socket.getaddrinfo(
            listen.host, listen.port, type=socket.SOCK_STREAM
        )[:1]:
            with socket.socket(family, kind) as probe:
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                probe.bind(where)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", None) or "not a host name").lower()
        raise CannotListen(
            f"Cannot listen on {listen.target}: {cause}. Choose another with {flag}."
        ) from None
