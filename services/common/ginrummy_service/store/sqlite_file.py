"""Opening the embedded store's file: its schema, its journal, and what is left if it is damaged."""

import contextlib
import os
import sqlite3
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ginrummy_service.store.errors import StoreError

LOCK_WAIT_SECONDS = 5

_APPLICATION_ID = int.from_bytes(b"ginr")
_SCHEMA_VERSION, _VERSION_WITH_STUBS = 1, 2
_LISTINGS = "(name TEXT, member TEXT, PRIMARY KEY (name, member)) WITHOUT ROWID"
_SCHEMA = [
    "CREATE TABLE entries (mark INTEGER PRIMARY KEY, stream TEXT NOT NULL,"
    " version INTEGER NOT NULL, value BLOB NOT NULL, UNIQUE (stream, version))",
    f"CREATE TABLE listings {_LISTINGS}",
    "CREATE TABLE pulses (name TEXT PRIMARY KEY, since INTEGER, until INTEGER) WITHOUT ROWID",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {_SCHEMA_VERSION}",
]
# Files from version 1.0.0 lack these, and that version opens a file that has them.
_ADDED_TABLES = {
    "notes": _LISTINGS,
    "stubs": "(stream TEXT PRIMARY KEY, version INTEGER NOT NULL) WITHOUT ROWID",
}


class SqliteFile:
    """A connection, which only the thread that made it may use."""

    def __init__(self, path: Path, read_only: bool) -> None:
        self._path = path
        if not read_only:
            _create(path)
        uri = f"{path.absolute().as_uri()}?{_reading_mode(path) if read_only else 'mode=rw'}"
        self._db = sqlite3.connect(uri, uri=True, timeout=LOCK_WAIT_SECONDS, isolation_level=None)
        self.execute, self.execute_many = self._db.execute, self._db.executemany
        self.close = self._db.close
        self.is_damaged = False  # Only looked into if it is read-only, since that reads it all.
        try:
            if read_only:
                self._check_kind()
                self._look_for_damage()
                for table, columns in _ADDED_TABLES.items():
                    if not self._can_read(table):
                        with _suppress_corruption():
                            self.execute(f"CREATE TEMP TABLE {table} {columns}")
            else:
                self._prepare()
        except BaseException:
            self.close()
            raise

    def all(self, query: str, *arguments: object) -> list[Any]:
        return self.execute(query, arguments).fetchall()

    def one(self, query: str, *arguments: object) -> Any:
        rows = self.all(query, *arguments)
        return rows[0][0] if rows else None

    @contextlib.contextmanager
    def transaction(self) -> Iterator[None]:
        self.execute("BEGIN IMMEDIATE")
        try:
            yield
            self.execute("COMMIT")
        finally:
            if self._db.in_transaction:
                self.execute("ROLLBACK")

    def note_stubs(self) -> None:
        """Has version 1.0.0 refuse the file, since it would take a stub for damage."""
        self.execute(f"PRAGMA user_version = {_VERSION_WITH_STUBS}")

    def _prepare(self) -> None:
        if not self.one("SELECT count(*) FROM sqlite_master"):
            with self.transaction():
                if not self.one("SELECT count(*) FROM sqlite_master"):
                    for statement in _SCHEMA:
                        self.execute(statement)
        self._check_kind()
        # Changing the journal does not wait for a lock as other statements do.
        give_up = time.monotonic() + LOCK_WAIT_SECONDS
        while True:
            try:
                self.execute("PRAGMA journal_mode = WAL")
                break
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                    raise
                time.sleep(0.05)
        self.execute("PRAGMA synchronous = FULL")
        self.execute("PRAGMA fullfsync = ON")  # Without it macOS does not flush the drive.
        for table, columns in _ADDED_TABLES.items():
            self.execute(f"CREATE TABLE IF NOT EXISTS {table} {columns}")

    def _check_kind(self) -> None:
        if self.one("PRAGMA application_id") != _APPLICATION_ID:
            raise StoreError(f"{self._path} is not a ginrummy store.")
        if self.one("PRAGMA user_version") > _VERSION_WITH_STUBS:
            raise StoreError(f"{self._path} was written by a newer ginrummy; upgrade to open it.")

    def _can_read(self, table: str) -> bool:
        with _suppress_corruption():
            if self.all(f"PRAGMA table_info({table})"):
                return self.one(f"SELECT count(*) FROM {table}") is not None
        return False

    def _look_for_damage(self) -> None:
        self.is_damaged = True
        with _suppress_corruption():
            self.is_damaged = self.one("PRAGMA quick_check(1)") != "ok"
        if self.is_damaged:
            # If it is their index that is damaged, the entries are all there. Every query then
            # finds this copy of them first.
            with _suppress_corruption():
                self.execute("CREATE TEMP TABLE entries AS SELECT * FROM main.entries NOT INDEXED")
                self.execute("CREATE INDEX temp.places ON entries (stream, version)")


def is_corruption(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_CORRUPT


def make_portable(path: Path) -> None:
    """Leaves a closed store as one plain file, which opens even from a read-only folder."""
    with contextlib.closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA journal_mode = DELETE")


def _create(path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # It holds the hidden cards of live games.
    except OSError as error:
        raise StoreError(f"Cannot open the store {path}: {error.strerror}.") from None


def _reading_mode(path: Path) -> str:
    """Reading a file in WAL mode takes two more files beside it, unless nothing can write to it."""
    path = path.resolve()
    if Path(f"{path}-wal").exists():
        return "mode=ro"
    # Nothing is written. A connection in `ro` mode would leave the two files behind.
    return (
        "mode=rw"
        if all(os.access(each, os.W_OK) for each in (path, path.parent))
        else "immutable=1"
    )


@contextlib.contextmanager
def _suppress_corruption() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if not is_corruption(error):
            raise
