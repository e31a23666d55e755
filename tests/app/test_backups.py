"""Copies of long games, of damaged files, and in folders that cannot be written."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from ginrummy_app.audit import audit
from ginrummy_app.backup import back_up, restore
from ginrummy_engine.positions import stream_of
from ginrummy_service.store import open_store
from ginrummy_service.store.errors import Damaged
from tests.support.calls import request_for
from tests.support.club import Club, refusal
from tests.support.entries import damage
from tests.support.long_games import store_long_game
from tests.support.processes import GINRUMMY

GAMES = [f"game{number}" for number in range(4)]


async def entries(store, game_id):
    return [entry async for piece in store.pieces(stream_of(game_id)) for entry in piece]


async def test_a_long_game_is_copied_in_bounded_writes(tmp_path, redis_url, monkeypatch):
    async with await open_store(str(tmp_path / "db")) as source, await open_store(redis_url) as to:
        await store_long_game(source, "long", 1200)
        sizes, commit = [], to._commit
        monkeypatch.setattr(to, "_commit", lambda w: sizes.append(len(w.appends)) or commit(w))
        assert await restore(source, to) == (1, 1200, [], {"game": 1})
        assert [size for size in sizes if size] == [500, 500, 200]
        assert await entries(to, "long") == await entries(source, "long")


async def test_a_game_damaged_far_in_stays_refused_in_the_copy(tmp_path):
    async with await open_store(str(tmp_path / "db")) as source:
        await store_long_game(source, "long", 700)
        await damage(source, stream_of("long"), 600)
        assert "Entry 600" in (await back_up(source, tmp_path / "copy")).damaged[0]
    async with await open_store(str(tmp_path / "copy")) as copy:
        with pytest.raises(Damaged):
            await entries(copy, "long")


@pytest.fixture
async def file(tmp_path):
    async with await open_store(str(tmp_path / "club.db")) as store:
        for game_id in GAMES:
            await store_long_game(store, game_id, 60)
    return tmp_path / "club.db"


async def test_a_backup_is_one_plain_file_that_reading_leaves_alone(file, users, tmp_path):
    host, folder = users("host"), tmp_path / "backups"
    folder.mkdir()
    host.run("admin", "backup", folder / "copy", "--store", file)
    with closing(sqlite3.connect(folder / "copy")) as db:
        assert db.execute("PRAGMA journal_mode").fetchone() == ("delete",)
    shutil.copy(file, folder / "as the release left it")  # In WAL mode.
    before = {each: each.read_bytes() for each in folder.iterdir()}
    for each in (*before, folder):
        each.chmod(0o500)
    # Without its privileges, root too must heed permissions.
    unprivileged = ["setpriv", "--bounding-set", "-all"] * (os.getuid() == 0)
    reader = users("reader", command=[*unprivileged, GINRUMMY])
    try:
        for number, each in enumerate(before):
            assert reader.lines("admin", "check", "--store", each)[0]["games"] == len(GAMES)
            reader.run("admin", "restore", each, "--store", tmp_path / f"restored{number}")
    finally:
        folder.chmod(0o700)
    assert {each: each.read_bytes() for each in folder.iterdir()} == before


def with_page_zeroed(file, page):
    data = bytearray(file.read_bytes())
    data[page * 4096 : (page + 1) * 4096] = bytes(4096)
    (damaged := file.with_name(f"zeroed{page}")).write_bytes(data)
    return damaged


async def test_whichever_page_is_zeroed_a_backup_names_what_is_lost_and_has_the_rest(file):
    outcomes = set()
    for page in range(1, file.stat().st_size // 4096):
        async with await open_store(str(with_page_zeroed(file, page)), read_only=True) as store:
            assert "is damaged" in (await audit(store)).faults[-1]
            copied = await back_up(store, file.with_name(f"copy{page}"))
        lost = [each for each in GAMES if any(each in sentence for sentence in copied.damaged)]
        async with await open_store(str(file.with_name(f"copy{page}"))) as copy:
            found = await audit(copy)
        assert (found.games, len(found.faults)) == (len(GAMES) - len(lost), len(lost))
        outcomes.add(len(lost))
    assert {0, 1} <= outcomes


async def test_a_game_on_a_zeroed_page_is_damaged_and_not_unavailable(file, users):
    with closing(sqlite3.connect(file)) as db:
        (value,) = db.execute("SELECT value FROM entries WHERE mark = 90").fetchone()
    page = file.read_bytes().index(value) // 4096
    damaged = with_page_zeroed(file, page)
    assert "game:game1" in users("host").run("admin", "check", "--store", damaged, status=1).stdout
    async with Club(str(damaged)) as club:
        await club.host()
        asking = [club.raw()("GetUpdate", request_for("GetUpdate", game_id=each)) for each in GAMES]
        assert await refusal(asking[1]) == ("DATA_LOSS", "DAMAGED")
        assert (await asking[3]).update.last


async def test_devices_a_password_and_an_unused_code_outlast_a_restore(club, tmp_path):
    ann, phone = await club.player("ann"), await club.client()
    await phone.sign_in_with_code(await ann.create_sign_in_code())
    await ann.set_password("the right one")
    code = await ann.create_sign_in_code()
    await back_up(club.hosts[0].store, tmp_path / "copy")
    async with Club(str(tmp_path / "copy")) as restored:
        await (await restored.client()).sign_in_with_code(code)
        await (await restored.client()).sign_in_with_password("ann", "the right one")
        assert len(await (await restored.client(token=phone.token)).devices()) == 4
        found = await audit(restored.hosts[0].store)
    assert not (found.faults or found.missing or found.stray)
