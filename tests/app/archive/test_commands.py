"""`admin archive`, and the other commands on a store that has an archive."""

import asyncio
import json
import shutil
import signal
from urllib.parse import quote

import pytest

from ginrummy_app.audit import audit
from ginrummy_app.backup import back_up, restore
from ginrummy_app.streams import every_stream
from ginrummy_client import Client
from ginrummy_client.keyring import Keyring
from ginrummy_matchmaker.players.names import player_id
from ginrummy_matchmaker.repository import TAG
from ginrummy_matchmaker.upgrade import is_upgraded
from ginrummy_rules.record import read_record
from ginrummy_service.store import open_store
from tests.promises.make_backup import SERVER
from tests.support.archives import archive_now, archived_names, archived_store, batches_in
from tests.support.club import Club, played, seated
from tests.support.entries import flipped
from tests.support.processes import ROOT, free_port
from tests.support.redis_servers import with_prefix
from tests.support.s3_server import KEY_ID, SECRET_KEY
from tests.support.terminal import Terminal

NOW = ("--archive-after", "0")


@pytest.fixture
async def released(redis_url, tmp_path):
    """A Redis that holds a club as version 1.0.0 stored it, and what that club should show."""
    shutil.copytree(ROOT / "tests/data/backups/format-1", tmp_path, dirs_exist_ok=True)
    async with (
        await open_store(str(tmp_path / "club.backup")) as backup,
        await open_store(redis_url) as store,
    ):
        await restore(backup, store)
    return redis_url, json.loads((tmp_path / "expected.json").read_text())


async def everything_in(store):
    async def whole(stream):
        return [entry async for piece in stream.pieces() for entry in piece]

    return {stream.name: entries async for stream, entries in every_stream(store, whole)}


async def test_what_the_release_stored_is_archived_checked_and_backed_up(
    released, users, s3, tmp_path
):
    (location, expected), url = released, s3.new_url()
    async with await open_store(location) as store:
        before = await everything_in(store)
    host = users("host", GINRUMMY_STORE=location, GINRUMMY_ARCHIVE=url)
    with Terminal(["admin", "archive", *NOW], host.env) as terminal:
        assert terminal.wait() == 0
    assert "Archiving" in terminal.output and "streams to s3://club/" in terminal.output
    assert "nothing was moved" in host.run("admin", "archive", *NOW).stdout
    assert "and its archive s3://club/" in host.run("admin", "check").stdout
    host.run("admin", "backup", tmp_path / "all")
    host.run("admin", "backup", tmp_path / "rest", "--without-archived", GINRUMMY_ARCHIVE="")
    assert (tmp_path / "rest").stat().st_size < (tmp_path / "all").stat().st_size

    for file, archive in (("all", ""), ("rest", url)):
        copy = with_prefix(location.partition("?")[0])
        host.run("admin", "restore", tmp_path / file, "--store", copy, GINRUMMY_ARCHIVE="")
        async with await open_store(copy) as store:
            assert await is_upgraded(store) == bool(archive)  # Or that would need the archive.
        async with Club(copy) as club:
            server, zoe = await club.host(archive=archive), await club.client()
            await server.matchmaker.upgrade.done.wait()
            assert bool(await archived_names(server.store)) == bool(archive)
            after = await everything_in(server.store)
            assert {name: after[name][: len(each)] for name, each in before.items()} == before
            found = await audit(server.store)
            assert (found.faults, found.missing, found.stray) == ([], set(), set())
            assert (await Keyring(SERVER).recognise(zoe, "zoë")).rating == tuple(expected["rating"])
            history = await zoe.history(limit=100)
            assert len(history) == len(expected["sheets"])
            for match in filter(lambda each: each.is_over, history):
                kept = read_record(expected["records"][match.id].encode())
                assert (await zoe.replay(match.id)).record.sheet == kept.sheet


async def test_a_backup_is_of_one_moment_though_later_results_are_archived_meanwhile(
    club, tmp_path, monkeypatch
):
    ann, bob = await club.player("ann"), await club.player("bob")
    await played(await seated(ann, bob), ann, bob)
    await archive_now(club.store, tmp_path / "archive")
    async with archived_store(club.store, tmp_path / "archive") as archive:
        store, mark = archive.store, await archive.store.mark(TAG)
        club.hosts[0].store.archived = archive
        await played(await seated(ann, bob), ann, bob)
        await archive_now(club.store, tmp_path / "archive")
        monkeypatch.setattr(store, "mark", lambda _: asyncio.sleep(0, mark))
        for name, without_archived in (("all", False), ("rest", True)):
            await back_up(store, tmp_path / name, without_archived)
            async with Club(str(tmp_path / name)) as copy:
                await copy.host(archive=str(tmp_path / "archive"))
                me = await copy.client(token=ann.token)
                profile = await me.profile()
                assert len(await me.history()) == profile.wins + profile.losses == 1


