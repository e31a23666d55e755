import asyncio
from contextlib import aclosing
from dataclasses import replace
from unittest.mock import patch

from ginrummy_app.audit import audit
from ginrummy_app.backup import back_up, restore
from ginrummy_bots.easy import easy
from ginrummy_client import Clock, EnteredResult, play_tournament, run_bot
from ginrummy_client.autoplay.runner import Runner
from ginrummy_engine import clocks
from ginrummy_matchmaker.matches import engine_client
from ginrummy_matchmaker.tournaments import commands
from ginrummy_matchmaker.tournaments.tournament import changing, withdrawing
from ginrummy_rules import Resign
from ginrummy_service.limits import Limits
from ginrummy_service.store import open_store
from tests.support.calls import request_for
from tests.support.club import SHORT, Club, played, reason, refusal
from tests.support.tournaments import Event, names_in, turn_up, wrong_standings

FOUR = ["ann", "bob", "cat", "dan"]
RATED = replace(SHORT, rated=True)


def results(tournament, number=0):
    pairings = tournament.rounds[number].pairings
    return [(names_in(each), each.winner and each.winner.name, each.totals) for each in pairings]


def statuses(tournament):
    return {each.player.name: each.status for each in tournament.standings}


async def dealt(event, pairing):
    clients = [event.players[name] for name in names_in(pairing)]
    await asyncio.gather(*(turn_up(client, pairing.match_id) for client in clients))


async def test_members_and_house_bots_play_ordinary_matches_under_its_terms(club):
    event = await Event.online(club, "round-robin", FOUR[:2], RATED, start=False, finals=2)
    await event.calls.add(event.id, "easy", "medium (bot)")
    await event.calls.start(event.id)
    await asyncio.gather(*(play_tournament(c, event.id, easy) for c in event.players.values()))
    tournament = await event.get()
    assert (tournament.status, tournament.round) == ("finished", 4)
    for pairing in (pairing for each in tournament.rounds for pairing in each.pairings):
        match = await event.organiser.match(pairing.match_id)
        assert (match.tournament_id, match.terms.rules) == (event.id, SHORT.rules)
        assert (list(match.names), match.sheet.totals) == (names_in(pairing), pairing.totals)
        assert match.names.of(match.sheet.winner) == pairing.winner.name
        assert bool(match.new_ratings) == (sorted(match.names) == FOUR[:2])
    assert wrong_standings(tournament) == {}


async def test_a_knockout_is_seeded_by_the_ratings_at_its_start(club):
    event = await Event.online(club, "knockout", FOUR[:3], start=False)
    ann, cat = event.players["ann"], event.players["cat"]
    match_id = (await cat.accept(await ann.invite(RATED))).match_id
    winner = (match := await played(match_id, ann, cat)).names.of(match.sheet.winner)
    await event.calls.start(event.id)
    (loser,) = {"ann", "cat"} - {winner}
    assert results(await event.get()) == [([winner], winner, None), (["bob", loser], None, None)]


async def test_whoever_does_not_turn_up_loses_and_is_withdrawn_until_they_come_back(
    club, monkeypatch
):
    monkeypatch.setattr(clocks, "READING_MS", 0)
    terms = replace(RATED, clock=Clock(4))
    event = await Event.online(club, "swiss", FOUR, terms, rounds=3, break_seconds=3600)
    first, _ = await event.waiting()
    assert (await turn_up(event.players["cat"], first.match_id)).sheet.status == "aborted"
    tournament = await event.when(lambda each: each.next_round_time)
    assert results(tournament) == [(["ann", "cat"], "cat", None), (["bob", "dan"], None, None)]
    assert statuses(tournament) == {"cat": "in"} | dict.fromkeys(["ann", "bob", "dan"], "absent")
    assert [each.losses for each in tournament.standings] == [0, 1, 1, 1]
    await event.players["bob"].tournaments.join(event.id)
    store = club.hosts[0].store
    store.now = lambda now=store.now: now() + 3_600_000
    (pairing,) = (await event.when(lambda each: each.round == 2)).rounds[1].pairings
    assert sorted(names_in(pairing)) == ["bob", "cat"]
    assert (await event.players["ann"].profile()).rated_matches == 0


