"""A command is checked against the version that its sender saw, and applies once."""

import asyncio

import pytest

from ginrummy_client import Terms
from ginrummy_engine.games import Games, random_secret
from ginrummy_rules import Discard, Draw, Join, Knock, Pass, Resign, Take, preset
from ginrummy_rules.cards import NATURALS
from ginrummy_rules.seats import other
from ginrummy_wire.cards import CARD_BY_NUMBER
from ginrummy_wire.views import read_view
from tests.support.bare_game import BareGame
from tests.support.club import refusal

LONG = Terms(preset("house", knock_limit=0))


async def test_a_move_sent_again_gets_its_first_answer_even_later_and_elsewhere(club):
    game = await BareGame.made(club, LONG)
    move = await game.next_move()
    first = await game.submit(*move)
    latest = await game.play(5)
    again = await game.submit(*move, via=club.raw(await club.host()))
    assert (again.version, again.events, again.view) == (first.version, first.events, first.view)
    assert again.superseded
    assert (await game.update()).version == latest.version


async def test_one_move_sent_to_two_replicas_at_once_applies_once(club):
    game = await BareGame.made(club, LONG)
    replicas = [club.raw(), club.raw(await club.host())] * 2
    for _ in range(10):
        seat, version, move = await game.next_move()
        answers = await asyncio.gather(*(game.submit(seat, version, move, r) for r in replicas))
        assert {answer.version for answer in answers} == {version + 1}
        assert (await game.update()).version == version + 1


async def test_of_two_different_moves_on_one_version_one_wins_and_the_other_is_stale(club):
    game = await BareGame.made(club)
    seat, version, _ = await game.next_move()
    rivals = [(Take(), club.raw()), (Pass(), club.raw(await club.host()))]
    outcomes = await asyncio.gather(
        *(game.submit(seat, version, *rival) for rival in rivals), return_exceptions=True
    )
    (lost,) = [each for each in outcomes if isinstance(each, Exception)]
    assert lost.code().name == "ABORTED"
    assert (await game.update()).version == version + 1


@pytest.mark.parametrize("off_by", [-1, 1, 1000])
async def test_a_move_is_never_applied_to_another_version(club, off_by):
    game = await BareGame.made(club)
    seat, version, move = await game.next_move()
    assert await refusal(game.submit(seat, version + off_by, move)) == ("ABORTED", "STALE_VERSION")


async def test_an_illegal_move_is_refused_by_name_and_changes_nothing(club):
    game = await BareGame.made(club, LONG)
    seat, version, _ = await game.next_move()

    async def reason(who, move):
        code, why = await refusal(game.submit(who, version, move))
        assert code == "FAILED_PRECONDITION"
        return why

    assert await reason(other(seat), Pass()) == "NOT_YOUR_TURN"
    assert await reason(seat, Draw()) == "WRONG_PHASE"
    update = await game.submit(seat, version, Take())
    version, view = update.version, read_view(update.view)
    absent = next(card for card in NATURALS if card not in view.cards)
    worst = [c.move.discard.card for c in update.choices if c.move.HasField("discard")][-1]
    assert await reason(seat, Discard(absent)) == "CARD_NOT_HELD"
    assert await reason(seat, Discard(view.drawn)) == "JUST_TAKEN"
    assert await reason(seat, Knock(CARD_BY_NUMBER[worst])) == "OVER_KNOCK_LIMIT"
    assert (await game.update()).version == version


async def test_a_replica_that_is_behind_catches_up_before_it_refuses(club):
    game = await BareGame.made(club, LONG)
    behind = club.raw(await club.host())
    await game.update(via=behind)
    await game.play(3)
    seat, version, move = await game.next_move()
    assert (await game.submit(seat, version, move, via=behind)).version == version + 1


async def test_joining_and_resigning_need_no_version_and_can_be_repeated(club):
    game = await BareGame.made(club)
    dealt = await game.update(1)
    assert (await game.submit(1, 0, Join(bytes([1]) * 32))).view == dealt.view
    assert (await refusal(game.submit(1, 0, Join(b"x" * 32))))[0] == "FAILED_PRECONDITION"
    ended = await game.submit(2, 0, Resign())
    assert (ended.last, ended.view.ending.forfeited_by, ended.view.ending.reached_by) == (1, 2, 0)
    assert (await game.submit(2, 0, Resign())).version == ended.version
    assert (await game.players[0].match(game.match_id)).sheet.winner == 1


async def test_state_is_only_the_replay_of_the_stream(club):
    game = await BareGame.made(club, LONG)
    await game.play(20)
    host = club.hosts[0]
    cached = await host.games.latest(game.id)
    cold = await Games(host.store, random_secret, private=False).latest(game.id)
    assert cold is not cached
    assert (cold.tip, cold.game, cold.clock_state) == (cached.tip, cached.game, cached.clock_state)
