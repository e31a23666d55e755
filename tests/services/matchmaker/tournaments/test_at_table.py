import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from ginrummy_client import EnteredResult, Refused, Terms
from ginrummy_rules import preset
from ginrummy_service.limits import Limits
from tests.support.calls import request_for
from tests.support.club import reason
from tests.support.tournaments import Event, names_in, wrong_standings

FOUR = ["Ann", "Bob", "Cat", "Dan"]


def pairs(tournament, number=-1):
    return [names_in(each) for each in tournament.rounds[number].pairings]


async def test_guests_play_a_swiss_with_finals_to_its_winner(club):
    event = await Event.at_table(club, "swiss", [*FOUR, "Eve", "Fay", "Gus"], finals=4)
    for _ in range(5):
        await event.finish_round()
    tournament = await event.get()
    assert [each.knockout_of for each in tournament.rounds] == [0, 0, 0, 4, 2]
    assert (tournament.status, [each.name for each in tournament.winners]) == ("finished", ["Ann"])
    assert all(each.is_guest for each in tournament.standings)
    assert await event.organiser.live_matches() == []
    assert wrong_standings(tournament) == {}


async def test_a_correction_pairs_the_next_round_again_until_that_has_a_result(club):
    event = await Event.at_table(club, "swiss", FOUR)
    await event.finish_round()
    assert pairs(await event.get()) == [["Ann", "Bob"], ["Cat", "Dan"]]
    assert await event.report("Bob", "Dan", (400, 0)) == EnteredResult(round=1, paired_again=False)
    assert pairs(await event.get()) == [["Ann", "Bob"], ["Cat", "Dan"]]
    assert await event.report("cat", " ANN ", (300, 20)) == EnteredResult(
        round=1, paired_again=True
    )
    assert sorted(map(sorted, pairs(await event.get()))) == [["Ann", "Dan"], ["Bob", "Cat"]]
    await event.report("Bob", "Cat")
    before = await event.get()
    assert await reason(event.report("Ann", "Cat")) == "ROUND_HAS_RESULT"
    assert await event.get() == before


async def test_a_slip_in_the_totals_can_change_who_is_in_the_finals(club):
    event = await Event.at_table(club, "swiss", FOUR[:4], rounds=1, finals=4)
    await event.finish_round()
    assert await event.report("Bob", "Dan", (400, 0)) == EnteredResult(round=1, paired_again=True)
    assert pairs(await event.get()) == [["Bob", "Dan"], ["Ann", "Cat"]]


async def test_a_knockouts_byes_take_no_tables(club):
    event = await Event.at_table(club, "knockout", [*FOUR, "Eve", "Fay"])
    assert [each.table for each in (await event.get()).rounds[0].pairings] == [None, 1, None, 2]


async def test_the_last_result_can_be_corrected_after_the_end(club):
    event = await Event.at_table(club, "knockout", FOUR[:2])
    await event.report("Ann", "Bob")
    await event.report("Bob", "Ann", (101, 100))
    tournament = await event.get()
    assert (tournament.status, tournament.winners[0].name) == ("finished", "Bob")
    assert tournament.rounds[0].pairings[0].totals == (100, 101)


async def test_a_late_retry_is_not_taken_for_the_same_players_final(club):
    event = await Event.at_table(club, "round-robin", FOUR[:2], finals=2)
    fields = {"names": FOUR[:2], "totals": [200, 9], "request_id": "once"}
    request = request_for("ReportResult", tournament_id=event.id, **fields)
    for _ in range(2):
        assert (await club.raw()("ReportResult", request, event.organiser.token)).round == 1
    assert len(await event.waiting()) == 1
    assert await event.report("Bob", "Ann", round=1) == EnteredResult(round=1, paired_again=True)
    assert await event.report("Ann", "Bob") == EnteredResult(round=2, paired_again=False)


async def test_a_late_retry_does_not_undo_a_correction(club):
    event = await Event.at_table(club, "swiss", FOUR)
    request = request_for(
        "ReportResult", tournament_id=event.id, names=["Ann", "Cat"], request_id="once"
    )
    await club.raw()("ReportResult", request, event.organiser.token)
    await event.report("Cat", "Ann")
    await club.raw()("ReportResult", request, event.organiser.token)
    assert (await event.get()).standings[0].player.name == "Cat"


