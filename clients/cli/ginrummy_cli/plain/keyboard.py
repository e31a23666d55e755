"""Reading lines without blocking the loop, and only as fast as they are wanted."""

import asyncio
import contextlib
import os
import threading

LONGEST_LINE = 500
_STDIN = 0


class Keyboard:
    def __init__(self) -> None:
        self.is_terminal = os.isatty(_STDIN)
        self._unread = b""
        self._next: asyncio.Future[str | None] | None = None

    def peek(self) -> "asyncio.Future[str | None]":
        """The next line, or None at the end of input. It stays next until it is dropped."""
        if self._next is None:
            self._next = asyncio.get_running_loop().create_future()
            # A daemon, unlike an executor's thread, lets the process end while it waits.
            threading.Thread(target=self._deliver, args=(self._next,), daemon=True).start()
        return self._next

    def drop(self) -> None:
        self._next = None

    async def line(self) -> str | None:
        line = await asyncio.shield(self.peek())
        self.drop()
        return line

    def _deliver(self, future: "asyncio.Future[str | None]") -> None:
        line = self._read_line()
        with contextlib.suppress(RuntimeError):  # The loop has closed.
            future.get_loop().call_soon_threadsafe(future.set_result, line)

    def _read_line(self) -> str | None:
        while b"\n" not in self._unread:
            try:
                more = os.read(_STDIN, 65536)
            except OSError:
                more = b""
            if not more:
                if not self._unread:
                    return None
                break
            self._unread = self._unread[: 4 * LONGEST_LINE] + more
        line, _, self._unread = self._unread.partition(b"\n")
        return line.decode("utf-8-sig", errors="replace")[:LONGEST_LINE].strip()
