"""Past a stated limit there is a quick refusal that names it."""

import asyncio
from collections import Counter

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection_pb2, reflection_pb2_grpc

from ginrummy_client import Refused
from ginrummy_service.limits import MESSAGE_BYTES, Limits
from ginrummy_wire.transport import open_channel
from tests.support.bare_game import BareGame
from tests.support.calls import METHODS, request_for
from tests.support.club import SHORT, eventually, played, refusal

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


async def outcomes(*asking):
    """Of calls made at once, how many succeeded, and how many were refused for each reason."""
    answers = await asyncio.gather(*asking, return_exceptions=True)
    return Counter(each.reason if isinstance(each, Refused) else "OK" for each in answers)


async def test_the_match_limit_holds_for_an_invites_owner_even_in_a_race(club):
    await club.host(limits=Limits(matches=3))
    ann, *others = [await club.player(f"player{number}") for number in range(9)]
    invites = [await ann.invite() for _ in others]
    accepting = [each.accept(invite) for each, invite in zip(others, invites, strict=True)]
    assert await outcomes(*accepting) == {"OK": 3, "TOO_MANY_MATCHES": 5}
    assert len((await anext(ann.inbox())).matches) == 3


async def test_the_ticket_limit_holds_in_a_race(club):
    await club.host(limits=Limits(tickets=2))
    ann = await club.player("ann")
    assert await outcomes(*(ann.invite() for _ in range(8))) == {"OK": 2, "TOO_MANY_TICKETS": 6}


async def test_a_queue_ticket_waits_while_its_owner_is_at_the_match_limit(club):
    await club.host(limits=Limits(matches=1))
    ann, bob = await club.player("ann"), await club.player("bob")
    ticket = await ann.queue(SHORT)
    match_id = (await ann.challenge("easy", SHORT)).match_id
    assert (await bob.queue(SHORT)).status == "open"
    await played(match_id, ann)
    assert (await ann.wait_for(ticket)).status == "matched"


async def test_challenges_to_one_player_are_limited_and_one_sender_has_only_half(club):
    await club.host(limits=Limits(challenges=4))
    star, pest, *fans = [await club.player(f"player{number}") for number in range(7)]
    first, racing = await pest.challenge("player0"), [pest.challenge("player0") for _ in range(4)]
    assert await outcomes(*racing) == {"OK": 1, "TOO_MANY_CHALLENGES": 3}
    with pytest.raises(Refused, match="limit of 2 challenges open to 'player0'"):
        await pest.challenge("player0")
    asking = [fan.challenge("player0") for fan in fans]
    assert await outcomes(*asking) == {"OK": 2, "TOO_MANY_CHALLENGES": 3}
    await star.decline(first)
    assert (await pest.challenge("player0")).status == "open"


async def test_a_player_is_counted_apart_from_their_address(club):
    host = await club.host(limits=Limits(calls_a_second=5))
    ann, call = await club.player("ann"), club.raw()
    await ann.account()
    for token in ("", "made up"):
        while host.usage._rate.try_take(host.usage.key_of(token, "127.0.0.1")):
            pass
    assert (await call("GetAccount", request_for("GetAccount"), ann.token)).player.name == "ann"


async def test_streams_without_a_token_have_a_limit_in_all(club):
    await club.host(limits=Limits(visitor_streams=1))
    game = await BareGame.made(club)
    watching = await game.stream(None)
    await watching.read()
    second = game.call("WatchGame", request_for("WatchGame", game_id=game.id))
    assert await refusal(second.read()) == (SPENT, "TOO_MANY_STREAMS")
    assert (await (await game.stream(1)).read()).HasField("update")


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
