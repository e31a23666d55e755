"""No player loses time to an outage, whichever part it is of."""

import asyncio
import signal
import time

import pytest

from ginrummy.v1 import score_pb2
from ginrummy_client import Clock, Terms
from ginrummy_engine.clocks import READING_MS
from ginrummy_engine.timeouts import TimeoutSweeper
from ginrummy_rules import Join
from ginrummy_service import heartbeat
from ginrummy_service.heartbeat import GAP_MS
from ginrummy_service.store.sqlite import SqliteStore
from tests.support.bare_game import BareGame
from tests.support.club import Club, eventually
from tests.support.redis_servers import DURABLE, RedisServer

DAY_MS = 24 * 3600 * 1000


class TimedGame:
    """A server whose time passes only when told to, and whose chores are done by hand."""

    def __init__(self, club):
        self.club, self.now = club, 1_800_000_000_000

    async def start_server(self):
        self.host = await self.club.host(runs_periodic_tasks=False)
        await self.host.games.heartbeat.beat()

    async def run_for(self, seconds, matchmaker=True):
        for _ in range(seconds):
            self.now += 1000
            await self.host.games.heartbeat.beat()
            if matchmaker:
                await self.host.matchmaker.sweeper.sweep()
            await TimeoutSweeper(self.host.games).sweep()


@pytest.fixture
async def timed(tmp_path, monkeypatch):
    async with Club(str(tmp_path / "store")) as club:
        timed = TimedGame(club)
        monkeypatch.setattr(SqliteStore, "now", lambda _: timed.now)
        await timed.start_server()
        yield timed


@pytest.mark.parametrize("restarted", [True, False], ids=["restarted", "paused"])
async def test_after_an_outage_a_short_clock_has_its_whole_allowance_and_no_more(timed, restarted):
    game = await BareGame.made(timed.club, Terms(clock=Clock(2, 3)))
    await timed.run_for(4)
    assert (await game.update()).clocks.left_ms == 1000
    timed.now += 3_600_000
    await TimeoutSweeper(timed.host.games).sweep()  # Before it has had a heartbeat.
    if restarted:
        await timed.start_server()
    await timed.host.games.heartbeat.beat()
    await timed.run_for(4)
    assert (await game.update(via=timed.club.raw(timed.host))).clocks.left_ms == 1000
    await timed.run_for(1)
    assert (await game.update()).view.ending.cause == score_pb2.CAUSE_TIMEOUT


@pytest.mark.parametrize(("used", "left"), [(10, 90), (70, 60)])
async def test_after_an_outage_a_player_has_what_they_had_or_else_a_minute(timed, used, left):
    game = await BareGame.made(timed.club, Terms(clock=Clock(40, 60)))
    await timed.run_for(used)
    timed.now += 3_600_000
    await timed.start_server()
    assert (await game.update(via=timed.club.raw(timed.host))).clocks.left_ms == left * 1000
    await timed.run_for(left - 1)
    assert not (await game.update()).last
    await timed.run_for(1)
    assert (await game.update()).view.ending.cause == score_pb2.CAUSE_TIMEOUT


async def test_weekly_restarts_do_not_put_off_the_14_idle_days(timed, monkeypatch):
    monkeypatch.setattr(heartbeat, "GAP_MS", 2 * DAY_MS)  # So that a beat a day shows it to be up.
    await timed.start_server()
    game = await BareGame.made(timed.club, Terms(clock=Clock()))
    for day in range(1, 15):
        assert not (await game.update()).last
        timed.now += DAY_MS - 1000
        await timed.run_for(1)
        if day % 5 == 0:
            timed.now += 3 * DAY_MS
            await timed.start_server()
    assert (await game.update()).view.ending.cause == score_pb2.CAUSE_TIMEOUT


async def test_a_clock_that_is_set_back_does_not_make_an_outage_of_the_time_before(timed):
    game = await BareGame.made(timed.club, Terms(clock=Clock(200)))
    await timed.run_for(100)
    timed.now += 60_000
    await timed.start_server()
    timed.now -= 100_000
    await timed.start_server()
    assert (await game.update(via=timed.club.raw(timed.host))).clocks.left_ms == 140_000


async def test_a_clock_that_is_set_back_gives_a_new_game_no_more_time(timed):
    await timed.run_for(3)
    timed.now -= 3_600_000
    await timed.run_for(1)
    game = await BareGame.made(timed.club, Terms(clock=Clock(5)))
    assert (await game.update()).clocks.left_ms == 5000
    await timed.run_for(5)
    assert (await game.update()).last


@pytest.mark.parametrize(("outage_ms", "charged_ms"), [(GAP_MS, 0), (GAP_MS - 1, GAP_MS - 1001)])
async def test_only_an_outage_shorter_than_the_gap_is_charged(timed, outage_ms, charged_ms):
    game = await BareGame.made(timed.club, Terms(clock=Clock(1, 60)))
    seat, version, move = await game.next_move()
    timed.now += outage_ms
    reserves = (await game.submit(seat, version, move)).clocks.reserve_ms
    assert reserves[seat - 1] == 60_000 - charged_ms


async def test_nobody_is_absent_while_no_matchmaker_can_give_them_their_seat(timed):
    game = await BareGame.made(timed.club, Terms(clock=Clock(3, 0)), dealt=False)
    await game.submit(1, 0, Join())
    await timed.run_for(READING_MS // 1000 + 6, matchmaker=False)
    await timed.run_for(3)
    assert not (await game.update()).last
    await timed.run_for(1)
    assert (await game.update()).view.ending.cause == score_pb2.CAUSE_ABSENT


async def test_a_queue_ticket_outlasts_an_outage(timed):
    north = await timed.club.player("north")
    ticket = await north.queue()
    timed.now += 600_000
    await timed.host.matchmaker.heartbeat.beat()
    await timed.host.matchmaker.queue.sweep()
    assert (await north.ticket(ticket.id)).status == "open"


async def test_an_outage_of_redis_is_charged_to_nobody(tmp_path):
    async def suffer(name, harm, mend):
        with RedisServer(tmp_path / name, *DURABLE) as redis:
            async with Club(redis.url) as club:
                game = await BareGame.made(club, Terms(clock=Clock(1, 600)))
                seat, version, move = await game.next_move()
                harm(redis)
                await asyncio.sleep(GAP_MS / 1000 + 0.1)  # The outage itself.
                back = time.time()
                await asyncio.to_thread(mend, redis)

                async def is_back():
                    heartbeat = club.hosts[0].games.heartbeat
                    await heartbeat.beat()
                    return heartbeat.healthy

                await eventually(is_back)
                left_ms = (await game.update()).clocks.left_ms
                reserves = (await game.submit(seat, version, move)).clocks.reserve_ms
                # However slow this machine is, only the time since then may have run.
                since_ms = (time.time() - back) * 1000 + 5
                assert left_ms >= 601_000 - since_ms
                assert reserves[seat - 1] >= min(601_000 - since_ms, 600_000)

    await asyncio.gather(
        suffer("killed", lambda redis: redis.kill(), RedisServer.start),
        suffer("paused", lambda r: r.signal(signal.SIGSTOP), lambda r: r.signal(signal.SIGCONT)),
    )
