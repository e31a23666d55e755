"""Passes over a store that move what is due to the archive.

Passes take turns, only so that no stream is written twice. Several at once would be safe.
"""

import asyncio
import logging
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from typing import NamedTuple

from ginrummy_app.archiving.selection import RUNNING_TOTALS, Selection
from ginrummy_matchmaker.repository import Repository
from ginrummy_matchmaker.upgrade import Upgrade
from ginrummy_service.archive.mover import Mover
from ginrummy_service.archive.reader import Archive
from ginrummy_service.heartbeat import repeat
from ginrummy_service.lanes import give_way
from ginrummy_service.store.errors import Conflict, Damaged, StoreError, TooNew
from ginrummy_service.store.keys import parts_of_name

log = logging.getLogger("ginrummy")

Progress = Callable[[int, int], None]

_TURN, _TURN_MS = "{pulse}archiving", 3000
_PASSES_AN_AGE = 7
_LEAST_REST_MS, _REST_AFTER_FAILURE_MS, _MOST_REST_MS = 1000, 300_000, 86_400_000
_AT_ONCE = 32


class Moved(NamedTuple):
    streams: int
    bytes: int
    damaged: list[str]  # A sentence for each stream that could not be read, and so stays.


class Archiver:
    def __init__(self, archive: Archive, age_seconds: float) -> None:
        self._archive, self._store, self._age_seconds = archive, archive.store, age_seconds

    async def run(self, progress: Progress | None = None) -> Moved:
        """A pass now, once any that is under way has ended."""
        while not await self._take_turn():  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        return await self._pass(progress)

    async def run_if_due(self) -> None:
        """For a server. All the replicas together make a pass every so often."""
        store, resting = self._store, f"{{pulse}}archived-after-{self._age_seconds}"
        if await store.alive_since(resting) is not None or not await self._take_turn():
            return
        rest_ms = round(self._age_seconds * 1000 / _PASSES_AN_AGE)
        rest_ms = min(max(rest_ms, _LEAST_REST_MS), _MOST_REST_MS)
        await store.keep_alive(resting, min(rest_ms, _REST_AFTER_FAILURE_MS))
        moved = await self._pass(None)
        await store.keep_alive(resting, rest_ms)
        if moved.streams:
            log.info("Archived %d streams, in %d bytes.", moved.streams, moved.bytes)
        if moved.damaged:
            log.error("%d streams cannot be archived. %s", len(moved.damaged), moved.damaged[0])

    async def _take_turn(self) -> bool:
        return (await self._store.claim([_TURN], _TURN_MS))[0]

    async def _pass(self, progress: Progress | None) -> Moved:
        keeping = asyncio.create_task(repeat(lambda: self._store.keep_alive(_TURN, _TURN_MS), 0.5))
        try:
            return await self._move_what_is_due(progress)
        finally:
            keeping.cancel()
            with suppress(StoreError):
                await self._store.keep_alive(_TURN, 1)

    async def _move_what_is_due(self, progress: Progress | None) -> Moved:
        await self._archive.check()
        await Upgrade(Repository(self._store)).run_if_due()  # Later it would need the archive.
        mover, damaged = Mover(self._archive), list[str]()
        await mover.finish_others()
        selection = await Selection.now(self._store, self._age_seconds)
        adding = asyncio.Lock()  # Compressing several games at once would hold up the loop.

        async def add(stream: str) -> None:
            try:
                if await selection.is_due(stream):
                    async with adding:
                        await mover.add(stream, parts_of_name(stream)[0] in RUNNING_TOTALS)
            except (TooNew, Conflict):
                pass  # It is left to a newer replica, or after a failover to the next pass.
            except Damaged as damage:
                damaged.append(str(damage))

        done, total = 0, sum([len(each) async for each in self._streams()]) if progress else 0
        async with aclosing(self._streams()) as streams:
            async for some in streams:
                await asyncio.gather(*map(add, some))
                done += len(some)
                if progress:
                    progress(done, max(total, done))
                await (mover.move() if mover.is_full else give_way())
        await mover.move()
        return Moved(mover.streams, mover.bytes, damaged)

    async def _streams(self) -> AsyncGenerator[list[str]]:
        """A few at a time, since a busy server has many millions."""
        some: list[str] = []
        async with aclosing(self._store.names("unarchived")) as names:
            async for name in names:
                some.append(name)
                if len(some) == _AT_ONCE:
                    yield some
                    some = []
        yield some
