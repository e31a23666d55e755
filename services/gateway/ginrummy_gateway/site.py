"""Where a gateway is, and whom it lets in."""

import ipaddress
import secrets
import socket
import ssl
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlsplit

from ginrummy_service.reachable import reachable
from ginrummy_service.refusals import forbidden
from ginrummy_wire.transport import Address

DEFAULT_WEB_PORT = 7480

Network = ipaddress.IPv4Network | ipaddress.IPv6Network
_IP = ipaddress.IPv4Address | ipaddress.IPv6Address


class Urls(NamedTuple):
    local: str  # For this machine.
    public: str  # For other machines; empty if they cannot reach it.


@dataclass(frozen=True)
class Solo:
    """For one person's own machine. A call must bring the key, and is then made as that person."""

    token: str = field(repr=False)
    key: str = field(default_factory=secrets.token_urlsafe, repr=False)


@dataclass(frozen=True)
class Site:
    listen: Address
    tls: ssl.SSLContext | None = None
    public_url: str = ""
    names: Sequence[str] = ()  # That its certificate is for.
    proxies: Sequence[Network] = ()
    solo: Solo | None = None

    def urls(self, port: int) -> Urls:
        listen = self.listen._replace(port=port, tls=self.tls is not None)
        local = _url(listen._replace(host="127.0.0.1") if listen.is_everywhere else listen)
        if self.public_url:
            return Urls(local, for_others(self.public_url))
        public = reachable(listen, self.names)
        return Urls(local, _url(public) if public else "")

    def check_host(self, host: str) -> None:
        """Another site's name could be pointed here, which would make its page this site's own."""
        name = hostname_of(f"//{host}")
        wildcard = f"*.{name.partition('.')[2]}"
        if not (_ip(name) or {name, wildcard} & self._own_names):
            raise forbidden(
                "WRONG_HOSTNAME",
                "This server does not go by that name. Its host can add it with --public-url.",
            )

    def check_origin(self, origin: str | None, host: str) -> None:
        """Browsers say which site's page is calling. Other programs say nothing."""
        public = urlsplit(self.public_url)
        own = [f"{'https' if self.tls else 'http'}://{host}", f"{public.scheme}://{public.netloc}"]
        if origin is not None and origin.lower() not in map(str.lower, own):
            raise forbidden(
                "WRONG_ORIGIN",
                "Only this server's own page may call it. Behind a proxy, it needs --public-url.",
            )

    def check_key(self, key: str) -> None:
        if self.solo and not (key.isascii() and secrets.compare_digest(key, self.solo.key)):
            raise forbidden("WRONG_KEY", "Open the link that `ginrummy web` printed.")

    def is_proxy(self, address: str) -> bool:
        ip = _ip(address)
        return ip is not None and any(ip in network for network in self.proxies)

    def client_of(self, peer: str, forwarded_for: Sequence[str]) -> str:
        """The nearest address that is not a named proxy's. What lies beyond could be made up."""
        hops = [hop.strip() for header in forwarded_for for hop in header.split(",")]
        while hops and self.is_proxy(peer) and _ip(hops[-1]):
            peer = hops.pop()
        return str(_ip(peer))

    @cached_property
    def _own_names(self) -> set[str]:
        machine = socket.gethostname().lower()
        names = {"localhost", machine, f"{machine.partition('.')[0]}.local", self.listen.host}
        return (names | {hostname_of(self.public_url), *self.names}) - {""}


def for_others(url: str) -> str:
    """The address, unless it leads each machine to itself."""
    return "" if Address(hostname_of(url), 0).is_loopback else url


def _url(address: Address) -> str:
    scheme, usual = ("https", ":443") if address.tls else ("http", ":80")
    return f"{scheme}://{address.target.removesuffix(usual)}/"


def hostname_of(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def _ip(text: str) -> _IP | None:
    try:
        ip = ipaddress.ip_address(text)
    except ValueError:
        return None
    return getattr(ip, "ipv4_mapped", None) or ip
