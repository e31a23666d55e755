"""Notifying this process's listeners. A notification only says that something has changed."""

import asyncio
from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import Self

# A listener that is not busy for a whole tick is woken anyway, since a notification can be lost.
TICK_SECONDS = 7.0


class Wake(IntEnum):
    """Why a listener woke. Of several reasons, the highest is reported."""

    OWN = 1  # Only this process has written, so its caches are current.
    OTHER = 2  # Someone else may have written.
    IDLE = 3  # Its owner has had nothing to send for a while.
    CLOSING = 4  # The process is shutting down.


class Listener:
    __slots__ = ("_channel", "_notifier", "_waiter", "_wake", "busy")

    def __init__(self, notifier: "Notifier", channel: str) -> None:
        self._notifier, self._channel = notifier, channel
        self._wake: Wake | None = None
        self._waiter: asyncio.Future[None] | None = None
        self.busy = True  # Its owner sets this on sending something, to be spared the next tick.

    def __enter__(self) -> Self:
        self._notifier.add(self._channel, self)
        return self

    def __exit__(self, *_: object) -> None:
        self._notifier.remove(self._channel, self)

    def notify(self, wake: Wake) -> None:
        if self._wake is None or wake > self._wake:
            self._wake = wake
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)

    async def wait(self) -> Wake:
        while self._wake is None:
            self._waiter = self._notifier.loop.create_future()
            await self._waiter
        wake, self._wake = self._wake, None
        return wake

    async def wait_up_to(self, seconds: float) -> Wake:
        timer = self._notifier.loop.call_later(seconds, self.notify, Wake.IDLE)
        try:
            return await self.wait()
        finally:
            timer.cancel()


class Notifier:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.channels: dict[str, set[Listener]] = {}
        self.on_change: Callable[[str], None] = lambda channel: None
        self._closing = False

    def add(self, channel: str, listener: Listener) -> None:
        if channel not in self.channels:
            listeners = self.channels[channel] = set()
            self.loop.call_later(TICK_SECONDS, self._tick, listeners)
            self.on_change(channel)
        self.channels[channel].add(listener)
        if self._closing:
            listener.notify(Wake.CLOSING)

    def remove(self, channel: str, listener: Listener) -> None:
        self.channels[channel].remove(listener)
        if not self.channels[channel]:
            del self.channels[channel]
            self.on_change(channel)

    def notify(self, channels: Iterable[str], wake: Wake) -> None:
        for channel in channels:
            for listener in self.channels.get(channel, ()):
                listener.notify(wake)

    def close(self) -> None:
        self._closing = True
        self.notify(self.channels, Wake.CLOSING)

    def _tick(self, listeners: set[Listener]) -> None:
        # One timer a channel, rather than one a wait, keeps timers off the path of a move.
        for listener in listeners:
            if not listener.busy:
                listener.notify(Wake.IDLE)
            listener.busy = False
        if listeners:
            self.loop.call_later(TICK_SECONDS, self._tick, listeners)
