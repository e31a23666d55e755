"""A cluster that loses a node, and then fails over."""

import asyncio
import signal

import pytest

from ginrummy_service.heartbeat import Heartbeat
from ginrummy_service.store import redis_connection
from ginrummy_service.store.entries import START, Append, Write
from ginrummy_service.store.errors import Unavailable
from tests.support.entries import append, bodies, once_available
from tests.support.redis_servers import RedisCluster, with_prefix

STREAMS = [f"{{g{n:02}}}game:{n}" for n in range(12)]
WRITTEN = [[each.encode()] for each in STREAMS]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with RedisCluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture
async def store(cluster, opened):
    store = await opened(with_prefix(cluster.url))
    await asyncio.gather(*(append(store, each, each.encode()) for each in STREAMS))
    return store


def read_all(store):
    return asyncio.gather(*(bodies(store, each) for each in STREAMS))


async def test_an_outage_of_any_one_node_is_an_outage(cluster, store):
    """Otherwise the clocks would run in the games that it holds."""
    heartbeat = Heartbeat(store, "engine", False, [])
    for node in cluster.nodes[:3]:
        assert node.ask("KEYS", "*game*")
        node.ask("CONFIG", "SET", "maxmemory", 1)
        await heartbeat.beat()
        node.ask("CONFIG", "SET", "maxmemory", 0)
        assert not heartbeat.healthy
        await heartbeat.beat()
        assert heartbeat.healthy


async def test_a_stalled_node_mixes_up_no_replies(cluster, store, monkeypatch):
    cluster.nodes[1].signal(signal.SIGSTOP)
    try:
        with monkeypatch.context() as patch, pytest.raises(Unavailable):
            patch.setattr(redis_connection, "TIMEOUT_SECONDS", 0.2)
            await read_all(store)
    finally:
        cluster.nodes[1].signal(signal.SIGCONT)
    assert [await bodies(store, each) for each in reversed(STREAMS)] == WRITTEN[::-1]


async def test_the_store_follows_a_failover_from_a_silent_node(tmp_path, opened):
    with RedisCluster(tmp_path) as cluster:
        store, primary = await opened(cluster.url), cluster.nodes[0]
        tips = await asyncio.gather(*(append(store, each, each.encode()) for each in STREAMS))
        heir = cluster.add_replica(primary)
        primary.signal(signal.SIGSTOP)
        heir.ask("CLUSTER", "FAILOVER", "TAKEOVER")
        assert await once_available(lambda: read_all(store)) == WRITTEN
        await once_available(store.probe)
        for stream, tip in zip(STREAMS, tips, strict=True):
            await append(store, stream, b"more", after=tip)
        assert sorted([name async for name in store.names("stream")]) == STREAMS


async def test_a_write_waits_for_its_slot_to_move_and_a_long_move_is_an_outage(cluster, store):
    first, second, tag = "{g00}game:0", "{g00}game:new", "{g00}"
    heartbeat = Heartbeat(store, "engine", False, [tag])
    tip = (await store.last(first)).tip
    await append(store, "{g00}game:other", b"so that half of the keys is some")
    write = Write([Append.of(first, tip, b"2"), Append.of(second, START, b"1")])
    finish = cluster.begin_moving(tag)
    try:
        with pytest.raises(Unavailable, match="slot is still moving"):
            await store.write(write)
        await heartbeat.beat()
        assert not heartbeat.healthy
        assert await bodies(store, STREAMS[1]) == WRITTEN[1]
        writing = asyncio.create_task(store.write(write))
        await asyncio.sleep(0.05)
    finally:
        finish()
    await writing
    await heartbeat.beat()
    assert heartbeat.healthy
    assert await bodies(store, second) == [b"1"]
