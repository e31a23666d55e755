"""What only the embedded store meets: other processes, locks, a full disk, and the wrong file."""

import asyncio
import contextlib
import sqlite3
import sys

import pytest

from ginrummy_service.heartbeat import Heartbeat, repeat
from ginrummy_service.store import notifier, open_store, sqlite_file
from ginrummy_service.store.entries import Listing
from ginrummy_service.store.errors import StoreError, Unavailable
from tests.support.entries import append, bodies
from tests.support.processes import Process

A = "{t}game:a"

# Appends its name ten times, each time only after the other has appended.
TAKING_TURNS = """
import asyncio, sys
from ginrummy_service.store import notifier, open_store
from ginrummy_service.store.errors import Conflict
from ginrummy_service.store.entries import START, Append, Write

async def main(path, name, stream):
    notifier.TICK_SECONDS, left = 3600, 10
    async with await open_store(path) as store:
        with store.listen(stream) as listener:
            while left:
                tip, body = await store.last(stream) or (START, b"")
                if body == name.encode():
                    await listener.wait()
                    continue
                try:
                    await store.write(Write([Append.of(stream, tip, name.encode())]))
                    left -= 1
                except Conflict:
                    pass

asyncio.run(main(*sys.argv[1:]))
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new folder" / "games.db"


async def test_two_processes_make_share_and_wake_each_other_through_one_file(
    path, tmp_path, opened
):
    command = [sys.executable, "-c", TAKING_TURNS, path]
    pair = [Process([*command, name, A], tmp_path, name).start() for name in "xy"]
    try:
        assert [(each.wait(), each.stderr) for each in pair] == [(0, "")] * 2
    finally:
        for each in pair:
            each.kill()
    assert b"".join(await bodies(await opened(path), A)) in (b"xy" * 10, b"yx" * 10)


async def test_the_file_is_private_and_fully_synced(path, opened):
    store = await opened(path)
    await append(store, A, b"hidden")
    assert {each.stat().st_mode & 0o777 for each in path.parent.iterdir()} == {0o600}
    assert await store._run(store._file.one, "PRAGMA synchronous") == 2
    assert await store._run(store._file.one, "PRAGMA journal_mode") == "wal"


async def test_a_locked_file_refuses_writes_until_it_is_free(path, opened, monkeypatch):
    monkeypatch.setattr(sqlite_file, "LOCK_WAIT_SECONDS", 0.05)
    store = await opened(path)
    tip = await append(store, A, b"1")
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(Unavailable, match=r"games\.db: database is locked"):
            await append(store, A, b"2", after=tip)
        assert await bodies(store, A) == [b"1"]
    await append(store, A, b"2", after=tip)
    assert await bodies(store, A) == [b"1", b"2"]


async def test_a_lock_that_is_soon_let_go_is_waited_for(path, opened, monkeypatch):
    monkeypatch.setattr(sqlite_file, "LOCK_WAIT_SECONDS", 90)
    store = await opened(path)
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        writing = asyncio.create_task(append(store, A, b"1"))
        await asyncio.wait([writing], timeout=0.1)
        assert not writing.done()
    assert (await writing).version == 1


async def test_a_full_disk_takes_none_of_a_write(path, opened):
    store = await opened(path)
    tip = await append(store, A, b"1")
    more = {"after": tip, "puts": [Listing("{t}due", "a")]}
    await store._run(store._file.one, "PRAGMA max_page_count = 1")  # SQLite's own full disk.
    with pytest.raises(Unavailable, match="disk is full"):
        await append(store, A, b"fits", b"x" * 100_000, **more)
    assert (await bodies(store, A), await store.count("{t}due")) == ([b"1"], 0)
    await store._run(store._file.one, "PRAGMA max_page_count = 1000")
    assert (await append(store, A, b"fits", b"x" * 100_000, **more)).version == 3


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("CREATE TABLE recipes (name)", "is not a ginrummy store"),
        (
            ";".join([*sqlite_file._SCHEMA, "PRAGMA user_version = 99"]),
            "written by a newer ginrummy",
        ),
        (None, "file is not a database"),
    ],
    ids=["another program's", "newer", "text"],
)
async def test_a_file_of_another_kind_is_refused_and_left_alone(tmp_path, script, cause):
    path = tmp_path / "file"
    if script:
        with contextlib.closing(sqlite3.connect(path)) as db:
            db.executescript(script)
    else:
        path.write_text("Dear diary,\n" * 50)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=cause):
        await open_store(str(path))
    assert path.read_bytes() == before


async def test_another_processs_heartbeat_wakes_no_listener(path, opened, monkeypatch):
    monkeypatch.setattr(notifier, "TICK_SECONDS", 0.3)
    store, other = await opened(path), await opened(path)
    heartbeat = Heartbeat(other, "engine", False, [])
    with store.listen(A) as listener:
        await listener.wait()
        beating = asyncio.create_task(repeat(heartbeat.beat, 0.01))
        try:
            assert [await listener.wait() for _ in range(2)] == [notifier.Wake.IDLE] * 2
        finally:
            beating.cancel()
