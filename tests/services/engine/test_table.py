"""Phrases, the opponent's presence, gifts of time and pauses."""

import asyncio

import pytest

from ginrummy_app.audit import audit
from ginrummy_client import Clock, TalkNews, Terms
from ginrummy_rules import Resign, preset
from ginrummy_rules.seats import other
from tests.support.bare_game import BareGame
from tests.support.club import played, reason, refusal, seated

TIMED = Terms(preset("house", knock_limit=0), Clock(600, 1800))
WEEK = 7 * 24 * 3600


async def paused(club):
    game = await BareGame.made(club, TIMED)
    assert [(await game.ask(seat, "SetPause", paused=True)).paused for seat in (1, 2)] == [
        False,
        True,
    ]
    return game


async def test_players_on_two_replicas_see_each_other_come_speak_and_go(club):
    ann = await club.player("ann", await club.host())
    bob = await club.player("bob", await club.host())
    match_id, told = await seated(ann, bob), asyncio.Queue()
    async with ann.sit(match_id) as hers:
        following = asyncio.create_task(hers.talk.follow(told.put_nowait))
        assert await told.get() == TalkNews(opponent_connected=False, said=())
        async with bob.sit(match_id) as his:
            await anext(aiter(his))
            assert await told.get() == TalkNews(opponent_connected=True, said=())
            await his.talk.say("good LUCK!")
            assert await told.get() == TalkNews(opponent_connected=True, said=((2, "good_luck"),))
            assert await reason(his.talk.say("you stink")) == "BAD_REQUEST"
        assert await told.get() == TalkNews(opponent_connected=False, said=())
        await played(match_id, ann, bob)
        await his.talk.say("Well played")
        while not (said := (await told.get()).said):
            pass
        assert said == ((2, "well_played"),)
        following.cancel()
    assert (await audit(club.hosts[0].store)).faults == []


async def test_a_phrase_is_said_once_however_often_it_is_sent_and_only_twenty_are(club):
    game = await BareGame.made(club)
    version = (await game.update()).version
    await asyncio.gather(*(game.ask(1, "Say", phrase=1, request_id=str(n % 20)) for n in range(40)))
    assert await refusal(game.ask(1, "Say", phrase=1)) == ("RESOURCE_EXHAUSTED", "TOO_MANY_PHRASES")
    assert await refusal(game.ask(2, "Say", phrase=99)) == ("INVALID_ARGUMENT", "BAD_REQUEST")
    await game.ask(2, "Say", phrase=2)
    assert (await game.update()).version == version


async def test_a_gift_puts_off_the_forfeit_once_and_makes_no_move_stale(club, wait):
    game = await BareGame.made(club, TIMED)
    seat, version, move = await game.next_move()
    for _ in range(2):
        await game.ask(other(seat), "GiveTime", seconds=1000, request_id="one gift")
    await wait(3300)
    clocks = (await game.update()).clocks
    assert 0 < clocks.left_ms <= 115_000
    assert (clocks.given_ms[seat - 1], clocks.given_ms[other(seat) - 1]) == (1_000_000, 0)
    made = await game.submit(seat, version, move)
    assert (await game.submit(seat, version, move)).version == made.version == version + 2


async def test_a_pause_needs_both_stops_the_clock_and_ends_only_when_both_are_ready(club, wait):
    game = await paused(club)
    left, move = (await game.update()).clocks.left_ms, await game.next_move()
    await wait(WEEK - 100)
    await game.take_seats()
    assert (await game.update()).clocks.left_ms == left
    assert (await game.ask(1, "SetPause", paused=False)).paused
    assert await refusal(game.submit(*move)) == ("FAILED_PRECONDITION", "PAUSED")
    assert not (await game.ask(2, "SetPause", paused=False)).paused
    assert left <= (await game.update()).clocks.left_ms <= left + 15_000
    assert (await game.submit(*move)).clocks.reserve_ms == [1_800_000] * 2


async def test_a_request_that_is_turned_down_pauses_nothing(club, wait):
    game = await BareGame.made(club, TIMED)
    for seat, wanted, asker in ((1, True, 1), (1, True, 1), (2, False, 0), (2, True, 2)):
        await game.ask(seat, "SetPause", paused=wanted)
        clocks = (await game.update()).clocks
        assert (clocks.paused, clocks.asked_by) == (False, asker)
    await wait(2500)
    assert (await game.update()).last


async def test_a_request_for_a_pause_lapses_with_the_hand(club):
    game = await BareGame.made(club, Terms(preset("house", game_target=999), TIMED.clock))
    await game.ask(1, "SetPause", paused=True)
    while (update := await game.play(1, knocking=True)).view.hand.number == 1:
        assert update.clocks.asked_by == 1
    assert update.clocks.asked_by == 0


async def test_after_a_week_a_pause_ends_by_itself(club, wait):
    game = await paused(club)
    await wait(WEEK + 100)
    await game.take_seats()
    assert not (await game.update()).clocks.paused
    await game.play(1)
    await wait(2500)
    assert (await game.update()).last


async def test_a_paused_player_can_still_resign(club):
    assert (await (await paused(club)).submit(1, 0, Resign())).last


async def test_a_house_bot_agrees_to_a_pause(club):
    ann = await club.player("ann")
    async with ann.sit((await ann.challenge("easy", TIMED)).match_id) as sitting:
        async for news in sitting:
            if getattr(news, "choices", None):
                break
        assert [await sitting.talk.set_pause(each) for each in (True, False)] == [True, False]


@pytest.mark.parametrize("name", ["GiveTime", "SetPause"])
async def test_clocks_that_are_not_running_cannot_be_changed(club, name):
    game = await BareGame.made(club, Terms(clock=Clock()))
    assert (await refusal(game.ask(1, name)))[1] == "NO_CLOCK"
    await game.begin(club, TIMED, dealt=False)
    assert (await refusal(game.ask(1, name)))[1] == "WRONG_PHASE"
    await game.submit(1, 0, Resign())
    assert (await refusal(game.ask(1, name)))[1] == "GAME_OVER"


async def test_of_a_pause_and_a_timeout_on_two_replicas_exactly_one_happens(club):
    _, sweeper = await club.host(), await club.host()
    game, outcomes = await BareGame.made(club, TIMED), set()
    for delay in (None, 0, 0.001, 0.002, 0.004, 0.008, 0.016, "last"):
        await game.begin(club, TIMED)
        await game.ask(1, "SetPause", paused=True)
        due = await sweeper.games.latest(game.id)
        if delay is None:
            await sweeper.games.time_out(due)
        pausing = asyncio.ensure_future(game.ask(2, "SetPause", paused=True))
        await (asyncio.wait([pausing]) if delay == "last" else asyncio.sleep(delay or 0))
        await sweeper.games.time_out(due)
        await asyncio.wait([pausing])
        update, was_paused = await game.update(), pausing.exception() is None
        assert (update.clocks.paused, update.last) == (was_paused, not was_paused)
        outcomes.add(was_paused)
    assert outcomes == {True, False}
