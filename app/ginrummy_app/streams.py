"""Reading every stream in a store, whichever service it belongs to."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import suppress
from typing import TypeVar

from ginrummy_coach import streams as coach
from ginrummy_engine import remarks
from ginrummy_engine.positions import Position, position_after
from ginrummy_matchmaker.matchmaker import STREAM_KINDS
from ginrummy_matchmaker.repository import TAG, Stream
from ginrummy_service.store.contract import Store
from ginrummy_service.store.entries import START, Entry, Listing, kept_entry, tip_of
from ginrummy_service.store.errors import Damaged
from ginrummy_service.store.keys import parts_of_name
from ginrummy_service.stored_pb2 import Stub

T = TypeVar("T")

_AT_ONCE = 100


class StreamReader:
    """One stream, read a piece at a time. Only its latest state is kept."""

    def __init__(self, store: Store, name: str, mark: int) -> None:
        self._store, self.name = store, name
        self._mark = mark if name.startswith(TAG) else None
        self.kind, self.id = parts_of_name(name)
        self.tip = START
        self.state: Position | Stream | None = None
        self.damage: Damaged | None = None
        self.is_cut_short = False  # What follows `tip` could not be read at all.
        self.lacks_start = False  # Its archived entries were skipped, so it has no state.

    @property
    def listings(self) -> Collection[Listing]:
        """Where the indexes should list it."""
        return self.state.listings() if self.state and not self.damage else ()

    async def skip_archived(self) -> Stub | None:
        """Gives its stub, if it has one, and has `pieces` start after that."""
        with suppress(Damaged):  # The archive may still have it whole.
            stub = await self._store.stub_of(self.name)
            if stub and (self._mark is None or stub.mark <= self._mark):
                kept = kept_entry(self.name, stub)
                self.tip, self.lacks_start = tip_of(stub), not kept
                self.damage = self._apply([kept], id) if kept else None
                return stub
        return None

    async def pieces(
        self, passing: Callable[[Position], object] = id
    ) -> AsyncIterator[list[Entry]]:
        """Its entries, even any that mean nothing here. `passing` sees each position of a game."""
        try:
            async for piece in self._store.pieces(self.name, self._mark, self.tip):
                self.tip = piece[-1].tip
                if not (self.damage or self.lacks_start):
                    self.damage = self._apply(piece, passing)
                yield piece
        except Damaged as damage:
            self.damage, self.is_cut_short = damage, True

    async def check_last(self) -> None:
        """Play reads only the last entry of some streams, and a stub has its own copy of that."""
        if isinstance(self.state, Stream) and self.state.LATEST_IS_ALL and not self.damage:
            try:
                await self._store.last(self.name)
            except Damaged as damage:
                self.damage = damage

    def _apply(self, piece: list[Entry], passing: Callable[[Position], object]) -> Damaged | None:
        if self.kind not in ("game", remarks.KIND, *coach.KINDS, *STREAM_KINDS):
            return Damaged(self.name, 1, "is of a kind that this version does not know")
        try:
            for entry in piece:
                if isinstance(self.state, Stream):
                    self.state = self.state.reading(*entry)
                elif self.kind == "game":
                    self.state = position_after(self.name, self.state, entry)
                    passing(self.state)
                elif self.kind == remarks.KIND:
                    remarks.read_remark(self.name, entry)
                elif self.kind in coach.KINDS:
                    coach.read_entry(self.name, entry)
                else:
                    self.state = STREAM_KINDS[self.kind](self.id).reading(*entry)
        except Damaged as damage:
            return damage
        return None


async def every_stream(
    store: Store, read: Callable[[StreamReader], Awaitable[T]]
) -> AsyncIterator[tuple[StreamReader, T]]:
    """Has each stream read: the games as they are, then the club as it was before them.

    So no match refers to a game that is missing or behind, even while the store is in use.
    """
    mark = await store.mark(TAG)
    names = sorted([name async for name in store.names("stream")], key=lambda n: n.startswith(TAG))
    for start in range(0, len(names), _AT_ONCE):
        streams = [StreamReader(store, name, mark) for name in names[start : start + _AT_ONCE]]
        for stream, result in zip(streams, await asyncio.gather(*map(read, streams)), strict=True):
            if stream.tip.version or stream.damage:
                yield stream, result