async def test_a_check_finds_damage_to_the_totals_that_play_reads(club, tmp_path):
    ann, bob = await club.player("ann"), await club.player("bob")
    await played(await seated(ann, bob), ann, bob)
    await archive_now(club.store, tmp_path / "archive")
    async with archived_store(club.store, tmp_path / "archive") as archive:
        store = archive.store
        key = f"{store._streams}{TAG}standing:{player_id('ann')}"
        stub = await store._redis.send("GET", key)
        await store._redis.send("SET", key, stub.replace(b"ann", b"amn"))
        (fault,) = (await audit(store)).faults
        assert f"standing:{player_id('ann')} does not match its digest" in fault


async def test_a_store_is_not_used_without_its_own_archive(released, users, tmp_path):
    (location, _), folder = released, tmp_path / "archive"
    host, other = users("host", GINRUMMY_STORE=location), tmp_path / "another club"
    await archive_now(location, folder)
    await archive_now(tmp_path / "club.backup", other)
    serve = ("serve", "--listen", f"127.0.0.1:{free_port()}")
    for words in (serve, ("admin", "check"), ("admin", "backup", tmp_path / "copy")):
        assert f"an archive, first at {folder}; name it in GINRUMMY_ARCHIVE" in host.refusal(*words)
    for words, wrong in ((serve, other), (("admin", "archive"), tmp_path / "mistyped")):
        assert f"{wrong} is not the archive of" in host.refusal(*words, "--archive", wrong)
    assert not (tmp_path / "mistyped").exists()

    folder = folder.rename(tmp_path / "moved")
    (name,) = batches_in(folder)
    host.run("admin", "invite", "--archive", folder)
    (folder / name).write_bytes(flipped((folder / name).read_bytes(), 20))
    refusal = host.refusal("admin", "check", "--archive", folder)
    assert "1 fault. Entry " in refusal and f"{name}, which is damaged" in refusal


async def test_a_bucket_that_cannot_be_used_is_named_and_its_keys_are_not(released, users, s3):
    host, url = users("host", GINRUMMY_STORE=released[0]), s3.new_url()

    def with_keys(secret):
        return url.replace("//", f"//{KEY_ID}:{quote(secret, safe='')}@", 1)

    causes = {
        with_keys(SECRET_KEY + "!"): "it refuses the keys",
        with_keys(SECRET_KEY).replace("club", "nobody"): "there is no such bucket",
        with_keys(SECRET_KEY).replace(str(s3.port), str(free_port())): "nothing is listening",
    }
    for archive, cause in causes.items():
        refusal = host.refusal("admin", "archive", *NOW, "--archive", archive)
        assert cause in refusal and KEY_ID not in refusal and "s3cr3t" not in refusal
    server = host.serve("--archive", next(iter(causes)))
    async with Client(server.address) as client:
        await client.server_info()
    server.signal(signal.SIGTERM)
    assert server.wait() == 0
    assert "it refuses the keys" in server.stderr
    assert KEY_ID not in server.stderr and "s3cr3t" not in server.stderr


@pytest.mark.outside
async def test_a_released_client_reads_the_archive_and_a_released_server_denies_no_game(
    users, released_users, redis_url, tmp_path
):
    old = released_users("old host").serve("--store", redis_url)
    me = released_users("me", GINRUMMY_SERVER=old.address)
    (match,) = me.lines("play", "--bot", "easy", "--autoplay", "easy", "--set", "game_target=5")
    commands = [("history",), ("replay", "last"), ("verify", "last")]
    before = [me.lines(*words) for words in commands]
    await archive_now(redis_url, tmp_path / "archive")
    assert "cannot use its store" in me.refusal("replay", match["id"])
    old.kill()
    new = (
        "serve",
        "--store",
        redis_url,
        "--archive",
        tmp_path / "archive",
        "--listen",
        old.address,
    )
    users("host").start(*new).says("is ready")
    assert [me.lines(*words) for words in commands] == before
