"""Notifications of other replicas' writes, over one Pub/Sub connection for all listeners."""

import asyncio
import contextlib
import random
import time

from redis.asyncio.connection import AbstractConnection

from ginrummy_service.store.notifier import Notifier, Wake
from ginrummy_service.store.redis_connection import RedisConnection
from ginrummy_service.store.redis_topology import FAULTS

_RECONNECT_SECONDS = 0.25
_PING_SECONDS = 3.0


class PubSub:
    def __init__(self, redis: RedisConnection, notifier: Notifier, prefix: str) -> None:
        self._redis, self._notifier, self._prefix = redis, notifier, prefix
        self.confirmed: set[str] = set()
        self._changed: set[str] = set()
        self._has_changes = asyncio.Event()
        self._heard = self._closing = False
        notifier.on_change = self._note_change
        self._task = asyncio.create_task(self._stay_subscribed())

    def _note_change(self, channel: str) -> None:
        self.confirmed.discard(channel)
        self._changed.add(channel)
        self._has_changes.set()

    async def _stay_subscribed(self) -> None:
        pause = _RECONNECT_SECONDS
        # A task group that fails just as it is cancelled forgets that it was.
        while not self._closing:
            started = time.monotonic()
            with contextlib.suppress(*FAULTS, ExceptionGroup):
                self._redis.topology.primary_changed.clear()
                # A cluster passes each message to all its nodes, so any of them will do.
                await self._listen_on(random.choice(await self._redis.topology.spare_connections()))
            self.confirmed.clear()
            # A connection that is refused at once, as by an ACL, is tried less and less often.
            is_refused = time.monotonic() - started < _RECONNECT_SECONDS
            pause = min(2 * pause, _PING_SECONDS / 2) if is_refused else _RECONNECT_SECONDS
            await asyncio.sleep(pause)

    async def _listen_on(self, connection: AbstractConnection) -> None:
        try:
            async with asyncio.timeout(_PING_SECONDS):
                await connection.connect()
            for channel in self._notifier.channels:
                self._note_change(channel)
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._send_changes(connection))
                tasks.create_task(self._receive(connection))
                tasks.create_task(self._notice_silence(connection))
                tasks.create_task(self._notice_failover())
        finally:
            await connection.disconnect(nowait=True)

    async def _send_changes(self, connection: AbstractConnection) -> None:
        while await self._has_changes.wait():
            self._has_changes.clear()
            changed, self._changed = self._changed, set()
            wanted = changed & self._notifier.channels.keys()
            for command, channels in (("SUBSCRIBE", wanted), ("UNSUBSCRIBE", changed - wanted)):
                if channels:
                    names = [self._prefix + channel for channel in channels]
                    await connection.send_command(command, *names, check_health=False)

    async def _notice_silence(self, connection: AbstractConnection) -> None:
        """A machine that dies closes no connection."""
        self._heard = True
        while self._heard:
            self._heard = False
            await connection.send_command("PING", check_health=False)
            await asyncio.sleep(_PING_SECONDS)
        raise TimeoutError

    async def _notice_failover(self) -> None:
        """The new primary would not count a subscriber who stayed on the old one."""
        await self._redis.topology.primary_changed.wait()
        raise ConnectionResetError

    async def _receive(self, connection: AbstractConnection) -> None:
        while True:
            reply, self._heard = await connection.read_response(), True
            if len(reply) != 3:
                continue  # The answer to a ping.
            kind, name, _ = reply
            channel = name.decode().removeprefix(self._prefix)
            if kind == b"subscribe" and channel in self._notifier.channels:
                self.confirmed.add(channel)
            elif kind == b"unsubscribe":
                self.confirmed.discard(channel)
            # A confirmation notifies too: a write may have come just before the subscription.
            self._notifier.notify([channel], Wake.OTHER)

    async def close(self) -> None:
        self._closing = True
        self._task.cancel()
        await asyncio.wait([self._task])