async def test_a_round_is_not_given_up_for_one_that_cannot_be_paired(club):
    event = await Event.at_table(club, "swiss", [*FOUR, "Eve"], rounds=5)
    for _ in range(4):
        await event.finish_round()
    await event.calls.remove(event.id, names_in((await event.waiting())[0])[0])
    before = await event.get()
    assert await reason(event.calls.pair_again(event.id)) == "NOT_PAIRED"
    assert await event.get() == before


async def test_a_late_arrival_can_be_paired_into_a_round_that_has_no_result(club):
    event = await Event.at_table(club, "swiss", [*FOUR, "Eve"])
    await event.calls.add(event.id, "Fay")
    await event.calls.pair_again(event.id)
    assert pairs(await event.get()) == [["Ann", "Dan"], ["Bob", "Eve"], ["Cat", "Fay"]]
    await event.report("Ann", "Dan")
    assert await reason(event.calls.pair_again(event.id)) == "ROUND_HAS_RESULT"
    await event.finish_round()
    assert await reason(event.calls.add(event.id, "Gus")) == "ENTRIES_CLOSED"


async def test_a_wrong_result_gets_a_sentence_and_changes_nothing(club):
    event = await Event.at_table(club, "swiss", FOUR)
    before, stranger = await event.get(), (await club.player("sam")).tournaments
    for call, sentence in [
        (event.report("Ann", "Bob"), "'Ann' and 'Bob' have not been paired."),
        (event.report("Ann", "Ann"), "'Ann' and 'Ann' have not been paired."),
        (event.report("Ann", "Cat", round=2), "'Ann' and 'Cat' were not paired in round 2."),
        (event.report("Ann", "Zed"), "Nobody in that tournament is called 'Zed'."),
        (event.report("Ann", "Cat", (50, 200)), "under these rules 50 cannot beat 200."),
        (event.report("Ann", "Cat", (100_001, 0)), "A total is at most 100,000."),
        (event.report("Ann", "Cat", (200, -1)), "-1 is too small a number."),
        (event.report("Ann", "Cat", both_lose=True), "two totals unless it is a forfeit."),
        (event.calls.add(event.id, "Eve", "eve"), "is given twice"),
        (event.calls.add(event.id, "Eve", "\x1b[2J"), "cannot hold control characters"),
        (stranger.report(event.id, "Ann", "Cat"), "Only that tournament's organiser can do that."),
    ]:
        with pytest.raises(Refused) as caught:
            await call
        assert sentence in str(caught.value).replace('"', "'")
    assert await event.get() == before


async def test_the_lower_total_can_win_where_the_rules_allow_it(club):
    terms = Terms(preset("house", winner="target"))
    event = await Event.at_table(club, "round-robin", FOUR[:2], terms=terms)
    await event.report("Bob", "Ann", (225, 240))
    leader = (await event.get()).standings[0]
    assert (leader.player.name, leader.spread) == ("Bob", -15)


@pytest.mark.parametrize(
    ("title", "format", "options", "words"),
    [
        (" ", "swiss", {}, "cannot be blank"),
        ("x" * 81, "swiss", {}, "at most 80"),
        ("a\nb", "swiss", {}, "control characters"),
        ("t", "ladder", {}, "no format"),
        ("t", "swiss", {"rounds": 0}, "1 to 50 rounds, not 0"),
        ("t", "swiss", {"rounds": 51}, "1 to 50 rounds, not 51"),
        ("t", "swiss", {"rounds": 10**12}, "too large"),
        ("t", "knockout", {"rounds": 3}, "as many rounds as its players need"),
        ("t", "knockout", {"finals": 2}, "has its own"),
        ("t", "swiss", {"finals": 3}, "2, 4 or 8"),
        ("t", "swiss", {"break_seconds": 10**6}, "a week"),
        ("t", "swiss", {"at_table": True, "terms": Terms(rated=True)}, "never rated"),
        ("t", "swiss", {"starts": datetime(2001, 1, 1, tzinfo=UTC)}, "has passed"),
        ("t", "swiss", {"starts": datetime(9000, 1, 1, tzinfo=UTC)}, "before the year"),
    ],
)
async def test_what_cannot_be_made_is_refused(club, title, format, options, words):
    calls = (await club.player("olive")).tournaments
    with pytest.raises(Refused, match=words):
        await calls.create(title, format, **options)
    assert await calls.find() == []


