"""Many people against `hard` at once, and what that does to games between people.

Run as a program, this is the crowd: python -m benchmarks.engine.house_crowd HOST:PORT
"""

import asyncio
import json
import random
import sys
import time
from statistics import median

import uvloop

from benchmarks.engine import bystanders
from benchmarks.engine.harness import Harness
from benchmarks.figures import p99
from ginrummy_bots.easy import easy
from ginrummy_client import Client, Clock, Match, Terms, Update

PEOPLE, PACE_SECONDS, SECONDS = 300, 3, 60
_TERMS = Terms(clock=Clock(10))  # So that a late house bot would lose on time.


async def house_crowd(harness: Harness) -> None:
    server = harness.server(harness.redis.url)
    quiet = await bystanders.play_for(server.address, SECONDS / 2)
    crowd = harness.run([sys.executable, "-m", __name__, server.address], "crowd")
    await asyncio.to_thread(crowd.says, "seated")
    loaded = await bystanders.play_for(server.address, SECONDS)
    crowd.type("")
    await asyncio.to_thread(crowd.wait)
    (report,) = crowd.lines
    answers = report["answers"]
    print(
        f"{PEOPLE} people against hard, each moving every {PACE_SECONDS} s: "
        f"{report['timeouts']} games lost on time, {report['troubles']} calls timed out or cut"
    )
    print(
        f"  from a person's discard to their next turn: median {median(answers):.0f} ms, "
        f"p99 {p99(answers):.0f} ms of {len(answers):,}"
    )
    for kind in bystanders.KINDS:
        print(
            f"  p99 of {kind} between people: {p99(loaded[kind]):.0f} ms; "
            f"quiet, {p99(quiet[kind]):.0f} ms"
        )


class Crowd:
    def __init__(self, server: str) -> None:
        self._server = server
        self._answers: list[float] = []
        self._timeouts = self._troubles = 0

    async def play(self) -> None:
        """Until a line is typed."""
        async with asyncio.TaskGroup() as tasks:
            people = [tasks.create_task(self._person(number)) for number in range(PEOPLE)]
            await asyncio.sleep(4 * PACE_SECONDS)
            print("seated", file=sys.stderr, flush=True)
            self._answers.clear()
            await asyncio.to_thread(input)
            report = {"timeouts": self._timeouts, "troubles": self._troubles}
            print(json.dumps(report | {"answers": self._answers}))
            for person in people:
                person.cancel()

    async def _person(self, number: int) -> None:
        await asyncio.sleep(random.uniform(0, 3 * PACE_SECONDS))
        async with Client(self._server) as client:
            client.on_trouble(self._note_trouble)
            await client.register(f"person{number}")
            while True:
                match = await self._match(client)
                endings = [game.ending for game in match.sheet.games if game.ending]
                self._timeouts += sum(each.cause in ("timeout", "absent") for each in endings)

    async def _match(self, client: Client) -> Match:
        match_id, moved_at, house_moved = (
            (await client.challenge("hard", _TERMS)).match_id,
            0.0,
            False,
        )
        assert match_id
        async with client.sit(match_id) as sitting:
            async for news in sitting:
                if isinstance(news, Update) and not news.choices:
                    house_moved = True
                elif isinstance(news, Update):
                    waited = time.perf_counter() - moved_at if moved_at else 0
                    self._answers += [1000 * waited] * bool(house_moved and moved_at)
                    await asyncio.sleep(PACE_SECONDS - waited)
                    moved_at, house_moved = time.perf_counter(), False
                    await sitting.move(easy(news.view), news)
            return sitting.match

    def _note_trouble(self, cause: str | None) -> None:
        self._troubles += cause is not None


if __name__ == "__main__":
    uvloop.run(Crowd(sys.argv[1]).play())
