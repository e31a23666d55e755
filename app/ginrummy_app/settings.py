"""What a host is asked to run, and the combinations that it refuses."""

import secrets
import ssl
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ginrummy_service.limits import Limits
from ginrummy_service.server import Identity
from ginrummy_service.signing import SHORTEST_SECRET
from ginrummy_wire.transport import DEFAULT_PORT, Address, read_pem

Part = Literal["engine", "matchmaker", "bots"]
EVERYTHING: tuple[Part, ...] = ("engine", "matchmaker", "bots")


class Misconfigured(Exception):
    pass


@dataclass(frozen=True)
class Settings:
    store: str = field(repr=False)  # A Redis URL may hold a password.
    parts: Sequence[Part] = EVERYTHING
    listen: Address = Address("127.0.0.1", DEFAULT_PORT)  # noqa: RUF009
    secret: str = field(default_factory=secrets.token_urlsafe, repr=False)
    engines: Sequence[Address] = ()  # Where a separate matchmaker, or the bots, find the engines.
    matchmakers: Sequence[Address] = ()  # Where separate bots find the matchmakers.
    advertised: Sequence[Address] = ()
    identity: Identity | None = None
    ca: Path | None = None
    plaintext: bool = False
    limits: Limits = field(default_factory=Limits)
    invite_only: bool = False
    private: bool = False
    runs_periodic_tasks: bool = True  # Heartbeats, timeouts, pairing and settling.
    share_port: bool = False

    def __post_init__(self) -> None:
        if len(self.secret) < SHORTEST_SECRET:
            raise Misconfigured(
                f"Set GINRUMMY_SECRET to at least {SHORTEST_SECRET} characters, the same for "
                "every part; `openssl rand -hex 32` makes one."
            )
        if "matchmaker" in self.parts and "engine" not in self.parts and not self.engines:
            raise Misconfigured("A separate matchmaker needs --engine HOST:PORT.")
        if self.listens and self.listen.tls and not self.identity:
            raise Misconfigured("TLS needs both --tls-cert and --tls-key.")
        if self.listens and not (self.listen.is_loopback or self.identity or self.plaintext):
            also = " (which includes every IPv6 address)" * (self.listen.host == "0.0.0.0")
            raise Misconfigured(
                f"Listening on {self.listen}{also} without TLS would show cards and tokens to the "
                "network; give --tls-cert and --tls-key, or accept that with --plaintext."
            )

    @property
    def listens(self) -> bool:
        return "engine" in self.parts or "matchmaker" in self.parts


def read_identity(certificate: Path | None, key: Path | None) -> Identity | None:
    if not (certificate and key):
        if certificate or key:
            raise Misconfigured("TLS needs both --tls-cert and --tls-key.")
        return None
    identity = Identity(read_pem(certificate, "certificate"), read_pem(key, "private key"))
    try:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate.expanduser(), key.expanduser(), password="")
    except ssl.SSLError:
        raise Misconfigured(
            f"{key} is not the key of {certificate}, or it needs a passphrase."
        ) from None
    return identity
