"""A unary call, by the Connect protocol: a POST of one message, in binary or as JSON."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from aiohttp import web
from google.protobuf import json_format
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from ginrummy_gateway.errors import too_large
from ginrummy_gateway.upstream import Upstream
from ginrummy_service.lanes import Caller, Lane, Reader
from ginrummy_service.limits import MESSAGE_BYTES
from ginrummy_service.refusals import invalid, over_limit

_JSON, _PROTO = "application/json", "application/proto"
_SMALL_BYTES = 8 * 1024
_JSON_SHARE = 0.3
# Large answers that wait for their callers to read them.
WAITING_BYTES, ALL_WAITING_BYTES = 16 * 2**20, 128 * 2**20


class Unary:
    def __init__(self, upstream: Upstream) -> None:
        self._upstream = upstream
        self._lane = Lane(_JSON_SHARE)
        self._waiting: Counter[str] = Counter()

    async def relay(
        self,
        method: MethodDescriptor,
        request: web.BaseRequest,
        response: web.StreamResponse,
        caller: Caller,
    ) -> None:
        metadata = self._upstream.metadata(method, request.headers, caller)
        body, as_json = await _body(request), request.content_type == _JSON
        asked = _from_json(method, body) if as_json else body
        async with self._upstream.call(method, asked, metadata) as call:
            answer: bytes = await call
        if as_json:
            with self._holding(caller, len(answer)):
                message = GetMessageClass(method.output_type).FromString(answer)
                answer = (await _to_json(message, Reader(self._lane, caller))).encode()
        with self._holding(caller, len(answer)):
            response.content_type, response.content_length = request.content_type, len(answer)
            await response.prepare(request)
            await response.write_eof(answer)

    @contextmanager
    def _holding(self, caller: Caller, size: int) -> Iterator[None]:
        if size < _SMALL_BYTES:
            yield
            return
        if self._waiting[caller.key] > WAITING_BYTES or self._waiting[""] > ALL_WAITING_BYTES:
            raise over_limit("TOO_MANY_CALLS", "Slow down: earlier answers are still unread.")
        held = Counter({caller.key: size, "": size})
        self._waiting += held
        try:
            yield
        finally:
            self._waiting -= held


async def _body(request: web.BaseRequest) -> bytes:
    if request.method != "POST":
        raise invalid("BAD_HTTP_METHOD", "This call is made with POST.")
    if request.content_type not in (_JSON, _PROTO) or "Content-Encoding" in request.headers:
        raise invalid(
            "BAD_CONTENT_TYPE", f"Send Content-Type: {_JSON} or {_PROTO}, with no compression."
        )
    if (request.content_length or 0) > MESSAGE_BYTES:
        raise too_large()
    if request.headers.get("Expect", "").lower() == "100-continue" and request.transport:
        request.transport.write(b"HTTP/1.1 100 Continue\r\n\r\n")
    try:
        return await request.clone(client_max_size=MESSAGE_BYTES).read()
    except web.HTTPRequestEntityTooLarge:
        raise too_large() from None


def _from_json(method: MethodDescriptor, body: bytes) -> bytes:
    message, body = GetMessageClass(method.input_type)(), body.strip() or b"{}"
    try:
        if not body.startswith(b"{"):
            raise json_format.ParseError("It must be an object.")
        return bytes(json_format.Parse(body, message).SerializeToString())
    except (json_format.ParseError, UnicodeError) as error:
        why = str(error).partition("\n")[0][:200]
        raise invalid(
            "BAD_REQUEST", f"The body is not a {method.input_type.name} in JSON. {why}"
        ) from None


async def _to_json(message: Message, reader: Reader) -> str:
    """A long list is written an item a turn, since a whole page takes seconds."""
    lists = []
    if message.ByteSize() > _SMALL_BYTES:
        for field, items in message.ListFields():
            if field.is_repeated and field.message_type:
                written = [await reader.compute(partial(_dumped, each)) for each in items]
                lists.append(f'"{field.json_name}": [{", ".join(written)}]')
                message.ClearField(field.name)
    return "{" + ", ".join(filter(None, [*lists, _dumped(message)[1:-1]])) + "}"


def _dumped(message: Message) -> str:
    return json.dumps(json_format.MessageToDict(message))
