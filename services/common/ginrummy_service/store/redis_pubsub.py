"""Notifications of other replicas' writes, over one Pub/Sub connection for all listeners."""

import asyncio
import contextlib
import random

from redis.asyncio.connection import AbstractConnection

from ginrummy_service.store.notifier import Notifier, Wake
from ginrummy_service.store.redis_connection import FAULTS, RedisConnection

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
        # A task group that fails just as it is cancelled forgets that it was.
        while not self._closing:
            with contextlib.suppress(*FAULTS, ExceptionGroup):
                # A cluster passes each message to all its nodes, so any of them will do.
                connections = [each async for each in self._redis.spare_connections()]
                await self._listen_on(random.choice(connections))
            self.confirmed.clear()
            await asyncio.sleep(_RECONNECT_SECONDS)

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
