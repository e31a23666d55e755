"""Reading costs what it returns, and live play never waits for it. Work is counted, not timed."""

import asyncio
from collections import Counter

import pytest

from ginrummy_engine import loader
from ginrummy_engine.api import servicer
from ginrummy_engine.cache import CHECKPOINT_EVERY
from ginrummy_service.lanes import Caller
from ginrummy_service.limits import Limits
from tests.support.bare_game import BareGame, next_update
from tests.support.calls import request_for
from tests.support.club import eventually, refusal
from tests.support.long_games import store_long_game

ENTRIES = 1500


@pytest.fixture
async def work(club, monkeypatch):
    """Counts the entries that the server applies, with the game `long` in its store."""
    store, counts = (await club.host(limits=Limits(reads=3))).store, Counter()
    await store_long_game(store, "long", ENTRIES)
    position_after, rows = loader.position_after, store.rows

    def applying(*arguments):
        counts["applied"] += 1
        return position_after(*arguments)

    def reading(stream, first, count):
        counts["most read"] = max(counts["most read"], count * stream.endswith("long"))
        return rows(stream, first, count)

    monkeypatch.setattr(loader, "position_after", applying)
    monkeypatch.setattr(store, "rows", reading)
    return counts


def page(call, after=0, size=100):
    request = request_for("ListUpdates", game_id="long", after_version=after, page_size=size)
    return call("ListUpdates", request)


async def test_a_whole_replay_applies_each_entry_about_twice_and_reads_small_pieces(club, work):
    call, versions = club.raw(), []
    for after in range(0, ENTRIES, 100):
        versions += [update.version for update in (await page(call, after)).updates]
    assert versions == list(range(1, ENTRIES + 1))
    assert work["applied"] < 2.5 * ENTRIES
    assert work["most read"] < 100


async def test_a_page_or_a_version_costs_the_same_at_any_depth(club, work):
    call = club.raw()
    await page(call)
    for after in (1390, 7, 700):
        work.clear()
        last = (await page(call, after)).updates[-1]
        asking = request_for("GetUpdate", game_id="long", version=after + 100)
        assert (await call("GetUpdate", asking)).update == last
        assert work["applied"] <= 100 + 2 * CHECKPOINT_EVERY


async def test_many_readers_of_a_cold_game_share_one_rebuilding(club, work):
    asking = request_for("GetUpdate", game_id="long")
    await asyncio.gather(*(club.raw()("GetUpdate", asking) for _ in range(20)))
    assert work["applied"] < 1.2 * ENTRIES


async def test_sweeps_rebuild_a_long_game_only_once(club, work):
    host, asking = club.hosts[0], request_for("GetResults", game_ids=["long"], sweeping=True)
    for _ in range(3):
        await club.raw()("GetResults", asking, host.signer.control_token())
    assert work["applied"] == ENTRIES


async def test_a_page_that_is_slow_to_make_ends_early(club, work, monkeypatch):
    monkeypatch.setattr(servicer, "PAGE_SECONDS", -1)
    answer = await page(club.raw(), after=40)
    assert ([each.version for each in answer.updates], answer.latest_version) == ([41], ENTRIES)


@pytest.fixture
async def stuck_history(club, work):
    """While this is in force, no history is read for anyone at this address."""
    lane, freed = club.hosts[0].usage.history, asyncio.Event()
    holding = asyncio.create_task(lane.turn(Caller("127.0.0.1"), "", freed.wait, id))
    yield freed
    freed.set()
    await holding


async def test_a_deal_a_move_and_a_resume_do_not_wait_for_history(club, stuck_history):
    listing = asyncio.ensure_future(page(club.raw()))
    game = await BareGame.made(club)
    await game.play(20)
    resumed = await game.stream(1, after_version=0)
    assert [(await next_update(resumed)).version for _ in range(20)] == list(range(1, 21))
    assert not listing.done()
    stuck_history.set()
    assert len((await listing).updates) == 100


async def test_onlookers_on_many_connections_ask_the_engine_a_few_at_a_time(club, stuck_history):
    ann, runner, asked = await club.player("ann"), club.hosts[0].matchmaker.match_runner, []
    match_id, advance = (await ann.challenge("easy")).match_id, runner.advance
    runner.advance = lambda match: asked.append(match) or advance(match)
    asking = request_for("GetMatch", match_id=match_id)
    looks = [asyncio.ensure_future(club.raw()("GetMatch", asking)) for _ in range(30)]
    assert not (await asyncio.wait(looks, timeout=0.3))[0]
    assert len(asked) < 10
    assert (await ann.match(match_id)).id == match_id
    stuck_history.set()
    assert {each.match.id for each in await asyncio.gather(*looks)} == {match_id}


async def test_reads_past_the_limit_are_refused_but_not_a_neighbours_first(club, stuck_history):
    call = club.raw()
    reads = [asyncio.ensure_future(page(call)) for _ in range(5)]

    async def two_have_ended():
        return sum(each.done() for each in reads) == 2

    await eventually(two_have_ended)
    for refused in filter(asyncio.Future.done, reads):
        assert await refusal(refused) == ("RESOURCE_EXHAUSTED", "TOO_MANY_CALLS")
        assert "3 reads of history at once" in refused.exception().details()
    neighbours = asyncio.ensure_future(page(club.raw()))
    await asyncio.wait([neighbours], timeout=0.2)
    stuck_history.set()
    assert len((await neighbours).updates) == 100
    await asyncio.gather(*reads, return_exceptions=True)
    assert len((await page(call)).updates) == 100
