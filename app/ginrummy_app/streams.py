"""Reading every stream in a store, whichever service it belongs to."""

import asyncio
from collections.abc import AsyncIterator, Collection, Sequence
from typing import NamedTuple

from ginrummy_engine.positions import Position, positions
from ginrummy_matchmaker.matchmaker import STREAM_KINDS
from ginrummy_matchmaker.repository import TAG, Stream
from ginrummy_service.store.contract import Damaged, Entry, Listing, Store

_AT_ONCE = 100


class LoadedStream(NamedTuple):
    name: str
    entries: Sequence[Entry] = ()  # Empty if a digest is wrong.
    game: Sequence[Position] = ()
    club: Stream | None = None
    damage: Damaged | None = None

    @property
    def listings(self) -> Collection[Listing]:
        """Where the indexes should list it."""
        return self.game[-1].listings() if self.game else self.club.listings() if self.club else ()


async def every_stream(store: Store) -> AsyncIterator[list[LoadedStream]]:
    """The games as they are, then the club as it was before them, a batch at a time.

    So no match refers to a game that is missing or behind, even while the store is in use.
    """
    mark = await store.mark(TAG)
    names = sorted([name async for name in store.names("stream")], key=lambda n: n.startswith(TAG))
    for start in range(0, len(names), _AT_ONCE):
        batch = [_load(store, name, mark) for name in names[start : start + _AT_ONCE]]
        yield [each for each in await asyncio.gather(*batch) if each.entries or each.damage]


async def _load(store: Store, name: str, mark: int) -> LoadedStream:
    entries: list[Entry] = []
    kind, _, stream_id = name.partition("}")[2].partition(":")
    try:
        entries = await store.read(name, mark=mark if name.startswith(TAG) else None)
        if kind == "game":
            return LoadedStream(name, entries, game=list(positions(name, entries, None)))
        if kind not in STREAM_KINDS:
            raise Damaged(name, 1, "is of a kind that this version does not know")
        state = STREAM_KINDS[kind](stream_id)
        for tip, body in entries:
            state = state.reading(tip, body)
        return LoadedStream(name, entries, club=state)
    except Damaged as damage:
        return LoadedStream(name, entries, damage=damage)
