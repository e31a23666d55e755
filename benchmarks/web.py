"""What the page costs to load, and how soon a move crosses the gateway to the other browser.

    python -m benchmarks.web

The tables call as the page does: a WebSocket each for the inbox and the game, and a POST a move.
The same tables are then played over gRPC, to show what the gateway adds.
"""

import asyncio
import gc
import random
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from typing import Any

import aiohttp
from google.protobuf.message_factory import GetMessageClass

from benchmarks.engine.harness import Harness, megabytes
from benchmarks.figures import p99, ratio
from ginrummy_wire.replicas import Replicas
from ginrummy_wire.transport import Address
from tests.support.browser import PHONE, Person, chromium
from tests.support.calls import METHODS, request_for
from tests.support.gateway import Caller, address_of, next_frame
from tests.support.processes import free_port

TABLES, PACE_SECONDS, MOVES, ROUNDS = 200, 3, 11, 3


class ByGateway:
    def __init__(self, stack: AsyncExitStack, server: Any) -> None:
        http = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        stack.push_async_callback(http.close)
        self._stack, self._caller = stack, Caller(http, server.url)

    async def call(self, method: str, token: str, /, **fields: Any) -> Any:
        headers = {"Content-Type": "application/proto", "Authorization": f"Bearer {token}"}
        body, url = request_for(method, **fields).SerializeToString(), self._caller.url
        async with self._caller.http.post(address_of(url, method), data=body, headers=headers) as r:
            r.raise_for_status()
            return GetMessageClass(METHODS[method].output_type).FromString(await r.read())

    async def follow(self, method: str, token: str, /, **fields: Any) -> AsyncIterator[Any]:
        async with self._caller.stream(method, token, **fields) as socket:
            while True:
                yield await next_frame(socket, method)


class ByGrpc:
    def __init__(self, stack: AsyncExitStack, server: Any) -> None:
        self._replicas = Replicas([Address.parse(server.address)])
        stack.push_async_callback(self._replicas.close)

    def call(self, method: str, token: str, /, **fields: Any) -> Any:
        return self._replicas.start(METHODS[method], request_for(method, **fields), token)

    follow = call


class Seat:
    def __init__(self, way: ByGateway | ByGrpc, assignment: Any) -> None:
        self._way, self._token, self._game_id = way, assignment.seat_token, assignment.game_id
        self.updates: asyncio.Queue[tuple[float, Any]] = asyncio.Queue()

    async def listen(self) -> None:
        async for response in self._way.follow("WatchGame", self._token, game_id=self._game_id):
            if response.HasField("update"):
                self.updates.put_nowait((time.perf_counter(), response.update))

    async def follow_table(self) -> None:
        async for _ in self._way.follow("WatchTable", self._token, game_id=self._game_id):
            pass

    async def submit(self, version: int, move: Any) -> None:
        fields = {"game_id": self._game_id, "expected_version": version, "move": move}
        await self._way.call("SubmitMove", self._token, **fields)


async def _seated(way: ByGateway | ByGrpc, number: int, tasks: list[Any]) -> list[Seat]:
    async def follow_inbox(token: str) -> None:
        async for _ in way.follow("WatchInbox", token):
            pass

    tokens = [(await way.call("Register", "", name=f"{side}{number}")).token for side in "ns"]
    ticket = (await way.call("CreateTicket", tokens[0], invite={})).ticket
    match_id = (await way.call("AcceptTicket", tokens[1], ticket_id=ticket.id)).ticket.match_id
    seats = []
    for token in tokens:
        seats.append(Seat(way, (await way.call("GetMatch", token, match_id=match_id)).assignment))
        await seats[-1].submit(0, {"join": {}})
        tasks.append(asyncio.create_task(follow_inbox(token)))
    tasks += [asyncio.create_task(seat.listen()) for seat in seats]
    tasks += [asyncio.create_task(seat.follow_table()) for seat in seats]
    return seats


async def _play(seats: list[Seat], first: float) -> list[float]:
    arrivals, latencies = [await seat.updates.get() for seat in seats], []
    for number in range(MOVES):
        mover = arrivals[0][1].view.turn - 1
        update, due = arrivals[mover][1], first + number * PACE_SECONDS
        await asyncio.sleep(due - time.perf_counter())
        await seats[mover].submit(update.version, update.choices[0].move)
        arrivals = [await seat.updates.get() for seat in seats]
        # From when the move was due, so that a stall cannot hide the moves that it held up.
        latencies.append(arrivals[1 - mover][0] - due)
        if update.last or arrivals[0][1].last:
            break
    return latencies


def _serve(harness: Harness) -> Any:
    harness.redis.ask("FLUSHALL")
    port = free_port()
    server = harness.server(harness.redis.url, "web", "--web", str(port))
    server.url = f"http://127.0.0.1:{port}/"
    return server


async def _run(harness: Harness, kind: type[ByGateway | ByGrpc]) -> tuple[float, ...]:
    """The median and the 99th percentile in ms, the share of a core used, and the memory."""
    server, chance = _serve(harness), random.Random(1)
    tasks: list[asyncio.Task[None]] = []
    async with AsyncExitStack() as stack:
        way = kind(stack, server)
        tables = [await _seated(way, number, tasks) for number in range(TABLES)]
        gc.disable()  # The load's own pauses are not the server's.
        start, before = time.perf_counter() + 1, harness.cpu_seconds(server)
        plays = (_play(seats, start + chance.uniform(0, PACE_SECONDS)) for seats in tables)
        latencies = [1000 * each for table in await asyncio.gather(*plays) for each in table]
        busy = (harness.cpu_seconds(server) - before) / (time.perf_counter() - start)
        memory = megabytes(server)
        gc.enable()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    server.kill()
    return median(latencies), p99(latencies), busy, memory


async def _first_load(harness: Harness) -> None:
    server, sizes = _serve(harness), []
    async with chromium() as browser:
        person = await Person.arriving(browser, server.url, PHONE, "first")
        session = await person.page.context.new_cdp_session(person.page)
        session.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
        await session.send("Network.enable")
        await person.open()
        await person.fill("Your name", "Ada")
        await person.press("Play a bot")
        await person.offered()
        await person.page.wait_for_load_state("networkidle")
    server.kill()
    print(f"From a first visit to a first deal: {sum(sizes) / 1000:.0f} kB in {len(sizes)} answers")


async def main(folder: Path) -> None:
    runs: dict[Any, list[tuple[float, ...]]] = {ByGateway: [], ByGrpc: []}
    async with Harness() as harness:
        await harness.start(folder)
        await _first_load(harness)
        for _ in range(ROUNDS):
            for kind, each in runs.items():
                each.append(await _run(harness, kind))
    for kind, each in runs.items():
        middles, tails, busy, memory = zip(*each, strict=True)
        print(
            f"{kind.__name__}, {TABLES} tables: median {median(middles):.1f} ms, p99 "
            f"{median(tails):.1f} ms ({min(tails):.1f} to {max(tails):.1f}), "
            f"{median(busy):.0%} of a core, {max(memory):.0f} MB"
        )
    print("  p99", ratio(*([run[1] for run in each] for each in runs.values())))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=Path.cwd()) as temporary:
        asyncio.run(main(Path(temporary)))
