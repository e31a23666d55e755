"""The one way into a service: every call is limited, parsed, counted and guarded here."""

import re
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, TypeVar

import grpc
from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from google.protobuf.message import DecodeError, Message
from google.protobuf.message_factory import GetMessageClass

from ginrummy_rules.options import Rules, level_of
from ginrummy_service import metrics
from ginrummy_service.limits import Limits, RateLimiter
from ginrummy_service.refusals import invalid, not_now, over_limit, refusal_for
from ginrummy_wire.api_level import API_LEVEL, LEVEL_KEY

M = TypeVar("M", bound=Message)
Context = grpc.aio.ServicerContext[bytes, bytes]


class Usage:
    """What the callers of one server are using."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.calls = RateLimiter(limits.calls_a_second, 1)
        self.streams: Counter[str] = Counter()


class Call:
    """A servicer's side of one call."""

    def __init__(self, context: Context, usage: Usage) -> None:
        self._context, self._usage = context, usage
        self.address = context.peer().rpartition(":")[0]
        self.write = context.write

    @property
    def token(self) -> str:
        """The bearer token, or nothing."""
        return re.sub(r"(?i)^bearer(\s+|$)", "", self._metadata("authorization"))

    @cached_property
    def api_level(self) -> int:
        stated = self._metadata(LEVEL_KEY) or "1"
        if not re.fullmatch(r"[1-9][0-9]{0,8}", stated):
            raise invalid("BAD_REQUEST", f"The metadata {LEVEL_KEY} must be a number from 1 up.")
        return int(stated)

    def knows(self, rules: Rules) -> bool:
        """Whether the caller can play, show and check a game under these rules."""
        return self.api_level >= API_LEVEL or self.api_level >= level_of(rules)

    def require_knows(self, rules: Rules) -> None:
        if not self.knows(rules):
            raise not_now(
                "UPGRADE_NEEDED",
                "These rules have an option that your client does not know, so this needs a newer "
                "ginrummy. Upgrade it, and try again.",
            )

    def _metadata(self, name: str) -> str:
        given = self._context.invocation_metadata() or ()
        return next((str(value).strip() for key, value in given if key == name), "")

    def charge(self) -> None:
        if not self._usage.calls.try_take(self.address):
            limit = self._usage.limits.calls_a_second
            raise over_limit("TOO_MANY_CALLS", f"Slow down: the limit is {limit} calls a second.")

    @contextmanager
    def stream_of(self, holder: str | None) -> Iterator[None]:
        """Counts this stream against an authenticated holder, or with None against the address."""
        key, streams, limit = (
            holder or self.address,
            self._usage.streams,
            self._usage.limits.streams,
        )
        if streams[key] >= limit:
            raise over_limit("TOO_MANY_STREAMS", f"You already have {limit} streams open.")
        streams[key] += 1
        try:
            yield
        finally:
            streams[key] -= 1
            if not streams[key]:
                del streams[key]

    async def read(self, kind: type[M]) -> M | None:
        """The next message of a client's stream, or None at its end."""
        encoded = await self._context.read()
        return _parsed(kind, encoded) if isinstance(encoded, bytes) else None

    async def open(self) -> None:
        """Sends the headers. gRPC loses the status of a call that ends while they are under way."""
        await self._context.send_initial_metadata(())

    async def send(self, message: Message) -> None:
        await self.write(message.SerializeToString())


def handlers(service: ServiceDescriptor, servicer: object, usage: Usage) -> grpc.GenericRpcHandler:
    """Serves each RPC by the servicer's method of the same name in snake case.

    A method takes the request (unless the client streams) and a Call. A unary one returns
    its response. Wrapping here costs far less on a stream than an interceptor does.
    """
    table: dict[str, grpc.RpcMethodHandler[Any, Any]] = {}
    for method in service.methods:
        name = re.sub(r"(?<!^)(?=[A-Z])", "_", method.name).lower()
        guarded: Any = _guarded(method, getattr(servicer, name), usage)
        if method.client_streaming:
            table[method.name] = grpc.stream_stream_rpc_method_handler(guarded)
        elif method.server_streaming:
            table[method.name] = grpc.unary_stream_rpc_method_handler(guarded)
        else:
            table[method.name] = grpc.unary_unary_rpc_method_handler(guarded)
    return grpc.method_handlers_generic_handler(service.full_name, table)


def _guarded(
    method: MethodDescriptor, serve: Callable[..., Awaitable[Message | None]], usage: Usage
) -> Callable[[bytes, Context], Awaitable[bytes | None]]:
    kind = GetMessageClass(method.input_type)
    streams = metrics.STREAMS.labels(method.name) if method.server_streaming else None
    seconds = None if streams else metrics.CALL_SECONDS.labels(method.name)

    async def guarded(encoded: bytes, context: Context) -> bytes | None:
        started, code = time.monotonic(), "CANCELLED"
        if streams:
            streams.inc()
        try:
            call = Call(context, usage)
            call.charge()
            request = () if method.client_streaming else (_parsed(kind, encoded),)
            answer = await serve(*request, call)
            code = "OK"
            return None if answer is None else answer.SerializeToString()
        except Exception as error:
            if context.done() or isinstance(error, grpc.aio.InternalError):
                return None  # The caller went away in the middle of a write.
            refusal = refusal_for(error)
            code = refusal.code.name
            context.set_code(refusal.code)
            context.set_details(refusal.message)
            context.set_trailing_metadata(refusal.details())
            return None if streams else b""
        finally:
            metrics.CALLS.labels(method.name, code).inc()
            if streams:
                streams.dec()
            if seconds:
                seconds.observe(time.monotonic() - started)

    return guarded


def _parsed(kind: type[M], encoded: bytes | None) -> M:
    try:
        if encoded is not None:
            return kind.FromString(encoded)
    except (DecodeError, UnicodeDecodeError):
        pass
    raise invalid("BAD_REQUEST", f"The request is not a valid {kind.DESCRIPTOR.name}.")