async def test_if_neither_turns_up_to_an_untimed_knockout_the_higher_seed_goes_on(
    club, monkeypatch
):
    monkeypatch.setattr(clocks, "READING_MS", 0)
    monkeypatch.setattr(engine_client, "_JOIN_SECONDS", 1)
    event = await Event.online(club, "knockout", FOUR[:2], replace(SHORT, clock=Clock()))
    tournament = await event.when(lambda each: each.is_over)
    assert results(tournament) == [(["ann", "bob"], "ann", None)]


async def test_resigning_loses_with_no_spread_even_before_the_deal(club):
    event = await Event.online(club, "swiss", FOUR, rounds=1)
    first, second = await event.waiting()
    async with event.players["ann"].sit(first.match_id) as sitting:
        await sitting.move(Resign())
        async for _ in sitting:
            pass
    bob, dan = event.players["bob"], event.players["dan"]
    await asyncio.gather(turn_up(bob, second.match_id), turn_up(dan, second.match_id, True))
    tournament = await event.get()
    assert results(tournament) == [(["ann", "cat"], "cat", None), (["bob", "dan"], "bob", None)]
    assert set(statuses(tournament).values()) == {"in"}
    assert [(each.rank, each.spread) for each in tournament.standings] == [(1, 0)] * 2 + [
        (3, 0)
    ] * 2


async def test_leaving_forfeits_a_rated_match_but_being_removed_only_aborts_it(club):
    event = await Event.online(club, "swiss", FOUR, RATED, rounds=3, break_seconds=3600)
    first, second = await event.waiting()
    await asyncio.gather(dealt(event, first), dealt(event, second))
    await event.players["ann"].tournaments.leave(event.id)
    await event.calls.remove(event.id, "bob")
    sheets = [(await event.organiser.match(each.match_id)).sheet for each in (first, second)]
    assert [(each.status, each.winner) for each in sheets] == [("forfeited", 2), ("aborted", None)]
    assert [winner for _, winner, _ in results(await event.get())] == ["cat", "dan"]
    assert await reason(event.players["bob"].tournaments.join(event.id)) == "ENTRANT_REMOVED"
    await event.calls.add(event.id, "bob")
    assert (await event.entrant("bob")).status == "in"


async def test_an_organiser_cannot_rule_their_way_out_of_a_rated_match(club):
    event = await Event.online(club, "knockout", ["ann"], RATED, start=False)
    await (await club.admin()).set_organiser("olive")
    await event.calls.join(event.id)
    await event.calls.start(event.id)
    calls = (
        event.report("olive", "ann"),
        event.calls.remove(event.id, "ann"),
        event.calls.cancel(event.id),
    )
    assert [await reason(call) for call in calls] == ["MATCH_NOT_OVER"] * 3


async def test_coming_straight_back_does_not_escape_a_rated_forfeit(club):
    event = await Event.online(club, "swiss", FOUR, RATED)
    first, _ = await event.waiting()
    await dealt(event, first)
    ann, request = event.players["ann"], request_for("JoinTournament", tournament_id=event.id)
    with patch.object(club.hosts[0].matchmaker.engine, "_token", "not the engine's secret"):
        await ann.tournaments.leave(event.id)
        assert (await refusal(club.raw()("JoinTournament", request, ann.token)))[0] == "UNAVAILABLE"
    await ann.tournaments.join(event.id)
    assert (await ann.match(first.match_id)).sheet.status == "forfeited"


async def test_being_added_to_tournaments_leaves_a_player_half_their_matches(club):
    await club.host(limits=Limits(matches=4))
    vic, calls = await club.player("vic"), (await club.player("olive")).tournaments
    *some, last = [(await calls.create("Spam", "knockout")).id for _ in range(3)]
    for each in some:
        await calls.add(each, "vic")
    assert await reason(calls.add(last, "vic")) == "TOO_MANY_TOURNAMENTS"
    await vic.tournaments.join(last)


