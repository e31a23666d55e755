"""A service's heartbeat in the store. A gap in it is an outage, for which no player is charged."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection

from ginrummy_service import metrics
from ginrummy_service.refusals import Refusal, log_unexpected
from ginrummy_service.store.contract import Store
from ginrummy_service.store.errors import StoreError
from ginrummy_service.uptime import Uptime

log = logging.getLogger("ginrummy")

BEAT_SECONDS = 0.5
GAP_MS = 2000


def heartbeat_key(service: str, private: bool = False) -> str:
    # Private play on a store that is also served must not hide the server's outages.
    # Replicas of every version share these keys, so they must not change.
    return f"{{pulse}}{'private-' * private}{service}"


class Heartbeat:
    def __init__(self, store: Store, name: str, private: bool, tags: Collection[str]) -> None:
        """The service is up only while it can write under all of its tags."""
        self._store, self._tags = store, tags
        self._uptime = Uptime(store, heartbeat_key(name, private), GAP_MS)
        self.outages = self._uptime.outages
        self.healthy = True

    async def beat(self) -> None:
        try:
            await self._store.probe(self._tags)
            await self._uptime.note()
        except StoreError as error:
            if self.healthy:
                log.error("%s", error)
            self.healthy = False
        else:
            if not self.healthy:
                log.info("The store is back.")
            self.healthy = True
        metrics.STORE_UP.set(self.healthy)


async def repeat(task: Callable[[], Awaitable[object]], seconds: float) -> None:
    """Runs a task again and again. What fails now is simply tried again next time."""
    while True:
        try:
            await task()
        except (StoreError, Refusal):
            pass
        except Exception as error:
            log_unexpected(error)
        await asyncio.sleep(seconds)
