"""A gateway's life, and the way from a request to whatever answers it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web
from grpc import StatusCode

from ginrummy_gateway.connections import IDLE_SECONDS, Connections
from ginrummy_gateway.errors import error_response
from ginrummy_gateway.page import Page
from ginrummy_gateway.site import Site, Urls
from ginrummy_gateway.streams import Streams
from ginrummy_gateway.unary import Unary
from ginrummy_gateway.upstream import METHODS, Servers, Upstream
from ginrummy_rules.errors import quoted
from ginrummy_service.lanes import Caller
from ginrummy_service.limits import Limits
from ginrummy_service.refusals import Refusal, refusal_for
from ginrummy_service.server import DRAIN_SECONDS, CannotListen, check_free
from ginrummy_service.signing import Signer

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Server": "ginrummy",
}


class Gateway:
    page: Page  # It is made once the port is known.

    def __init__(self, site: Site, upstream: Upstream, limits: Limits) -> None:
        self._site, self._unary = site, Unary(upstream)
        self.connections = Connections(self._handle, site, limits)
        self.streams = Streams(upstream, self.connections.note_progress)

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        self.connections.note_progress(request)
        try:
            response = await self._answer(request)
        except ConnectionError:
            raise  # The caller went away in the middle of its answer.
        except Exception as error:
            response = error_response(refusal_for(error))
        if not response.prepared:
            response.headers.update(_HEADERS)
        return response

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        host, method = request.headers.get("Host", ""), METHODS.get(request.path)
        self._site.check_host(host)
        self._site.check_origin(request.headers.get("Origin"), host)
        if method is None:
            if request.method in ("GET", "HEAD") and not request.path.startswith("/ginrummy."):
                return self.page.response(request)
            message = f"There is no call {quoted(request.path)}; write /ginrummy.v1.SERVICE/METHOD."
            raise Refusal(StatusCode.UNIMPLEMENTED, "NO_SUCH_METHOD", message)
        forwarded_for = request.headers.getall("X-Forwarded-For", [])
        address = self._site.client_of(request.remote or "", forwarded_for)
        caller = Caller(address, f"web{id(request.protocol)}")
        if method.server_streaming:
            return await self.streams.relay(method, request, caller)
        response = web.StreamResponse(headers=_HEADERS | {"Cache-Control": "no-store"})
        await self._unary.relay(method, request, response, caller)
        return response


@asynccontextmanager
async def serving(
    site: Site, servers: Servers, signer: Signer, limits: Limits, files: Path
) -> AsyncIterator[Urls]:
    check_free(site.listen, "--web")
    upstream = Upstream(servers, site, signer)
    gateway = Gateway(site, upstream, limits)
    try:
        server = await asyncio.get_running_loop().create_server(
            gateway.connections,
            site.listen.host,
            site.listen.port,
            ssl=site.tls,
            ssl_handshake_timeout=IDLE_SECONDS / 6 if site.tls else None,
            backlog=1024,
        )
    except OSError:
        raise CannotListen(f"Cannot listen on {site.listen.target}.") from None
    urls = site.urls(server.sockets[0].getsockname()[1])
    gateway.page = Page(files, urls.public, site.solo is not None)
    dropping = asyncio.create_task(gateway.connections.drop_idle())
    try:
        yield urls
    finally:
        dropping.cancel()
        server.close()
        gateway.streams.end_all()
        gateway.connections.pre_shutdown()
        await gateway.connections.shutdown(DRAIN_SECONDS)
        await upstream.close()
