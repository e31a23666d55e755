"""The store on Redis streams."""

import asyncio
import re
import time
from collections.abc import AsyncIterator
from typing import Any, Literal
from urllib.parse import parse_qsl, urlencode, urlsplit

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError, ResponseError

from ginrummy_service.store.contract import Row, Store, StoreError, Write
from ginrummy_service.store.redis_connection import (
    FAULTS,
    KEEP_ALIVE,
    TIMEOUT_SECONDS,
    WRITE,
    RedisConnection,
)
from ginrummy_service.store.redis_pubsub import PubSub

_SAFE_SETTINGS = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}


class RedisStore(Store):
    def __init__(self, redis: RedisConnection, name: str, prefix: str) -> None:
        super().__init__()
        self.name, self._redis = name, redis
        self._streams, self._indexes = f"{prefix}:stream:", f"{prefix}:index:"
        self._heartbeats, self._counters = f"{prefix}:pulse:", f"{prefix}:writes:"
        self._channels = f"{prefix}:wake:"
        self._pubsub = PubSub(redis, self.notifier, self._channels)

    @classmethod
    async def open(cls, url: str) -> "RedisStore":
        """Opens a Redis URL. Its `prefix` parameter keeps several clubs apart in one Redis."""
        try:
            parts = urlsplit(url)
            query = dict(parse_qsl(parts.query))
            prefix = query.pop("prefix", "ginrummy")
            name = f"{parts.hostname or 'localhost'}:{parts.port or 6379}"
            if "@" in parts.query + parts.fragment or not re.fullmatch(r"/?\d*/?", parts.path):
                raise ValueError
            redis = RedisConnection(parts._replace(query=urlencode(query)).geturl(), name)
        except (ValueError, TypeError, RedisError):
            # The URL may hold a password, so it is never quoted.
            raise StoreError(
                "The Redis URL is malformed; write redis://[USER:PASSWORD@]HOST:PORT[/DB],"
                " with any special characters in the password percent-encoded."
            ) from None
        if not re.fullmatch(r"[\w.-]{1,64}", prefix, re.ASCII):
            raise StoreError("The Redis prefix must be 1 to 64 letters, digits, dots or hyphens.")
        try:
            await _check_version(redis, name)
            seconds, microseconds = await redis.send("TIME")
            await redis.detect_cluster()
        except StoreError:
            await redis.close()
            raise
        store = cls(redis, name, prefix)
        store._set_clock(int(seconds) * 1000 + int(microseconds) / 1000)
        return store

    def _commit(self, write: Write) -> "asyncio.Future[bool]":
        appends, puts, removes, wakes, counted = write
        keys: list[str] = []
        arguments: list[str | bytes | int] = [len(appends), len(removes), len(puts)]
        for stream, expected, (tip, body) in appends:
            keys.append(self._streams + stream)
            arguments += (tip.version, expected.digest, tip.digest + body)
        for index, member in (*removes, *puts):
            keys.append(self._indexes + index)
            arguments.append(member)
        if counted:
            keys.append(self._counters + appends[0].stream.partition("}")[0] + "}")
        # Listeners here are notified directly. A cluster cannot count subscribers on other nodes.
        subscribed = () if self._redis.is_cluster else self._pubsub.confirmed
        for channel in wakes:
            arguments += (self._channels + channel, int(channel in subscribed))
        return self._redis.send("EVALSHA", WRITE.sha, len(keys), *keys, *arguments)

    def _writes_done(self) -> "asyncio.Future[Any]":
        # Commands are answered in order, and a busy link may never fall idle.
        behind = self._redis.send("EXISTS", self._counters)
        return asyncio.gather(behind, return_exceptions=True)

    async def _rows(self, stream: str, first: int) -> list[Row]:
        return _as_rows(await self._redis.send("XRANGE", self._streams + stream, first, "+"))

    async def _last_rows(self, stream: str, count: int) -> list[Row]:
        key = self._streams + stream
        return _as_rows(await self._redis.send("XREVRANGE", key, "+", "-", "COUNT", count))

    async def members(
        self, index: str, *, limit: int, after: str = "", before: str = "", reverse: bool = False
    ) -> list[str]:
        low, high = f"({after}" if after else "-", f"({before}" if before else "+"
        bounds = (high, low, "BYLEX", "REV") if reverse else (low, high, "BYLEX")
        members = await self._redis.send(
            "ZRANGE", self._indexes + index, *bounds, "LIMIT", 0, limit
        )
        return [member.decode() for member in members]

    async def count(self, index: str) -> int:
        return int(await self._redis.send("ZCARD", self._indexes + index))

    async def keep_alive(self, name: str, lasts_ms: int) -> int:
        asked = time.monotonic()
        now, since = await self._redis.send(
            "EVALSHA", KEEP_ALIVE.sha, 1, self._heartbeats + name, lasts_ms
        )
        # Redis read its clock at some time between question and answer, which may be far apart.
        earliest, latest = int(now), int(now) + 1 + (time.monotonic() - asked) * 1000
        if not earliest <= (ours := self.now()) <= latest:
            self._set_clock(earliest if ours < earliest else latest)
        return int(since)

    async def probe(self) -> None:
        keys = await self._redis.key_on_each_node(self._heartbeats + "node")
        await asyncio.gather(*(self._redis.send("SET", key, "", "PX", 1000) for key in keys))

    async def alive_since(self, name: str) -> int | None:
        since = await self._redis.send("GET", self._heartbeats + name)
        return int(since) if since else None

    async def mark(self, tag: str) -> int:
        return int(await self._redis.send("GET", self._counters + tag) or 0)

    async def names(self, kind: Literal["stream", "index"]) -> AsyncIterator[str]:
        prefix = self._streams if kind == "stream" else self._indexes
        seen: set[bytes] = set()  # SCAN may give a key twice.
        async for node in self._primaries():
            cursor = None
            while cursor != b"0":
                scan = ("SCAN", cursor or 0, "MATCH", f"{prefix}*", "COUNT", 1000)
                cursor, keys = await self._ask(node, *scan)
                for key in set(keys) - seen:
                    seen.add(key)
                    yield key.decode().removeprefix(prefix)

    async def warnings(self) -> list[str]:
        found = []
        async for node in self._primaries():
            for setting, safe in _SAFE_SETTINGS.items():
                reply = await self._ask(node, "CONFIG", "GET", setting, refusal=[])
                actual = reply[1].decode() if reply else "unknown"
                if actual != safe:
                    found.append(
                        f"Redis has {setting} {actual}; unless it is {safe}, moves can be lost."
                    )
        return list(dict.fromkeys(found))

    async def _primaries(self) -> AsyncIterator[AbstractConnection]:
        try:
            async for connection in self._redis.spare_connections():
                try:
                    yield connection
                finally:
                    await connection.disconnect(nowait=True)
        except FAULTS as error:
            raise self._redis.unavailable(error) from None

    async def _ask(self, node: AbstractConnection, *command: Any, refusal: Any = None) -> Any:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await node.send_command(*command)
                return await node.read_response()
        except FAULTS as error:
            if refusal is not None and isinstance(error, ResponseError):
                return refusal
            raise self._redis.unavailable(error) from None

    async def close(self) -> None:
        await self._pubsub.close()
        await self._redis.close()


async def _check_version(redis: RedisConnection, name: str) -> None:
    version = re.search(rb"redis_version:(\d+)", await redis.send("INFO", "server"))
    if version and int(version[1]) < 7:
        raise StoreError(f"Redis at {name} is version {int(version[1])}; 7.0 or later is needed.")


def _as_rows(reply: list[Any]) -> list[Row]:
    return [
        (int(id_.partition(b"-")[0]), fields[1], int(fields[3]) if len(fields) > 2 else 0)
        for id_, fields in reply
    ]
