"""The embedded store, which is also the backup format."""

import asyncio
import contextlib
import sqlite3
import time
from collections.abc import AsyncGenerator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from ginrummy_service.store.contract import Names, Store
from ginrummy_service.store.entries import DIGEST_BYTES, START, Row, Tip, Write
from ginrummy_service.store.errors import Corrupt, Damaged, Unavailable
from ginrummy_service.store.keys import holds_notes
from ginrummy_service.store.notifier import Wake
from ginrummy_service.store.sqlite_file import SqliteFile, is_corruption

T = TypeVar("T")

_POLL_SECONDS, _POLL_ALONE_SECONDS = 0.05, 0.5
_POLLS_UNTIL_ALONE = 60  # Another server on the file would have written a heartbeat by then.
_IS_STUB = "version IS (SELECT version FROM stubs WHERE stubs.stream = entries.stream)"
_ROWS = f"SELECT version, CAST(value AS BLOB), mark, {_IS_STUB} FROM entries WHERE stream = ?"
_LAST_MARK = "SELECT coalesce(max(mark), 0) FROM entries"


def _table(index: str) -> str:
    return "notes" if holds_notes(index) else "listings"


class SqliteStore(Store):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.name = str(path)
        # One thread owns the connection, so a slow disk never stalls the event loop.
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._file: SqliteFile
        self._watcher: asyncio.Task[None]

    @classmethod
    async def open(cls, path: Path, read_only: bool = False) -> "SqliteStore":
        store = cls(path)
        store._file = await store._run(SqliteFile, path, read_only)
        store._watcher = asyncio.create_task(store._watch_other_processes())
        return store

    @property
    def damage(self) -> Corrupt | None:
        return Corrupt(self.name) if self._file.is_damaged else None

    def now(self) -> int:
        # The wall clock, since the monotonic one stops while a laptop sleeps.
        return int(time.time() * 1000)

    def _run(self, work: Callable[..., T], *arguments: Any) -> "asyncio.Future[T]":
        def guarded() -> T:
            try:
                return work(*arguments)
            except sqlite3.Error as error:
                if is_corruption(error):
                    raise Corrupt(self.name) from None
                raise Unavailable(f"Cannot use the store {self.name}: {error}.") from None

        return self.notifier.loop.run_in_executor(self._thread, guarded)

    def _commit(self, write: Write) -> "asyncio.Future[bool]":
        return self._run(self._apply, write)

    def _writes_done(self) -> "asyncio.Future[object]":
        return self._run(object)

    def _apply(self, write: Write) -> bool:
        with self._file.transaction():
            tips: dict[str, tuple[int, bytes]] = {}
            for stream, expected, entry in write.appends:
                if (tips.get(stream) or self._tip(stream)) != expected:
                    return False
                tips[stream] = entry.tip
            if any(self._count(index) >= limit for index, limit in write.needs):
                return False
            self._file.execute_many(
                "INSERT INTO entries (stream, version, value) VALUES (?, ?, ?)",
                [
                    (stream, tip.version, tip.digest + body)
                    for stream, _, (tip, body) in write.appends
                ],
            )
            for each in write.removes:
                table = _table(each.index_name)
                self._file.execute(f"DELETE FROM {table} WHERE name = ? AND member = ?", each)
            for each in write.puts:
                table = _table(each.index_name)
                self._file.execute(f"INSERT OR IGNORE INTO {table} VALUES (?, ?)", each)
            return True

    async def _replace(self, stream: str, expected: Tip, version: int, value: bytes) -> bool:
        def replace() -> bool:
            execute, place = self._file.execute, (stream, version)
            with self._file.transaction():
                stub_at = self._file.one("SELECT version FROM stubs WHERE stream = ?", stream)
                if self._tip(stream) != expected or stub_at == version:
                    return False
                execute("DELETE FROM entries WHERE stream = ? AND version < ?", place)
                # The last row stays, or its mark could be given out again.
                insert = "INSERT INTO entries (stream, version, value) VALUES (?, ?, ?)"
                update = "ON CONFLICT (stream, version) DO UPDATE SET value = excluded.value"
                execute(f"{insert} {update}", (*place, value))
                execute("REPLACE INTO stubs VALUES (?, ?)", place)
                self._file.note_stubs()
                return True

        return await self._run(replace)

    def _count(self, index: str) -> int:
        return int(self._file.one(f"SELECT count(*) FROM {_table(index)} WHERE name = ?", index))

    def _tip(self, stream: str) -> tuple[int, bytes]:
        rows = self._file.all(f"{_ROWS} ORDER BY version DESC LIMIT 1", stream)
        return (rows[0][0], rows[0][1][:DIGEST_BYTES]) if rows else START

    async def rows(self, stream: str, first: int, count: int) -> list[Row]:
        query = f"{_ROWS} AND version >= ? ORDER BY version LIMIT ?"
        return await self._rows_of(stream, first, query, first, count)

    async def _last_rows(self, stream: str, count: int) -> list[Row]:
        return await self._rows_of(stream, 1, f"{_ROWS} ORDER BY version DESC LIMIT ?", count)

    async def _rows_of(self, stream: str, first: int, query: str, *arguments: int) -> list[Row]:
        try:
            return await self._run(self._file.all, query, stream, *arguments)
        except Corrupt:
            raise Damaged(
                stream, first, "or a later one is on a damaged page of the file"
            ) from None

    async def members_of_each(
        self,
        indexes: Sequence[str],
        limit: int,
        after: str = "",
        before: str = "",
        reverse: bool = False,
    ) -> list[list[str]]:
        def members(index: str) -> list[str]:
            query = (
                f"SELECT member FROM {_table(index)} WHERE name = ? AND member > ? AND member < ?"
                f" ORDER BY member {'DESC' if reverse else 'ASC'} LIMIT ?"
            )
            return [
                each for (each,) in self._file.all(query, index, after, before or "\x7f", limit)
            ]

        return await self._run(list, map(members, indexes))

    async def count(self, index: str) -> int:
        return await self._run(self._count, index)

    async def keep_alive(self, name: str, lasts_ms: int) -> int:
        def beat() -> int:
            with self._file.transaction():
                now = self._drop_lapsed()
                upsert = "INSERT INTO pulses VALUES (?, ?, ?) ON CONFLICT (name) DO UPDATE"
                self._file.execute(
                    f"{upsert} SET until = excluded.until", (name, now, now + lasts_ms)
                )
                return int(self._file.one("SELECT since FROM pulses WHERE name = ?", name))

        return await self._run(beat)

    async def claim(self, names: Sequence[str], lasts_ms: int) -> list[bool]:
        def insert() -> list[bool]:
            with self._file.transaction():
                now, query = self._drop_lapsed(), "INSERT OR IGNORE INTO pulses VALUES (?, ?, ?)"
                rows = [(name, now, now + lasts_ms) for name in names]
                return [self._file.execute(query, row).rowcount == 1 for row in rows]

        return await self._run(insert)

    def _drop_lapsed(self) -> int:
        """Gives the time now."""
        now = self.now()
        self._file.execute("DELETE FROM pulses WHERE until <= ?1 OR since > ?1", (now,))
        return now

    async def alive_since(self, name: str) -> int | None:
        query = "SELECT since FROM pulses WHERE name = ?1 AND since <= ?2 AND until > ?2"
        since: int | None = await self._run(self._file.one, query, name, self.now())
        return since

    async def mark(self, tag: str) -> int:
        if self._file.is_damaged:
            return 2**63  # The last entry may be unreadable.
        return int(await self._run(self._file.one, _LAST_MARK))

    async def names(self, kind: Names) -> AsyncGenerator[str]:
        table = {"index": "listings", "notes": "notes"}.get(kind, "entries")
        column = "stream" if table == "entries" else "name"
        where = f"{column} > ?" + f" AND NOT {_IS_STUB}" * (kind == "unarchived")
        query = f"SELECT DISTINCT {column} FROM {table} WHERE {where} ORDER BY 1 LIMIT 500"
        after = ""
        while rows := await self._run(self._file.all, query, after):
            for (after,) in rows:
                yield after

    async def _watch_other_processes(self) -> None:
        seen, quiet_polls = None, 0
        while True:
            is_alone = quiet_polls > _POLLS_UNTIL_ALONE
            await asyncio.sleep(_POLL_ALONE_SECONDS if is_alone else _POLL_SECONDS)
            if self.notifier.channels:
                with contextlib.suppress(Unavailable, Corrupt):
                    before, seen = seen, await self._run(self._changes)
                    quiet_polls = quiet_polls + 1 if before and before[1] == seen[1] else 0
                    # Another process's heartbeat alone is no news.
                    if before is None or (before[0] != seen[0] and not quiet_polls):
                        self.notifier.notify(self.notifier.channels, Wake.OTHER)

    def _changes(self) -> tuple[int, int]:
        """A number that changes when anyone appends, and one for when another process writes."""
        self._file.execute("BEGIN")  # So that both are of one instant.
        try:
            return self._file.one(_LAST_MARK), self._file.one("PRAGMA data_version")
        finally:
            self._file.execute("ROLLBACK")

    async def close(self) -> None:
        self._watcher.cancel()
        await self._run(self._file.close)
        self._thread.shutdown()
