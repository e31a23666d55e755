"""Where the house bots think, which is never on the event loop."""

import asyncio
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
        """Raises what the bot raises, or BrokenExecutor if it cannot be run."""
        encoded = await self._run(choosing.choose, level, view.SerializeToString())
        return moves_pb2.Move.FromString(encoded)

    async def close(self) -> None:
        if self._starting:
            await asyncio.wait([self._starting])
        await asyncio.to_thread(self._stack.close)

    async def _run(self, work: Callable[..., T], *arguments: object) -> T:
        loop, starting, running = asyncio.get_running_loop(), self._starting, None
        try:
            starting = self._starting = starting or loop.run_in_executor(None, self._start)
            running = loop.run_in_executor(await asyncio.shield(starting), work, *arguments)
            return await running
        except Exception as error:
            if running and not isinstance(error, BrokenExecutor | MemoryError):
                raise  # The bot's own fault.
            if self._starting is starting:
                self._starting = None
            raise BrokenExecutor from None

    def _start(self) -> Executor:
        self._stack.close()
        if not self._own_process:
            return self._stack.enter_context(ThreadPoolExecutor(1, "house"))
        from ginrummy_bots.process_pool import start_pool

        return start_pool(1, self._stack)
