"""One test for each kind of fault that Lichess's users have reported of its tournaments."""

import asyncio
from collections import Counter
from itertools import cycle
from unittest.mock import patch

import pytest

from ginrummy_app.audit import audit
from ginrummy_bots.easy import easy
from ginrummy_client import play_tournament
from ginrummy_service.store.errors import Unavailable
from tests.support.club import played
from tests.support.tournaments import Event, names_in, turn_up, wrong_standings

FOUR = ["ann", "bob", "cat", "dan"]


def byes(tournament):
    return [
        names_in(p)[0] for each in tournament.rounds for p in each.pairings if not p.players[1:]
    ]


async def test_nobody_has_a_second_bye_however_often_they_lose(club):
    event = await Event.at_table(club, "swiss", [*FOUR, "eve"], rounds=5)
    for _ in range(5):
        await event.finish_round()
    assert sorted(byes(await event.get())) == [*FOUR, "eve"]


async def test_leaving_and_rejoining_earns_no_bye_and_no_win(club):
    event = await Event.online(club, "swiss", [*FOUR, "eve"], rounds=5)
    eve = event.players["eve"].tournaments
    assert byes(await event.get()) == ["eve"]
    await eve.leave(event.id)
    await event.finish_round()
    for _ in range(3):
        await eve.join(event.id)
        await eve.leave(event.id)
    await eve.join(event.id)
    line = await event.entrant("eve")
    assert ((await event.get()).round, line.wins, line.losses) == (2, 1, 0)
    await event.finish_round()
    await event.finish_round()
    assert byes(await event.get()).count("eve") == 1


async def test_matchmakers_that_race_make_one_match_for_each_pairing(club):
    hosts = [await club.host() for _ in range(3)]
    event = await Event.online(club, "round-robin", [*FOUR, "eve", "fay"], start=False)
    organisers = [await club.client(host, event.organiser.token) for host in hosts]
    await asyncio.gather(*(each.tournaments.start(event.id) for each in organisers))

    async def meddle(host):
        while True:
            await host.matchmaker.tournament_runner.advance(event.id)
            await asyncio.sleep(0.01)

    async with asyncio.TaskGroup() as tasks:
        meddlers = [tasks.create_task(meddle(host)) for host in hosts]
        await asyncio.gather(*(play_tournament(c, event.id, easy) for c in event.players.values()))
        for each in meddlers:
            each.cancel()
    tournament = await event.get()
    paired = Counter(p.match_id for each in tournament.rounds for p in each.pairings)
    made = Counter([m.id for client in event.players.values() for m in await client.history()])
    assert len(paired) == 15 and made == paired + paired
    assert wrong_standings(tournament) == {}
    assert (await audit(hosts[0].store)).faults == []


@pytest.mark.parametrize("lands", [False, True])
async def test_a_matchmaker_that_loses_every_other_write_seats_each_pairing_once(club, lands):
    event = await Event.online(
        club, "knockout", [f"p{number}" for number in range(80)], start=False
    )
    store, lost = club.hosts[0].store, cycle([True, False])

    async def write(change, write=store.write):
        is_lost = any("tournament:" in each.stream for each in change.appends) and next(lost)
        if lands or not is_lost:
            await write(change)
        if is_lost:
            raise Unavailable

    store.write = write
    await event.calls.start(event.id)
    await event.finish_round()
    await event.when(
        lambda each: each.round == 2 and all(p.match_id for p in each.rounds[1].pairings)
    )
    live = await event.organiser.live_matches(100)
    assert sorted(each.id for each in live) == sorted(
        each.match_id for each in await event.waiting()
    )
    assert len(live) == 32


async def test_it_does_not_close_while_a_match_still_runs(club):
    event = await Event.online(club, "swiss", FOUR, rounds=1)
    first, second = await event.waiting()
    await played(first.match_id, *(event.players[name] for name in names_in(first)))
    assert (await event.get()).status == "running"
    await played(second.match_id, *(event.players[name] for name in names_in(second)))
    assert (await event.get()).status == "finished"


async def test_withdrawn_players_are_not_paired(club):
    event = await Event.online(club, "swiss", [*FOUR, "eve", "fay", "gus", "hal"], rounds=3)
    await event.players["ann"].tournaments.leave(event.id)
    await event.calls.remove(event.id, "bob")
    for _ in range(3):
        await event.finish_round()
    later = (await event.get()).rounds[1:]
    paired = Counter(name for each in later for p in each.pairings for name in names_in(p))
    assert paired == dict.fromkeys(["cat", "dan", "eve", "fay", "gus", "hal"], 2)


async def test_nobody_is_paired_while_still_playing_even_after_a_ruling(club):
    """While the engine refuses the matchmaker, the match goes on, so the next round must wait."""
    event = await Event.online(club, "round-robin", FOUR[:3])
    (pairing,) = await event.waiting()
    clients = [event.players[name] for name in names_in(pairing)]
    await asyncio.gather(*(turn_up(client, pairing.match_id) for client in clients))
    with patch.object(club.hosts[0].matchmaker.engine, "_token", "not the engine's secret"):
        await event.report(*names_in(pairing))
        await club.hosts[0].matchmaker.tournament_runner.sweep()
        assert ((await event.get()).round, await event.waiting()) == (1, [])
    await event.when(lambda tournament: tournament.round == 2)
    assert (await clients[0].match(pairing.match_id)).sheet.status == "aborted"


async def test_pairing_ends_and_does_not_stall_when_few_are_left(club):
    event = await Event.at_table(club, "swiss", [*FOUR, "eve", "fay"], rounds=5)
    first = (await event.waiting())[0]
    for name in {*FOUR, "eve", "fay"} - set(names_in(first)):
        await event.calls.remove(event.id, name)
    await event.report(*names_in(first))
    tournament = await event.get()
    assert (tournament.status, tournament.round) == ("finished", 1)
    assert tournament.note == "After withdrawals, round 2 could not be paired."
