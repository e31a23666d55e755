"""A bot on a server."""

import asyncio
import logging
from dataclasses import replace

import pytest

from ginrummy_bots.loading import bot_named
from ginrummy_client import BotFailed, Client, Clock, Terms, Unreachable, play_match, run_bot
from ginrummy_client.autoplay import open_match, runner
from ginrummy_rules import Show
from ginrummy_service.limits import Limits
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


UNTIMED = replace(SHORT, clock=Clock())


@pytest.fixture
def robot(club, monkeypatch, caplog):
    """Runs the easy bot as `robot`, whose matches go quiet quickly."""
    caplog.set_level(logging.INFO)
    monkeypatch.setattr(open_match, "QUIET_SECONDS", 0.3)

    async def start(at_once=2, accept=None, queue=None, matches=None):
        client = await club.player("robot", bot=True)
        bot = runner.Runner(client, bot_named("easy"), queue, at_once, matches, accept)
        club.push_async_callback(stop, asyncio.create_task(bot.run()))

    async def stop(task):
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task

    return start


async def answer_to(player, terms):
    return await player.wait_for(await player.challenge("robot", terms))


async def test_untimed_matches_that_are_left_do_not_fill_a_bot(club, robot):
    await robot()
    leaver, ann = await club.player("leaver"), await club.player("ann")
    left = [await answer_to(leaver, UNTIMED) for _ in range(8)]
    assert (await played((await answer_to(ann, SHORT)).match_id, ann)).is_over
    assert (await played(left[0].match_id, leaver)).is_over


async def test_a_bot_begins_no_more_matches_than_it_will_finish(club, robot):
    await robot(matches=1)
    ann = await club.player("ann")
    assert [(await answer_to(ann, UNTIMED)).status for _ in range(2)] == ["matched", "declined"]


async def test_a_full_bot_declines_and_says_so(club, robot, caplog):
    await robot()
    ann = await club.player("ann")
    answers = [(await answer_to(ann, SHORT)).status for _ in range(3)]
    assert answers == ["matched", "matched", "declined"]

    async def has_said_so():
        return "Declined a challenge from 'ann'. The bot is full." in caplog.messages

    await eventually(has_said_so)


async def test_a_bot_declines_the_terms_that_its_function_refuses_or_fails_on(club, robot):
    await robot(accept=lambda terms: 60 / terms.clock.move_seconds > 1)
    ann = await club.player("ann")
    answers = [(await answer_to(ann, Terms(clock=Clock(each)))).status for each in (0, 90, 30)]
    assert answers == ["declined", "declined", "matched"]


async def test_one_opponent_cannot_take_all_of_a_bots_matches(club, robot, monkeypatch):
    monkeypatch.setattr(runner, "_MOST_WITH_ONE", 3)
    await club.host(limits=Limits(matches=4))
    await robot(queue=SHORT)
    pest, ann = await club.player("pest"), await club.player("ann")
    answers = [(await answer_to(each, UNTIMED)).status for each in (*[pest] * 4, ann, ann)]
    assert answers == [*["matched"] * 3, "declined", "matched", "declined"]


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
