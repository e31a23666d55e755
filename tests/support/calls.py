"""Every call of the API, taken from its descriptors so that a new one cannot be left out."""

import asyncio

import grpc
from google.protobuf.message_factory import GetMessageClass

from ginrummy.v1 import (
    account_pb2,
    coach_pb2,
    engine_control_pb2,
    engine_pb2,
    matchmaker_pb2,
    organiser_pb2,
    pad_pb2,
    table_pb2,
    tournament_pb2,
)
from ginrummy_wire.replicas import reason_of

METHODS = {
    method.name: method
    for module in (
        engine_pb2,
        table_pb2,
        engine_control_pb2,
        matchmaker_pb2,
        account_pb2,
        organiser_pb2,
        pad_pb2,
        tournament_pb2,
        coach_pb2,
    )
    for service in module.DESCRIPTOR.services_by_name.values()
    for method in service.methods
}


def request_for(name, /, **fields):
    return GetMessageClass(METHODS[name].input_type)(**fields)


async def outcome(replicas, name, requests, token):
    """The status code's name and the reason. A stream that gives a message is OK."""
    method = METHODS[name]
    call = replicas.start(method, requests[0], token)
    try:
        if method.client_streaming:
            for request in requests:
                try:
                    await call.write(request)
                except (grpc.aio.AioRpcError, asyncio.InvalidStateError):
                    break
        await (call.read() if method.server_streaming else call)
    except grpc.aio.AioRpcError as error:
        return error.code().name, reason_of(error)
    finally:
        call.cancel()
    return "OK", ""
