"""Where a service thinks, which is never on the event loop."""

import asyncio
import os
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from contextlib import ExitStack
from typing import TypeVar

T = TypeVar("T")


class Worker:
    """A process, started when it is first wanted. Solo play starts sooner with a thread.

    A process with some `niceness` gives way to every other that wants its core.
    """

    def __init__(self, own_process: bool, niceness: int = 0) -> None:
        self._own_process, self._niceness = own_process, niceness
        self._stack = ExitStack()
        self._starting: asyncio.Future[Executor] | None = None

    async def run(self, work: Callable[..., T], *arguments: object) -> T:
        """Raises what the work raises, or BrokenExecutor if it cannot be run."""
        loop, starting, running = asyncio.get_running_loop(), self._starting, None
        try:
            starting = self._starting = starting or loop.run_in_executor(None, self._start)
            running = loop.run_in_executor(await asyncio.shield(starting), work, *arguments)
            return await running
        except Exception as error:
            if running and not isinstance(error, BrokenExecutor | MemoryError):
                raise  # The work's own fault.
            if self._starting is starting:
                self._starting = None
            raise BrokenExecutor from None

    async def close(self) -> None:
        if self._starting:
            await asyncio.wait([self._starting])
        await asyncio.to_thread(self._stack.close)

    def _start(self) -> Executor:
        self._stack.close()
        if not self._own_process:
            return self._stack.enter_context(ThreadPoolExecutor(1, "worker"))
        from ginrummy_bots.process_pool import start_pool

        pool = start_pool(1, self._stack)
        if self._niceness and sys.platform != "win32":
            pool.submit(os.nice, self._niceness)
        return pool
