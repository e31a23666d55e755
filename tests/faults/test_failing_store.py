"""A store that takes no writes for a while: health says so, nothing is lost, and play goes on."""

import asyncio
import contextlib
import resource
import sqlite3

import pytest
from prometheus_client import REGISTRY

from ginrummy.v1.engine_pb2 import PlayRequest
from ginrummy.v1.matchmaker_pb2 import GetMatchRequest
from ginrummy_app.audit import audit
from ginrummy_bots.easy import easy
from ginrummy_client import Client, Update, play_match
from ginrummy_client.health import is_healthy
from ginrummy_service.calls import Call
from ginrummy_service.store import open_store, sqlite_file
from ginrummy_service.store.errors import Unavailable
from ginrummy_wire.moves import write_move
from tests.support.bare_game import BareGame
from tests.support.club import Club, eventually, played, read_to_the_end, refusal, seated
from tests.support.redis_servers import DURABLE, RedisServer


@contextlib.contextmanager
def out_of_memory(redis):
    redis.ask("CONFIG", "SET", "maxmemory", 1)
    yield
    redis.ask("CONFIG", "SET", "maxmemory", 0)


@contextlib.contextmanager
def killed(redis):
    redis.kill()
    yield
    redis.start()


@contextlib.contextmanager
def locked(path):
    with contextlib.closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as db:
        db.execute("BEGIN EXCLUSIVE")
        yield


@pytest.fixture(params=[out_of_memory, killed, locked])
def failing(request, tmp_path, monkeypatch):
    """A store's location, and a context in which it fails."""
    if request.param is locked:
        monkeypatch.setattr(sqlite_file, "LOCK_WAIT_SECONDS", 0.05)
        yield str(tmp_path / "store"), locked(tmp_path / "store")
    else:
        with RedisServer(tmp_path / "redis", *DURABLE) as redis:
            yield redis.url, request.param(redis)


async def health_becomes(healthy, address):
    async def has_changed():
        return await is_healthy(str(address)) == healthy

    await eventually(has_changed)


async def check_store(location):
    async with await open_store(location) as store:
        found = await audit(store)
    assert (found.faults, found.missing, found.stray) == ([], set(), set())


async def test_a_move_is_refused_whole_and_can_be_sent_again(failing):
    location, failure = failing
    async with Club(location) as club:
        game = await BareGame.made(club)
        address = club.hosts[0].address
        seat, version, move = await game.next_move()
        await health_becomes(True, address)
        with failure:
            refused = await refusal(game.submit(seat, version, move))
            assert refused == ("UNAVAILABLE", "STORE_UNAVAILABLE")
            await health_becomes(False, address)
            asking = GetMatchRequest(match_id=game.match_id)

            async def blames_the_store():
                with contextlib.suppress(pytest.fail.Exception):
                    return await refusal(game.call("GetMatch", asking))

            assert await eventually(blames_the_store) == refused
        await health_becomes(True, address)
        assert (await game.update()).version == version
        assert (await game.submit(seat, version, move)).version == version + 1
        assert (await played(game.match_id, *game.players)).sheet.status == "finished"
    await check_store(location)


async def test_a_stream_that_fails_during_its_first_message_still_ends(club, monkeypatch):
    game, set_up = await BareGame.made(club), Call.__init__
    seat, version, move = await game.next_move()
    submit = PlayRequest.Submit(expected_version=version, move=write_move(move))
    writing = asyncio.Event()

    def noting_writes(call, *arguments):
        set_up(call, *arguments)
        write = call.write

        async def written(encoded):
            writing.set()
            await write(encoded)

        call.write = written

    async def failing_just_then(*_):
        await writing.wait()
        raise Unavailable

    monkeypatch.setattr(Call, "__init__", noting_writes)
    monkeypatch.setattr(club.hosts[0].games, "submit", failing_just_then)
    for _ in range(20):
        writing.clear()
        stream = await game.stream(seat)
        await stream.write(PlayRequest(submit=submit))
        async with asyncio.timeout(30):
            assert await refusal(read_to_the_end(stream)) == ("UNAVAILABLE", "STORE_UNAVAILABLE")


def after_a_moment(submit):
    async def later(*arguments):
        await asyncio.sleep(0.05)
        return await submit(*arguments)

    return later


def refused_streams():
    labels = {"method": "Play", "code": "UNAVAILABLE"}
    return REGISTRY.get_sample_value("ginrummy_calls_total", labels) or 0


async def test_a_client_waits_out_a_store_that_only_reads_and_says_so_once(tmp_path, monkeypatch):
    """Each new stream opens well and then fails, which must not pass for a recovery."""
    with RedisServer(tmp_path / "redis") as redis:
        async with Club(redis.url) as club:
            game = await BareGame.made(club)
            seat, version, move = await game.next_move()
            replicas = f"{club.hosts[0].address},{(await club.host()).address}"
            client = await club.enter_async_context(Client(replicas, game.players[seat - 1].token))
            for host in club.hosts:
                monkeypatch.setattr(host.games, "submit", after_a_moment(host.games.submit))
            told, before = [], refused_streams()
            client.on_trouble(told.append)

            async def has_tried_often():
                return refused_streams() >= before + 6

            async with client.sit(game.match_id) as sitting:
                updates = (news async for news in sitting if isinstance(news, Update))
                await anext(updates)
                with out_of_memory(redis):
                    await sitting.move(move)
                    answer = asyncio.ensure_future(anext(updates))
                    await eventually(has_tried_often)
                    assert told == ["The server cannot use its store."]
                assert (await answer).version == version + 1
                assert told[1:] == [None]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
async def test_play_waits_while_the_disk_is_full(users, tmp_path):
    location = str(tmp_path / "store")
    server = users("host").serve("--store", location)
    usual = resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE)
    async with Client(server.address) as north, Client(server.address) as south:
        told, moves = [], []
        for name, client in (("north", north), ("south", south)):
            await client.register(name)
            client.on_trouble(told.append)

        def filling_the_disk(view):
            moves.append(view)
            if len(moves) == 1:
                # The system refuses to write past this much of any file; the log is shorter.
                resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE, (4096, usual[1]))
            return easy(view)

        async def has_been_told():
            return told

        match_id = await seated(north, south)
        playing = asyncio.gather(
            *(play_match(c, match_id, filling_the_disk) for c in (north, south))
        )
        await eventually(has_been_told)
        await health_becomes(False, server.address)
        assert f"Cannot use the store {location}" in server.stderr
        assert len(moves) == 1
        resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE, usual)
        assert [match.sheet.status for match in await playing] == ["finished"] * 2
        await health_becomes(True, server.address)
    await check_store(location)
