"""The embedded store, which is also the backup format."""

import asyncio
import contextlib
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Literal, TypeVar

from ginrummy_service.store.contract import (
    DIGEST_BYTES,
    START,
    Row,
    Store,
    StoreError,
    Unavailable,
    Write,
)
from ginrummy_service.store.notifier import Wake

T = TypeVar("T")

_APPLICATION_ID = int.from_bytes(b"ginr")
_SCHEMA_VERSION = 1
_SCHEMA = [
    "CREATE TABLE entries (mark INTEGER PRIMARY KEY, stream TEXT NOT NULL,"
    " version INTEGER NOT NULL, value BLOB NOT NULL, UNIQUE (stream, version))",
    "CREATE TABLE listings (name TEXT, member TEXT, PRIMARY KEY (name, member)) WITHOUT ROWID",
    "CREATE TABLE pulses (name TEXT PRIMARY KEY, since INTEGER, until INTEGER) WITHOUT ROWID",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {_SCHEMA_VERSION}",
]
_LOCK_WAIT_SECONDS = 5
_POLL_SECONDS = 0.05
_ROWS = "SELECT version, CAST(value AS BLOB), mark FROM entries WHERE stream = ?"


class SqliteStore(Store):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.name = str(path)
        # One thread owns the connection, so a slow disk never stalls the event loop.
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._db: sqlite3.Connection

    @classmethod
    async def open(cls, path: Path) -> "SqliteStore":
        store = cls(path)
        await store._run(store._connect)
        store._watcher = asyncio.create_task(store._watch_other_processes())
        return store

    _watcher: "asyncio.Task[None]"

    def now(self) -> int:
        # The wall clock, since the monotonic one stops while a laptop sleeps.
        return int(time.time() * 1000)

    def _connect(self) -> None:
        path = Path(self.name)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)  # It holds the hidden cards of live games.
        except OSError as error:
            raise StoreError(f"Cannot open the store {path}: {error.strerror}.") from None
        self._db = sqlite3.connect(path, timeout=_LOCK_WAIT_SECONDS, isolation_level=None)
        try:
            self._prepare()
        except BaseException:
            self._db.close()
            raise

    def _prepare(self) -> None:
        if not self._one("SELECT count(*) FROM sqlite_master"):
            with self._transaction():
                if not self._one("SELECT count(*) FROM sqlite_master"):
                    for statement in _SCHEMA:
                        self._db.execute(statement)
        if self._one("PRAGMA application_id") != _APPLICATION_ID:
            raise StoreError(f"{self.name} is not a ginrummy store.")
        if self._one("PRAGMA user_version") > _SCHEMA_VERSION:
            raise StoreError(f"{self.name} was written by a newer ginrummy; upgrade to open it.")
        # Changing the journal does not wait for a lock as other statements do.
        give_up = time.monotonic() + _LOCK_WAIT_SECONDS
        while True:
            try:
                self._db.execute("PRAGMA journal_mode = WAL")
                break
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                    raise
                time.sleep(_POLL_SECONDS)
        self._db.execute("PRAGMA synchronous = FULL")
        self._db.execute("PRAGMA fullfsync = ON")  # Without it macOS does not flush the drive.

    def _run(self, work: Callable[..., T], *arguments: Any) -> "asyncio.Future[T]":
        def guarded() -> T:
            try:
                return work(*arguments)
            except sqlite3.Error as error:
                raise Unavailable(f"Cannot use the store {self.name}: {error}.") from None

        return self.notifier.loop.run_in_executor(self._thread, guarded)

    def _all(self, query: str, *arguments: object) -> list[Any]:
        return self._db.execute(query, arguments).fetchall()

    def _one(self, query: str, *arguments: object) -> Any:
        rows = self._all(query, *arguments)
        return rows[0][0] if rows else None

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[None]:
        self._db.execute("BEGIN IMMEDIATE")
        try:
            yield
            self._db.execute("COMMIT")
        finally:
            if self._db.in_transaction:
                self._db.execute("ROLLBACK")

    def _commit(self, write: Write) -> "asyncio.Future[bool]":
        return self._run(self._apply, write)

    def _writes_done(self) -> "asyncio.Future[object]":
        return self._run(object)

    def _apply(self, write: Write) -> bool:
        with self._transaction():
            tips: dict[str, tuple[int, bytes]] = {}
            for stream, expected, entry in write.appends:
                if (tips.get(stream) or self._tip(stream)) != expected:
                    return False
                tips[stream] = entry.tip
            self._db.executemany(
                "INSERT INTO entries (stream, version, value) VALUES (?, ?, ?)",
                [
                    (stream, tip.version, tip.digest + body)
                    for stream, _, (tip, body) in write.appends
                ],
            )
            self._db.executemany("DELETE FROM listings WHERE name=? AND member=?", write.removes)
            self._db.executemany("INSERT OR IGNORE INTO listings VALUES (?, ?)", write.puts)
            return True

    def _tip(self, stream: str) -> tuple[int, bytes]:
        rows = self._all(f"{_ROWS} ORDER BY version DESC LIMIT 1", stream)
        return (rows[0][0], rows[0][1][:DIGEST_BYTES]) if rows else START

    async def _rows(self, stream: str, first: int) -> list[Row]:
        query = f"{_ROWS} AND version >= ? ORDER BY version"
        return await self._run(self._all, query, stream, first)

    async def _last_rows(self, stream: str, count: int) -> list[Row]:
        query = f"{_ROWS} ORDER BY version DESC LIMIT ?"
        return await self._run(self._all, query, stream, count)

    async def members(
        self, index: str, *, limit: int, after: str = "", before: str = "", reverse: bool = False
    ) -> list[str]:
        query = (
            "SELECT member FROM listings WHERE name = ? AND member > ? AND member < ?"
            f" ORDER BY member {'DESC' if reverse else 'ASC'} LIMIT ?"
        )
        rows = await self._run(self._all, query, index, after, before or "\x7f", limit)
        return [member for (member,) in rows]

    async def count(self, index: str) -> int:
        query = "SELECT count(*) FROM listings WHERE name = ?"
        return int(await self._run(self._one, query, index))

    async def keep_alive(self, name: str, lasts_ms: int) -> int:
        def beat() -> int:
            with self._transaction():
                now = self.now()
                self._db.execute("DELETE FROM pulses WHERE until <= ?", (now,))
                upsert = "INSERT INTO pulses VALUES (?, ?, ?) ON CONFLICT (name) DO UPDATE"
                self._db.execute(
                    f"{upsert} SET until = excluded.until", (name, now, now + lasts_ms)
                )
                return int(self._one("SELECT since FROM pulses WHERE name = ?", name))

        return await self._run(beat)

    async def alive_since(self, name: str) -> int | None:
        query = "SELECT since FROM pulses WHERE name = ? AND until > ?"
        since: int | None = await self._run(self._one, query, name, self.now())
        return since

    async def mark(self, tag: str) -> int:
        return int(await self._run(self._one, "SELECT coalesce(max(mark), 0) FROM entries"))

    async def names(self, kind: Literal["stream", "index"]) -> AsyncIterator[str]:
        column, table = ("stream", "entries") if kind == "stream" else ("name", "listings")
        query = f"SELECT DISTINCT {column} FROM {table} WHERE {column} > ? ORDER BY 1 LIMIT 500"
        after = ""
        while rows := await self._run(self._all, query, after):
            for (after,) in rows:
                yield after

    async def _watch_other_processes(self) -> None:
        seen = None
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            if self.notifier.channels:
                with contextlib.suppress(Unavailable):
                    version = await self._run(self._one, "PRAGMA data_version")
                    if version != seen:
                        seen = version
                        self.notifier.notify(self.notifier.channels, Wake.OTHER)

    async def close(self) -> None:
        self._watcher.cancel()
        await self._run(self._db.close)
        self._thread.shutdown()
