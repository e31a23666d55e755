"""A bot on a server."""

import asyncio

import pytest

from ginrummy_bots.loading import bot_named
from ginrummy_client import BotFailed, Client, Unreachable, play_match, run_bot
from ginrummy_rules import Show
from tests.support.club import SHORT, eventually, played
from tests.support.processes import free_port


async def test_a_bot_queues_takes_challenges_and_plays_several_matches_at_once(club):
    ann, bob = await club.player("ann"), await club.player("bob")
    server = str(club.hosts[0].address)
    running = asyncio.create_task(
        asyncio.to_thread(run_bot, bot_named("easy"), "robot", server, queue=SHORT, matches=2)
    )
    (ticket,) = await eventually(ann.open_tickets)
    assert ticket.owner.is_bot
    challenged = (await ann.wait_for(await ann.challenge("robot", SHORT))).match_id
    queued = (await bob.wait_for(await bob.queue(SHORT))).match_id
    # The later match ends while the earlier is still open.
    results = [await played(queued, bob), await played(challenged, ann)]
    assert await running == results
    assert await ann.open_tickets() == []


@pytest.mark.parametrize("bot", [lambda view: 1 / 0, lambda view: Show(), lambda view: "draw"])
async def test_a_failing_bot_raises_or_resigns(club, bot):
    me = await club.player("me")
    match_id = (await me.challenge("easy")).match_id
    with pytest.raises(BotFailed):
        await play_match(me, match_id, bot)
    failures = []
    match = await play_match(me, match_id, bot, failures.append)
    assert (match.sheet.status, match.sheet.winner, len(failures)) == ("forfeited", 2, 1)


async def test_a_client_moves_on_from_a_dead_address(club):
    dead = f"127.0.0.1:{free_port()}"
    async with Client(f"{dead},{(await club.host()).address}") as client:
        assert await client.leaders() == []
    async with Client(dead, patience=0) as client:
        with pytest.raises(Unreachable, match=f"{dead}: nothing is listening"):
            await client.leaders()
