"""The name by which other machines reach a server, for the invites that point them at it."""

import socket
from collections.abc import Sequence

from ginrummy_wire.transport import Address


def reachable(listen: Address, names: Sequence[str]) -> Address | None:
    """None if only this machine can. `names` are what the host has called it, the best first."""
    usable = [name for name in names if "*" not in name]
    if not listen.is_everywhere and (listen.host in usable or not usable):
        usable = [listen.host]
    addresses = (listen._replace(host=host) for host in usable or [_network_address()])
    return None if listen.is_loopback else next((a for a in addresses if not a.is_loopback), None)


def _network_address() -> str:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))  # Nothing is sent; this asks which route would be used.
        except OSError:
            return socket.gethostname()
        return str(probe.getsockname()[0])
