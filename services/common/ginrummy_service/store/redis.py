"""The store on Redis streams."""

import asyncio
import contextlib
import time
from collections.abc import AsyncGenerator, AsyncIterator, Collection, Sequence
from typing import Any

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoPermissionError, RedisError, ResponseError

from ginrummy_service.store.contract import Names, Store
from ginrummy_service.store.entries import Row, Tip, Write
from ginrummy_service.store.errors import Damaged, StoreError
from ginrummy_service.store.keys import holds_notes
from ginrummy_service.store.redis_connection import (
    KEEP_ALIVE,
    REPLACE,
    TIMEOUT_SECONDS,
    WRITE,
    RedisConnection,
    WrongType,
)
from ginrummy_service.store.redis_pubsub import PubSub
from ginrummy_service.store.redis_topology import FAULTS, Cluster
from ginrummy_service.store.redis_url import SENTINEL_FORM, RedisUrl

_SAFE_SETTINGS = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}


class RedisStore(Store):
    def __init__(self, redis: RedisConnection, name: str, prefix: str) -> None:
        super().__init__()
        self.name, self._redis = name, redis
        self._streams, self._indexes = f"{prefix}:stream:", f"{prefix}:index:"
        self._heartbeats, self._counters = f"{prefix}:pulse:", f"{prefix}:writes:"
        self._notes, self._channels = f"{prefix}:notes:", f"{prefix}:wake:"
        self._pubsub = PubSub(redis, self.notifier, self._channels)

    @classmethod
    async def open(cls, location: str) -> "RedisStore":
        try:
            url = RedisUrl.parse(location)
            redis = RedisConnection(url)
        except (ValueError, TypeError, RedisError):
            usual_form = "redis://[USER:PASSWORD@]HOST:PORT[/DB]"
            form = SENTINEL_FORM if "+sentinel:" in location.lower() else usual_form
            raise StoreError(
                f"The Redis URL is malformed; write {form},"
                " with any special characters in the password percent-encoded."
            ) from None
        try:
            microseconds = await redis.start()
        except BaseException:
            await redis.close()
            raise
        store = cls(redis, url.name, url.prefix)
        store._set_clock(microseconds / 1000)
        return store

    def _index_key(self, index: str) -> str:
        return (self._notes if holds_notes(index) else self._indexes) + index

    def _commit(self, write: Write) -> "asyncio.Future[bool]":
        appends, puts, removes, wakes, counted, needs = write
        keys: list[str] = []
        arguments: list[Any] = [len(appends), len(removes), len(puts), len(needs)]
        for stream, expected, (tip, body) in appends:
            keys.append(self._streams + stream)
            arguments += (tip.version, expected.digest, tip.digest + body)
        for index, member_or_limit in (*removes, *puts, *needs):
            keys.append(self._index_key(index))
            arguments.append(member_or_limit)
        if counted:
            keys.append(self._counters + appends[0].stream.partition("}")[0] + "}")
        # Listeners here are notified directly. A cluster cannot count subscribers on other nodes.
        subscribed = () if isinstance(self._redis.topology, Cluster) else self._pubsub.confirmed
        for channel in wakes:
            arguments += (self._channels + channel, int(channel in subscribed))
        return self._redis.send("EVALSHA", WRITE.sha, len(keys), *keys, *arguments)

    def _writes_done(self) -> "asyncio.Future[Any]":
        return self._redis.all_answered()

    async def _replace(self, stream: str, expected: Tip, version: int, value: bytes) -> bool:
        tip, stub = b"%d-0%b" % expected, b"%d-0%b" % (version, value)
        key = self._streams + stream
        return bool(await self._redis.send("EVALSHA", REPLACE.sha, 1, key, tip, stub))

    async def rows(self, stream: str, first: int, count: int) -> list[Row]:
        rows = await self._range("XRANGE", stream, first, "+", count)
        return rows if rows and rows[0][0] >= first else []

    async def _last_rows(self, stream: str, count: int) -> list[Row]:
        return await self._range("XREVRANGE", stream, "+", "-", count)

    async def _range(
        self, command: str, stream: str, start: int | str, end: str, count: int
    ) -> list[Row]:
        """Gives the stub alone, whatever the range, if that is all that the stream has."""
        key, send = self._streams + stream, self._redis.send
        with contextlib.suppress(WrongType):
            return _as_rows(await send(command, key, start, end, "COUNT", count))
        with contextlib.suppress(WrongType):  # An append has just made it a stream again.
            version, _, value = (await send("GET", key) or b"").partition(b"-0")
            if not version.isdigit():
                raise Damaged(stream, 1, "has been replaced by something else")
            return [(int(version), value, 0, True)]
        return _as_rows(await send(command, key, start, end, "COUNT", count))

    async def members_of_each(
        self,
        indexes: Sequence[str],
        limit: int,
        after: str = "",
        before: str = "",
        reverse: bool = False,
    ) -> list[list[str]]:
        low, high = f"({after}" if after else "-", f"({before}" if before else "+"
        bounds = (high, low, "BYLEX", "REV") if reverse else (low, high, "BYLEX")
        replies = [
            self._redis.send("ZRANGE", self._index_key(index), *bounds, "LIMIT", 0, limit)
            for index in indexes
        ]
        return [[member.decode() for member in each] for each in await asyncio.gather(*replies)]

    async def count(self, index: str) -> int:
        return int(await self._redis.send("ZCARD", self._index_key(index)))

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

    async def claim(self, names: Sequence[str], lasts_ms: int) -> list[bool]:
        replies = [
            self._redis.send("SET", self._heartbeats + name, self.now(), "NX", "PX", lasts_ms)
            for name in names
        ]
        return list(map(bool, await asyncio.gather(*replies)))

    async def probe(self, tags: Collection[str] = ()) -> None:
        cluster, send = self._redis.topology, self._redis.send
        if not isinstance(cluster, Cluster):
            return
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                keys = await cluster.key_on_each_node(self._heartbeats + "node")
        except FAULTS as error:
            raise self._redis.unavailable(error) from None
        await asyncio.gather(
            *(send("SET", key, "", "PX", 1000) for key in keys),
            # A slot that is moving refuses several keys together, as it does most writes.
            *(send("EXISTS", *(self._heartbeats + tag + n for n in "12")) for tag in tags),
        )

    async def alive_since(self, name: str) -> int | None:
        since = await self._redis.send("GET", self._heartbeats + name)
        return min(int(since), self.now()) if since else None

    async def mark(self, tag: str) -> int:
        return int(await self._redis.send("GET", self._counters + tag) or 0)

    async def names(self, kind: Names) -> AsyncGenerator[str]:
        prefix = {"index": self._indexes, "notes": self._notes}.get(kind, self._streams)
        only = ("TYPE", "stream") if kind == "unarchived" else ()
        seen: set[bytes] = set()  # SCAN may give a key twice.
        async for node in self._primaries():
            cursor = None
            while cursor != b"0":
                scan = ("SCAN", cursor or 0, "MATCH", f"{prefix}*", "COUNT", 1000, *only)
                cursor, keys = await self._ask(node, *scan)
                keys = set(keys) - seen
                seen.update(() if only else keys)
                for key in keys:
                    yield key.decode().removeprefix(prefix)

    async def warnings(self) -> list[str]:
        found = []
        async for node in self._primaries():
            for setting, safe in _SAFE_SETTINGS.items():
                actual = "unknown"
                with contextlib.suppress(ResponseError, IndexError):
                    reply = await self._ask(node, "CONFIG", "GET", setting, raising=ResponseError)
                    actual = reply[1].decode()
                if actual != safe:
                    found.append(
                        f"Redis has {setting} {actual}; unless it is {safe}, moves can be lost."
                    )
            try:
                await self._ask(node, "PUBLISH", self._channels, "", raising=NoPermissionError)
                await self._ask(node, "SUBSCRIBE", self._channels, raising=NoPermissionError)
            except NoPermissionError:
                found.append(
                    "This Redis user may not use channels, so other replicas hear of a move up "
                    f"to 15 seconds late; add &{self._channels}* +@pubsub to its ACL."
                )
        return list(dict.fromkeys(found))

    async def _primaries(self) -> AsyncIterator[AbstractConnection]:
        try:
            for connection in await self._redis.topology.spare_connections():
                try:
                    yield connection
                finally:
                    await connection.disconnect(nowait=True)
        except FAULTS as error:
            raise self._redis.unavailable(error) from None

    async def _ask(self, node: AbstractConnection, *command: Any, raising: Any = ()) -> Any:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await node.send_command(*command)
                return await node.read_response()
        except raising:
            raise
        except FAULTS as error:
            raise self._redis.unavailable(error) from None

    async def close(self) -> None:
        await self._pubsub.close()
        await self._redis.close()


def _as_rows(reply: list[Any]) -> list[Row]:
    return [
        (
            int(id_.partition(b"-")[0]),
            fields[1],
            int(fields[3]) if len(fields) > 2 else 0,
            fields[0] == b"stub",
        )
        for id_, fields in reply
    ]
