"""How long a client retries, and how it reports a lost connection."""

import asyncio
import random
import time
from collections.abc import Callable
from typing import Self

from ginrummy_client.errors import Unreachable

# A server that has never answered is more likely mistyped than restarting.
FIRST_CONTACT_SECONDS = 1.5
_LONGEST_PAUSE_SECONDS = 5


class RetryPolicy:
    def __init__(self, seconds: float, wait_for_archive: bool = True) -> None:
        self.seconds, self.wait_for_archive = seconds, wait_for_archive
        self.on_trouble: Callable[[str | None], None] = lambda cause: None
        self.has_connected = False
        self.failing: set[Attempts] = set()


class Attempts:
    """One activity's failures in a row."""

    def __init__(self, retry: RetryPolicy) -> None:
        self._retry = retry
        self._since = 0.0
        self.failures = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._retry.failing.discard(self)

    def succeeded(self) -> None:
        retry, self.failures = self._retry, 0
        retry.has_connected = True
        if self in retry.failing:
            retry.failing.remove(self)
            if not retry.failing:
                retry.on_trouble(None)

    async def failed(self, cause: str, replicas: int, is_overloaded: bool = False) -> None:
        """Waits for the next try. Gives up only after every replica has had one."""
        retry, now = self._retry, time.monotonic()
        self._since, self.failures = self._since if self.failures else now, self.failures + 1
        if self.failures < replicas:
            return
        limit = retry.seconds if retry.has_connected else FIRST_CONTACT_SECONDS
        if now - self._since >= min(limit, retry.seconds):
            raise Unreachable(cause) from None
        if retry.has_connected:
            if not retry.failing:
                retry.on_trouble(cause.partition(";")[0].rstrip(".") + ".")  # Less its advice.
            retry.failing.add(self)
        await asyncio.sleep(min(pause_after(self.failures, is_overloaded), limit))


def pause_after(failures: int, is_overloaded: bool) -> float:
    """A server that is down costs nothing to try. One that is overloaded gets ever more room."""
    doubled = min(0.1 * 2.0 ** min(failures, 10), _LONGEST_PAUSE_SECONDS)
    # Jitter keeps a server from meeting all its clients in one instant.
    return (doubled if is_overloaded else min(0.05 * failures, 1)) * random.uniform(0.5, 1)
