"""Sending commands to one Redis or to a cluster. Those that arrive together share a pipeline."""

import asyncio
import contextlib
import re
from collections.abc import AsyncIterator, Sequence
from hashlib import sha1
from importlib.resources import files
from typing import Any, NamedTuple

import hiredis
from redis.asyncio import ConnectionPool, RedisCluster
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, RedisClusterException, RedisError, ResponseError

from ginrummy_service.store.contract import Unavailable

Command = Any  # A tuple of a command's words.

FAULTS = (RedisError, RedisClusterException, OSError)
TIMEOUT_SECONDS = 5
# A cluster's client would reshape these replies, which a single Redis gives as they are.
_READ_RAW = ("XRANGE", "XREVRANGE", "ZRANGE", "INFO", "TIME")


def _options() -> dict[str, Any]:
    # No retries: a resent write would meet itself as a conflict. The client retries instead.
    return {
        "protocol": 2,
        "retry": Retry(NoBackoff(), 0),
        "socket_timeout": None,
        "socket_connect_timeout": TIMEOUT_SECONDS,
        "socket_keepalive": True,
    }


class Script(NamedTuple):
    text: bytes
    sha: str

    @staticmethod
    def named(name: str) -> "Script":
        text = files(__package__).joinpath(f"{name}.lua").read_bytes()
        return Script(text, sha1(text, usedforsecurity=False).hexdigest())


WRITE, KEEP_ALIVE = Script.named("write"), Script.named("keep_alive")
_SCRIPTS: dict[object, bytes] = {script.sha: script.text for script in (WRITE, KEEP_ALIVE)}


class RedisConnection:
    def __init__(self, url: str, name: str) -> None:
        self._url, self._name = url, name
        self._pool = ConnectionPool.from_url(url, **_options())
        self._connection: AbstractConnection = self._pool.make_connection()
        self._cluster: RedisCluster | None = None
        self._loop = asyncio.get_running_loop()
        self._queue: list[tuple[Command, asyncio.Future[Any]]] = []
        self._sender: asyncio.Task[None] | None = None

    @property
    def is_cluster(self) -> bool:
        return self._cluster is not None

    async def detect_cluster(self) -> None:
        if b"cluster_enabled:1" in await self.send("INFO", "cluster"):
            await self._connection.disconnect()
            # It must give up on a silent node before we do, or it never looks for a new primary.
            sooner = dict.fromkeys(
                ("socket_timeout", "socket_connect_timeout"), TIMEOUT_SECONDS / 2
            )
            self._cluster = RedisCluster.from_url(self._url, **_options() | sooner)
            for command in _READ_RAW:
                self._cluster.response_callbacks.pop(command, None)

    def send(self, *command: str | bytes | int) -> "asyncio.Future[Any]":
        reply = self._loop.create_future()
        self._queue.append((command, reply))
        if self._sender is None:
            self._sender = self._loop.create_task(self._send_queue())
        return reply

    async def _send_queue(self) -> None:
        try:
            while batch := self._queue:
                self._queue = []
                results = await self._results([command for command, _ in batch])
                for (_, reply), result in zip(batch, results, strict=True):
                    if reply.cancelled():
                        continue
                    if isinstance(result, Exception):
                        reply.set_exception(self.unavailable(result))
                    else:
                        reply.set_result(result)
        finally:
            self._sender = None

    async def _results(self, commands: list[Command]) -> Sequence[Any]:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                results = await self._exchange(commands)
                # Redis forgets scripts when it restarts. Such a command did not run, so resend it.
                if lost := [i for i, each in enumerate(results) if isinstance(each, NoScriptError)]:
                    again = [("EVAL", _SCRIPTS[commands[i][1]], *commands[i][2:]) for i in lost]
                    for i, result in zip(lost, await self._exchange(again), strict=True):
                        results[i] = result
                return results
        except Exception as error:
            # Replies may still be on their way, and must not reach the next batch.
            with contextlib.suppress(*FAULTS):
                await self._connection.disconnect(nowait=True)
            return [error] * len(commands)

    async def _exchange(self, commands: list[Command]) -> list[Any]:
        if self._cluster:
            pipeline = self._cluster.pipeline()
            for command in commands:
                pipeline.execute_command(*command)
            return await pipeline.execute(raise_on_error=False)
        connection = self._connection
        await connection.send_packed_command(b"".join(map(hiredis.pack_command, commands)), False)
        results: list[Any] = []
        for _ in commands:
            try:
                results.append(await connection.read_response())
            except ResponseError as error:
                results.append(error)
        return results

    def unavailable(self, error: Exception) -> Unavailable:
        cause = "it did not answer in time" if isinstance(error, TimeoutError) else str(error)
        # Redis and its client may quote a command's arguments, and those hold cards.
        cause = re.split(r", with args|\W*EVAL", cause)[0].rstrip(". ")
        return Unavailable(f"Cannot use Redis at {self._name}: {cause}.")

    async def key_on_each_node(self, stem: str) -> list[str]:
        """For a cluster, one key that each primary holds. For a single Redis, none."""
        if self._cluster is None:
            return []
        keys: dict[str, str] = {}
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await _find_nodes(self._cluster)
            primaries = len(self._cluster.get_primaries())
            for number in range(100 * primaries):
                if node := self._cluster.get_node_from_key(key := f"{stem}{number}"):
                    keys.setdefault(node.name, key)
                if len(keys) == primaries:
                    break
        except FAULTS as error:
            raise self.unavailable(error) from None
        return list(keys.values())

    async def spare_connections(self) -> AsyncIterator[AbstractConnection]:
        """An unopened connection to each primary, for commands that belong to no key."""
        if self._cluster is None:
            yield self._pool.make_connection()
            return
        await _find_nodes(self._cluster)
        for node in self._cluster.get_primaries():
            options = {**self._pool.connection_kwargs, "host": node.host, "port": node.port}
            yield self._pool.connection_class(**options)

    async def close(self) -> None:
        if self._sender:
            await self._sender
        with contextlib.suppress(*FAULTS):
            await self._connection.disconnect(nowait=True)
            if self._cluster:
                await self._cluster.aclose()


async def _find_nodes(cluster: RedisCluster) -> None:
    # redis-py writes under `wait_for`, which in Python 3.11 can swallow a cancellation.
    task = asyncio.current_task()
    assert task
    cancellations = task.cancelling()
    try:
        await cluster.initialize()
    finally:
        if task.cancelling() > cancellations:
            raise asyncio.CancelledError
