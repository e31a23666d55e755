"""Pairing with a long queue, pages in a large club, and memory. `make bench-club` runs it."""

import asyncio
import gc
import itertools
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterable, Sized
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median

import uvloop

from benchmarks.engine.bystanders import dealt
from benchmarks.engine.storage import kilobytes_freed
from benchmarks.figures import p99, ratio
from ginrummy.v1 import club_pb2
from ginrummy_client import Client, Clock, Terms
from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.ids import MATCH_LENGTH, random_id
from ginrummy_matchmaker.matches.match import Match, settling
from ginrummy_matchmaker.players.account import Account
from ginrummy_matchmaker.players.accounts import Accounts
from ginrummy_matchmaker.players.names import player_id
from ginrummy_matchmaker.players.standings import Rivalry, Standing
from ginrummy_matchmaker.repository import Repository
from ginrummy_matchmaker.terms import resolved_terms, rules_of
from ginrummy_matchmaker.upgrade import UPGRADED
from ginrummy_rules import Resign
from ginrummy_rules.scoring.ending import Ending
from ginrummy_rules.scoring.settlement import GameResult, settle
from ginrummy_service.signing import Signer
from ginrummy_service.store import open_store
from ginrummy_service.store.entries import Write
from tests.support.processes import ROOT, SECRET, User
from tests.support.redis_servers import DURABLE, RedisServer

Ask = Callable[[Client], Awaitable[Sized]]

WAITING, PAIRS = 1000, 300
LIMITS = [f"--limit={name}=1000000" for name in ("calls_a_second", "registrations_an_hour")]
TERMS = resolved_terms(club_pb2.Terms(rated=True), against_house=False)
SHEET = settle(rules_of(TERMS), [GameResult((), Ending("resigned", 2))])


async def in_batches(work: Iterable[Awaitable[object]]) -> None:
    waiting = iter(work)
    while batch := list(itertools.islice(waiting, 200)):
        await asyncio.gather(*batch)


async def pairing(stack: AsyncExitStack, server: str) -> None:
    async def player(name: str) -> Client:
        client = await stack.enter_async_context(Client(server))
        await client.register(name)
        return client

    watchers = []
    for number in range(WAITING):
        # Each wants a clock of its own, and watches its ticket as a real client does.
        client = await player(f"waiting{number}")
        ticket = await client.queue(Terms(clock=Clock(1000 + number)))
        watchers.append(asyncio.create_task(client.wait_for(ticket)))
    times = []
    gc.disable()  # The load's own pauses are not the server's.
    for number in range(PAIRS):
        first, second = await player(f"first{number}"), await player(f"second{number}")
        told = asyncio.create_task(first.wait_for(await first.queue()))
        await asyncio.sleep(0.05)
        started = time.perf_counter()
        match_id = (await second.queue()).match_id
        assert match_id and match_id == (await told).match_id
        await asyncio.gather(first.match(match_id), second.match(match_id))
        times.append(1000 * (time.perf_counter() - started))
    gc.enable()
    assert len(await first.open_tickets(limit=2 * WAITING)) == WAITING
    for watcher in watchers:
        watcher.cancel()
    print(
        f"From the second ticket to both seat tokens, with {WAITING:,} others waiting: median "
        f"{median(times):.0f} ms, p99 {p99(times):.0f} ms of {PAIRS} pairs"
    )


async def fill(url: str, players: int, matches: int) -> None:
    """A club of rated players, the first of whom has played `matches` against the others."""
    async with await open_store(url) as store:
        repository = Repository(store)
        accounts = Accounts(repository, Signer(SECRET))

        def player(number: int) -> stored.Player:
            return stored.Player(id=player_id(f"p{number}"), name=f"p{number}", kind="person")

        async def enrol(number: int) -> None:
            me, transaction = player(number), repository.transaction()
            transaction.add(Account(me.id), stored.Entry(registered=stored.Registered(player=me)))
            rating = stored.Rating(value=1000 + number % 997, deviation=100)
            transaction.add(Standing(me.id), Standing(me.id).counting("", me, 1, SHEET, rating))
            await transaction.commit()

        await store.write(Write(puts=[UPGRADED]))
        await in_batches(map(enrol, range(players)))
        me = (await accounts.named("p0")).player
        standing = await repository.load(Standing, me.id)
        for number in range(1, matches + 1):
            rival, transaction = player(number), repository.transaction()
            made = stored.Entry(match_made=stored.MatchMade(players=[me, rival], terms=TERMS))
            match = transaction.add(
                transaction.add(Match(random_id(MATCH_LENGTH)), made), settling(SHEET, [])
            )
            standing = transaction.add(standing, standing.counting(match.id, me, 1, SHEET, None))
            rivalry = Rivalry(f"{me.id}-{rival.id}")
            transaction.add(rivalry, rivalry.counting(match.id, rival, True))
            await transaction.commit()


async def pages(stack: AsyncExitStack, host: User, redis_url: str) -> None:
    clients = []
    for players, matches in ((100_000, 10_000), (100, 10)):
        url = f"{redis_url}?prefix=club{players}"
        await fill(url, players, matches)
        server = host.serve("--store", url, *LIMITS).address
        clients.append(await stack.enter_async_context(Client(server)))
        await clients[-1].register("reader")
    asks: dict[str, Ask] = {
        "history": lambda client: client.history("p0", 10),
        "a profile": lambda client: client.head_to_head("p0", 10),
        "the leaderboard": lambda client: client.leaders(10, bots=False),
        "the members": lambda client: client.members(10),
        "members by name": lambda client: client.members(10, starting_with="p1"),
    }
    print("A page of ten, with 100,000 players and 10,000 matches beside 100 and 10:")
    for name, ask in asks.items():

        async def milliseconds(client: Client, ask: Ask = ask) -> float:
            started = time.perf_counter()
            assert len(await ask(client)) == 10
            return 1000 * (time.perf_counter() - started)

        large, small = [], []
        for _ in range(7):
            times = [[await milliseconds(client) for client in clients] for _ in range(50)]
            large.append(median(each for each, _ in times))
            small.append(median(each for _, each in times))
        print(f"  {name}: {median(large):.1f} ms, {ratio(large, small)}")


async def memory(stack: AsyncExitStack, server: str, redis: RedisServer) -> None:
    first, second = [await stack.enter_async_context(Client(server)) for _ in range(2)]
    await first.register("first")
    await second.register("second")
    for _ in range(PAIRS):
        await first.queue()
        match_id = (await second.queue()).match_id
        assert match_id
        async with first.sit(match_id) as resigning, second.sit(match_id) as winning:
            await asyncio.gather(dealt(resigning), dealt(winning))
            await resigning.move(Resign())
            async for _ in resigning:
                pass
    each = kilobytes_freed(redis, redis.ask("KEYS", "*{club}*")) / PAIRS
    print(f"Redis memory for a match from the queue, beside its game: {each:.1f} kB")


async def main() -> None:
    for part in sys.argv[1:] or ("pairing", "pages", "memory"):
        async with AsyncExitStack() as stack:
            folder = stack.enter_context(tempfile.TemporaryDirectory(dir=ROOT, prefix=".bench-"))
            redis = stack.enter_context(RedisServer(Path(folder, "redis"), *DURABLE))
            host = User(Path(folder, "host"))
            stack.callback(host.leave)
            if part == "pairing":
                await pairing(stack, host.serve("--store", redis.url, *LIMITS).address)
            elif part == "memory":
                await memory(stack, host.serve("--store", redis.url, *LIMITS).address, redis)
            else:
                await pages(stack, host, redis.url)


if __name__ == "__main__":
    uvloop.run(main())
