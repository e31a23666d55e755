"""A TCP relay on loopback, in front of one of the test's own servers, which can fail on demand."""

import asyncio

from ginrummy_service.store.redis_connection import WRITE
from tests.support.processes import free_port


class Relay:
    def __init__(self, port):
        self.port, self.to = free_port(), port
        self.address = f"127.0.0.1:{self.port}"
        self.deaf = False  # While set, replies vanish.
        self.after_write = None  # Called when Redis has made a write, before anyone hears of it.
        self._ends, self._dialling = set(), set()

    async def __aenter__(self):
        loop = asyncio.get_running_loop()
        self._server = await loop.create_server(lambda: _Caller(self), "127.0.0.1", self.port)
        return self

    async def __aexit__(self, *_):
        self._server.close()
        await asyncio.gather(*self._dialling)
        self.cut()

    @property
    def in_use(self):
        return bool(self._ends)

    def silence(self):
        """The connections open now stay open and carry nothing, as when a machine loses power."""
        for end in self._ends:
            end.transport.pause_reading()

    def cut(self, subscribers=True):
        """Breaks every connection, or all but those on which Redis sends wakes. New ones work."""
        self.deaf = False
        for end in list(self._ends):
            if subscribers or not end.subscribes:
                end.transport.abort()


class _End(asyncio.Protocol):
    subscribes = False

    def __init__(self, relay, peer=None):
        self.relay, self.peer = relay, peer

    def connection_made(self, transport):
        self.transport = transport
        self.relay._ends.add(self)

    def connection_lost(self, _):
        self.relay._ends.discard(self)
        if self.peer:
            self.peer.transport.close()

    def pass_on(self, data):
        if not self.peer.transport.is_closing():
            self.peer.transport.write(data)


class _Caller(_End):
    is_writing = False

    def connection_made(self, transport):
        super().connection_made(transport)
        self._early = b""
        dialling = asyncio.ensure_future(self._dial())
        self.relay._dialling.add(dialling)
        dialling.add_done_callback(self.relay._dialling.discard)

    async def _dial(self):
        try:
            _, self.peer = await asyncio.get_running_loop().create_connection(
                lambda: _Server(self.relay, self), "127.0.0.1", self.relay.to
            )
        except OSError:
            self.transport.abort()
        else:
            self.data_received(self._early)
            if self.transport.is_closing():
                self.peer.transport.close()

    def data_received(self, data):
        if self.peer is None:
            self._early += data
        else:
            self.is_writing |= WRITE.sha.encode() in data or WRITE.text in data
            if b"SUBSCRIBE" in data:
                self.subscribes = self.peer.subscribes = True
            self.pass_on(data)


class _Server(_End):
    def data_received(self, data):
        was_writing, self.peer.is_writing = self.peer.is_writing, False
        if was_writing and self.relay.after_write and b":1\r\n" in data:
            self.relay.after_write()
        if not self.relay.deaf:
            self.pass_on(data)
