"""A client that never reads: the server makes nothing more for it, and waits for it nowhere."""

import asyncio
import contextlib
from collections import Counter

import grpc
import pytest

from ginrummy.v1 import engine_pb2 as api
from ginrummy.v1.engine_pb2_grpc import EngineServiceStub
from ginrummy_client import Terms
from ginrummy_rules import Join, Resign, preset
from ginrummy_service.calls import Call
from ginrummy_service.limits import Limits
from ginrummy_wire.moves import write_move
from tests.support.bare_game import BareGame
from tests.support.club import eventually, read_to_the_end, refusal

LONG = Terms(preset("house", knock_limit=0, game_target=1000))
# A client's own buffer would otherwise take a whole game, and the server would never be held up.
SMALL_WINDOW = [
    ("grpc.http2.lookahead_bytes", 1024),
    ("grpc.http2.bdp_probe", 0),
    ("grpc.enable_http_proxy", 0),
]


@pytest.fixture
def writes(monkeypatch):
    """How many messages the server has begun to write to streams, and how many it has finished."""
    counts, set_up = Counter(), Call.__init__

    def counting(call, *arguments):
        set_up(call, *arguments)
        write = call.write

        async def counted(encoded):
            counts["begun"] += 1
            await write(encoded)
            counts["finished"] += 1

        call.write = counted

    monkeypatch.setattr(Call, "__init__", counting)
    return counts


@pytest.fixture
async def deaf(club):
    host = await club.host()
    async with grpc.aio.insecure_channel(host.address.target, SMALL_WINDOW) as channel:
        yield EngineServiceStub(channel)


async def test_a_watcher_that_never_reads_holds_up_nobody_and_misses_nothing(club, deaf, writes):
    game = await BareGame.made(club, LONG)
    watching = deaf.WatchGame(api.WatchGameRequest(game_id=game.id, after_version=0))
    await watching.initial_metadata()
    await game.play(moves=60)
    last = await game.submit(1, 0, Resign())
    assert writes["begun"] == writes["finished"] + 1 < 20
    versions = [each.update.version async for each in watching if each.HasField("update")]
    assert versions == list(range(1, last.version + 1))


async def test_a_client_that_sends_and_never_reads_is_no_longer_listened_to(club, deaf, writes):
    game = await BareGame.made(club, LONG)
    stream = deaf.Play()
    await stream.write(api.PlayRequest(start=api.PlayRequest.Start(game_id=game.id)))

    async def pester():
        for _ in range(500):
            await stream.write(api.PlayRequest(submit=api.PlayRequest.Submit()))

    async def is_held_up():
        return writes["begun"] > writes["finished"] > 1

    pestering = asyncio.create_task(pester())
    await eventually(is_held_up)
    assert (await game.play(moves=60)).version == 63
    assert writes["begun"] == writes["finished"] + 1 < 50
    pestering.cancel()


async def test_repeats_get_no_answer_to_hold_them_up_so_they_count_as_calls(club):
    host = await club.host(limits=Limits(calls_a_second=20))
    game = await BareGame.made(club)
    stream = await game.stream(1, via=club.raw(host))
    repeat = api.PlayRequest(submit=api.PlayRequest.Submit(move=write_move(Join())))
    with contextlib.suppress(grpc.aio.AioRpcError, asyncio.InvalidStateError):
        for _ in range(2000):
            await stream.write(repeat)
    async with asyncio.timeout(30):
        assert await refusal(read_to_the_end(stream)) == ("RESOURCE_EXHAUSTED", "TOO_MANY_CALLS")
