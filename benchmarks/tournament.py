"""Pairing and seating a Swiss of 1,000, and what that does to other games.

`make bench-tournament` runs it. With an address, this is the field, which has its own process.
"""

import asyncio
import gc
import random
import sys
import time
from collections import defaultdict
from contextlib import AsyncExitStack, aclosing

import uvloop

from benchmarks.engine import bystanders
from benchmarks.engine.harness import Harness, with_harness
from benchmarks.figures import p99
from ginrummy_client import Client, Clock, Terms, Tournaments

PLAYERS, ROUNDS, SECONDS = 1000, 3, 5
PARTS = {
    "With nobody connected, until every match is made": ROUNDS,
    "With all connected, until each has a seat token": ROUNDS,
}
_BREAK_SECONDS = 3


async def measure(harness: Harness) -> None:
    server = harness.server(harness.redis.url)
    field = harness.run([sys.executable, "-m", "benchmarks.tournament", server.address], "field")
    await asyncio.to_thread(field.says, "entered", 1, 600)
    for title, rounds in PARTS.items():
        quiet, loaded = await bystanders.play_for(server.address, 2 * SECONDS), defaultdict(list)
        for _ in range(rounds):
            number = len(field.lines) + 1
            field.type("")
            await asyncio.to_thread(field.says, "due", number)
            for kind, times in (await bystanders.play_for(server.address, SECONDS)).items():
                loaded[kind] += times
            await asyncio.to_thread(field.says, "seated", number)
        print(f"{title}: {', '.join(f'{each:.1f}' for each in field.lines[-rounds:])} s")
        for kind in bystanders.KINDS:
            during, before, count = p99(loaded[kind]), p99(quiet[kind]), len(loaded[kind])
            print(f"  p99 of {count:,} other {kind}: {during:.0f} ms; quiet, {before:.0f} ms")


class Field(AsyncExitStack):
    """The organiser and the players. Each round waits for a line to be typed."""

    def __init__(self, server: str) -> None:
        super().__init__()
        self._server = server
        self._seated: asyncio.Queue[None] = asyncio.Queue()

    async def play(self) -> None:
        calls, terms = (await self._client("organiser")).tournaments, Terms(clock=Clock(3600))
        players = [await self._client(f"player{number}") for number in range(PLAYERS)]
        made = await calls.create("Large", "swiss", terms, break_seconds=_BREAK_SECONDS)
        for client in players:
            await client.tournaments.join(made.id)
        gc.disable()  # The load's own pauses are not the server's.
        print("entered", file=sys.stderr, flush=True)
        async with asyncio.TaskGroup() as tasks:
            for number in range(1, 2 * ROUNDS + 1):
                await asyncio.to_thread(input)
                started = await self._make_due(calls, made.id)
                await (
                    self._all_seated() if number > ROUNDS else self._made(calls, made.id, number)
                )
                print(time.time() - started, flush=True)
                if number == ROUNDS:
                    await asyncio.sleep(SECONDS)
                    for client in players:
                        tasks.create_task(self._take_seats(client))
                    await self._all_seated()
                print("seated", file=sys.stderr, flush=True)

    async def _make_due(self, calls: Tournaments, tournament_id: str) -> float:
        """Ends the round before, and waits out the break."""
        for paired in (await calls.get(tournament_id)).rounds[-1:]:
            for each in paired.pairings:
                winner, loser = (player.name for player in random.sample(each.players, 2))
                await calls.report(tournament_id, winner, loser, (random.randrange(200, 500), 50))
        due = (await calls.get(tournament_id)).next_round_time
        started = due.timestamp() if due else time.time()
        await asyncio.sleep(started - time.time())
        print("due", file=sys.stderr, flush=True)
        if not due:
            await calls.start(tournament_id)
        return started

    async def _made(self, calls: Tournaments, tournament_id: str, number: int) -> None:
        while True:
            paired = (await calls.get(tournament_id)).rounds[number - 1 :]
            if paired and all(each.match_id for each in paired[0].pairings):
                return
            await asyncio.sleep(0.1)

    async def _all_seated(self) -> None:
        for _ in range(PLAYERS):
            await self._seated.get()

    async def _client(self, name: str) -> Client:
        client = await self.enter_async_context(Client(self._server))
        await client.register(name, bot=True)
        return client

    async def _take_seats(self, client: Client) -> None:
        """Keeps an inbox open, and asks for each seat as a client does."""
        seen = set[str]()
        async with aclosing(client.inbox()) as inboxes:
            async for inbox in inboxes:
                for match_id in {each.id for each in inbox.matches} - seen:
                    seen.add(match_id)
                    async with client.sit(match_id) as sitting:
                        assert sitting.seat
                        self._seated.put_nowait(None)


async def main() -> None:
    if sys.argv[1:]:
        async with Field(sys.argv[1]) as field:
            await field.play()
        return
    await with_harness(measure)


if __name__ == "__main__":
    uvloop.run(main())
