"""Reading archived entries for a store, and knowing a wrong archive from a damaged one."""

import contextlib
import secrets

from cachetools import LRUCache, TTLCache

from ginrummy_service import metrics
from ginrummy_service.archive.batches import BadPart, Unpacked, object_name, unpack
from ginrummy_service.archive.binding import BINDINGS, Binding, binding_of
from ginrummy_service.archive.objects import Objects
from ginrummy_service.store.contract import Store
from ginrummy_service.store.entries import Room, Row, Write, tip_of
from ginrummy_service.store.errors import ArchiveUnavailable, BadObject, Conflict
from ginrummy_service.stored_pb2 import Stub

# A replay reads its game a few entries at a time, and fetches it once.
_KEPT_BYTES, _KEPT_SECONDS = 16 * 2**20, 5
_ROW_BYTES = 150  # What Python adds to each.


class WrongArchive(ArchiveUnavailable):
    pass


class Archive:
    def __init__(self, store: Store, objects: Objects) -> None:
        self.store, self.objects = store, objects
        self._parts: TTLCache[bytes, Unpacked] = TTLCache(
            _KEPT_BYTES, _KEPT_SECONDS, getsizeof=_size_of
        )
        self._previous = LRUCache[bytes, bytes](10_000)  # Of parts that do not start a stream.

    async def identify(self) -> Binding | None:
        """Raises ArchiveUnavailable unless it answers, and is this store's or could be."""
        binding, objects = await binding_of(self.store), self.objects
        if binding is None:
            await objects.prepare()
        elif not await objects.read(binding.object_name, 0, 1):
            raise WrongArchive(
                f"{objects.name} is not the archive of {self.store.name}, since it has no object "
                f"{binding.object_name}. It may be mistyped, or not mounted; that archive was "
                f"first at {binding.first_at}."
            )
        objects.note("")
        return binding

    async def check(self) -> Binding | None:
        """As `identify`, for one that is in use, and so a wrong one is also logged."""
        try:
            return await self.identify()
        except WrongArchive as error:
            self.objects.note(str(error))
            raise

    async def bind(self) -> None:
        """As `check`, and makes it the store's archive if there is none yet."""
        while not await self.check():
            binding = Binding(secrets.token_hex(16), self.objects.name)
            await self.objects.write(binding.object_name, b"A ginrummy store is archived here.\n")
            if not await self.objects.read_back(binding.object_name):
                raise ArchiveUnavailable(f"The archive {self.objects.name} keeps nothing.")
            with contextlib.suppress(Conflict):  # Another replica came first.
                await self.store.write(Write(puts=[binding.listing], needs=[Room(BINDINGS, 1)]))

    async def rows(self, stream: str, stub: Stub, first: int, count: int) -> list[Row]:
        stubs = [stub]
        while (previous := await self._before(stream, stubs[-1])) and previous.version >= first:
            previous.mark = min(previous.mark, stubs[-1].mark)
            stubs.append(previous)
        found: list[Row] = []
        while stubs and len(found) < count:
            rows = (await self._part(stream, stub := stubs.pop())).rows
            start = max(first - rows[0][0], 0)
            found += [
                (version, value, min(mark, stub.mark), False)
                for version, value, mark, _ in rows[start : start + count - len(found)]
            ]
        return found

    async def _before(self, stream: str, stub: Stub) -> Stub | None:
        if (key := _key(stream, stub)) not in self._previous:
            if not (previous := (await self._part(stream, stub)).previous):
                return None
            self._previous[key] = previous.SerializeToString()
        return Stub.FromString(self._previous[key])

    async def _part(self, stream: str, stub: Stub) -> Unpacked:
        if part := self._parts.get(key := _key(stream, stub)):
            return part
        name = object_name(stub.batch)
        packed = await self.objects.read(name, stub.offset, stub.size)
        with contextlib.suppress(BadPart):
            part = unpack(stub.batch, stub.offset, packed or b"")
        if not part or (part.stream, tip_of(part.stub)) != (stream, tip_of(stub)):
            await self.check()  # A folder that is not mounted has lost nothing.
            metrics.ARCHIVE_DAMAGE.inc()
            fate = "missing" if packed is None else "damaged"
            raise BadObject(
                stream, stub.version, f"is in the archive's object {name}, which is {fate}"
            )
        with contextlib.suppress(ValueError):  # It is larger than the whole cache.
            self._parts[key] = part
        return part


def _key(stream: str, stub: Stub) -> bytes:
    return b"%b %d %b %d %b" % (stream.encode(), stub.offset, stub.batch, *tip_of(stub))


def _size_of(part: Unpacked) -> int:
    return sum(len(value) + _ROW_BYTES for _, value, _, _ in part.rows)
