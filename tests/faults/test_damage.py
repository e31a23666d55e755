"""A damaged entry costs its own game, which is refused by name, and no other."""

from dataclasses import replace

import pytest

from ginrummy.v1 import engine_pb2
from ginrummy_app.audit import audit
from ginrummy_client import Refused
from ginrummy_engine import stored_pb2
from ginrummy_engine.positions import stream_of
from ginrummy_matchmaker import stored_pb2 as club_stored
from ginrummy_matchmaker.matches.match import Match
from ginrummy_matchmaker.players.names import player_id
from ginrummy_matchmaker.players.standings import Standing
from ginrummy_rules import Join, Resign
from tests.support.bare_game import BareGame
from tests.support.club import SHORT, Club, eventually, played, refusal, seated
from tests.support.entries import append, damage


@pytest.fixture(params=["sqlite", "redis"])
async def club(request, tmp_path):
    is_embedded = request.param == "sqlite"
    location = str(tmp_path / "store") if is_embedded else request.getfixturevalue("redis_url")
    async with Club(location) as club:
        yield club


async def flip_a_bit(store, stream):
    await damage(store, stream, 3)
    return "entry 3 does not match its digest"


async def add_a_newer_format(store, stream):
    newer = stored_pb2.Entry(format=99).SerializeToString()
    await append(store, stream, newer, after=(await store.last(stream)).tip)
    return "entry 4 was written by a newer version"


async def add_an_unknown_event(store, stream):
    unknown = stored_pb2.Entry(format=1, events=[stored_pb2.Event()]).SerializeToString()
    await append(store, stream, unknown, after=(await store.last(stream)).tip)
    return "entry 4 holds an event that this version does not know"


@pytest.mark.parametrize("harm", [flip_a_bit, add_a_newer_format, add_an_unknown_event])
async def test_a_damaged_game_is_refused_by_name_and_the_others_go_on(club, harm):
    await club.host(runs_periodic_tasks=False)
    damaged = await BareGame.made(club)
    whole = await BareGame.made(club, names=("east", "west"))
    seat, version, move = await damaged.next_move()
    why = await harm(club.hosts[0].store, stream_of(damaged.id))
    host = await club.host()  # One that has not the game in its memory.
    damaged.call = whole.call = club.raw(host)

    assert await refusal(damaged.submit(seat, version, move)) == ("DATA_LOSS", "DAMAGED")
    watching = damaged.call("WatchGame", engine_pb2.WatchGameRequest(game_id=damaged.id))
    assert await watching.details() == f"The stored game {damaged.id} cannot be read: {why}."
    player = await club.client(host, damaged.players[0].token)
    with pytest.raises(Refused, match=f"game {damaged.id} cannot be read"):
        await played(damaged.match_id, player)

    await whole.play()

    async def only_the_damaged_is_live():  # Nobody asks, so it is the sweep that settles.
        return [match.id for match in await player.live_matches()] == [damaged.match_id]

    await eventually(only_the_damaged_is_live)
    (fault,) = (await audit(host.store)).faults
    assert damaged.id in fault
    assert (await (await club.admin(host)).abort(damaged.match_id)).sheet.status == "aborted"
    assert await player.live_matches() == []


async def test_a_damaged_match_spoils_no_list_and_no_other_match(club):
    damaged = await BareGame.made(club)
    whole = await BareGame.made(club, names=("east", "west"))
    await damage(club.hosts[0].store, Match(damaged.match_id).name, 1)
    north = damaged.players[0]
    with pytest.raises(Refused, match=f"match {damaged.match_id} cannot be read"):
        await north.match(damaged.match_id)
    assert [match.id for match in await north.live_matches()] == [whole.match_id]
    assert await north.history() == []
    assert (await played(whole.match_id, *whole.players)).sheet.status == "finished"


async def resigned_with_a_standing_harmed(club, harm):
    """North has won one rated match, and south has just resigned another."""
    game = await BareGame.made(club, replace(SHORT, rated=True))
    await game.submit(2, 0, Resign())
    north, south = game.players
    await north.match(game.match_id)
    game.match_id = await seated(north, south, replace(SHORT, rated=True))
    await game.take_seats()
    for seat in (1, 2):
        await game.submit(seat, 0, Join())
    await harm(club.hosts[0].store, Standing(player_id("north")).name)
    await game.submit(2, 0, Resign())
    return game


async def test_a_damaged_standing_holds_up_no_match_and_no_ban(club):
    game = await resigned_with_a_standing_harmed(club, lambda *where: damage(*where, 1))
    south = game.players[1]
    match = await south.match(game.match_id)
    assert match.sheet.status == "forfeited"
    profile = await south.profile()
    assert (profile.losses, profile.player.rating) == (2, match.players.second.rating)
    await (await club.admin()).ban("north")
    with pytest.raises(Refused, match="banned"):
        await game.players[0].account()


async def test_a_standing_from_a_newer_version_is_left_for_a_newer_replica_to_rate(club):
    async def add_a_newer_entry(store, stream):
        newer = club_stored.Entry(format=99).SerializeToString()
        await append(store, stream, newer, after=(await store.last(stream)).tip)

    game = await resigned_with_a_standing_harmed(club, add_a_newer_entry)
    with pytest.raises(Refused, match="newer version"):
        await game.players[1].match(game.match_id)
