"""Reviews as a service: computed once, stored, bounded, and the same as with no server."""

import asyncio
import os
import signal
from dataclasses import replace

import pytest

from ginrummy_app.audit import audit
from ginrummy_app.backup import back_up
from ginrummy_bots.review import review_match
from ginrummy_client import Client, Refused, Terms
from ginrummy_coach import tasks
from ginrummy_coach.workers import Workers
from ginrummy_rules import Pair, Resign, preset
from ginrummy_rules.record import read_record
from ginrummy_service.limits import Limits
from ginrummy_service.worker import Worker
from tests.support.calls import request_for
from tests.support.club import Club, eventually, played, reason, seated
from tests.support.coaching import BLUNDERS, blundered, play_moves, stack_the_deal
from tests.support.pads import at_table
from tests.support.processes import ROOT


@pytest.fixture
async def pair(club):
    return await club.player("north"), await club.player("south")


@pytest.fixture
def hands_reviewed(monkeypatch):
    """Each hand that goes to a worker. They wait while `gate` is cleared."""
    run, hands = Workers.run, type("Hands", (list,), {"gate": asyncio.Event()})()
    hands.gate.set()

    async def noting(workers, caller, work, *arguments):
        if work is tasks.review_hand:
            hands.append(arguments[1:])
            await hands.gate.wait()
        return await run(workers, caller, work, *arguments)

    monkeypatch.setattr(Workers, "run", noting)
    return hands


async def test_a_review_is_the_same_as_with_no_server_and_is_computed_once(
    club, pair, hands_reviewed, tmp_path
):
    north, south = pair
    terms = Terms(preset("house", game_target=1, match_target=300))
    bot = "tests.libs.bots.guests:blunders"
    match = await played(await seated(north, south, terms), north, south, level=bot)
    heard = []
    first, second = await asyncio.gather(
        north.coach.review(match.id, on_progress=lambda *work: heard.append(work)),
        south.coach.review(match.id),
    )
    record = (await north.replay(match.id)).record
    assert first == second == await asyncio.to_thread(review_match, record)
    assert len(record.games) > 1 and first.mistakes
    assert heard == sorted(heard) and heard[0] == (0, len(first.hands))

    visitor = await club.client(await club.host())
    assert await visitor.coach.review(match.id.upper()) == first
    assert (await audit(club.hosts[0].store)).faults == []
    await back_up(club.hosts[0].store, tmp_path / "backup")
    async with Club(str(tmp_path / "backup")) as restored:
        assert await (await restored.client()).coach.review(match.id) == first
    assert sorted(hands_reviewed) == [(hand.game, hand.hand) for hand in first.hands]


async def test_a_game_in_play_is_never_reviewed_and_a_later_one_is_added(pair, hands_reviewed):
    north, south = pair
    match_id = await seated(north, south, Terms(preset("house", game_target=1, match_target=9000)))
    with pytest.raises(Refused, match="still being played; review it when it is over"):
        await south.coach.review(match_id)

    async def is_in_a_later_game():
        return len((await north.match(match_id)).game_ids) > 1

    playing = asyncio.ensure_future(played(match_id, north, south))
    await eventually(is_in_a_later_game)
    playing.cancel()
    await asyncio.wait([playing])
    early = await south.coach.review(match_id)
    assert early.hands and all(hand.points for hand in early.hands)
    async with north.sit(match_id) as sitting:
        await sitting.move(Resign())
        async for _ in sitting:
            pass
    late = await south.coach.review(match_id)
    assert late.hands[: len(early.hands)] == early.hands
    assert sorted(hands_reviewed) == [(hand.game, hand.hand) for hand in late.hands]


async def test_what_cannot_be_judged_gets_a_sentence(club, pair, monkeypatch):
    north, south = pair
    report = await north.report(at_table("north", "south"))
    await south.answer_report(report.match.id, confirm=True)
    assert "no cards in the record" in (await north.coach.review(report.match.id)).caveats[0]
    assert (await north.coach.progress()).level is None

    unplayed = await seated(north, south)
    await (await club.admin()).abort(unplayed)
    assert await reason(north.coach.review(unplayed)) == "NOTHING_TO_REVIEW"
    assert await reason(north.coach.review("nosuchmatch")) in ("NO_SUCH_MATCH", "BAD_ID")
    monkeypatch.setattr("ginrummy_coach.reviews.MOST_HANDS", 0)
    match = await played(await seated(north, south), north, south)
    assert await reason(north.coach.review(match.id)) == "MATCH_TOO_LONG"


