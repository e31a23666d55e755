"""Hints and the tutor: from the seat's view, and only where aids are allowed."""

import pytest

from ginrummy_bots.review.hints import hint_for
from ginrummy_client import Refused, Terms, Update
from ginrummy_rules import Take, preset
from tests.support.club import eventually, reason, seated
from tests.support.coaching import DEAL, move, play_moves, stack_the_deal
from tests.support.screens import stack


@pytest.fixture
async def pair(club, monkeypatch):
    stack_the_deal(monkeypatch)
    return await club.player("north"), await club.player("south")


async def own_turn(sitting):
    async for news in sitting:
        if isinstance(news, Update) and news.choices:
            return news
    raise AssertionError("The match ended.")


async def test_a_hint_does_not_change_with_the_cards_that_the_seat_cannot_see(pair, monkeypatch):
    north, south = pair
    hints = []
    for theirs, rest in (DEAL[1:], ("As 2s 3s 4s 5s 6s 7s 8s Tc Jc", "3c Kc Qc")):
        stack(monkeypatch, DEAL[0], theirs, rest, preset("house"))
        match_id = await play_moves(await seated(north, south), north, south, (), resign=False)
        hints.append(await north.coach.hint(match_id))
    async with north.sit(match_id) as sitting:
        assert hints == [hint_for((await own_turn(sitting)).view)] * 2
    assert hints[0].move == Take()
    assert hints[0].reason.startswith("Taking 3c and discarding Kd makes Ac 2c 3c and saves 13")
    assert len(hints[0].holds) == 41
    assert await reason(south.coach.hint(match_id)) == "NOT_YOUR_TURN"
    assert await reason(north.coach.check(match_id, Take())) == "NO_TUTOR"


@pytest.mark.parametrize("kind", ["rated match", "match from memory", "tournament"])
async def test_there_are_no_hints_and_no_tutor_in(pair, kind):
    north, south = pair
    if kind == "tournament":
        event = await north.tournaments.create("Friday", "round-robin")
        await north.tournaments.add(event.id, "north", "easy")
        await north.tournaments.start(event.id)
        match_id = (await eventually(north.history))[0].id
    elif kind == "rated match":
        match_id = await seated(north, south, Terms(rated=True))
    else:
        match_id = (await north.challenge("easy", Terms(from_memory=True))).match_id
    async with north.sit(match_id):
        for asking in (north.coach.hint(match_id), north.coach.check(match_id, Take())):
            with pytest.raises(Refused, match=f"There are no hints in a {kind}."):
                await asking


async def test_the_tutor_stops_a_bad_move_as_the_review_would_and_plays_nothing(pair):
    north, _ = pair
    match_id = (await north.challenge("easy")).match_id
    async with north.sit(match_id) as sitting:
        before = await own_turn(sitting)
        assert await north.coach.check(match_id, Take()) is None
        assert await reason(north.coach.check(match_id, move("discard Kd"))) == "WRONG_PHASE"
        await sitting.move(Take(), before)
        await own_turn(sitting)
        assert await reason(north.coach.check(match_id, move("discard Ks"))) == "CARD_NOT_HELD"
        stopped = await north.coach.check(match_id, move("discard 9s"))
        assert stopped.loss.points > 2 and str(stopped.better.card) == "Kd"
        await sitting.move(move("discard 9s"))
        await own_turn(sitting)
        await sitting.move(move("resign"))
        async for _ in sitting:
            pass
    review = await north.coach.review(match_id)
    assert [each.mistake for each in review.mistakes if each.seat == 1] == [stopped]
    assert await reason(north.coach.hint(match_id)) == "GAME_OVER"
