"""Moving streams to the archive. Any replica can finish a move that another began."""

import asyncio
import contextlib
from collections.abc import Sequence
from itertools import islice

from ginrummy_service import metrics
from ginrummy_service.archive.batches import BadPart, Batch, object_name, parts_of
from ginrummy_service.archive.reader import Archive
from ginrummy_service.lanes import give_way
from ginrummy_service.store.entries import Listing, Write, stub_in, tip_of
from ginrummy_service.store.errors import ArchiveUnavailable, Damaged
from ginrummy_service.store.keys import notes_index
from ginrummy_service.stored_pb2 import Stub

MOVING = notes_index("archiving")  # The batches that may be written, and not yet be pointed to.
_CHECKED_AT_ONCE, _DROPPED_AT_ONCE = 8, 64  # So many take a few milliseconds.
_BATCH_BYTES = 2**20
_ENTRIES_A_PART = 1000


class Mover:
    def __init__(self, archive: Archive) -> None:
        self._archive, self._store, self._objects = archive, archive.store, archive.objects
        self._batch = Batch(self._store.now())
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
                stub = self._batch.add(stream, stub, rows, keeps_last)

    @property
    def is_full(self) -> bool:
        return len(self._batch.content) >= _BATCH_BYTES

    async def move(self) -> None:
        """Moves the streams that have been added."""
        batch, self._batch = self._batch, Batch(self._store.now())
        if not batch.content:
            return
        await self._archive.bind()
        await self._store.write(Write(puts=[Listing(MOVING, batch.id.hex())]))
        await self._objects.write(name := object_name(batch.id), bytes(batch.content))
        if not await self._finish(batch.id):
            self._objects.note(
                trouble := f"The archive {self._objects.name} did not give back {name} as it was "
                "written, so those streams stay in the store."
            )
            raise ArchiveUnavailable(trouble)

    async def _finish(self, batch_id: bytes) -> bool:
        """Drops streams on the word of the object as it reads back, and of nothing else."""
        content = await self._objects.read_back(object_name(batch_id)) or b""
        stubs = await _stubs_in(batch_id, content)
        await self._archive.check()  # A folder may have been unmounted since it was last checked.
        for start in range(0, len(stubs), _DROPPED_AT_ONCE):
            some = stubs[start : start + _DROPPED_AT_ONCE]
            replaced = await asyncio.gather(
                *(self._store.replace(stream, tip_of(stub), stub) for stream, stub in some)
            )
            self.streams += sum(replaced)
            metrics.ARCHIVED.inc(sum(replaced))
        await self._store.write(Write(removes=[Listing(MOVING, batch_id.hex())]))
        self.bytes += len(content)
        return bool(stubs)


async def _stubs_in(batch_id: bytes, content: bytes) -> Sequence[tuple[str, Stub]]:
    """Each stream's latest; none unless the whole batch is sound."""
    parts, stubs = parts_of(batch_id, content), dict[str, Stub]()
    with contextlib.suppress(BadPart, Damaged):
        while some := list(islice(parts, _CHECKED_AT_ONCE)):
            stubs |= {part.stream: part.stub for part in some}
            await give_way()
        return list(stubs.items())
    return []
