"""Workers behind a bounded queue, in which callers take turns."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor
from typing import TypeVar

from ginrummy_service.lanes import Semaphores
from ginrummy_service.refusals import Refusal, over_limit, try_again
from ginrummy_service.worker import Worker

T = TypeVar("T")

MOST_WAITING = 1000


def too_busy() -> Refusal:
    return over_limit("COACH_BUSY", "The coach has too much to do; ask again in a minute.")


class Workers:
    """A caller has no more places in the queue than there are workers.

    So one who is alone can keep them all busy, and one who asks for a great deal holds up each of
    the others by one piece of work at a time.
    """

    def __init__(self, workers: Sequence[Worker]) -> None:
        self._workers, self._idle = workers, list(workers)
        self._places, self._turns = Semaphores(len(workers)), asyncio.Semaphore(len(workers))
        self._waiting = 0

    def __len__(self) -> int:
        return len(self._workers)

    async def run(self, caller: str, work: Callable[..., T], *arguments: object) -> T:
        if self._waiting >= MOST_WAITING:
            raise too_busy()
        self._waiting += 1
        try:
            async with self._places.holding(caller), self._turns:
                return await self._run_now(work, *arguments)
        finally:
            self._waiting -= 1

    async def close(self) -> None:
        await asyncio.gather(*(worker.close() for worker in self._workers))

    async def _run_now(self, work: Callable[..., T], *arguments: object) -> T:
        worker = self._idle.pop()  # The one last used, so that no other starts without need.
        try:
            return await worker.run(work, *arguments)
        except BrokenExecutor:
            raise try_again("COACH_UNAVAILABLE", "The coach's worker ended; try again.") from None
        finally:
            self._idle.append(worker)
