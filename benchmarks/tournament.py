"""Pairing and seating a Swiss of 1,000, and what that does to other games.

`make bench-tournament` runs it. With an address, this is the field, which has its own process.
"""

import asyncio
import gc
import json
import random
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack, aclosing
from pathlib import Path

import uvloop

from benchmarks.engine import bystanders
from benchmarks.engine.harness import Harness
from benchmarks.figures import p99
from ginrummy_client import Client, Clock, Terms
from tests.support.processes import ROOT

PLAYERS, ROUNDS, SECONDS = 1000, 5, 5
_BREAK_SECONDS = 3


async def measure(harness: Harness, apart: bool) -> None:
    store, words = harness.redis.url, list[str]()
    if apart:
        engine = harness.server(store, "engine", "engine").address
        words = ["matchmaker", "--engine", engine, "--advertise", engine]
    server = harness.server(store, "server", *words)
    field = harness.run([sys.executable, "-m", "benchmarks.tournament", server.address], "field")
    await asyncio.to_thread(field.says, "entered", 1, 600)
    quiet, loaded = await bystanders.play_for(server.address, ROUNDS * SECONDS), defaultdict(list)
    for number in range(1, ROUNDS + 1):
        field.type("")
        await asyncio.to_thread(field.says, "due", number)
        for kind, times in (await bystanders.play_for(server.address, SECONDS)).items():
            loaded[kind] += times
    field.type("")
    await asyncio.to_thread(field.wait)
    setup = "the engine and the matchmaker apart" if apart else "one process"
    print(f"A Swiss of {PLAYERS:,} on {setup}, in seconds from when each round is due:")
    for number, (first, last) in enumerate(field.lines, 1):
        print(
            f"  round {number}: the first has a seat token after {first:.1f}, all after {last:.1f}"
        )
    print(f"Other games, in the first {SECONDS} s of those rounds:")
    for kind in bystanders.KINDS:
        during, before = p99(loaded[kind]), p99(quiet[kind])
        print(f"  p99 of {len(loaded[kind]):,} {kind}: {during:.0f} ms; quiet, {before:.0f} ms")


class Field(AsyncExitStack):
    """Each player has a connection and an open inbox, and asks for their seat as a client does."""

    def __init__(self, server: str) -> None:
        super().__init__()
        self._server = server
        self._seated: asyncio.Queue[float] = asyncio.Queue()

    async def play(self) -> None:
        """Each round waits for a line to be typed."""
        calls, terms = (await self._client("organiser")).tournaments, Terms(clock=Clock(3600))
        made = await calls.create("Large", "swiss", terms, break_seconds=_BREAK_SECONDS)
        waiting = []
        for number in range(PLAYERS):
            client = await self._client(f"player{number}")
            await client.tournaments.join(made.id)
            waiting.append(asyncio.create_task(self._take_seats(client)))
        gc.disable()  # The load's own pauses are not the server's.
        print("entered", file=sys.stderr, flush=True)
        await asyncio.to_thread(input)
        for number in range(ROUNDS):
            for each in (await calls.get(made.id)).rounds[-1].pairings if number else ():
                winner, loser = (player.name for player in random.sample(each.players, 2))
                await calls.report(made.id, winner, loser, (random.randrange(200, 500), 50))
            due = (await calls.get(made.id)).next_round
            await asyncio.sleep(due.timestamp() - time.time() if due else 0)
            print("due", file=sys.stderr, flush=True)
            started = time.time()
            if not number:
                await calls.start(made.id)
            times = [await self._seated.get() - started for _ in range(PLAYERS)]
            print(json.dumps([min(times), max(times)]), flush=True)
            await asyncio.to_thread(input)
        for task in waiting:
            task.cancel()

    async def _client(self, name: str) -> Client:
        client = await self.enter_async_context(Client(self._server))
        await client.register(name, bot=True)
        return client

    async def _take_seats(self, client: Client) -> None:
        seen = set[str]()
        async with aclosing(client.inbox()) as inboxes:
            async for inbox in inboxes:
                for match_id in {each.id for each in inbox.matches} - seen:
                    seen.add(match_id)
                    async with client.sit(match_id) as sitting:
                        assert sitting.seat
                        self._seated.put_nowait(time.time())


async def main() -> None:
    if sys.argv[1:]:
        async with Field(sys.argv[1]) as field:
            await field.play()
        return
    for apart in (True, False):
        with tempfile.TemporaryDirectory(dir=ROOT, prefix=".bench-") as folder:
            async with Harness() as harness:
                await harness.start(Path(folder))
                await measure(harness, apart)


if __name__ == "__main__":
    uvloop.run(main())
