"""Sending commands to Redis. Those that arrive together share a pipeline."""

import asyncio
import re
from collections.abc import Sequence
from hashlib import sha1
from importlib.resources import files
from typing import Any, NamedTuple

from redis.exceptions import NoScriptError, ResponseError

from ginrummy_service.store.errors import StoreError, Unavailable
from ginrummy_service.store.redis_topology import (
    REDIRECTIONS,
    Cluster,
    Command,
    OneAddress,
    UnderSentinel,
)
from ginrummy_service.store.redis_url import SENTINEL_FORM, RedisUrl

TIMEOUT_SECONDS = 5

# What only OpenSSL's strict checks object to. Python makes those from version 3.13 on.
_STRICT_TLS = re.compile(r"(?i)key usage|not marked critical|(authority|subject) key identifier")
_STRICT_TLS_ADVICE = (
    "Python checks certificates strictly. Make the authority again with `-addext "
    "keyUsage=critical,keyCertSign`, or add ssl_exclude_verify_flags=VERIFY_X509_STRICT to the URL"
)


class Script(NamedTuple):
    text: bytes
    sha: str

    @staticmethod
    def named(name: str) -> "Script":
        text = files(__package__).joinpath(f"{name}.lua").read_bytes()
        return Script(text, sha1(text, usedforsecurity=False).hexdigest())


WRITE, REPLACE, KEEP_ALIVE = map(Script.named, ("write", "replace", "keep_alive"))
_SCRIPTS: dict[object, bytes] = {each.sha: each.text for each in (WRITE, REPLACE, KEEP_ALIVE)}


class WrongType(Unavailable):
    """The key holds another kind of value than the command is for."""


class RedisConnection:
    def __init__(self, url: RedisUrl) -> None:
        self._url = url
        self.topology = (
            UnderSentinel(url.plain, url.sentinels) if url.sentinels else OneAddress(url.plain)
        )
        self._loop = asyncio.get_running_loop()
        self._queue: list[tuple[Command, asyncio.Future[Any]]] = []
        self._sender: asyncio.Task[None] | None = None
        self._redirected: set[asyncio.Task[None]] = set()

    async def start(self) -> int:
        """Finds out how this Redis is run, and gives its time in microseconds."""
        # HELLO, because managed Redis often forbids INFO.
        words = await self.send("HELLO", 2)
        hello, name = dict(zip(words[::2], words[1::2], strict=True)), self._url.name
        if hello[b"mode"] == b"sentinel":
            raise StoreError(f"{name} is a sentinel; write {SENTINEL_FORM}.")
        if (version := int(hello[b"version"].partition(b".")[0])) < 7:
            raise StoreError(f"Redis at {name} is version {version}; 7.0 or later is needed.")
        seconds, microseconds = await self.send("TIME")
        if hello[b"mode"] == b"cluster":
            await self.topology.close()
            self.topology = Cluster(self._url.plain)
        return int(seconds) * 10**6 + int(microseconds)

    def send(self, *command: str | bytes | int) -> "asyncio.Future[Any]":
        reply = self._loop.create_future()
        self._queue.append((command, reply))
        if self._sender is None:
            self._sender = self._loop.create_task(self._send_queue())
        return reply

    def all_answered(self) -> "asyncio.Future[Any]":
        """Done once every command sent so far has been answered, or has failed."""

        async def wait() -> None:
            # Commands are answered in order, and a busy connection may never fall idle.
            await asyncio.gather(self.send("EXISTS", self._url.prefix), return_exceptions=True)
            await asyncio.gather(*self._redirected, return_exceptions=True)

        return self._loop.create_task(wait())

    async def _send_queue(self) -> None:
        try:
            while batch := self._queue:
                self._queue = []
                results = await self._results([command for command, _ in batch])
                for (command, reply), result in zip(batch, results, strict=True):
                    if isinstance(result, REDIRECTIONS) and not reply.cancelled():
                        task = self._loop.create_task(self._redirect(command, reply))
                        self._redirected.add(task)
                        task.add_done_callback(self._redirected.discard)
                    else:
                        self._answer(reply, result)
        finally:
            self._sender = None

    async def _results(self, commands: list[Command]) -> Sequence[Any]:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                results = await self.topology.exchange(commands)
                # Redis forgets scripts when it restarts. Such a command did not run, so resend it.
                if lost := [i for i, each in enumerate(results) if isinstance(each, NoScriptError)]:
                    again = [_with_its_script(commands[i]) for i in lost]
                    for i, result in zip(lost, await self.topology.exchange(again), strict=True):
                        results[i] = result
                return results
        except Exception as error:
            # Replies may still be on their way, and must not reach the next batch.
            await self.topology.disconnect()
            return [error] * len(commands)

    async def _redirect(self, command: Command, reply: "asyncio.Future[Any]") -> None:
        assert isinstance(self.topology, Cluster)
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                self._answer(reply, await self.topology.redirect(_with_its_script(command)))
        except Exception as error:
            self._answer(reply, error)

    def _answer(self, reply: "asyncio.Future[Any]", result: Any) -> None:
        if reply.cancelled():
            return
        if isinstance(result, Exception):
            reply.set_exception(self.unavailable(result))
        else:
            reply.set_result(result)

    def unavailable(self, error: Exception) -> Unavailable:
        cause = "it did not answer in time" if isinstance(error, TimeoutError) else str(error)
        if isinstance(error.__context__, ConnectionRefusedError):
            cause = "nothing is listening there"
        # Redis and its client may quote a command's arguments, and those hold cards.
        cause = re.split(r", with args|\W*EVAL", cause)[0].rstrip(". ")
        if _STRICT_TLS.search(cause):
            cause = f"{cause}. {_STRICT_TLS_ADVICE}"
        is_wrong_type = isinstance(error, ResponseError) and cause.startswith("WRONGTYPE")
        kind = WrongType if is_wrong_type else Unavailable
        return kind(f"Cannot use Redis at {self._url.name}: {cause}.")

    async def close(self) -> None:
        while busy := [*self._redirected, *filter(None, [self._sender])]:
            await asyncio.wait(busy)
        await self.topology.close()


def _with_its_script(command: Command) -> Command:
    return ("EVAL", _SCRIPTS[command[1]], *command[2:]) if command[0] == "EVALSHA" else command
