"""A service's heartbeat in the store. A gap in it is an outage, for which no player is charged."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from ginrummy_service import metrics
from ginrummy_service.refusals import Refusal, log_unexpected
from ginrummy_service.store.contract import Store, StoreError, Unavailable

log = logging.getLogger("ginrummy")

BEAT_SECONDS = 0.5
GAP_MS = 2000


def heartbeat_key(service: str, private: bool = False) -> str:
    # Private play on a store that is also served must not hide the server's outages.
    # Replicas of every version share these keys, so they must not change.
    return f"{{pulse}}{'private-' * private}{service}"


class Heartbeat:
    def __init__(self, store: Store, name: str, private: bool = False) -> None:
        self._store, self._name = store, heartbeat_key(name, private)
        self._since = self._last = 0
        self.healthy = True

    async def beat(self) -> None:
        asked = self._store.now()  # Not the time of the answer, which an outage may hold up.
        try:
            await self._store.probe()
            self._since = await self._store.keep_alive(self._name, GAP_MS)
        except Unavailable as error:
            if self.healthy:
                log.error("%s", error)
            self.healthy = False
        else:
            self._last = asked
            if not self.healthy:
                log.info("The store is back.")
            self.healthy = True
        metrics.STORE_UP.set(self.healthy)

    def up_since(self, now_ms: int) -> int:
        """When the latest outage ended. If this replica cannot tell, it says just now."""
        return self._since if now_ms - self._last < GAP_MS else now_ms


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
