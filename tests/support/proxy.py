"""A gRPC proxy that rewrites a real server's answers, to say things that no version says yet."""

import asyncio
from contextlib import asynccontextmanager

import grpc
from google.protobuf.message_factory import GetMessageClass

from ginrummy_wire.methods import ENGINE, MATCHMAKER


def each_part(message):
    """A message, and every message inside it."""
    yield message
    for field, value in message.ListFields():
        if field.message_type:
            for inner in value if field.is_repeated else [value]:
                yield from each_part(inner)


@asynccontextmanager
async def rewriting(address, change):
    """The address of a proxy that calls `change` on every part of every answer."""
    server = grpc.aio.server()
    async with grpc.aio.insecure_channel(str(address)) as channel:
        for method in (*ENGINE.values(), *MATCHMAKER.values()):
            forward = _forwarding(channel, method, change)
            handlers = {method.name: grpc.stream_stream_rpc_method_handler(forward)}
            name = method.containing_service.full_name
            server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(name, handlers)])
        port = server.add_insecure_port("127.0.0.1:0")
        await server.start()
        try:
            yield f"127.0.0.1:{port}"
        finally:
            await server.stop(None)


def _forwarding(channel, method, change):
    # On the wire, every kind of call is a stream each way.
    start = channel.stream_stream(f"/{method.containing_service.full_name}/{method.name}")

    async def forward(requests, context):
        metadata = [each for each in context.invocation_metadata() if each[0] != "user-agent"]
        call = start(requests, metadata=metadata)
        try:
            async for encoded in call:
                answer = GetMessageClass(method.output_type).FromString(encoded)
                for part in list(each_part(answer)):
                    change(part)
                await context.write(answer.SerializeToString())
        except grpc.aio.AioRpcError as error:
            await context.abort(error.code(), error.details(), tuple(error.trailing_metadata()))
        except asyncio.CancelledError:
            call.cancel()
            raise

    return forward
