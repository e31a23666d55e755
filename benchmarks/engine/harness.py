"""The servers under test, on loopback, and tables of two streams to load them with."""

import asyncio
import os
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from benchmarks.engine.http2 import Connection, Stream
from benchmarks.engine.scripts import Script
from ginrummy.v1 import engine_pb2
from ginrummy_service.signing import Signer
from ginrummy_service.store import open_store
from ginrummy_wire.transport import Address
from tests.support.processes import GINRUMMY, RELEASE, ROOT, SECRET, Process, User, free_port
from tests.support.redis_servers import DURABLE, RedisServer

_STREAMS_A_CONNECTION = 100
_UPDATE, _HEARTBEAT = 0x0A, 0x12


class Table(NamedTuple):
    script: Script
    streams: list[Stream]

    async def move(self, number: int) -> float:
        """Makes a move and waits for both seats' updates. Gives the seconds to the mover's."""
        seat, request = self.script.moves[number]
        mine, theirs = self.streams[seat - 1], self.streams[2 - seat]
        started = time.perf_counter()
        mine.write(request)
        await _update(mine, request)
        seconds = time.perf_counter() - started
        await _update(theirs, request)
        return seconds

    async def play(self) -> None:
        for number in range(len(self.script.moves)):
            await self.move(number)


async def _update(stream: Stream, request: bytes) -> None:
    # The floor echoes the request. The first byte of the engine's answer says what it is.
    while (message := await stream.read()) != request and message[0] != _UPDATE:
        assert message[0] == _HEARTBEAT, engine_pb2.PlayResponse.FromString(message)


class Harness(AsyncExitStack):
    async def start(self, folder: Path) -> None:
        self.folder = folder
        os.environ["GINRUMMY_HOME"] = str(folder / "home")
        self.redis = self.enter_context(RedisServer(folder / "redis", *DURABLE))
        self.store = await self.enter_async_context(await open_store(self.redis.url))

    async def engine(self, released: bool = False) -> Any:
        """Today's engine, or the last release's. Each has its own keys in the one Redis."""
        name, command = ("release", RELEASE / "ginrummy") if released else ("today", GINRUMMY)
        url = f"{self.redis.url}?prefix={name}"
        host = User(self.folder / name, [command], GINRUMMY_STORE=url)
        self.callback(host.leave)
        # All the players share one address here.
        engine = host.serve("engine", "--limit", "calls_a_second=1000000")
        engine.store = await self.enter_async_context(await open_store(url))
        return engine

    def server(self, store: str, name: str = "server", *more: str) -> Any:
        """All the parts in one process, with the usual limits on all but registering."""
        host = User(self.folder / name, [GINRUMMY], GINRUMMY_STORE=store)
        self.callback(host.leave)
        return host.serve("--limit", "registrations_an_hour=1000000", *more)

    def floor(self) -> Any:
        address = f"127.0.0.1:{free_port()}"
        command = [sys.executable, "-m", "benchmarks.engine.floor", address, self.redis.url]
        floor: Any = self.run(command, "floor").says("is ready")
        floor.address = address
        return floor

    def run(self, command: Sequence[object], name: str) -> Process:
        process = Process(command, self.folder, name, cwd=ROOT).start()
        self.callback(process.kill)
        return process

    def cpu_seconds(self, server: Process, with_redis: bool = True) -> float:
        pids = [server.popen.pid, *[self.redis.pid] * with_redis]
        return sum(sum(psutil.Process(pid).cpu_times()[:2]) for pid in pids)

    async def seat(self, stack: AsyncExitStack, server: Any, scripts: list[Script]) -> list[Table]:
        """Both seats of each game, on streams that have had their first update."""
        tables = []
        host, port, _ = Address.parse(server.address)
        for start in range(0, len(scripts), _STREAMS_A_CONNECTION // 2):
            socket, link = await asyncio.get_running_loop().create_connection(
                Connection, host, port
            )
            stack.callback(socket.close)
            some = scripts[start : start + _STREAMS_A_CONNECTION // 2]
            tables += await asyncio.gather(*(self._table(link, s, server) for s in some))
        return tables

    async def _table(self, link: Connection, script: Script, server: Any) -> Table:
        path, first = "/Floor/Play", script.game_id.encode()
        if "serve" in server.command:
            await script.store_dealt(server.store)
            path = "/ginrummy.v1.EngineService/Play"
            first = engine_pb2.PlayRequest(start={"game_id": script.game_id}).SerializeToString()
        streams = []
        for seat in (1, 2):
            stream = link.open(
                path, Signer(SECRET).seat_token(script.game_id, seat, self.store.now())
            )
            stream.write(first)
            await stream.read()
            streams.append(stream)
        return Table(script, streams)


async def with_harness(measure: Callable[[Harness], Awaitable[None]]) -> None:
    # In the checkout, since a temporary folder may be in memory, where a sync is free.
    with tempfile.TemporaryDirectory(dir=ROOT, prefix=".bench-") as folder:
        async with Harness() as harness:
            await harness.start(Path(folder))
            await measure(harness)


def megabytes(server: Process) -> float:
    return float(psutil.Process(server.popen.pid).memory_info().rss / 1e6)
