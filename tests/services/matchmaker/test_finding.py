"""The queue, challenges, invites and rematches."""

from contextlib import aclosing
from dataclasses import replace

import pytest

from ginrummy.v1.matchmaker_pb2 import CreateTicketRequest
from ginrummy_client import Clock, Refused, Terms
from ginrummy_matchmaker.tickets.lobby import LIFE_MS
from ginrummy_matchmaker.tickets.pairing import Waiting, pairs_among
from ginrummy_rules import preset
from tests.support.club import SHORT, eventually, played, refusal, seated


def waiting(name, rating, since=0):
    return Waiting(since, "pool", rating, name, name)


def test_the_nearest_rating_is_paired_first():
    low, near, high = waiting("a", 1400), waiting("b", 1520), waiting("c", 1550)
    assert pairs_among([low, near, high], 0) == [(near, high)]


def test_the_reach_widens_with_the_wait():
    queue = [waiting("a", 1200), waiting("b", 1900)]
    assert pairs_among(queue, 5_000) == []
    assert pairs_among(queue, 15_000) == [tuple(queue)]


@pytest.mark.parametrize(
    "other",
    [Terms(preset("jokers")), Terms(clock=Clock(30)), Terms(rated=True)],
    ids=["rules", "clock", "rated"],
)
async def test_the_queue_pairs_only_the_same_terms(club, other):
    ann, bob, cat = [await club.player(name) for name in ("ann", "bob", "cat")]
    first = await ann.queue()
    assert (await bob.queue(other)).status == "open"
    assert (await cat.queue(Terms(clock=Clock(60, 180)))).match_id
    assert (await ann.match((await ann.wait_for(first)).match_id)).names == ("ann", "cat")


async def test_an_open_ticket_is_listed_with_its_terms_and_can_be_taken(club):
    robot, bob = await club.player("robot", bot=True), await club.player("bob")
    await robot.queue(SHORT)
    await robot.invite()
    (listed,) = await bob.open_tickets()
    assert (listed.owner.label, listed.terms.rules) == ("robot (bot)", SHORT.rules)
    match_id = (await bob.accept(listed.id.upper())).match_id
    assert await bob.open_tickets() == []
    assert [match.id for match in await bob.live_matches()] == [match_id]


async def test_a_challenge_reaches_only_its_target_who_may_decline(club):
    ann, bob, cat = [await club.player(name) for name in ("ann", "bob", "cat")]
    async with aclosing(bob.inbox()) as inboxes:
        await anext(inboxes)
        ticket = await ann.challenge("BOB", SHORT)
        while not (challenges := (await anext(inboxes)).challenges):
            pass
    assert challenges[0].terms.rules == SHORT.rules
    with pytest.raises(Refused, match="no offer"):
        await cat.accept(ticket.id)
    await bob.decline(ticket.id)
    assert (await ann.wait_for(ticket)).status == "declined"


async def test_a_request_id_serves_one_request_and_a_rematch_takes_no_terms(club):
    token, call = (await club.player("ann")).token, club.raw()

    def create(**fields):
        return call("CreateTicket", CreateTicketRequest(request_id="1", **fields), token)

    await create(invite={})
    for other in ({"challenge": "easy"}, {"invite": {}, "terms": {"rated": True}}):
        assert await refusal(create(**other)) == ("INVALID_ARGUMENT", "BAD_REQUEST")
    assert (await refusal(create(rematch_of="x", terms={"rated": True})))[1] == "BAD_TERMS"


async def test_tickets_challenges_and_invites_expire(club, monkeypatch):
    for kind in ("queue", "challenge", "invite"):
        monkeypatch.setitem(LIFE_MS, kind, 1)
    ann, bob = await club.player("ann"), await club.player("bob")
    for ticket in (await ann.queue(), await ann.challenge("bob"), await ann.invite()):
        assert (await ann.wait_for(ticket)).status == "expired"
        with pytest.raises(Refused, match="has expired"):
            await bob.accept(ticket.id)


async def test_a_rematch_keeps_the_terms_and_a_player_may_have_several_matches(club):
    ann, bob = await club.player("ann"), await club.player("bob")
    terms = replace(SHORT, clock=Clock(300, 5))
    first, other = await seated(ann, bob, terms), await seated(ann, bob)
    with pytest.raises(Refused, match="not over"):
        await ann.rematch(first)
    await played(first, ann, bob)
    asked = await bob.rematch(first)
    again = (await ann.rematch(first)).match_id
    assert (await bob.wait_for(asked)).match_id == again
    assert (await ann.match(again)).terms == terms
    async with aclosing(ann.inbox()) as inboxes:
        assert [match.id for match in (await anext(inboxes)).matches] == [other, again]


async def test_a_match_that_both_players_leave_is_still_settled(club):
    ann, bob = await club.player("ann"), await club.player("bob")
    match_id = await seated(ann, bob)
    await ann.match(match_id)
    await club.hosts[0].games.halt(f"{match_id}-1", None)

    async def is_settled():
        return (await ann.history())[0].is_over

    await eventually(is_settled)
    assert await ann.live_matches() == []
