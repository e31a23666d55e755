"""Two engines, two matchmakers and the house bots on synced Redis, with a relay on every hop."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import dataclass, field

from tests.support.processes import GINRUMMY, SECRET, Process, environment, free_port, wait_until
from tests.support.redis_servers import DURABLE, RedisServer
from tests.support.relay import Relay


@dataclass
class Part:
    process: Process | RedisServer
    front: Relay | None = None  # Between it and its callers.
    back: Relay | None = None  # Between it and Redis.
    harmed: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def start(self):
        """Starts it as a supervisor would: again and again, while it cannot reach Redis."""
        process = self.process
        for _ in range(100):
            await asyncio.to_thread(process.start)
            if isinstance(process, RedisServer) or await asyncio.to_thread(self._comes_up):
                return
            assert "Cannot use Redis" in process.stderr.splitlines()[-1], process.stderr
            process.wait()
        raise AssertionError(f"It never started:\n{process.stderr}")

    def _comes_up(self):
        process = self.process
        wait_until(lambda: "ready" in process.stdout or process.popen.poll(), "a start", 600)
        return "ready" in process.stdout


class Deployment(AsyncExitStack):
    def __init__(self, folder):
        super().__init__()
        self._folder = folder
        self.redis = RedisServer(folder / "redis", *DURABLE)
        self.parts = {"redis": [Part(self.redis)], "engine": [], "matchmaker": [], "bots": []}

    async def start(self):
        self.enter_context(self.redis)
        for _ in range(2):
            await self._add_service("engine")
        for step in (1, -1):
            # Each prefers a different engine, so the seats of one game often use both.
            engines = ",".join(self.addresses("engine")[::step])
            await self._add_service("matchmaker", "--engine", engines, "--advertise", engines)
        bots = self._process("bots", "--server", ",".join(self.addresses("matchmaker")))
        self.parts["bots"].append(Part(bots))
        await asyncio.gather(*(part.start() for part in self._served()))

    def addresses(self, role):
        return [part.front.address for part in self.parts[role]]

    def output(self):
        return "".join(part.process.stdout + part.process.stderr for part in self._served())

    def _served(self):
        return [*self.parts["engine"], *self.parts["matchmaker"], *self.parts["bots"]]

    async def _add_service(self, role, *words):
        port = free_port()
        front = await self.enter_async_context(Relay(port))
        back = await self.enter_async_context(Relay(self.redis.port))
        where = ("--listen", f"127.0.0.1:{port}", "--store", f"redis://{back.address}")
        self.parts[role].append(Part(self._process(role, *where, *words), front, back))

    def _process(self, role, *words):
        name = f"{role}-{len(self.parts[role]) + 1}"
        env = environment(self._folder / name, GINRUMMY_SECRET=SECRET)
        process = Process([GINRUMMY, "serve", role, *words], self._folder, name, env)
        self.callback(process.kill)
        return process
