"""What only Redis does: it restarts, stalls, fills up, forgets scripts and loses replies."""

import asyncio
import re
import signal
import time

import pytest

from ginrummy_app.audit import audit
from ginrummy_service.store import notifier, open_store, redis_connection, redis_pubsub
from ginrummy_service.store.entries import START, Append, Listing, Write
from ginrummy_service.store.errors import Unavailable
from ginrummy_service.store.notifier import Wake
from tests.support.club import SHORT, Club, played
from tests.support.entries import append, bodies, once_available
from tests.support.processes import ROOT
from tests.support.redis_servers import DURABLE, RedisServer
from tests.support.relay import Relay

A, B = "{t}game:a", "{t}game:b"


@pytest.fixture
def redis(tmp_path):
    with RedisServer(tmp_path / "redis", *DURABLE) as server:
        yield server


@pytest.fixture(autouse=True)
def no_ticks(monkeypatch):
    monkeypatch.setattr(notifier, "TICK_SECONDS", 3600)


async def test_writes_and_wakes_outlast_a_kill(redis, opened):
    store, replica = await opened(redis.url), await opened(redis.url)
    tip = await append(store, A, b"1")
    with replica.listen(A) as listener:
        await listener.wait()
        redis.kill()
        with pytest.raises(Unavailable, match=f"Cannot use Redis at 127.0.0.1:{redis.port}"):
            await append(store, A, b"2", after=tip)
        redis.start()
        await listener.wait()  # On subscribing again, since a wake may have been missed.
        await append(store, A, b"2", after=tip, wakes=[A])
        assert await listener.wait() is Wake.OTHER
    assert await once_available(lambda: bodies(replica, A)) == [b"1", b"2"]


async def test_scripts_that_redis_forgot_are_sent_again(redis, opened):
    store = await opened(redis.url)
    tip = await append(store, A, b"1")
    redis.ask("SCRIPT", "FLUSH")
    await asyncio.gather(
        append(store, A, b"2", after=tip), append(store, B, b"b"), store.keep_alive("{t}me", 1000)
    )
    assert (await bodies(store, A), await bodies(store, B)) == ([b"1", b"2"], [b"b"])


async def test_out_of_memory_refuses_a_whole_write_and_still_reads(redis, opened):
    store = await opened(redis.url)
    tip = await append(store, A, b"1", puts=[Listing("{t}due", "a")])
    more = {"after": tip, "removes": [Listing("{t}due", "a")]}
    redis.ask("CONFIG", "SET", "maxmemory", 1)
    with pytest.raises(Unavailable, match="maxmemory"):
        await append(store, A, b"2", **more)
    assert (await bodies(store, A), await store.count("{t}due")) == ([b"1"], 1)
    redis.ask("CONFIG", "SET", "maxmemory", 0)
    assert (await append(store, A, b"2", **more)).version == 2


async def test_a_key_of_the_wrong_type_fails_a_write_before_any_of_it_is_made(redis, opened):
    store = await opened(redis.url)
    redis.ask("SET", "ginrummy:index:{t}due", "not an index")
    with pytest.raises(Unavailable, match="WRONGTYPE"):
        await store.write(Write([Append.of(A, START, b"1")], [Listing("{t}due", "a")]))
    assert await bodies(store, A) == []


async def test_a_write_whose_reply_is_lost_is_not_resent_and_still_wakes(redis, opened):
    async with Relay(redis.port) as relay:
        store = await opened(f"redis://{relay.address}")
        with store.listen(A) as listener:
            await listener.wait()
            relay.after_write = lambda: relay.cut(subscribers=False)
            with pytest.raises(Unavailable):
                await append(store, A, b"1", wakes=[A])
            relay.after_write = None
            assert await listener.wait() is Wake.OTHER
        assert await bodies(store, A) == [b"1"]


async def test_a_subscription_that_falls_silent_is_made_again(redis, opened, monkeypatch):
    monkeypatch.setattr(redis_pubsub, "_PING_SECONDS", 0.2)
    async with Relay(redis.port) as relay:
        store, replica = await opened(redis.url), await opened(f"redis://{relay.address}")
        with replica.listen(A) as listener:
            await listener.wait()
            relay.silence()
            await append(store, A, b"1", wakes=[A])
            assert await listener.wait_up_to(30) is Wake.OTHER


