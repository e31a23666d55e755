"""The one way into a service: every call is limited, parsed, counted and guarded here."""

import re
import time
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager
from functools import cached_property
from typing import Any, TypeVar
from urllib.parse import unquote

import grpc
from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from google.protobuf.message import DecodeError, Message
from google.protobuf.message_factory import GetMessageClass

from ginrummy_service import metrics
from ginrummy_service.lanes import Caller, Reader
from ginrummy_service.refusals import invalid, not_now, refusal_for
from ginrummy_service.signing import Signer
from ginrummy_service.usage import Usage
from ginrummy_wire.api_level import API_LEVEL, LEVEL_KEY

M = TypeVar("M", bound=Message)
Method = TypeVar("Method", bound=Callable[..., object])
Context = grpc.aio.ServicerContext[bytes, bytes]

CLIENT_KEY = "ginrummy-client"  # The metadata in which a gateway says whose call it relays.


def client_proof(signer: Signer, client: Caller) -> str:
    return signer.sign(f"client {client.key} {client.connection}")


class Call:
    """A servicer's side of one call."""

    def __init__(self, context: Context, usage: Usage) -> None:
        self._context, self._usage = context, usage
        self.write = context.write
        self.token = re.sub(r"(?i)^bearer(\s+|$)", "", self._metadata("authorization"))
        peer = context.peer()
        match (usage.signer.claim_of(self._metadata(CLIENT_KEY)) or "").split(" "):
            case ["client", address, connection]:
                pass
            case _:
                address, connection = _ip_in(peer), peer
        self.address = address
        self.caller = Caller(usage.key_of(self.token, address), connection)

    @property
    def live(self) -> Reader:
        """The caller, in the lane for what a player waits on."""
        return Reader(self._usage.live, self.caller)

    @property
    def history(self) -> Reader:
        """The caller, in the lane for all that is not live play."""
        return Reader(self._usage.history, self.caller)

    def identify(self, player_id: str) -> None:
        """Says whose the token is. Calls with it then count against them, and not their address."""
        if self.caller.key != player_id:
            self._usage.note_account(self.token, player_id)
            self.caller = self.caller._replace(key=player_id)

    @cached_property
    def api_level(self) -> int:
        stated = self._metadata(LEVEL_KEY) or "1"
        if not re.fullmatch(r"[1-9][0-9]{0,8}", stated):
            raise invalid("BAD_REQUEST", f"The metadata {LEVEL_KEY} must be a number from 1 up.")
        return int(stated)

    def knows(self, level: int) -> bool:
        """Whether the caller can play, show and check something that needs this API level."""
        return self.api_level >= min(level, API_LEVEL)

    def require_knows(self, level: int) -> None:
        if not self.knows(level):
            raise not_now(
                "UPGRADE_NEEDED",
                "This match has an option that your client does not know, so this needs a newer "
                "ginrummy. Upgrade it, and try again.",
            )

    def _metadata(self, name: str) -> str:
        given = self._context.invocation_metadata() or ()
        return next((str(value).strip() for key, value in given if key == name), "")

    def charge(self) -> None:
        self._usage.charge(self.caller)

    def counted_stream(self) -> AbstractContextManager[None]:
        return self._usage.stream(self.caller, is_visitor=not self.token)

    async def read(self, kind: type[M]) -> M | None:
        """The next message of a client's stream, or None at its end."""
        encoded = await self._context.read()
        return _parsed(kind, encoded) if isinstance(encoded, bytes) else None

    async def open(self) -> None:
        """Sends the headers. gRPC loses the status of a call that ends while they are under way."""
        await self._context.send_initial_metadata(())

    async def send(self, message: Message) -> None:
        await self.write(message.SerializeToString())


def reads_history(serve: Method) -> Method:
    """Marks a unary method whose answer can be large, so that it counts against `reads`."""
    serve.reads_history = True  # type: ignore[attr-defined]
    return serve


def handlers(service: ServiceDescriptor, servicer: object, usage: Usage) -> grpc.GenericRpcHandler:
    """Serves each RPC by the servicer's method of the same name in snake case.

    A method takes the request (unless the client streams) and a Call. A unary one returns its
    response, encoded or not. Wrapping here costs far less on a stream than an interceptor does.
    """
    table: dict[str, grpc.RpcMethodHandler[Any, Any]] = {}
    for method in service.methods:
        serve = getattr(servicer, re.sub(r"(?<!^)(?=[A-Z])", "_", method.name).lower())
        guarded: Any = _guarded(method, serve, usage)
        if method.client_streaming:
            table[method.name] = grpc.stream_stream_rpc_method_handler(guarded)
        elif method.server_streaming or hasattr(serve, "reads_history"):
            table[method.name] = grpc.unary_stream_rpc_method_handler(guarded)
        else:
            table[method.name] = grpc.unary_unary_rpc_method_handler(guarded)
    return grpc.method_handlers_generic_handler(service.full_name, table)


def _guarded(
    method: MethodDescriptor, serve: Callable[..., Awaitable[Any]], usage: Usage
) -> Callable[[bytes, Context], Awaitable[bytes | None]]:
    kind, is_read = GetMessageClass(method.input_type), hasattr(serve, "reads_history")
    streams = metrics.STREAMS.labels(method.name) if method.server_streaming else None
    seconds = None if streams else metrics.CALL_SECONDS.labels(method.name)

    async def admitted(encoded: bytes, call: Call) -> bytes | None:
        if streams:
            call.charge()
            with streams.track_inprogress():
                await serve(*() if method.client_streaming else (_parsed(kind, encoded),), call)
            return None
        async with usage.read(call.caller) if is_read else usage.call(call.caller, method.name):
            answer = await serve(_parsed(kind, encoded), call)
            response: bytes = answer if isinstance(answer, bytes) else answer.SerializeToString()
            if not is_read:
                return response
            # To the caller this is a plain answer, but it counts until the caller has taken it.
            await call.write(response)
            return None

    async def guarded(encoded: bytes, context: Context) -> bytes | None:
        started, code, call = time.monotonic(), "CANCELLED", Call(context, usage)
        try:
            answer = await admitted(encoded, call)
            code = "OK"
            return answer
        except Exception as error:
            if context.done() or isinstance(error, grpc.aio.InternalError):
                return None  # The caller went away in the middle of a write.
            refusal = refusal_for(error)
            code = refusal.code.name
            error.__traceback__ = None  # It holds this frame, which would hold it in a cycle.
            if refusal.code is grpc.StatusCode.RESOURCE_EXHAUSTED:
                await usage.delay_refusal(call.caller)
            context.set_code(refusal.code)
            context.set_details(refusal.message)
            context.set_trailing_metadata(refusal.details())
            return None if streams or is_read else b""
        finally:
            metrics.CALLS.labels(method.name, code).inc()
            if seconds:
                seconds.observe(time.monotonic() - started)

    return guarded


def _ip_in(peer: str) -> str:
    """From gRPC's `ipv6:%5B::1%5D:7470`, so that an address is one caller at either door."""
    return unquote(peer).partition(":")[2].rpartition(":")[0].strip("[]")


def _parsed(kind: type[M], encoded: bytes | None) -> M:
    try:
        if encoded is not None:
            return kind.FromString(encoded)
    except (DecodeError, UnicodeDecodeError):
        pass
    raise invalid("BAD_REQUEST", f"The request is not a valid {kind.DESCRIPTOR.name}.")
