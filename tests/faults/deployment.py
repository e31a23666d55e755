"""Two each of the engine, the matchmaker, the gateway and the house bots, with relays between.

They archive to an S3 server, at so short an age that it goes on among the faults.
"""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from ginrummy_service.store import open_store
from tests.support.archives import archived_names
from tests.support.club import eventually
from tests.support.processes import (
    GINRUMMY,
    SECRET,
    Process,
    Server,
    environment,
    free_port,
    wait_until,
)
from tests.support.redis_failover import RedisPair, RedisUnderSentinel
from tests.support.redis_servers import DURABLE, RedisCluster, RedisServer
from tests.support.relay import Relay
from tests.support.s3_server import S3Server

# How Redis is run. Under the last two the services find its nodes themselves, with no relay.
SETUPS = {
    "single": RedisServer,
    "one_address": RedisPair,
    "sentinel": RedisUnderSentinel,
    "cluster": RedisCluster,
}
_SERVED = ("engine", "matchmaker", "bots", "gateway")


@dataclass
class Part:
    process: Process | Server
    front: Relay | None = None  # Between it and its callers.
    back: Relay | None = None  # Between it and Redis.
    harmed: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def start(self):
        """Starts it as a supervisor would: again and again, while it cannot reach Redis."""
        process = self.process
        for _ in range(100):
            await asyncio.to_thread(process.start)
            if not isinstance(process, Process) or await asyncio.to_thread(self._comes_up):
                return
            assert "Cannot use Redis" in process.stderr.splitlines()[-1], process.stderr
            process.wait()
        raise AssertionError(f"It never started:\n{process.stderr}")

    def _comes_up(self):
        process = self.process
        wait_until(lambda: "ready" in process.stdout or process.popen.poll(), "a start", 600)
        return "ready" in process.stdout


class Deployment(AsyncExitStack):
    def __init__(self, folder, setup, s3=None):
        """An S3 server that is given must come to no harm."""
        super().__init__()
        self._folder, self._setup = folder, setup
        self.redis = SETUPS[setup](folder / "redis", *DURABLE)
        self._s3 = s3 or self.enter_context(S3Server(folder / "s3"))
        self.archive = self._s3.new_url(with_keys=True)
        self.parts = {"redis": [Part(self.redis)], "archive": [Part(self._s3)]}
        self.parts |= {role: [] for role in _SERVED}

    async def start(self):
        self.enter_context(self.redis)
        for _ in range(2):
            await self._add_service("engine")
        for step in (1, -1):
            # Each prefers a different engine, so the seats of one game often use both.
            engines = ",".join(self.addresses("engine")[::step])
            await self._add_service("matchmaker", "--engine", engines, "--advertise", engines)
        for step in (1, -1):
            matchmakers = ",".join(self.addresses("matchmaker")[::step])
            self.parts["bots"].append(Part(self._process("bots", "--server", matchmakers)))
            await self._add_gateway(matchmakers)
        await asyncio.gather(*(part.start() for part in self._served()))

    def addresses(self, role):
        return [part.front.address for part in self.parts[role]]

    def lead_to_primary(self):
        """Moves the one address. Connections that are open stay where they are."""
        for part in self._served():
            if part.back:
                part.back.to = self.redis.primary.port

    async def count_archived(self):
        """Once the servers have archived every game by themselves."""
        async with await open_store(self.redis.url) as store:

            async def is_done():
                return not [name async for name in store.names("unarchived") if "}game:" in name]

            await eventually(is_done, 600)
            return len(await archived_names(store))

    def output(self):
        return "".join(part.process.stdout + part.process.stderr for part in self._served())

    def _served(self):
        return [part for role in _SERVED for part in self.parts[role]]

    async def _add_service(self, role, *words):
        port = free_port()
        front = await self.enter_async_context(Relay(port))
        back, url = None, self.redis.url
        if self._setup in ("single", "one_address"):
            back = await self.enter_async_context(Relay(urlsplit(url).port))
            url = f"redis://{back.address}"
        where = ("--listen", f"127.0.0.1:{port}", "--store", url)
        where += ("--archive", self.archive, "--archive-after", "1s")
        self.parts[role].append(Part(self._process(role, *where, *words), front, back))

    async def _add_gateway(self, matchmakers):
        port = free_port()
        front = await self.enter_async_context(Relay(port))
        process = self._process("gateway", "--listen", f"127.0.0.1:{port}", "--server", matchmakers)
        self.parts["gateway"].append(Part(process, front))

    def _process(self, role, *words):
        name = f"{role}-{len(self.parts[role]) + 1}"
        env = environment(self._folder / name, GINRUMMY_SECRET=SECRET)
        process = Process([GINRUMMY, "serve", role, *words], self._folder, name, env)
        self.callback(process.kill)
        return process
