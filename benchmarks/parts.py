"""What a match costs the matchmaker, the house bots and the coach. `make bench-parts` runs it."""

import asyncio
from collections.abc import Awaitable, Callable

import psutil
import uvloop

from benchmarks.engine.harness import Harness, with_harness
from benchmarks.engine.storage import kilobytes_freed
from ginrummy_bots import bot_named
from ginrummy_client import Client, Terms, play_match
from ginrummy_service.archive.batches import Batch
from tests.support.processes import Process, User

PAIRS, MATCHES_A_PAIR, HOUSE_MATCHES, REVIEWS = 10, 10, 40, 10
IDLE_SECONDS = 5


def usage_of(part: Process) -> tuple[float, float]:
    """Seconds of CPU and megabytes, with its workers."""
    family = [parent := psutil.Process(part.popen.pid), *parent.children(recursive=True)]
    seconds = sum(sum(each.cpu_times()[:2]) for each in family)
    return seconds, sum(each.memory_info().rss for each in family) / 1e6


async def cost(part: Process, what: str, count: int, work: Callable[[], Awaitable[object]]) -> None:
    """Prints the CPU of each piece of the work, less what the part would have spent idle."""
    clock, (before, _) = asyncio.get_running_loop().time, usage_of(part)
    await asyncio.sleep(IDLE_SECONDS)
    started, (ready, _) = clock(), usage_of(part)
    await work()
    after, megabytes = usage_of(part)
    seconds = after - ready - (ready - before) / IDLE_SECONDS * (clock() - started)
    print(f"{what}: {1000 * seconds / count:,.0f} ms of CPU, and then {megabytes:.0f} MB")


async def measure(harness: Harness) -> None:
    host = User(harness.folder / "host", GINRUMMY_STORE=harness.redis.url)
    harness.callback(host.leave)
    matchmaker = host.serve("matchmaker", "--engine", host.serve("engine").address)
    bots = host.serve("bots", "--server", matchmaker.address)
    clients = [
        await harness.enter_async_context(Client(matchmaker.address)) for _ in range(2 * PAIRS)
    ]
    for number, client in enumerate(clients):
        await client.register(f"player{number}")
    finished = []

    async def from_the_queue(client: Client) -> None:
        ticket = await client.wait_for(await client.queue(Terms(rated=True)))
        assert ticket.match_id
        finished.append((await play_match(client, ticket.match_id, bot_named("medium"))).id)

    async def rounds() -> None:
        for _ in range(MATCHES_A_PAIR):
            await asyncio.gather(*map(from_the_queue, clients))

    async def against_hard(client: Client) -> None:
        for _ in range(HOUSE_MATCHES // len(clients)):
            match_id = (await client.challenge("hard")).match_id
            assert match_id
            await play_match(client, match_id, bot_named("medium"))

    async def reviews() -> None:
        for match_id in list(dict.fromkeys(finished))[:REVIEWS]:
            await clients[0].coach.review(match_id)

    def house() -> Awaitable[object]:
        return asyncio.gather(*map(against_hard, clients))

    await cost(matchmaker, "The matchmaker, a match", PAIRS * MATCHES_A_PAIR, rounds)
    await cost(bots, "The house bots, a game of `hard`", HOUSE_MATCHES, house)
    await cost(matchmaker, "The coach, a review", REVIEWS, reviews)
    streams = [name async for name in harness.store.names("stream") if "}review:" in name]
    batch = Batch(harness.store.now())
    for stream in streams:
        batch.add(stream, None, await harness.store.rows(stream, 1, 1), keeps_last=False)
    stored = kilobytes_freed(harness.redis, [f"ginrummy:stream:{each}" for each in streams])
    archived = len(batch.content) / 1000
    print(f"  {stored / REVIEWS:.0f} kB in Redis, or {archived / REVIEWS:.0f} kB archived")


if __name__ == "__main__":
    uvloop.run(with_harness(measure))
