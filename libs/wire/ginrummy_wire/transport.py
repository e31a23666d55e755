"""Addresses and channels. The two sides' keepalives are set together here, as they must agree."""

import ipaddress
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import grpc

from ginrummy_rules import Malformed
from ginrummy_rules.errors import quoted

DEFAULT_PORT = 7470

Options = Sequence[tuple[str, int]]

_PING_MS, _PING_TIMEOUT_MS = 10_000, 5_000
_CLIENT_KEEPALIVE = [
    ("grpc.keepalive_time_ms", _PING_MS),
    ("grpc.keepalive_timeout_ms", _PING_TIMEOUT_MS),
    ("grpc.http2.ping_timeout_ms", _PING_TIMEOUT_MS),
    ("grpc.http2.max_pings_without_data", 0),
]
SERVER_KEEPALIVE = [
    ("grpc.http2.min_ping_interval_without_data_ms", _PING_MS // 2),
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.keepalive_time_ms", 3 * _PING_MS),
    ("grpc.keepalive_timeout_ms", 4 * _PING_TIMEOUT_MS),
    ("grpc.http2.max_pings_without_data", 0),
]
_ADDRESS = re.compile(r"(?:(tls|grpcs?|https?)://)?(\[[0-9a-f:.]+\]|[\w.-]*)(?::(\d{1,5}))?/?")


class Address(NamedTuple):
    host: str
    port: int
    tls: bool = False

    @staticmethod
    def parse(text: str, usual_port: int = DEFAULT_PORT) -> "Address":
        """Reads HOST:PORT, HOST, :PORT, [::1]:PORT, or any of them after tls://."""
        found = _ADDRESS.fullmatch(text.strip().lower())
        if not found or not (found[2] or found[3]) or int(found[3] or 0) > 65535:
            raise Malformed("BAD_ADDRESS", f"{quoted(text)} is not an address; write HOST:PORT.")
        scheme, host, port = found.groups()
        if host.isdecimal() and port is None and int(host) <= 65535:
            host, port = "", host
        tls = scheme in ("tls", "grpcs", "https")
        return Address(host.strip("[]") or "127.0.0.1", int(port or usual_port), tls)

    @staticmethod
    def parse_all(text: str) -> "list[Address]":
        return [Address.parse(each) for each in text.replace(",", " ").split() or [text]]

    @property
    def target(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def is_loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    @property
    def is_everywhere(self) -> bool:
        """Whether listening on it means on every address of the machine."""
        return self.host in ("0.0.0.0", "::")

    def __str__(self) -> str:
        return f"tls://{self.target}" if self.tls else self.target


def read_pem(path: str | Path, holding: str) -> bytes:
    """A certificate's or a key's file. gRPC says little about one that is wrong."""
    try:
        with Path(os.path.expanduser(path)).open("rb") as file:
            pem = file.read(1024 * 1024)
    except OSError as error:
        raise Malformed("BAD_TLS", f"Cannot read {path}: {error.strerror}.") from None
    if f"{holding.upper()}-----".encode() not in pem:
        raise Malformed("BAD_TLS", f"{path} holds no {holding} in PEM form.")
    return pem


def read_authority(path: str | Path | None) -> bytes | None:
    return read_pem(path, "certificate") if path else None


def open_channel(
    address: Address, authority: bytes | None = None, more: Options = ()
) -> grpc.aio.Channel:
    """A channel that notices a dead peer and comes back quickly. `authority` is a CA, in PEM."""
    options = [
        *_CLIENT_KEEPALIVE,
        ("grpc.initial_reconnect_backoff_ms", 100),
        ("grpc.max_reconnect_backoff_ms", 1000),
        ("grpc.min_reconnect_backoff_ms", 3000),  # Despite its name, the time allowed to connect.
        ("grpc.use_local_subchannel_pool", 1),
        ("grpc.enable_retries", 0),
        ("grpc.enable_http_proxy", int(not address.is_loopback)),
        ("grpc.max_receive_message_length", 64 * 1024 * 1024),
        *more,
    ]
    target = f"dns:///{address.target}"
    if address.tls:
        return grpc.aio.secure_channel(target, grpc.ssl_channel_credentials(authority), options)
    return grpc.aio.insecure_channel(target, options)