async def test_a_match_that_was_aborted_or_typed_in_is_reviewed_as_far_as_it_goes(
    club, pair, monkeypatch
):
    north, south = pair
    stack_the_deal(monkeypatch)
    aborted = await play_moves(await seated(north, south), north, south, BLUNDERS, resign=False)
    await (await club.admin()).abort(aborted)
    assert len((await south.coach.review(aborted)).decisions) == 5

    record = read_record(ROOT / "tests/data/records/typed-in.gin.toml")
    report = await north.report(replace(record, players=Pair("north", "south")))
    await south.answer_report(report.match.id, confirm=True)
    review = await north.coach.review(report.match.id)
    assert len(review.hands) == sum(len(game.hands) for game in record.sheet.games)
    assert review.decisions


async def test_the_queue_is_bounded_and_neither_hints_nor_moves_wait_for_it(
    club, hands_reviewed, monkeypatch
):
    await club.host(limits=Limits(reviews=1, all_reviews=2))
    north, south, east = [await club.player(name) for name in ("north", "south", "east")]
    first, second, third = [await blundered(monkeypatch, north, south) for _ in range(3)]
    hands_reviewed.gate.clear()
    call = club.raw()
    streams = [
        call("ReviewMatch", request_for("ReviewMatch", match_id=match_id), player.token)
        for match_id, player in ((first, north), (second, south))
    ]
    for stream in streams:
        assert (await stream.read()).work.hands == 1
        stream.cancel()
    assert await reason(north.coach.review(third)) == "TOO_MANY_REVIEWS"
    assert await reason(east.coach.review(third)) == "COACH_BUSY"

    live = await play_moves(await seated(north, south), north, south, BLUNDERS, resign=False)
    assert (await north.coach.hint(live)).reason
    hands_reviewed.gate.set()
    assert len((await north.coach.review(first)).mistakes) >= 2
    assert len(hands_reviewed) == 2  # It went on without its caller.


async def test_a_stopping_server_sends_its_waiters_to_another(club, hands_reviewed, monkeypatch):
    async with Club(club.store) as leaving:
        north, south = await leaving.player("north"), await leaving.player("south")
        match_id, other = await blundered(monkeypatch, north, south), await club.host()
        client = Client(f"{leaving.hosts[0].address},{other.address}")
        await club.enter_async_context(client)
        hands_reviewed.gate.clear()
        begun = asyncio.Event()
        review = asyncio.ensure_future(
            client.coach.review(match_id, on_progress=lambda *_: begun.set())
        )
        await begun.wait()
    hands_reviewed.gate.set()
    assert (await review).mistakes


async def test_a_reviewer_gives_way_to_play_and_one_that_dies_is_replaced(club, monkeypatch):
    monkeypatch.setattr("ginrummy_coach.coach.NICENESS", 2)
    pair = await club.player("north"), await club.player("south")
    match_id = await blundered(monkeypatch, *pair)
    reviewers = club.hosts[0].coach._reviewers
    pid = await reviewers.run("test", os.getpid)
    assert pid != os.getpid() and os.getpriority(os.PRIO_PROCESS, pid) == min(19, os.nice(0) + 2)
    os.kill(pid, signal.SIGKILL)
    assert (await pair[0].coach.review(match_id)).mistakes


async def test_callers_take_turns_however_much_one_asks_for(monkeypatch):
    workers, done = Workers([Worker(own_process=False)]), []
    asked = [*["greedy"] * 20, "ann", "bob", "ann"]
    await asyncio.gather(*(workers.run(each, done.append, each) for each in asked))
    assert done[:5] == ["greedy", "ann", "bob", "greedy", "ann"]

    monkeypatch.setattr("ginrummy_coach.workers.MOST_WAITING", 3)
    outcomes = await asyncio.gather(
        *(workers.run("", int) for _ in range(4)), return_exceptions=True
    )
    assert [getattr(each, "reason", each) for each in outcomes] == [0, 0, 0, "COACH_BUSY"]
    await workers.close()
