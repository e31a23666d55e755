"""Clocks, with the store's time moved by hand."""

import pytest

from ginrummy_client import Clock, Terms
from ginrummy_engine import stored_pb2
from ginrummy_engine.timeouts import TimeoutSweeper
from ginrummy_rules import Join, Resign, preset
from ginrummy_rules.seats import other
from ginrummy_service.heartbeat import heartbeat_key
from tests.support.bare_game import BareGame
from tests.support.club import Club
from tests.support.entries import append

TIMED = Terms(preset("house", knock_limit=0), Clock(600, 1800))
DAY = 24 * 3600


@pytest.fixture
async def club(tmp_path):
    async with Club(str(tmp_path / "store")) as club:
        yield club


async def sheet(game):
    return (await game.players[0].match(game.match_id)).sheet


async def test_time_past_a_moves_allowance_comes_out_of_the_reserve(club, wait):
    game = await BareGame.made(club, TIMED)
    seat, version, move = await game.next_move()
    await wait(1600)
    reserves = (await game.submit(seat, version, move)).clocks.reserve_ms
    assert 700_000 < reserves[seat - 1] <= 800_000
    assert reserves[other(seat) - 1] == 1_800_000


async def test_running_out_forfeits(club, wait):
    game = await BareGame.made(club, TIMED)
    seat, _, _ = await game.next_move()
    await wait(2300)
    assert 0 < (await game.update()).clocks.left_ms <= 100_000
    await wait(101)
    result = await sheet(game)
    assert (result.status, result.winner) == ("forfeited", other(seat))
    assert result.games[0].ending == ("timeout", seat)


async def test_a_timeout_decided_before_a_move_does_not_hit_the_position_after_it(club):
    game = await BareGame.made(club, TIMED)
    games = club.hosts[0].games
    stale = await games.latest(game.id)
    moved = await game.play(1)
    await games.time_out(stale)
    assert (await game.update()).version == moved.version


async def test_an_old_games_deadline_does_not_hit_the_rematch(club, wait):
    game = await BareGame.made(club, TIMED)
    await wait(2000)
    await game.submit(1, 0, Resign())
    for player in game.players:
        ticket = await player.rematch(game.match_id)
    game.match_id = ticket.match_id
    await game.take_seats()
    for seat in (1, 2):
        await game.submit(seat, 0, Join())
    await wait(1000)
    assert (await sheet(game)).status == "unfinished"


async def test_not_turning_up_aborts_before_the_first_deal(club, wait):
    game = await BareGame.made(club, TIMED, dealt=False)
    await game.submit(1, 0, Join())
    await wait(700)
    assert (await sheet(game)).status == "aborted"
    assert (await game.players[0].profile()).wins == 0


async def test_not_turning_up_for_a_later_game_forfeits(club, wait):
    rules = preset("house", game_target=1, match_target=5000)
    game = await BareGame.made(club, Terms(rules, Clock(600)))
    await game.play()
    await game.take_seats()
    await game.submit(2, 0, Join())
    await wait(700)
    result = await sheet(game)
    assert (result.status, result.winner, len(result.games)) == ("forfeited", 2, 2)


@pytest.mark.parametrize(("private", "status"), [(False, "forfeited"), (True, "unfinished")])
async def test_untimed_play_is_forfeited_after_14_days_on_a_shared_server(
    club, wait, private, status
):
    await club.host(private=private)
    game = await BareGame.made(club, Terms(clock=Clock()))
    await wait(13 * DAY)
    assert (await sheet(game)).status == "unfinished"
    await wait(DAY + 100)
    assert (await sheet(game)).status == status


async def test_private_play_on_a_served_store_does_not_run_the_servers_clocks(club, wait):
    game = await BareGame.made(club, TIMED)
    private = await club.host(private=True, runs_periodic_tasks=False)
    club.hosts.reverse()
    await wait(DAY)
    assert (await sheet(game)).status == "unfinished"
    await private.games.heartbeat.beat()
    assert await private.store.alive_since(heartbeat_key("engine", private=True))
    club.hosts.reverse()
    await wait(DAY)
    assert (await sheet(game)).status == "forfeited"


async def test_a_deadline_that_is_listed_early_forfeits_nobody_early(club, wait):
    game = await BareGame.made(club, TIMED)
    await wait((await game.update()).clocks.left_ms // 1000 - 30)
    games = club.hosts[0].games
    position = await games.latest(game.id)
    deadline = position.clock_state.deadline(outages=())
    (listing,) = position.listings()
    assert deadline - 16_000 < int(listing.member.split()[0]) * 1000 <= deadline
    games.store.now = lambda: deadline - 1
    await TimeoutSweeper(games).sweep()
    assert not (await games.latest(game.id)).game.is_over
    games.store.now = lambda: deadline
    await TimeoutSweeper(games).sweep()
    assert (await games.latest(game.id)).game.is_over


async def test_a_game_from_a_newer_version_keeps_its_deadline_for_a_newer_replica(club, wait):
    game = await BareGame.made(club, TIMED)
    store, position = club.hosts[0].store, await club.hosts[0].games.latest(game.id)
    newer = stored_pb2.Entry(format=99).SerializeToString()
    await append(store, position.stream, newer, after=position.tip)
    await wait(3000)
    (listing,) = position.listings()
    assert await store.members(listing.index_name, limit=9) == [listing.member]
