"""The ways in which Redis is run: behind one address, under Sentinel, or as a cluster."""

import asyncio
import contextlib
from typing import Any

import hiredis
from redis.asyncio import ConnectionPool, RedisCluster, Sentinel
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import (
    AskError,
    ClusterError,
    MasterDownError,
    MovedError,
    ReadOnlyError,
    RedisClusterException,
    RedisError,
    ResponseError,
    TryAgainError,
)

from ginrummy_service.store.redis_url import Sentinels

Command = Any  # A tuple of a command's words.

FAULTS = (RedisError, RedisClusterException, OSError)
REDIRECTIONS = (AskError, MovedError, TryAgainError)
CONNECT_SECONDS = 5
# Less than a heartbeat's gap, so that a slot which moves quickly is no outage.
_SLOT_WAIT_SECONDS = 1
_SENTINEL_SECONDS = 0.5
# A cluster's client would reshape these replies, which a single Redis gives as they are.
_READ_RAW = ("XRANGE", "XREVRANGE", "ZRANGE")


def _options() -> dict[str, Any]:
    # No retries: a resent write would meet itself as a conflict. The client retries instead.
    return {
        "protocol": 2,
        "retry": Retry(NoBackoff(), 0),
        "socket_timeout": None,
        "socket_connect_timeout": CONNECT_SECONDS,
        "socket_keepalive": True,
    }


class OneAddress:
    """One Redis, or several behind an address that always leads to the primary."""

    def __init__(self, url: str) -> None:
        self._pool = ConnectionPool.from_url(url, **_options())
        self._connection: AbstractConnection = self._pool.make_connection()
        self.primary_changed = asyncio.Event()

    async def exchange(self, commands: list[Command]) -> list[Any]:
        """The reply to each command, or the error with which Redis refused it."""
        results = await self._pipeline(commands)
        demoted = (ReadOnlyError, MasterDownError)
        if refused := [at for at, each in enumerate(results) if isinstance(each, demoted)]:
            # An open connection stays on the old primary, which ran none of these commands.
            self.primary_changed.set()
            await self.disconnect()
            again = await self._pipeline([commands[at] for at in refused])
            for at, result in zip(refused, again, strict=True):
                results[at] = result
        return results

    async def _pipeline(self, commands: list[Command]) -> list[Any]:
        connection = await self._current_connection()
        await connection.send_packed_command(b"".join(map(hiredis.pack_command, commands)), False)
        results: list[Any] = []
        for _ in commands:
            try:
                results.append(await connection.read_response())
            except ResponseError as error:
                results.append(error)
        return results

    async def _current_connection(self) -> AbstractConnection:
        return self._connection

    async def spare_connections(self) -> list[AbstractConnection]:
        """An unopened connection to each primary, for commands that belong to no key."""
        return [self._pool.make_connection()]

    def _connection_to(self, host: str, port: int) -> AbstractConnection:
        options = {**self._pool.connection_kwargs, "host": host, "port": port}
        return self._pool.connection_class(**options)

    async def disconnect(self) -> None:
        with contextlib.suppress(*FAULTS):
            await self._connection.disconnect(nowait=True)

    async def close(self) -> None:
        await self.disconnect()


class UnderSentinel(OneAddress):
    def __init__(self, url: str, sentinels: Sentinels) -> None:
        super().__init__(url)
        tls = {key: each for key, each in self._pool.connection_kwargs.items() if "ssl_" in key}
        options = {"username": sentinels.username, "password": sentinels.password, **tls}
        options |= {"ssl": url.startswith("rediss:"), "protocol": 2, "socket_timeout": 1}
        self._sentinel = Sentinel(sentinels.addresses, sentinel_kwargs=options)
        self._primary_name = sentinels.primary_name
        self._primary: tuple[str, int] | None = None
        self._following = asyncio.create_task(self._follow())

    async def _follow(self) -> None:
        """A primary that has been replaced can go on taking writes, which would all be lost."""
        while True:
            await asyncio.sleep(_SENTINEL_SECONDS)
            with contextlib.suppress(*FAULTS):
                await self._find_primary()

    async def _find_primary(self) -> tuple[str, int]:
        try:
            found: tuple[str, int] = await self._sentinel.discover_master(self._primary_name)
        except FAULTS as error:
            why = "no sentinel answers with a working primary of that name"
            if "Authentication" in str(error):
                why = "the sentinels need ?sentinel_password=PASSWORD, or refuse the one given"
            raise RedisError(why) from None
        if found != self._primary:
            old, self._connection = self._connection, self._connection_to(*found)
            self._primary = found
            self.primary_changed.set()
            await old.disconnect(nowait=True)
        return found

    async def _current_connection(self) -> AbstractConnection:
        if not self._connection.is_connected:
            # While the sentinels are down, the last primary that they named still serves.
            with contextlib.suppress(*FAULTS if self._primary else ()):
                await self._find_primary()
        return self._connection

    async def spare_connections(self) -> list[AbstractConnection]:
        return [self._connection_to(*(self._primary or await self._find_primary()))]

    async def close(self) -> None:
        while not self._following.done():  # redis-py can swallow a cancellation; see below.
            self._following.cancel()
            await asyncio.wait([self._following], timeout=_SENTINEL_SECONDS)
        await super().close()
        with contextlib.suppress(*FAULTS):
            await self._sentinel.aclose()


class Cluster(OneAddress):
    def __init__(self, url: str) -> None:
        super().__init__(url)
        # It must give up on a silent node before we do, or it never looks for a new primary.
        sooner = dict.fromkeys(("socket_timeout", "socket_connect_timeout"), CONNECT_SECONDS / 2)
        self._cluster = RedisCluster.from_url(url, **_options() | sooner)
        for command in _READ_RAW:
            self._cluster.response_callbacks.pop(command, None)

    async def exchange(self, commands: list[Command]) -> list[Any]:
        pipeline = self._cluster.pipeline()
        for command in commands:
            pipeline.execute_command(*command)
        # Following redirections here would make every command wait for one slot that is moving.
        return await pipeline.execute(raise_on_error=False, allow_redirections=False)

    async def redirect(self, command: Command) -> Any:
        """Sends one command to wherever its slot has gone, and waits a little for it to arrive."""
        loop = asyncio.get_running_loop()
        give_up = loop.time() + _SLOT_WAIT_SECONDS
        while loop.time() < give_up:
            try:
                return await self._cluster.execute_command(*command)
            except ClusterError as error:
                if type(error) is not ClusterError:  # That is how redis-py gives up on TRYAGAIN.
                    raise
        raise RedisError("a slot is still moving between two nodes")

    async def key_on_each_node(self, stem: str) -> list[str]:
        await self._find_nodes()
        keys: dict[str, str] = {}
        primaries = len(self._cluster.get_primaries())
        for number in range(100 * primaries):
            if node := self._cluster.get_node_from_key(key := f"{stem}{number}"):
                keys.setdefault(node.name, key)
            if len(keys) == primaries:
                break
        return list(keys.values())

    async def spare_connections(self) -> list[AbstractConnection]:
        await self._find_nodes()
        primaries = self._cluster.get_primaries()
        return [self._connection_to(node.host, int(node.port)) for node in primaries]

    async def _find_nodes(self) -> None:
        # redis-py writes under `wait_for`, which in Python 3.11 can swallow a cancellation.
        task = asyncio.current_task()
        assert task
        cancellations = task.cancelling()
        try:
            await self._cluster.initialize()
        finally:
            if task.cancelling() > cancellations:
                raise asyncio.CancelledError

    async def close(self) -> None:
        with contextlib.suppress(*FAULTS):
            await self._cluster.aclose()