async def test_a_store_closes_even_at_the_moment_that_redis_dies(redis):
    for turns in range(6):
        store = await open_store(redis.url)
        with store.listen(A) as listener:
            await listener.wait()
        redis.ask("CLIENT", "KILL", "TYPE", "pubsub")
        for _ in range(turns):
            await asyncio.sleep(0)
        await asyncio.wait_for(store.close(), 30)


async def test_a_write_given_up_on_wakes_however_busy_the_store_stays(redis, opened):
    store = await opened(redis.url)

    async def keep_busy():
        while True:
            store._redis.send("PING")
            await asyncio.sleep(0)

    with store.listen(A) as listener:
        await listener.wait()
        writing = asyncio.create_task(append(store, A, b"1", wakes=[A]))
        busy = asyncio.create_task(keep_busy())
        await asyncio.sleep(0)
        writing.cancel()
        try:
            assert await listener.wait_up_to(30) is Wake.OTHER
        finally:
            busy.cancel()
    assert await bodies(store, A) == [b"1"]


async def test_a_late_reply_never_answers_a_later_call(redis, opened, monkeypatch):
    store = await opened(redis.url)
    await asyncio.gather(append(store, A, b"a"), append(store, B, b"b"))
    redis.signal(signal.SIGSTOP)
    with monkeypatch.context() as patch, pytest.raises(Unavailable, match="did not answer in time"):
        patch.setattr(redis_connection, "TIMEOUT_SECONDS", 0.1)
        await store.read(A)
    redis.signal(signal.SIGCONT)
    assert await bodies(store, B) == [b"b"]


async def test_a_server_that_stalls_on_a_reply_does_not_set_its_clock_back(redis, opened):
    """It would stamp its next move early, and so start the other player's clock early."""
    async with Relay(redis.port) as relay:
        store = await opened(f"redis://{relay.address}")
        await store.keep_alive("{t}me", 1000)
        readings = []
        relay.after_write = lambda: (time.sleep(0.3), readings.append(store.now()))
        await asyncio.gather(append(store, A, b"1"), store.keep_alive("{t}me", 1000))
        assert store.now() >= readings[-1] - 2


@pytest.mark.parametrize("error_ms", [-3_600_000, 3_600_000])
async def test_the_clock_is_that_of_redis_whatever_this_machine_says(redis_url, opened, error_ms):
    store = await opened(redis_url)
    store._clock_offset_ms += error_ms
    since = await store.keep_alive("{t}me", 1000)
    assert since - 2 <= store.now() < since + 120_000


async def test_settings_that_can_lose_a_move_are_named(redis, opened):
    store = await opened(redis.url)
    assert await store.warnings() == []
    redis.ask("CONFIG", "SET", "appendfsync", "everysec", "maxmemory-policy", "allkeys-lru")
    sync, eviction = await store.warnings()
    assert "appendfsync everysec" in sync
    assert "maxmemory-policy allkeys-lru" in eviction
    redis.ask("ACL", "SETUSER", "default", "-config")
    assert "appendonly unknown" in (await store.warnings())[0]


async def test_a_user_with_no_channels_writes_as_usual_and_is_warned(redis, opened):
    redis.ask("ACL", "SETUSER", "club", "on", ">pw", "~*", "resetchannels", "+@all")
    store = await opened(redis.url.replace("//", "//club:pw@"))
    with store.listen(A) as listener:
        await append(store, A, b"1", wakes=[A, B])
        assert await listener.wait() is Wake.OWN
    (warning,) = await store.warnings()
    assert "&ginrummy:wake:*" in warning


async def test_the_documented_user_needs_no_dangerous_command(redis, opened):
    (rule,) = re.findall(r"ACL SETUSER (.*)", (ROOT / "docs/hosting.md").read_text())
    redis.ask("ACL", "SETUSER", *rule.split())
    url = redis.url.replace("//", "//ginrummy:PASSWORD@")
    async with Club(url) as club:
        me = await club.player("me")
        assert (await played((await me.challenge("easy", SHORT)).match_id, me)).is_over
        assert (await audit(club.hosts[0].store)).faults == []
        assert all("unknown" in each for each in await club.hosts[0].store.warnings())


async def test_a_heartbeat_in_the_future_is_void(redis, opened):
    store = await opened(redis.url)
    redis.ask("SET", "ginrummy:pulse:{t}me", store.now() + 3_600_000)
    assert await store.keep_alive("{t}me", 1000) <= store.now() + 2
