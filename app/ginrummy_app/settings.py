"""What a host is asked to run, and the combinations that it refuses."""

import secrets
import ssl
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ginrummy_app.archiving.ages import USUAL_SECONDS
from ginrummy_gateway.site import Network, Site, hostname_of
from ginrummy_service.limits import Limits
from ginrummy_service.reachable import reachable
from ginrummy_service.server import Identity
from ginrummy_service.signing import SHORTEST_SECRET
from ginrummy_wire.transport import DEFAULT_PORT, Address, read_pem

Part = Literal["engine", "matchmaker", "bots", "gateway"]
USUAL_PARTS: tuple[Part, ...] = ("engine", "matchmaker", "bots")
PARTS: tuple[Part, ...] = (*USUAL_PARTS, "gateway")


class Misconfigured(Exception):
    pass


@dataclass(frozen=True)
class Settings:
    store: str = field(repr=False)  # A Redis URL may hold a password.
    parts: Sequence[Part] = USUAL_PARTS
    listen: Address = Address("127.0.0.1", DEFAULT_PORT)  # noqa: RUF009
    secret: str = field(default_factory=secrets.token_urlsafe, repr=False)
    engines: Sequence[Address] = ()  # Where the other parts find the engines, if they are separate.
    matchmakers: Sequence[Address] = ()  # Likewise.
    advertised: Sequence[Address] = ()
    web: Address | None = None  # Where the gateway listens.
    public_url: str = ""
    proxies: Sequence[Network] = ()
    identity: Identity | None = None
    ca: Path | None = None
    plaintext: bool = False
    limits: Limits = field(default_factory=Limits)
    invite_only: bool = False
    members_only: bool = False
    private: bool = False
    runs_periodic_tasks: bool = True  # Heartbeats, timeouts, pairing and settling.
    share_port: bool = False
    archive: str = field(default="", repr=False)  # Its URL may hold keys.
    archive_after_seconds: float = USUAL_SECONDS

    def __post_init__(self) -> None:
        if len(self.secret) < SHORTEST_SECRET:
            raise Misconfigured(
                f"Set GINRUMMY_SECRET to at least {SHORTEST_SECRET} characters, the same for "
                "every part; `openssl rand -hex 32` makes one."
            )
        if "matchmaker" in self.parts and "engine" not in self.parts and not self.engines:
            raise Misconfigured("A separate matchmaker needs --engine HOST:PORT.")
        if self.listens:
            also = " (which includes every IPv6 address)" * (self.listen.host == "0.0.0.0")
            self._check_exposure(self.listen, also)
        if self.web:
            self._check_exposure(self.web)

    def _check_exposure(self, address: Address, also: str = "") -> None:
        if address.tls and not self.identity:
            raise Misconfigured("TLS needs both --tls-cert and --tls-key.")
        if not (address.is_loopback or self.identity or self.plaintext):
            raise Misconfigured(
                f"Listening on {address}{also} without TLS would show cards and tokens to the "
                "network; give --tls-cert and --tls-key, or accept that with --plaintext."
            )

    @property
    def listens(self) -> bool:
        return "engine" in self.parts or "matchmaker" in self.parts

    def site(self, web: Address) -> Site:
        identity = self.identity
        tls, names = (identity.context(), identity.names()) if identity else (None, [])
        return Site(web, tls, self.public_url, names, self.proxies)

    def public_address(self, listening: Address) -> str:
        """Where other machines reach the matchmaker; empty if they cannot."""
        named = [hostname_of(self.public_url), *(each.host for each in self.advertised)]
        names = self.identity.names() if self.identity else list(filter(None, named))
        return str(reachable(listening, names) or "")


def read_identity(certificate: Path | None, key: Path | None) -> Identity | None:
    if not (certificate and key):
        if certificate or key:
            raise Misconfigured("TLS needs both --tls-cert and --tls-key.")
        return None
    pems = read_pem(certificate, "certificate"), read_pem(key, "private key")
    identity = Identity(*pems, (certificate.expanduser(), key.expanduser()))
    try:
        identity.context()
    except ssl.SSLError:
        raise Misconfigured(
            f"{key} is not the key of {certificate}, or it needs a passphrase."
        ) from None
    return identity
