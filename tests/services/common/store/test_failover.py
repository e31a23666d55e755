"""A primary that is replaced, behind one address and under Sentinel."""

import asyncio

import pytest

from ginrummy_service.store import notifier, open_store
from ginrummy_service.store.errors import StoreError
from tests.support.entries import append, bodies, once_available
from tests.support.redis_failover import RedisPair, RedisUnderSentinel
from tests.support.relay import Relay

A = "{t}game:a"


async def check_that_a_write_wakes(store, replica, tip):
    with replica.listen(A) as listener:
        await listener.wait()
        await append(store, A, b"3", after=tip, wakes=[A])
        while len(await once_available(lambda: bodies(replica, A))) < 3:
            await listener.wait()


@pytest.fixture(autouse=True)
def no_ticks(monkeypatch):
    monkeypatch.setattr(notifier, "TICK_SECONDS", 3600)


async def test_the_first_write_after_a_failover_behind_one_address_lands(tmp_path, opened):
    with RedisPair(tmp_path) as pair:
        async with Relay(pair.primary.port) as address:
            store, replica = [await opened(f"redis://{address.address}") for _ in range(2)]
            tip = await append(store, A, b"1")
            await asyncio.to_thread(pair.fail_over)
            address.to = pair.primary.port
            await check_that_a_write_wakes(store, replica, await append(store, A, b"2", after=tip))


async def test_the_store_follows_the_sentinels_and_outlasts_them(tmp_path, opened):
    with RedisUnderSentinel(tmp_path) as redis:
        store, replica = await opened(redis.url), await opened(redis.url)
        for wrong, cause in (
            (f"{redis.url}s", "no sentinel answers with a working primary of that name"),
            (redis.sentinels[0].url, r"is a sentinel; write redis\+sentinel://"),
        ):
            with pytest.raises(StoreError, match=cause):
                await open_store(wrong)
        tip = await append(store, A, b"1")
        await asyncio.to_thread(redis.fail_over)
        tip = await once_available(lambda: append(store, A, b"2", after=tip))
        await once_available(lambda: bodies(replica, A))
        for sentinel in redis.sentinels:
            sentinel.kill()
        await check_that_a_write_wakes(store, replica, tip)
