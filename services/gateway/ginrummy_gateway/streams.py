"""A streaming call, as a WebSocket: a text frame of headers, messages, then a text frame of status.

Over plain HTTP/1.1 a browser has six connections to share between its tabs, and streams would
use them up.
"""

import asyncio
import contextlib
import json
from collections.abc import Callable
from typing import Any

import grpc
from aiohttp import WSCloseCode, WSMsgType, web
from google.protobuf.descriptor import MethodDescriptor

from ginrummy_gateway.errors import error_json, too_large
from ginrummy_gateway.upstream import Upstream
from ginrummy_service.lanes import Caller
from ginrummy_service.limits import MESSAGE_BYTES
from ginrummy_service.refusals import REASON_KEY, Refusal, invalid, refusal_for, shutting_down

_PING_SECONDS = 30  # A sleeping phone stops answering, and so leaves the queue.
_CLOSING_SECONDS = 2


class _Closed(Exception):
    """The browser has gone."""


class Streams:
    def __init__(
        self, upstream: Upstream, note_progress: Callable[[web.BaseRequest], None]
    ) -> None:
        self._upstream, self._note_progress = upstream, note_progress
        self._relays: set[asyncio.Task[None]] = set()

    async def relay(
        self, method: MethodDescriptor, request: web.BaseRequest, caller: Caller
    ) -> web.StreamResponse:
        # A frame somewhat too large gets a sentence. aiohttp closes on a larger one, with 1009.
        socket = web.WebSocketResponse(
            max_msg_size=2 * MESSAGE_BYTES,
            heartbeat=_PING_SECONDS,
            timeout=_CLOSING_SECONDS,
            compress=False,
        )
        is_plain = request.headers.get("Sec-WebSocket-Key", "").isascii()
        if not (is_plain and socket.can_prepare(request).ok):
            raise invalid("BAD_HTTP_METHOD", "This call is a stream; open it as a WebSocket.")
        await socket.prepare(request)
        relay = asyncio.create_task(self._pass_messages(method, request, socket, caller))
        self._relays.add(relay)
        try:
            await asyncio.wait([relay])
        finally:
            self._relays.discard(relay)
            relay.cancel()
        error = shutting_down() if relay.cancelled() else relay.exception()
        if not isinstance(error, _Closed | ConnectionError):
            with contextlib.suppress(ConnectionError):
                await socket.send_json(_status(error))
        await socket.close(code=WSCloseCode.OK)
        return socket

    def end_all(self) -> None:
        for relay in self._relays:
            relay.cancel()

    async def _pass_messages(
        self,
        method: MethodDescriptor,
        request: web.BaseRequest,
        socket: web.WebSocketResponse,
        caller: Caller,
    ) -> None:
        metadata = self._upstream.metadata(method, await _headers(socket), caller)
        asked = None if method.client_streaming else await _message(socket)
        is_answered = asyncio.Event()

        async def upwards(call: Any) -> None:
            while True:
                message = await _message(socket)
                if not method.client_streaming:
                    raise invalid("BAD_REQUEST", "This call takes one message.")
                # A write fails only when the call has, and reading it says why.
                with contextlib.suppress(grpc.aio.AioRpcError, asyncio.InvalidStateError):
                    await call.write(message)
                # A write to a call that is being refused would cost it its status.
                await is_answered.wait()

        async def downwards(call: Any) -> None:
            while (message := await call.read()) is not grpc.aio.EOF:
                is_answered.set()
                await socket.send_bytes(message)
                self._note_progress(request)

        async with self._upstream.call(method, asked, metadata) as call:
            tasks = [asyncio.create_task(each(call)) for each in (downwards, upwards)]
            try:
                done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                done.pop().result()
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)


async def _frame(socket: web.WebSocketResponse) -> object:
    frame = await socket.receive()
    if frame.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
        raise _Closed
    if len(frame.data) > MESSAGE_BYTES:
        raise too_large()
    return frame.data


async def _headers(socket: web.WebSocketResponse) -> dict[str, str]:
    frame = await _frame(socket)
    with contextlib.suppress(ValueError, RecursionError):
        headers = json.loads(frame) if isinstance(frame, str) else None
        if isinstance(headers, dict) and all(isinstance(each, str) for each in headers.values()):
            return {name.lower(): value for name, value in headers.items()}
    raise invalid(
        "BAD_REQUEST", "A stream begins with a text frame: its headers, as a JSON object."
    )


async def _message(socket: web.WebSocketResponse) -> bytes:
    if not isinstance(frame := await _frame(socket), bytes):
        raise invalid("BAD_REQUEST", "After the headers, each frame is one message, in binary.")
    return frame


def _status(error: BaseException | None) -> dict[str, Any]:
    if not isinstance(error, Exception):
        return {}
    refusal: Refusal = refusal_for(error)
    return {"error": error_json(refusal), "metadata": {REASON_KEY: [refusal.reason]}}
