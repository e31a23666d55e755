"""A server freezes what survives one collection, so serving must leave no lasting cycle."""

import asyncio
import signal
import sys

import grpc
import pytest

from ginrummy.v1.engine_pb2 import PlayRequest
from ginrummy_client import Client
from ginrummy_wire.replicas import Replicas
from ginrummy_wire.transport import Address
from tests.support.calls import METHODS, request_for
from tests.support.club import SHORT, played

# Collects and freezes far more often than a real server. On SIGUSR1, counts what that stranded.
SERVER = """
import gc, signal
from ginrummy_app import garbage
from ginrummy_app.__main__ import main

def count(*_):
    gc.collect()
    gc.unfreeze()
    print("stranded", gc.collect(), flush=True)
    gc.freeze()

garbage._EVERY_SECONDS = 0.002
signal.signal(signal.SIGUSR1, count)
main()
"""
ROUNDS = 100


async def test_calls_streams_and_refusals_strand_nothing(users, redis_url):
    server = users("host", command=[sys.executable, "-c", SERVER]).serve("--store", redis_url)
    replicas = Replicas([Address.parse(server.address)])

    def stranded(times):
        server.signal(signal.SIGUSR1)
        return int(server.says("stranded", times).stdout.split()[-1])

    def call(name, token="", **fields):
        return replicas.start(METHODS[name], request_for(name, **fields), token)

    async with Client(server.address) as me:
        await me.register("me")
        await played((await me.challenge("easy", SHORT)).match_id, me)
        match = await me.match((await me.challenge("easy")).match_id)
        game_id = match.game_ids[0]
        stranded(1)
        for _ in range(ROUNDS):
            playing = call("Play")
            await playing.write(PlayRequest(start={"game_id": game_id, "after_version": 0}))
            await playing.write(PlayRequest(submit={}))
            streams = [playing, call("WatchGame", game_id=game_id), call("WatchInbox", me.token)]
            await asyncio.gather(*(stream.read() for stream in streams), me.history())
            await call("ListUpdates", game_id=game_id)
            for refused in (
                call("GetUpdate", game_id="none"),
                call("GetMatch", "bad", match_id="x"),
            ):
                with pytest.raises(grpc.aio.AioRpcError):
                    await refused
            await playing.write(PlayRequest())
            for stream in streams:
                stream.cancel()
        await played((await me.challenge("easy", SHORT)).match_id, me)
    await replicas.close()
    assert stranded(2) < ROUNDS
