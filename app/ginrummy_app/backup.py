"""Backup and restore, which are both a copy from one store into an empty one."""

import asyncio
import os
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ginrummy_app.streams import StreamReader, every_stream
from ginrummy_matchmaker.matches.match import Match, lists_past_matches
from ginrummy_matchmaker.upgrade import UPGRADED, is_upgraded
from ginrummy_service.archive.binding import binding_of
from ginrummy_service.heartbeat import GAP_MS, heartbeat_key
from ginrummy_service.store import open_store
from ginrummy_service.store.contract import Store
from ginrummy_service.store.entries import DIGEST_BYTES, START, Append, Entry, Listing, Tip, Write
from ginrummy_service.store.errors import Conflict, StoreError
from ginrummy_service.store.sqlite_file import make_portable


class Copied(NamedTuple):
    streams: int
    entries: int
    damaged: list[str]  # A sentence for each stream that could not be read.
    by_kind: Counter[str]  # The streams.


async def back_up(source: Store, path: Path, without_archived: bool = False) -> Copied:
    """The file appears only once it is whole."""
    if os.path.lexists(path):  # noqa: ASYNC240
        raise StoreError(f"{path} exists already; choose a new name for the backup.")
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.") as folder:
            draft = Path(folder, "draft")
            async with await open_store(str(draft)) as target:
                copied = await _copy(source, target, without_archived)
            make_portable(draft)
            draft.rename(path)  # noqa: ASYNC240
    except OSError as error:
        raise StoreError(f"Cannot write {path}: {error.strerror}.") from None
    return copied


async def restore(source: Store, target: Store) -> Copied:
    if [name async for name in target.names("stream")]:
        raise StoreError(f"The store {target.name} is not empty; restore only into an empty one.")
    if await _is_served(target):
        # A server that has just stopped leaves its heartbeat for a moment.
        await asyncio.sleep(GAP_MS / 1000)
        if await _is_served(target):
            raise StoreError(f"A server is using {target.name}; stop it, restore, and start it.")
    await target.write(Write(removes=[UPGRADED]))  # The backup may be an older version's.
    if stale := await binding_of(target):
        await target.write(Write(removes=[stale.listing]))
    return await _copy(source, target, without_archived=True)


async def _is_served(store: Store) -> bool:
    keys = [
        heartbeat_key("engine"),
        heartbeat_key("matchmaker"),
        heartbeat_key("engine", private=True),
    ]
    return any([await store.alive_since(name) for name in keys])


async def _copy(source: Store, target: Store, without_archived: bool) -> Copied:
    """`without_archived` copies stubs as they are, so that the copy has the same archive."""
    by_kind, entries, damaged, unread_matches = Counter[str](), 0, [], set()
    copy = partial(_copy_stream, target, without_archived)
    try:
        async for stream, _ in every_stream(source, copy):
            by_kind[stream.kind] += 1
            entries += stream.tip.version
            damaged += [str(stream.damage)] if stream.damage else []
            if stream.lacks_start and stream.kind == Match.KIND:
                unread_matches.add(stream.id)
    except Conflict:
        raise StoreError(f"Something else is writing to {target.name}.") from None
    if without_archived and (binding := await binding_of(source)):
        await _copy_listings(source, target, unread_matches)
        # An upgrade would read every archived match.
        await target.write(Write(puts=[binding.listing, *[UPGRADED] * await is_upgraded(source)]))
    return Copied(by_kind.total(), entries, damaged, by_kind)


async def _copy_listings(source: Store, target: Store, match_ids: set[str]) -> None:
    """Those of matches that were not read, and so could not say where they are listed."""
    indexes = [name for kind in ("index", "notes") async for name in source.names(kind)]
    for index in filter(lists_past_matches, indexes):
        async for members in source.every_member(index):
            if wanted := [Listing(index, m) for m in members if m.split()[1] in match_ids]:
                await target.write(Write(puts=wanted))


async def _copy_stream(target: Store, without_archived: bool, stream: StreamReader) -> None:
    """Writes each piece once the next is read, so that the last can carry the listings."""
    if without_archived and (stub := await stream.skip_archived()):
        stub.mark = 0
        if not await target.replace(stream.name, START, stub):
            raise Conflict
    tip, appends = stream.tip, list[Append]()
    async for piece in stream.pieces():
        if appends:
            await target.write(Write(appends))
        appends = []
        for entry in piece:
            appends.append(Append(stream.name, tip, entry))
            tip = entry.tip
    if stream.is_cut_short:
        # Without this, a damaged account's name would be free, and a damaged game played again.
        spoiled = Entry(Tip(tip.version + 1, bytes(DIGEST_BYTES)), b"")
        appends.append(Append(stream.name, tip, spoiled))
    if appends or stream.listings:
        await target.write(Write(appends, stream.listings))
