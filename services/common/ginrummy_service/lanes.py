"""Sharing the event loop: long work is done in short turns, and callers take theirs in rotation."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import ExitStack, asynccontextmanager
from contextvars import ContextVar
from typing import NamedTuple, TypeVar

A = TypeVar("A")
B = TypeVar("B")

TURN_SECONDS = 0.001  # Work that can stop at any point stops after this long.
_TURNS_AT_ONCE = 4  # They overlap only in waiting for the store.
_FETCH_SECONDS = 0.0005  # About what asking the store costs this process.
_LOOK_SECONDS, _MOST_LOOKS = 0.003, 30
_PLACES = ContextVar[tuple[ExitStack, ...]]("places", default=())  # Those that a task holds.


async def give_way() -> None:
    """Waits a little for the loop to fall idle, between steps that each set off many calls."""
    for _ in range(_MOST_LOOKS):
        used = time.thread_time()
        await asyncio.sleep(_LOOK_SECONDS)
        if time.thread_time() - used < _LOOK_SECONDS / 2:
            return


class Caller(NamedTuple):
    key: str  # Whose token it has, or else its address.
    connection: str = ""  # Tells apart those who share a key, as a club behind one address does.


class Semaphores:
    """A semaphore for each key, which exists only while it is wanted."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._semaphores: dict[object, asyncio.Semaphore] = {}
        self._users: Counter[object] = Counter()

    async def acquire(self, key: object) -> None:
        if key not in self._semaphores:
            self._semaphores[key] = asyncio.Semaphore(self._size)
        self._users[key] += 1
        try:
            await self._semaphores[key].acquire()
        except BaseException:
            self._leave(key)
            raise

    def release(self, key: object) -> None:
        self._semaphores[key].release()
        self._leave(key)

    @asynccontextmanager
    async def holding(self, key: object) -> AsyncIterator[None]:
        await self.acquire(key)
        try:
            yield
        finally:
            self.release(key)

    def _leave(self, key: object) -> None:
        self._users[key] -= 1
        if not self._users[key]:
            del self._users[key], self._semaphores[key]


@asynccontextmanager
async def queued(*queues: tuple[Semaphores, object]) -> AsyncIterator[ExitStack]:
    """Takes a place in each queue in turn, and keeps them until the end, or until `step_aside`."""
    outer = _PLACES.get()
    with ExitStack() as held:
        for queue, key in queues:
            await queue.acquire(key)
            held.callback(queue.release, key)
        _PLACES.set((*outer, held))
        try:
            yield held
        finally:
            _PLACES.set(outer)


def step_aside() -> None:
    """Gives up this task's places, before a wait that must hold up nobody else."""
    for held in _PLACES.get():
        held.close()


class Lane:
    """Turns that together take at most a share of the loop's time, and one caller's at most half.

    Each queue is first come, first served, and a caller has one place in the last of them. So
    however much it asks for, it holds up another caller by one turn at a time. Those who share a
    key take turns by subject first, so that a crowd at one game does not hold up the others.
    """

    def __init__(self, share: float) -> None:
        self._share, self._free_at = share, 0.0
        self._connections, self._subjects, self._keys = (Semaphores(1) for _ in range(3))
        self._places = Semaphores(_TURNS_AT_ONCE)

    async def turn(
        self,
        caller: Caller,
        subject: str,
        fetch: Callable[[], Awaitable[A]],
        work: Callable[[A], B],
    ) -> B:
        queues = (
            (self._connections, caller),
            (self._subjects, (caller.key, subject)),
            (self._keys, caller.key),
            (self._places, None),
        )
        async with queued(*queues) as held:
            fetched = await fetch()
            started = time.monotonic()
            result = work(fetched)
            # The next turn waits, and not this one's answer.
            asyncio.get_running_loop().call_later(self._rest(started), held.pop_all().close)
            return result

    def _rest(self, started: float) -> float:
        now = time.monotonic()
        busy = now - started + _FETCH_SECONDS
        self._free_at = max(self._free_at, started) + busy / self._share
        return max(self._free_at - now, busy)


class Reader(NamedTuple):
    """A caller, and the lane in which its work is done."""

    lane: Lane
    caller: Caller
    subject: str = ""

    def about(self, subject: str) -> "Reader":
        return self._replace(subject=subject)

    def turn(self, fetch: Callable[[], Awaitable[A]], work: Callable[[A], B]) -> Awaitable[B]:
        """Waits for a turn, fetches a piece from the store, and works on it."""
        return self.lane.turn(self.caller, self.subject, fetch, work)

    def compute(self, work: Callable[[], B]) -> Awaitable[B]:
        """A turn that needs nothing from the store."""
        return self.turn(_nothing, lambda _: work())


async def _nothing() -> None:
    pass
