"""Just enough HTTP/2 to load a gRPC server. A real client would cost as much as the server does."""

import asyncio
import struct
from collections import deque
from typing import Any

_HEAD = struct.Struct(">IBI")  # Length and kind, flags, stream.
_DATA, _HEADERS, _RESET, _SETTINGS, _PING, _GO_AWAY, _WINDOW = 0, 1, 3, 4, 6, 7, 8
_ACK = _END_STREAM = 1
_END_HEADERS = 4
_WIDE = 2**30  # A window that no run fills.


class Stream:
    def __init__(self, connection: "Connection", number: int) -> None:
        self._connection, self._number = connection, number
        self._partial = b""
        self._messages: deque[bytes | None] = deque()
        self._waiter: asyncio.Future[None] | None = None

    def write(self, message: bytes, last: bool = False) -> None:
        self._connection.send(
            _DATA, _END_STREAM * last, self._number, len(message).to_bytes(5) + message
        )

    async def read(self) -> bytes:
        while not self._messages:
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter
        if (message := self._messages.popleft()) is None:
            raise ConnectionError("The server ended a stream.")
        return message

    def receive(self, data: bytes) -> None:
        data = self._partial + data
        while len(data) >= (end := 5 + int.from_bytes(data[1:5])):
            self.deliver(data[5:end])
            data = data[end:]
        self._partial = data

    def deliver(self, message: bytes | None) -> None:
        self._messages.append(message)
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)


class Connection(asyncio.Protocol):
    def __init__(self) -> None:
        self._streams: dict[int, Stream] = {}
        self._partial = b""

    def open(self, path: str, token: str) -> Stream:
        number = 2 * len(self._streams) + 1
        headers = {":method": "POST", ":scheme": "http", ":path": path, ":authority": "localhost"}
        headers |= {"content-type": "application/grpc", "te": "trailers"}
        headers["authorization"] = f"Bearer {token}"
        block = b"".join(b"\0" + _literal(name) + _literal(text) for name, text in headers.items())
        self.send(_HEADERS, _END_HEADERS, number, block)
        self._streams[number] = Stream(self, number)
        return self._streams[number]

    def send(self, kind: int, flags: int, stream: int, payload: bytes) -> None:
        self._transport.write(_HEAD.pack(len(payload) << 8 | kind, flags, stream) + payload)

    def connection_made(self, transport: Any) -> None:
        self._transport = transport
        transport.write(b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n")
        self.send(_SETTINGS, 0, 0, struct.pack(">HI", 4, _WIDE))
        self.send(_WINDOW, 0, 0, _WIDE.to_bytes(4))

    def connection_lost(self, exc: Exception | None) -> None:
        for stream in self._streams.values():
            stream.deliver(None)

    def data_received(self, data: bytes) -> None:
        data, at = self._partial + data, 0
        while at + _HEAD.size <= len(data):
            sized_kind, flags, number = _HEAD.unpack_from(data, at)
            end = at + _HEAD.size + (sized_kind >> 8)
            if end > len(data):
                break
            self._hear(sized_kind & 255, flags, number, data[at + _HEAD.size : end])
            at = end
        self._partial = data[at:]

    def _hear(self, kind: int, flags: int, number: int, payload: bytes) -> None:
        if kind == _DATA:
            self._streams[number].receive(payload)
        elif kind in (_SETTINGS, _PING) and not flags & _ACK:
            self.send(kind, _ACK, 0, payload if kind == _PING else b"")
        elif kind == _RESET or (kind == _HEADERS and flags & _END_STREAM):
            self._streams[number].deliver(None)
        elif kind == _GO_AWAY:
            self._transport.close()


def _literal(text: str) -> bytes:
    size = len(text)
    return bytes([size] if size < 127 else [127, size - 127]) + text.encode()
