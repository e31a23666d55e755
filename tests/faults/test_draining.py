"""SIGTERM: a server ends its streams with a reason and exits, and its clients move on."""

import asyncio
import signal

from ginrummy.v1 import engine_pb2, matchmaker_pb2
from ginrummy_bots.easy import easy
from ginrummy_client import Client, Update
from ginrummy_client.autoplay.matches import answer
from ginrummy_wire.methods import ENGINE, MATCHMAKER
from ginrummy_wire.replicas import Replicas
from ginrummy_wire.transport import Address
from tests.support.club import read_to_the_end, refusal, seated


async def test_a_server_drains_and_the_match_goes_on_at_another(club, users):
    first = users("host").serve("--store", club.store)
    addresses = f"{first.address},{(await club.host()).address}"
    north, south = [await club.enter_async_context(Client(addresses)) for _ in range(2)]
    await north.register("north")
    await south.register("south")
    match_id = await seated(north, south)
    (game_id,) = (await north.match(match_id)).game_ids
    bare = Replicas([Address.parse(first.address)])
    club.push_async_callback(bare.close)
    streams = [
        bare.start(ENGINE["WatchGame"], engine_pb2.WatchGameRequest(game_id=game_id)),
        bare.start(MATCHMAKER["WatchInbox"], matchmaker_pb2.WatchInboxRequest(), north.token),
    ]
    await asyncio.gather(*(stream.initial_metadata() for stream in streams))

    async def play(client):
        versions = []
        async with client.sit(match_id) as sitting:
            async for news in sitting:
                if isinstance(news, Update):
                    versions.append(news.version)
                    if news.version == 4 and news.choices:
                        first.signal(signal.SIGTERM)
                        for stream in streams:
                            refused = await refusal(read_to_the_end(stream))
                            assert refused == ("UNAVAILABLE", "SHUTTING_DOWN")
                await answer(sitting, news, easy)
        assert versions == list(range(versions[0], versions[-1] + 1))
        return sitting.match.sheet.status

    assert await asyncio.gather(play(north), play(south)) == ["finished"] * 2
    assert await asyncio.to_thread(first.wait) == 0
    assert "Draining." in first.stderr
    assert '"level": "error"' not in first.stderr