async def test_players_cannot_use_up_the_organisers_changes(club, monkeypatch):
    monkeypatch.setattr(commands, "MOST_CHANGES", 10)
    event = await Event.online(club, "swiss", FOUR, start=False)
    eve = (await club.player("eve")).tournaments
    await eve.join(event.id)
    await eve.leave(event.id)
    assert await reason(eve.join(event.id)) == "TOO_MANY_CHANGES"
    await event.calls.start(event.id)
    assert await reason(event.report("ann", "cat")) == "TOO_MANY_CHANGES"
    await event.calls.cancel(event.id)


async def test_the_organiser_can_correct_any_result_and_the_later_rounds_stand(club):
    event = await Event.online(club, "swiss", FOUR)
    await event.finish_round()
    await event.finish_round()
    before = await event.get()
    assert await event.report("dan", "bob", (400, 0)) == EnteredResult(round=1, paired_again=False)
    after = await event.get()
    assert (after.status, after.rounds[1]) == ("finished", before.rounds[1])
    assert results(after)[1] == (["bob", "dan"], "dan", (0, 400))
    assert wrong_standings(after) == {}


async def test_a_correction_in_a_knockout_sends_the_right_winner_on(club):
    event = await Event.online(club, "knockout", FOUR)
    await event.finish_round()
    (wrong,) = await event.waiting()
    await dealt(event, wrong)
    assert await event.report("dan", "ann") == EnteredResult(round=1, paired_again=True)
    (right,) = await event.waiting()
    assert (names_in(wrong), names_in(right)) == (["ann", "bob"], ["bob", "dan"])
    assert [each.id for each in await event.organiser.live_matches()] == [right.match_id]
    assert (await audit(club.hosts[0].store)).faults == []


async def test_a_higher_seed_who_was_ruled_absent_can_be_put_back_in_the_bracket(club):
    event = await Event.online(club, "knockout", [f"p{number}" for number in range(1, 9)])
    await event.report("p1", "p8", None, both_lose=True)
    matchmaker = club.hosts[0].matchmaker
    transaction = matchmaker.repository.transaction()
    tournament = await matchmaker.tournament_runner.loader.latest(event.id)
    transaction.add(tournament, withdrawing(tournament.by_seed[1].player.id, "absent"))
    await transaction.commit()
    await event.finish_round()
    assert results(await event.get(), 1)[0] == (["p4"], "p4", None)
    assert await event.report("p1", "p8") == EnteredResult(round=1, paired_again=True)
    assert results(await event.get(), 1)[0] == (["p1", "p4"], None, None)


async def test_cancelling_aborts_every_match_however_many(club):
    event = await Event.online(club, "knockout", [f"p{number}" for number in range(64)])
    assert len({each.match_id for each in await event.waiting()} - {None}) == 32
    await event.calls.cancel(event.id)
    assert await event.organiser.live_matches() == []
    assert await event.calls.find(name="p0") == await event.calls.find() == []
    assert (await event.calls.find(past=True))[0][0].status == "cancelled"
    assert await reason(event.report("p0", "p63")) == "TOURNAMENT_OVER"


async def test_a_club_organiser_can_cancel_it_and_nothing_else_and_that_is_logged(club):
    event = await Event.online(club, "knockout", FOUR[:2])
    boss = await club.organiser("boss")
    assert await reason(boss.tournaments.remove(event.id, "ann")) == "NOT_YOURS"
    await boss.tournaments.cancel(event.id)
    act = (await boss.organiser.acts())[0]
    assert (act.kind, act.detail, act.members[0].name) == (
        "tournament_cancelled",
        event.id,
        "olive",
    )


async def test_a_ban_or_an_aborted_match_does_not_hold_up_the_round(club):
    event = await Event.online(club, "swiss", FOUR, break_seconds=3600)
    admin, (_, second) = await club.admin(), await event.waiting()
    later = await event.calls.create("Next week", "swiss")
    await admin.ban("ann")
    await admin.abort(second.match_id)
    tournament = await event.when(lambda each: each.next_round_time)
    assert [winner for _, winner, _ in results(tournament)] == ["cat", None]
    assert statuses(tournament) == {"ann": "left"} | dict.fromkeys(FOUR[1:], "in")
    await admin.ban("olive")
    listed = await event.players["bob"].tournaments.find(past=True)
    assert [(each.id, each.status) for each, _ in listed] == [(later.id, "cancelled")]


