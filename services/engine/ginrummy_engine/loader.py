"""Rebuilding games from the store: from the nearest known position, a short turn at a time."""

import time
from collections import deque
from collections.abc import AsyncGenerator, Callable
from typing import TypeVar

from ginrummy_engine.cache import PositionCache
from ginrummy_engine.positions import Position, position_after, stream_of
from ginrummy_service.lanes import TURN_SECONDS, Caller, Lane, Reader
from ginrummy_service.refusals import Refusal, invalid, not_found, try_again
from ginrummy_service.store.contract import Store
from ginrummy_service.store.entries import START, Entry
from ginrummy_service.store.errors import Conflict

T = TypeVar("T")

_FEW = 8  # So many entries are not worth waiting a turn for.
_PIECE = 64


class GameLoader:
    def __init__(self, store: Store) -> None:
        self._store, self.cache = store, PositionCache()
        self._live = Lane(share=1)

    def live(self, key: str) -> Reader:
        """A reader for live play, which never waits behind history."""
        return Reader(self._live, Caller(key))

    async def latest(self, game_id: str, reader: Reader | None = None) -> Position:
        """The game as the store has it now. With no reader, it is wanted for live play."""

        async def fetch(limit: int = _PIECE) -> tuple[Position | None, list[Entry]]:
            # From the cache, so that all who wait for one game share the work of rebuilding it.
            while start := self.cache.furthest(game_id):
                try:
                    return start, await self._read(game_id, start, limit)
                except Conflict:
                    self.cache.forget(start)  # A failover lost entries that had been seen here.
            return None, await self._read(game_id, None, limit)

        def advance(fetched: tuple[Position | None, list[Entry]]) -> tuple[Position, int]:
            position, entries = fetched
            for entry in entries:
                position = self._after(game_id, position, entry)
            if position is None:
                raise not_found("NO_SUCH_GAME", f"There is no game {game_id}.")
            if entries:
                self.cache.remember(position)
            return position, len(entries)

        position, count = advance(await fetch(_FEW))
        is_behind = count == _FEW
        while is_behind:
            position, count = await (reader or self.live(game_id)).turn(fetch, advance)
            is_behind = count == _PIECE
        return position

    async def at(self, latest: Position, version: int, reader: Reader) -> Position:
        if version > latest.tip.version:
            raise invalid(
                "BAD_VERSION",
                f"Game {latest.game_id} is at version {latest.tip.version}, not yet {version}.",
            )
        if version == latest.tip.version:
            return latest
        found = self.between(latest, version - 1, version, reader, lambda position: position)
        (position,) = [each async for each in found]
        return position

    async def between(
        self,
        latest: Position,
        after: Position | int,
        last: int,
        reader: Reader,
        render: Callable[[Position], T],
    ) -> AsyncGenerator[T]:
        """Each position after a version, up to and with the last, as rendered within a turn."""
        game_id, entries = latest.game_id, deque[Entry]()
        first = 1 + (after if isinstance(after, int) else after.tip.version)
        position = self.cache.before(game_id, min(first, last)) if isinstance(after, int) else after

        def remaining() -> int:
            return last - (position.tip.version if position else 0)

        async def fetch() -> deque[Entry]:
            if not entries:
                entries.extend(await self._read(game_id, position, min(remaining(), _PIECE)))
            if not entries:
                raise Conflict
            return entries

        def work(entries: deque[Entry]) -> list[T]:
            nonlocal position
            rendered, stop = [], time.monotonic() + TURN_SECONDS
            while entries and time.monotonic() < stop:
                position = self._after(game_id, position, entries.popleft())
                if position.tip.version >= first:
                    rendered.append(render(position))
            return rendered

        is_next_move = isinstance(after, Position) and remaining() <= _FEW
        try:
            while first <= last and remaining():
                for each in work(await fetch()) if is_next_move else await reader.turn(fetch, work):
                    yield each
        except Conflict:
            self.cache.forget(latest)
            raise rewound() from None

    async def _read(self, game_id: str, after: Position | None, limit: int) -> list[Entry]:
        return await self._store.read(
            stream_of(game_id), after.tip if after else START, limit=limit
        )

    def _after(self, game_id: str, position: Position | None, entry: Entry) -> Position:
        stream = position.stream if position else stream_of(game_id)
        self.cache.passing(position := position_after(stream, position, entry))
        return position


def rewound() -> Refusal:
    return try_again(
        "REWOUND", "The store lost the latest moves in a failover; start from the latest."
    )
