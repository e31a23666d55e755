"""Two matchmakers on one Redis, and the races that other matchmakers have shipped."""

import asyncio
import itertools
from collections import Counter
from contextlib import aclosing
from dataclasses import replace

import pytest

from ginrummy.v1 import matchmaker_pb2 as api
from ginrummy_app.audit import audit
from ginrummy_client import Refused
from ginrummy_rules import Resign
from ginrummy_service.store.errors import Unavailable
from tests.support.club import SHORT, eventually


@pytest.fixture
async def replicas(club):
    return [await club.host(), await club.host()]


async def players(club, replicas, count):
    return [await club.player(f"p{n}", replicas[n % 2]) for n in range(count)]


async def test_a_double_submit_makes_one_ticket(club, replicas):
    ann = await club.player("ann")
    request = api.CreateTicketRequest(request_id="once", queue=api.CreateTicketRequest.Queue())
    calls = [club.raw(host)("CreateTicket", request, ann.token) for host in replicas * 3]
    assert len({response.ticket.id for response in await asyncio.gather(*calls)}) == 1
    assert len(await ann.open_tickets()) == 1


async def test_a_player_with_two_tickets_is_never_paired_with_themselves(club, replicas):
    ann = await club.player("ann")
    twins = [await club.client(host, ann.token) for host in replicas * 2]
    tickets = await asyncio.gather(*(each.queue() for each in twins))
    await asyncio.gather(*(host.matchmaker.queue.sweep() for host in replicas))
    assert await ann.history() == []
    with pytest.raises(Refused, match="your own"):
        await ann.accept(tickets[0].id)


async def test_no_ticket_is_in_two_matches(club, replicas):
    crowd = await players(club, replicas, 30)

    async def find(player):
        return (await player.wait_for(await player.queue())).match_id

    found = await asyncio.gather(*map(find, crowd))
    assert set(Counter(found).values()) == {2}
    for player, match_id in zip(crowd, found, strict=True):
        assert [match.id for match in await player.history()] == [match_id]


async def test_a_cancel_racing_the_pairing_has_one_outcome_that_both_agree_on(club, replicas):
    ann, bob = await players(club, replicas, 2)
    matches = 0
    for delay in range(20):
        ticket = await ann.queue()

        async def cancel(ticket=ticket, delay=delay):
            await asyncio.sleep(delay / 2000)
            return await ann.cancel(ticket.id)

        mine, theirs = await asyncio.gather(cancel(), bob.queue())
        theirs = await bob.cancel(theirs.id)
        assert mine.match_id == theirs.match_id
        assert mine.status == ("matched" if mine.match_id else "cancelled")
        matches += mine.status == "matched"
    assert len(await ann.history(limit=100)) == matches


async def test_of_many_who_take_one_invite_one_gets_it(club, replicas):
    host, *guests = await players(club, replicas, 7)
    invite = await host.invite()
    tries = [guest.accept(invite.id) for guest in guests]
    outcomes = await asyncio.gather(*tries, return_exceptions=True)
    assert Counter(getattr(each, "reason", "") for each in outcomes) == {"": 1, "TICKET_CLOSED": 5}
    assert len(await host.history()) == 1


async def test_a_stream_opened_after_the_pairing_still_hears_of_it(club, replicas):
    ann, bob = await players(club, replicas, 2)
    ticket = await ann.queue()
    match_id = (await bob.queue()).match_id
    assert (await ann.wait_for(ticket)).match_id == match_id
    async with aclosing(ann.inbox()) as inboxes:
        assert [match.id for match in (await anext(inboxes)).matches] == [match_id]


async def test_the_ticket_of_a_vanished_client_goes_and_a_watched_one_stays(
    club, replicas, monkeypatch
):
    stays, vanishes = await players(club, replicas, 2)
    with monkeypatch.context() as patch:
        patch.setattr("ginrummy_matchmaker.players.presence.PRESENCE_MS", 1)
        lost = await vanishes.queue()
    kept = await stays.queue(SHORT)
    watching = asyncio.create_task(stays.wait_for(kept))
    for host in replicas:
        monkeypatch.setattr(host.matchmaker.presence, "had_time_to_return", lambda: True)

    async def has_expired():
        return (await vanishes.ticket(lost.id)).status == "expired"

    await eventually(has_expired)
    assert [ticket.id for ticket in await stays.open_tickets()] == [kept.id]
    watching.cancel()


@pytest.mark.parametrize("lands", [False, True], ids=["before the write", "after the write"])
async def test_a_crash_at_any_write_still_settles_and_rates_a_match_once(
    club, replicas, lands, monkeypatch
):
    """Pairing, creating, settling and rating change things only by writes, so try each in turn."""
    ann, bob = await players(club, replicas, 2)
    monkeypatch.setattr("ginrummy_matchmaker.tickets.pairing.FIRST_REACH", 5000)
    writes = crash_at = 0

    def crashing(write):
        async def crash_or_write(change):
            nonlocal writes
            writes += 1
            if writes != crash_at:
                return await write(change)
            if lands:
                await write(change)
            raise Unavailable("Crashed.")

        return crash_or_write

    for host in replicas:
        host.store.write = crashing(host.store.write)

    async def play(player, resigns):
        ticket = await player.wait_for(await player.queue(replace(SHORT, rated=True)))
        async with player.sit(ticket.match_id) as sitting:
            async for news in sitting:
                if resigns and getattr(news, "view", None) and news.view.table.hand.number:
                    await sitting.move(Resign())
            return sitting.match

    for crash_at in itertools.count(1):
        writes = 0
        mine, theirs = await asyncio.gather(play(ann, crash_at % 2), play(bob, not crash_at % 2))
        assert mine == theirs
        for profile in (await ann.profile(), await bob.profile()):
            # Winning by a forfeit in the first hand is not rated.
            assert profile.wins + profile.rated_matches == profile.wins + profile.losses == crash_at
            assert profile.player.rating == mine.new_ratings[mine.names.index(profile.player.name)]
        if writes < crash_at:
            break
    assert crash_at > 8  # Two tickets, a pairing, a game, two joins, a resignation, a settlement.
    found = await audit(replicas[0].store)
    assert (found.matches, found.faults, found.missing, found.stray) == (crash_at, [], set(), set())
