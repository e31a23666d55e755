"""Streams of entries, sorted indexes, and one atomic write over both.

Every name starts with a `{tag}`, and all the names in one write share theirs. That is what lets
a write be atomic on Redis Cluster.

A stream's entries may have moved to the archive, and left a stub in their place. It is then read
and written as before, and only reading those entries needs the archive.
"""

import asyncio
import copy
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, AsyncIterator, Collection, Sequence
from typing import Literal, Protocol, Self

from ginrummy_service.store.entries import (
    DIGEST_BYTES,
    START,
    Entry,
    Row,
    Tip,
    Write,
    checked,
    claimed_tip,
    kept_entry,
    starts_with_stub,
    stub_in,
)
from ginrummy_service.store.errors import (
    ArchiveNotGiven,
    Conflict,
    Corrupt,
    Damaged,
)
from ginrummy_service.store.notifier import Listener, Notifier, Wake
from ginrummy_service.stored_pb2 import Stub

_PAGE = 500


Names = Literal["stream", "unarchived", "index", "notes"]


class Archived(Protocol):
    async def rows(self, stream: str, stub: Stub, first: int, count: int) -> list[Row]:
        """Some of the entries that a stub stands for."""


class Store(ABC):
    name: str  # Where it is, fit for a log.
    archived: Archived | None = None

    def __init__(self) -> None:
        self.notifier = Notifier()
        self._clock_offset_ms = time.time() * 1000 - time.monotonic() * 1000

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @property
    def damage(self) -> Corrupt | None:
        """What opening it for reading found wrong with the store as a whole."""
        return None

    def now(self) -> int:
        """The store's time in milliseconds, which every replica agrees on."""
        return int(time.monotonic() * 1000 + self._clock_offset_ms)

    def _set_clock(self, now_ms: float) -> None:
        self._clock_offset_ms = now_ms - time.monotonic() * 1000

    def listen(self, channel: str) -> Listener:
        """Use as a context: listen first and read afterwards, and no write is missed."""
        return Listener(self.notifier, channel)

    async def write(self, write: Write) -> None:
        """Applies all of the write and makes it durable, or raises Conflict and applies none."""
        commit = self._commit(write)
        try:
            landed = await commit
        except BaseException:
            # It may land all the same, and then only the store knows what it holds.
            self._writes_done().add_done_callback(
                lambda _: self.notifier.notify(write.wakes, Wake.OTHER)
            )
            raise
        if not landed:
            raise Conflict
        self.notifier.notify(write.wakes, Wake.OWN)

    async def read(
        self, stream: str, after: Tip = START, mark: int | None = None, limit: int = _PAGE
    ) -> list[Entry]:
        """Up to `limit` entries after a tip, checked. Raises Conflict if there is no such tip.

        With a `mark`, counted writes made since it are left out.
        """
        first, count = max(after.version, 1), limit + bool(after.version)
        rows = await self.rows(stream, first, count)
        if (stub := stub_in(stream, rows)) and stub.version > after.version:
            rows = [*await self._archived_rows(stream, stub, first, count), *rows[1:]][:count]
        if after.version:
            if not rows or claimed_tip(rows[0]) != after:
                raise Conflict
            del rows[0]
        entries, tip = [], after
        for version, value, row_mark, _ in rows:
            if mark is not None and row_mark > mark:
                break
            body = value[DIGEST_BYTES:]
            tip = tip.after(stream, body)
            if (version, value[:DIGEST_BYTES]) != tip:
                raise Damaged(stream, tip.version)
            entries.append(Entry(tip, body))
        return entries

    async def pieces(
        self, stream: str, mark: int | None = None, after: Tip = START
    ) -> AsyncIterator[list[Entry]]:
        """A whole stream, or the rest of it, a bounded piece at a time."""
        while piece := await self.read(stream, after, mark):
            yield piece
            if len(piece) < _PAGE:
                return
            after = piece[-1].tip

    async def last(self, stream: str) -> Entry | None:
        """A stream's latest entry, checked against the one before, whatever the stream's length."""
        rows = await self._last_rows(stream, 2)
        if not rows:
            return None
        if stub := stub_in(stream, rows):
            if kept := kept_entry(stream, stub):
                return kept
            rows = (await self._archived_rows(stream, stub, max(stub.version - 1, 1), 2))[::-1]
        before = claimed_tip(rows[1]) if len(rows) > 1 else START
        return checked(stream, before, Entry(claimed_tip(rows[0]), rows[0][1][DIGEST_BYTES:]))

    async def is_archived(self, stream: str) -> bool:
        """Whether reading it from its start needs the archive."""
        return starts_with_stub(await self.rows(stream, 1, 1))

    async def stub_of(self, stream: str) -> Stub | None:
        return stub_in(stream, await self.rows(stream, 1, 1))

    async def replace(self, stream: str, expected: Tip, stub: Stub) -> bool:
        """Puts a stub in place of a stream, unless its tip has moved or it is only a stub."""
        rest = copy.copy(stub)
        rest.version, rest.digest = START  # The row has these, and there are very many stubs.
        value = stub.digest + rest.SerializeToString()
        return await self._replace(stream, expected, stub.version, value)

    async def _archived_rows(self, stream: str, stub: Stub, first: int, count: int) -> list[Row]:
        if self.archived is None:
            raise ArchiveNotGiven(
                f"The store {self.name} has an archive; start again with --archive."
            )
        return await self.archived.rows(stream, stub, first, count)

    async def every_member(
        self, index: str, after: str = "", before: str = ""
    ) -> AsyncIterator[list[str]]:
        """A whole index, or the part between two bounds, a page at a time."""
        while page := await self.members(index, after=after, before=before, limit=_PAGE):
            yield page
            if len(page) < _PAGE:
                return
            after = page[-1]

    async def all_members(self, index: str, after: str = "", before: str = "") -> list[str]:
        return [each async for page in self.every_member(index, after, before) for each in page]

    async def members(
        self, index: str, *, limit: int, after: str = "", before: str = "", reverse: bool = False
    ) -> list[str]:
        """Members strictly between two bounds, each of which may be empty for none."""
        return (await self.members_of_each([index], limit, after, before, reverse))[0]

    @abstractmethod
    async def members_of_each(
        self,
        indexes: Sequence[str],
        limit: int,
        after: str = "",
        before: str = "",
        reverse: bool = False,
    ) -> list[list[str]]:
        """`members` for several indexes, in one exchange with the store."""

    @abstractmethod
    async def rows(self, stream: str, first: int, count: int) -> list[Row]:
        """What the store itself holds of a stream, from a version on."""

    @abstractmethod
    async def count(self, index: str) -> int: ...

    @abstractmethod
    async def keep_alive(self, name: str, lasts_ms: int) -> int:
        """Keeps a name alive for a while, and gives the time since when it has been, unbroken.

        A time in the future is void, since the clock must have been set back.
        """

    @abstractmethod
    async def claim(self, names: Sequence[str], lasts_ms: int) -> list[bool]:
        """Makes each name alive for a while unless it is already, and says which were not."""

    @abstractmethod
    async def alive_since(self, name: str) -> int | None:
        """What `keep_alive` would give, or None once it has lapsed."""

    @abstractmethod
    async def mark(self, tag: str) -> int:
        """One instant among a tag's counted writes, for reading many streams as of then."""

    @abstractmethod
    def names(self, kind: Names) -> AsyncGenerator[str]:
        """Every stream, every index that is not of notes, or every one that is; in no order.

        Unarchived streams have more than a stub. They may be named twice, which saves memory.
        """

    async def probe(self, tags: Collection[str] = ()) -> None:  # noqa: B027
        """Raises Unavailable if one of these tags, or a node of the store, takes no writes."""

    async def warnings(self) -> list[str]:
        """Settings under which a write could be lost, or be heard of late."""
        return []

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    def _commit(self, write: Write) -> "asyncio.Future[bool]":
        """Starts the write, and gives whether it landed."""

    @abstractmethod
    def _writes_done(self) -> "asyncio.Future[object]":
        """Done once every write started so far has landed or failed."""

    @abstractmethod
    async def _replace(self, stream: str, expected: Tip, version: int, value: bytes) -> bool: ...

    @abstractmethod
    async def _last_rows(self, stream: str, count: int) -> list[Row]:
        """Newest first."""
