"""Where the house bots think, which is never on the event loop."""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from contextlib import ExitStack
from typing import TypeVar

from ginrummy.v1 import moves_pb2, view_pb2
from ginrummy_house import choosing

T = TypeVar("T")


class Thinker:
    """A worker process, started when it is first wanted. Solo play starts sooner with a thread."""

    def __init__(self, own_process: bool) -> None:
        self._own_process = own_process
        self._stack = ExitStack()
        self._starting: asyncio.Future[Executor] | None = None

    async def prepare(self, level: str) -> None:
        """Loads a bot while its opponent looks at their first hand."""
        await self._run(choosing.load, level)

    async def choose(self, level: str, view: view_pb2.View) -> moves_pb2.Move:
        """Raises what the bot raises, or BrokenExecutor if its process has died."""
        encoded = await self._run(choosing.choose, level, view.SerializeToString())
        return moves_pb2.Move.FromString(encoded)

    async def close(self) -> None:
        if self._starting:
            await asyncio.wait([self._starting])
        await asyncio.to_thread(self._stack.close)

    async def _run(self, work: Callable[..., T], *arguments: object) -> T:
        loop = asyncio.get_running_loop()
        starting = self._starting = self._starting or loop.run_in_executor(None, self._start)
        try:
            return await loop.run_in_executor(await asyncio.shield(starting), work, *arguments)
        except BrokenExecutor:
            if self._starting is starting:
                self._starting = None
            raise

    def _start(self) -> Executor:
        self._stack.close()
        if not self._own_process:
            return self._stack.enter_context(ThreadPoolExecutor(1, "house"))
        from ginrummy_bots.process_pool import start_pool

        # After a kill, Python's own helper would write about semaphores in the middle of the log.
        sys.warnoptions.append("ignore:resource_tracker")
        try:
            return start_pool(1, self._stack)
        except OSError as error:
            raise BrokenExecutor(error.strerror) from None
