"""A client's connection and its token."""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from ginrummy.v1 import matchmaker_pb2
from ginrummy_client.errors import Refused
from ginrummy_client.retry import RetryPolicy
from ginrummy_client.servers import Servers
from ginrummy_wire.transport import Address, read_authority


class BaseCalls:
    def __init__(
        self,
        server: str,
        token: str = "",
        *,
        ca: str | Path | None = None,
        patience: float = 120,
        wait_for_archive: bool = True,
    ) -> None:
        retry = RetryPolicy(patience, wait_for_archive)
        self._servers = Servers(Address.parse_all(server), read_authority(ca), retry)
        self.token = token

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._servers.close()

    @property
    def token(self) -> str:
        return self._token

    @token.setter
    def token(self, token: str) -> None:
        token = token.strip()
        if not (token.isascii() and token.isprintable()) or len(token) > 500:
            raise Refused("BAD_TOKEN", "That is not a token; copy it again, whole.")
        self._token = token

    def on_trouble(self, tell: Callable[[str | None], None]) -> None:
        """`tell` gets a sentence when the connection is lost, and None when it is back."""
        self._servers.retry.on_trouble = tell

    async def _ask(self, request: Any) -> Any:
        return await self._servers.ask(request, self.token)

    async def _pages(self, request: Any, field: str, limit: int) -> list[Any]:
        found: list[Any] = []
        while len(found) < limit:
            request.page_size = min(limit - len(found), 100)
            page = await self._ask(request)
            found += getattr(page, field)
            if not page.next_page_token:
                break
            request.page_token = page.next_page_token
        return found

    async def _require_level(self, level: int, reason: str, what_needs: str) -> None:
        """A server of version 1.0.0 drops a field that it lacks, and goes on without it."""
        if level > 1 and level > (await self._ask(matchmaker_pb2.GetCatalogueRequest())).api_level:
            raise Refused(reason, f"{what_needs} a newer ginrummy on the server.")


def new_request_id() -> str:
    return secrets.token_urlsafe(24)
