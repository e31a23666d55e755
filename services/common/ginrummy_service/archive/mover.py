"""Moving streams to the archive. Any replica can finish a move that another began."""

import asyncio
import contextlib
from collections.abc import Sequence
from itertools import islice

from ginrummy_service import metrics
from ginrummy_service.archive.packs import BadPart, Pack, object_name, parts_of
from ginrummy_service.archive.reader import Archive
from ginrummy_service.lanes import give_way
from ginrummy_service.store.contract import (
    ArchiveUnavailable,
    Damaged,
    Listing,
    Write,
    notes_index,
    stub_in,
    tip_of,
)
from ginrummy_service.stored_pb2 import Stub

MOVING = notes_index("archiving")  # The packs that may be written, and not yet be pointed to.
_CHECKED_AT_ONCE, _DROPPED_AT_ONCE = 8, 64  # So many take a few milliseconds.
_PACK_BYTES = 2**20
_ENTRIES_A_PART = 1000


class Mover:
    def __init__(self, archive: Archive) -> None:
        self._archive, self._store, self._objects = archive, archive.store, archive.objects
        self._pack = Pack(self._store.now())
        self.streams, self.bytes = 0, 0  # Moved so far.

    async def finish_others(self) -> None:
        """Finishes the moves that were cut short, so that their streams are not written twice."""
        for member in await self._store.all_members(MOVING):
            await self._finish(bytes.fromhex(member))

    async def add(self, stream: str, keeps_last: bool) -> None:
        """With `keeps_last`, reading its latest entry will not need the archive."""
        stub, has_more = None, True
        while has_more:
            rows = await self._store.rows(stream, tip_of(stub).version + 1, _ENTRIES_A_PART)
            has_more = len(rows) == _ENTRIES_A_PART
            if earlier := stub_in(stream, rows):
                stub, rows = earlier, rows[1:]
            if rows:
                stub = self._pack.add(stream, stub, rows, keeps_last)

    @property
    def is_full(self) -> bool:
        return len(self._pack.content) >= _PACK_BYTES

    async def move(self) -> None:
        """Moves the streams that have been added."""
        pack, self._pack = self._pack, Pack(self._store.now())
        if not pack.content:
            return
        await self._archive.bind()
        await self._store.write(Write(puts=[Listing(MOVING, pack.id.hex())]))
        await self._objects.write(name := object_name(pack.id), bytes(pack.content))
        if not await self._finish(pack.id):
            self._objects.note(
                trouble := f"The archive {self._objects.name} did not give back {name} as it was "
                "written, so those streams stay in the store."
            )
            raise ArchiveUnavailable(trouble)
        self.bytes += len(pack.content)

    async def _finish(self, pack_id: bytes) -> bool:
        """Drops streams on the word of the object as it reads back, and of nothing else."""
        content = await self._objects.read_back(object_name(pack_id))
        stubs = await _stubs_in(pack_id, content or b"")
        for start in range(0, len(stubs), _DROPPED_AT_ONCE):
            some = stubs[start : start + _DROPPED_AT_ONCE]
            replaced = await asyncio.gather(
                *(self._store.replace(stream, tip_of(stub), stub) for stream, stub in some)
            )
            self.streams += sum(replaced)
            metrics.ARCHIVED.inc(sum(replaced))
        await self._store.write(Write(removes=[Listing(MOVING, pack_id.hex())]))
        return bool(stubs)


async def _stubs_in(pack_id: bytes, content: bytes) -> Sequence[tuple[str, Stub]]:
    """Each stream's latest; none unless the whole pack is sound."""
    parts, stubs = parts_of(pack_id, content), dict[str, Stub]()
    with contextlib.suppress(BadPart, Damaged):
        while some := list(islice(parts, _CHECKED_AT_ONCE)):
            stubs |= {part.stream: part.stub for part in some}
            await give_way()
        return list(stubs.items())
    return []
