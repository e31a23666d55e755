"""Past a stated limit there is a quick refusal that names it."""

import asyncio

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection_pb2, reflection_pb2_grpc

from ginrummy_client import Refused
from ginrummy_service.limits import MESSAGE_BYTES, Limits
from ginrummy_wire.transport import open_channel
from tests.support.calls import METHODS, request_for
from tests.support.club import eventually, refusal

SPENT = "RESOURCE_EXHAUSTED"


async def test_message_and_page_sizes(club):
    await club.host()
    call = club.raw()
    assert (await refusal(call("Register", request_for("Register", name="x" * MESSAGE_BYTES))))[
        0
    ] == SPENT
    for name in ("ListTickets", "ListLiveMatches", "ListLeaders", "ListUpdates"):
        fields = {"game_id": "g"} if name == "ListUpdates" else {}
        asking = call(name, request_for(name, page_size=501, **fields))
        assert await refusal(asking) == ("INVALID_ARGUMENT", "BAD_PAGE")


async def test_tickets_matches_and_registrations(club):
    await club.host(limits=Limits(tickets=2, matches=1, registrations_an_hour=2))
    ann, bob = await club.player("ann"), await club.player("bob")
    first, _ = await ann.invite(), await ann.invite()
    await bob.challenge("easy")
    for asking, reason in (
        (ann.invite(), "TOO_MANY_TICKETS"),
        (bob.accept(first.id), "TOO_MANY_MATCHES"),
        (bob.challenge("easy"), "TOO_MANY_MATCHES"),
        (club.player("cat"), "TOO_MANY_REGISTRATIONS"),
    ):
        with pytest.raises(Refused) as caught:
            await asking
        assert caught.value.reason == reason
    await ann.cancel(first.id)
    assert (await ann.invite()).status == "open"


async def test_streams_are_counted_for_each_player_and_given_back(club):
    await club.host(limits=Limits(streams=1))
    ann, bob, call = await club.player("ann"), await club.player("bob"), club.raw()

    def inbox(player):
        return call("WatchInbox", request_for("WatchInbox"), player.token)

    first = inbox(ann)
    await first.read()
    assert await refusal(inbox(ann).read()) == (SPENT, "TOO_MANY_STREAMS")
    await inbox(bob).read()
    first.cancel()

    async def has_room():
        try:
            return await inbox(ann).read() is not None
        except grpc.aio.AioRpcError:
            return False

    await eventually(has_room)


async def test_calls_a_second(club):
    await club.host(limits=Limits(calls_a_second=2))
    call = club.raw()
    flood = asyncio.gather(*(call("GetCatalogue", request_for("GetCatalogue")) for _ in range(50)))
    assert await refusal(flood) == (SPENT, "TOO_MANY_CALLS")
    assert await (await club.client()).leaders() == []  # The client library waits its turn.


async def test_health_and_reflection_cover_every_service(club):
    services = {method.containing_service.full_name for method in METHODS.values()}
    async with open_channel((await club.host()).address) as channel:
        asking = iter([reflection_pb2.ServerReflectionRequest(list_services="")])
        answer = (
            await reflection_pb2_grpc.ServerReflectionStub(channel)
            .ServerReflectionInfo(asking)
            .read()
        )
        assert services <= {each.name for each in answer.list_services_response.service}
        for service in services:
            health = await health_pb2_grpc.HealthStub(channel).Check(
                health_pb2.HealthCheckRequest(service=service)
            )
            assert health.status == health.SERVING