async def test_a_start_that_the_field_does_not_allow_is_refused_and_can_be_shortened(club):
    event = await Event.at_table(club, "swiss", FOUR[:3], start=False, rounds=4, finals=8)
    with pytest.raises(Refused, match="A Swiss needs 4 players or more, and this has 3"):
        await event.calls.start(event.id)
    await event.calls.add(event.id, "Dan")
    with pytest.raises(Refused, match="Finals of 8 need 8"):
        await event.calls.start(event.id)
    with pytest.raises(Refused, match="4 players can play at most 3 rounds without a rematch"):
        await event.calls.start(event.id, finals=0)
    assert (await event.get()).status == "open"
    await event.calls.start(event.id, rounds=3, finals=2)
    assert ((await event.get()).planned_rounds, (await event.get()).finals) == (3, 2)


async def test_each_format_has_its_most_players_and_each_organiser_their_most_tournaments(club):
    await club.host(limits=Limits(tournaments=3))
    calls = (await club.player("olive")).tournaments
    for format, most in {"round-robin": 32, "knockout": 256, "swiss": 1000}.items():
        made = await calls.create("Full", format, at_table=True)
        await calls.add(made.id, *(f"p{number}" for number in range(most)))
        assert await calls.add(made.id, "P0") == ["P0"]
        assert await reason(calls.add(made.id, "one more")) == "TOURNAMENT_FULL"
    await calls.start(made.id)
    assert len((await calls.get(made.id)).rounds[0].pairings) == 500
    assert await reason(calls.create("Another", "swiss")) == "TOO_MANY_TOURNAMENTS"
    await calls.cancel(made.id)
    await calls.create("Another", "swiss")


async def test_it_starts_by_itself_or_says_why_it_could_not(club):
    event = await Event.at_table(club, "knockout", FOUR[:1], start=False, starts=datetime.now(UTC))
    missed = await event.when(lambda tournament: tournament.note)
    assert missed.note.startswith("It could not start on time. A knockout needs 2 players")
    await event.calls.add(event.id, "Bob")
    assert ((await event.get()).status, missed.starts) == ("open", None)
    soon = datetime.now(UTC) + timedelta(hours=1)
    event.id = (await event.calls.create("Later", "knockout", at_table=True, starts=soon)).id
    await event.calls.add(event.id, *FOUR)
    assert (await event.get()).status == "open"
    store = club.hosts[0].store
    store.now = lambda now=store.now: now() + 3_600_000
    await event.when(lambda tournament: tournament.status == "running")


async def test_a_member_at_a_table_has_the_place_on_their_profile_but_a_later_namesake_does_not(
    club,
):
    ann = await club.player("ann")
    event = await Event.at_table(club, "knockout", FOUR[:2], start=False)
    bob = await club.player("bob")
    assert await reason(bob.tournaments.join(event.id)) == "NAME_TAKEN"
    await event.calls.start(event.id)
    await event.report("Bob", "Ann")
    ((listed, line),) = await bob.tournaments.find(name="ann")
    assert (listed.title, listed.entrant_count, line.rank, line.is_guest) == ("Friday", 2, 2, False)
    assert await bob.tournaments.find(name="bob") == []
    await ann.rename("Annie")
    assert names_in((await event.get()).rounds[0].pairings[0]) == ["Annie", "Bob"]
    await ann.close_account("Annie")
    assert (await event.get()).standings[1].player.name == "Closed account"


async def test_results_from_many_phones_at_two_matchmakers_are_each_counted_once(club):
    hosts = [await club.host(), await club.host()]
    event = await Event.at_table(club, "swiss", [f"p{number:02}" for number in range(24)])
    phones = [(await club.client(host, event.organiser.token)).tournaments for host in hosts]
    waiting = list(map(names_in, await event.waiting()))
    await asyncio.gather(*(p.report(event.id, *pair, (200, 0)) for pair in waiting for p in phones))
    tournament = await event.get()
    assert tournament.round == 2 and sum(each.wins for each in tournament.standings) == 12
    assert tournament.version == 4 + 12 + 1
