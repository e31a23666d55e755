"""The limits on connections: how many there may be, and how long one may do nothing."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from aiohttp import web

from ginrummy_gateway.errors import error_response
from ginrummy_gateway.site import Site
from ginrummy_service import metrics
from ginrummy_service.limits import Limits
from ginrummy_service.refusals import invalid

IDLE_SECONDS = 60.0

# Any caller can make aiohttp complain, and the complaint quotes the request.
_SILENT = logging.Logger("aiohttp", logging.CRITICAL + 1)


@dataclass(slots=True)
class _Connection:
    transport: asyncio.Transport
    address: str
    last_progress: float


class _Handler(web.RequestHandler):
    def handle_error(self, request: web.BaseRequest, *_: Any, **__: Any) -> web.StreamResponse:
        """aiohttp's own answer quotes the bad line, which may hold a token."""
        if request.writer.output_size:
            raise ConnectionError  # Part of an answer has gone already.
        response = error_response(invalid("BAD_REQUEST", "This is not valid HTTP, or is too long."))
        response.force_close()
        return response


class Connections(web.Server):
    def __init__(
        self,
        handle: Callable[[web.BaseRequest], Awaitable[web.StreamResponse]],
        site: Site,
        limits: Limits,
    ) -> None:
        super().__init__(handle, handler_cancellation=True)
        self._site, self._limits = site, limits
        self._open: dict[object, _Connection] = {}
        self._by_address: Counter[str] = Counter()

    def __call__(self) -> web.RequestHandler:
        loop = asyncio.get_running_loop()
        return _Handler(self, loop=loop, access_log=_SILENT, logger=_SILENT, auto_decompress=False)

    def connection_made(self, handler: Any, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        address = (transport.get_extra_info("peername") or [""])[0]
        self._open[handler] = _Connection(transport, address, time.monotonic())
        self._by_address[address] += 1
        metrics.SOCKETS.inc()
        is_crowded = self._by_address[address] > self._limits.sockets
        if len(self._open) > self._limits.all_sockets or (
            is_crowded and not self._site.is_proxy(address)
        ):
            transport.abort()

    def connection_lost(self, handler: Any, exc: BaseException | None = None) -> None:
        super().connection_lost(handler, exc)
        if connection := self._open.pop(handler, None):
            self._by_address[connection.address] -= 1
            if not self._by_address[connection.address]:
                del self._by_address[connection.address]
            metrics.SOCKETS.dec()

    def note_progress(self, request: web.BaseRequest) -> None:
        if connection := self._open.get(request.protocol):
            connection.last_progress = time.monotonic()

    async def drop_idle(self) -> None:
        """One rule covers a caller that sends nothing, sends slowly, or never reads."""
        while True:
            await asyncio.sleep(IDLE_SECONDS / 12)
            limit = time.monotonic() - IDLE_SECONDS
            for connection in [each for each in self._open.values() if each.last_progress < limit]:
                connection.transport.abort()
