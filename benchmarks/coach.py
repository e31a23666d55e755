"""Hints and other games' moves, with the coach idle and with 20 reviews in its queue."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import aclosing
from statistics import median

import uvloop

from benchmarks.engine import bystanders
from benchmarks.engine.harness import Harness, with_harness
from benchmarks.figures import p99
from ginrummy_bots.easy import easy
from ginrummy_client import Client, Update, play_match

QUEUED, SECONDS = 20, 20
_PAUSE_SECONDS = 0.02


async def hints_for(client: Client, seconds: float) -> list[float]:
    """Asks for a hint at every turn against the house, and follows it."""
    times, stop = [], time.monotonic() + seconds
    while True:
        match_id = (await client.challenge("easy")).match_id
        assert match_id
        async with client.sit(match_id) as sitting, aclosing(aiter(sitting)) as feed:
            async for news in feed:
                if time.monotonic() > stop:
                    return times
                if isinstance(news, Update) and news.choices:
                    started = time.perf_counter()
                    hint = await client.coach.hint(match_id)
                    times.append(1000 * (time.perf_counter() - started))
                    await sitting.move(hint.move, news)
                    await asyncio.sleep(_PAUSE_SECONDS)


async def finished_match(client: Client) -> str:
    match_id = (await client.challenge("easy")).match_id
    assert match_id
    return (await play_match(client, match_id, easy)).id


async def keep_queued(owners: Sequence[tuple[Client, str]]) -> None:
    """Keeps the queue full, by asking for another review as each one ends."""
    waiting = iter(owners)

    async def ask() -> None:
        for client, match_id in waiting:
            await client.coach.review(match_id)
        raise AssertionError("The queue ran dry before the measurement ended.")

    await asyncio.gather(*(ask() for _ in range(QUEUED)))


async def report(title: str, address: str, learner: Client) -> None:
    hints, others = await asyncio.gather(
        hints_for(learner, SECONDS), bystanders.play_for(address, SECONDS)
    )
    print(title)
    for kind, times in {"hints": hints, **others}.items():
        print(f"  {len(times):,} {kind}: median {median(times):.0f} ms, p99 {p99(times):.0f} ms")


async def measure(harness: Harness) -> None:
    address = harness.server(harness.redis.url).address
    learner, *players = [
        await harness.enter_async_context(Client(address)) for _ in range(QUEUED + 1)
    ]
    for number, client in enumerate((learner, *players)):
        await client.register(f"student{number}")
    turns = 2 * players
    owners = list(zip(turns, await asyncio.gather(*map(finished_match, turns)), strict=True))
    await hints_for(learner, 1)  # The first hint starts a worker.
    for client, match_id in owners[:3]:
        started = time.perf_counter()
        hands = len((await client.coach.review(match_id)).hands)
        between = time.perf_counter()
        await client.coach.review(match_id)
        again = 1000 * (time.perf_counter() - between)
        print(f"A review of {hands} hands: {between - started:.1f} s, and again {again:.0f} ms")
    await report("With the coach idle", address, learner)
    queue = asyncio.ensure_future(keep_queued(owners[3:]))
    await report(f"With {QUEUED} reviews queued", address, learner)
    if queue.done():
        queue.result()
    queue.cancel()
    await asyncio.wait([queue])


if __name__ == "__main__":
    uvloop.run(with_harness(measure))