async def test_a_follower_hears_of_their_match_and_of_the_end(club):
    event = await Event.online(club, "knockout", FOUR[:2], start=False)
    async with aclosing(event.players["bob"].tournaments.follow(event.id.upper())) as news:
        tournament, own = await anext(news)
        assert (tournament.status, own.match_id) == ("open", None)
        await event.calls.start(event.id)
        while not own.match_id:
            tournament, own = await anext(news)
        assert own.match_id == (await event.waiting())[0].match_id
        await event.report("ann", "bob")
        while not tournament.is_over:
            tournament, own = await anext(news)
        assert (tournament.winners[0].name, own.rank) == ("ann", 2)


async def test_a_running_bot_leaves_a_tournament_whose_terms_it_declines(club):
    event = await Event.online(club, "knockout", FOUR[:2], RATED)
    runner = Runner(event.players["bob"], easy, None, 1, None, lambda terms: not terms.rated)
    running = asyncio.create_task(runner.run())
    tournament = await event.when(lambda each: each.is_over)
    running.cancel()
    await asyncio.wait([running])
    assert statuses(tournament) == {"ann": "in", "bob": "left"}


async def test_run_bot_enters_a_tournament_and_gives_its_matches_at_the_end(club):
    event = await Event.online(club, "round-robin", [], start=False)
    await event.calls.add(event.id, "easy", "medium")
    server = str(club.hosts[0].address)
    running = asyncio.create_task(
        asyncio.to_thread(run_bot, easy, "robot", server, tournament=event.id)
    )
    await event.when(lambda each: each.entrant_count == 3)
    await event.calls.start(event.id)
    assert sorted(name for each in await running for name in each.names) == [
        "easy",
        "medium",
        "robot",
        "robot",
    ]
    assert (await event.get()).status == "finished"


async def test_a_backup_from_the_middle_of_a_round_is_played_to_its_end(club, tmp_path):
    event = await Event.online(club, "round-robin", FOUR)
    first, second = await event.waiting()
    await played(first.match_id, *(event.players[name] for name in names_in(first)))
    await dealt(event, second)
    before = await event.get()
    await back_up(club.hosts[0].store, tmp_path / "backup")
    async with (
        await open_store(str(tmp_path / "backup"), read_only=True) as source,
        await open_store(str(tmp_path / "restored")) as target,
    ):
        await restore(source, target)
    async with Club(str(tmp_path / "restored")) as other:
        clients = [await other.client(token=each.token) for each in event.players.values()]
        assert await clients[0].tournaments.get(event.id) == before
        await asyncio.gather(*(play_tournament(each, event.id, easy) for each in clients))
        assert wrong_standings(await clients[0].tournaments.get(event.id)) == {}
        found = await audit(other.hosts[0].store)
    assert (found.tournaments, found.matches) == (1, 6)
    assert (found.faults, found.missing, found.stray) == ([], set(), set())


async def test_the_check_finds_a_result_or_a_pairing_that_is_not_its_matchs(club):
    event = await Event.online(club, "swiss", FOUR, rounds=1)
    await asyncio.gather(*(play_tournament(c, event.id, easy) for c in event.players.values()))
    matchmaker = club.hosts[0].matchmaker
    tournament = await matchmaker.tournament_runner.loader.latest(event.id)
    first, second = tournament.rounds[0].pairings
    forged = [first._replace(totals=(1, 2)), second._replace(seeds=first.seeds)]
    transaction = matchmaker.repository.transaction()
    transaction.add(tournament, changing(1, forged))
    await transaction.commit()
    assert (await audit(matchmaker.store)).faults == [
        f"Tournament {event.id} pairs a player twice in round 1.",
        f"Tournament {event.id} has a rematch before its finals.",
        f"Match {first.match_id} of tournament {event.id} has another result than was counted.",
        f"Match {second.match_id} of tournament {event.id} has other players than were paired.",
    ]


async def test_joining_too_often_is_refused_at_once_and_not_retried(club, monkeypatch):
    monkeypatch.setattr(commands, "JOINS_AN_HOUR", 1)
    event = await Event.online(club, "swiss", ["ann"], start=False)
    assert await reason(event.players["ann"].tournaments.join(event.id)) == "TOO_MANY_JOINS"
