"""The gateway for solo play, which lets in only the browser that has its key."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from ginrummy_gateway.gateway import serving
from ginrummy_gateway.site import DEFAULT_WEB_PORT, Site, Solo
from ginrummy_gateway.upstream import Servers
from ginrummy_service.limits import Limits
from ginrummy_service.server import CannotListen, check_free
from ginrummy_service.signing import Signer
from ginrummy_web import FILES
from ginrummy_wire.transport import Address

# A browser keeps its settings, and what it checks the deals by, for one port.
_USUAL = Address("127.0.0.1", DEFAULT_WEB_PORT + 1)


@asynccontextmanager
async def solo_page(server: Address, token: str, port: int | None) -> AsyncIterator[str]:
    """Gives the link that signs a browser in."""
    listen, solo = _USUAL if port is None else _USUAL._replace(port=port), Solo(token)
    try:
        check_free(listen, "--port")
    except CannotListen:
        if port is not None:
            raise
        listen = listen._replace(port=0)
    site, servers = Site(listen, solo=solo), Servers([server], [server])
    async with serving(site, servers, Signer(solo.key), Limits(), FILES) as web:
        yield f"{web.local}#/solo/{solo.key}"
