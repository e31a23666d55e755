"""Who has a stream open, on any replica. It is saved in batches, off the path of every call."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from ginrummy_service.store.contract import Store

_RENEW_SECONDS = 10
_LASTS_MS = 25_000  # So long after a replica dies, its callers still seem connected.
_AT_ONCE = 50


class Connected:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._streams: Counter[str] = Counter()
        self._renew_at: dict[str, float] = {}

    @contextmanager
    def stream(self, who: str) -> Iterator[None]:
        self._streams[who] += 1
        try:
            yield
        finally:
            self._streams[who] -= 1
            if not self._streams[who]:
                del self._streams[who]

    async def has(self, who: str) -> bool:
        return who in self._streams or await self._store.alive_since(_name(who)) is not None

    async def save(self) -> tuple[list[str], set[str]]:
        """Tells the other replicas. Gives those whom it has renewed, and those who have left."""
        now = time.monotonic()
        due = [who for who in self._streams if self._renew_at.get(who, 0) <= now]
        left = self._renew_at.keys() - self._streams.keys()
        changes = [*((who, _LASTS_MS) for who in due), *((who, 1) for who in left)]
        for start in range(0, len(changes), _AT_ONCE):
            piece = changes[start : start + _AT_ONCE]
            await asyncio.gather(*(self._store.keep_alive(_name(who), ms) for who, ms in piece))
        self._renew_at.update(dict.fromkeys(due, now + _RENEW_SECONDS))
        for who in left:
            del self._renew_at[who]
        return due, left


def _name(who: str) -> str:
    return f"{{connected{who[:2]}}}{who}"
