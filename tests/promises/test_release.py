"""The last release itself, installed from this repository's history, beside today's code."""

import asyncio
import json
import subprocess
import sys
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path

import pytest

from ginrummy_client import Client, Clock
from ginrummy_service.heartbeat import heartbeat_key
from ginrummy_service.store import open_store
from tests.support.club import SHORT, Club, eventually, played
from tests.support.marks import long
from tests.support.pads import at_table
from tests.support.processes import RELEASE, ROOT, wait_until

pytestmark = pytest.mark.outside

TWO_GAMES = ("--set", "game_target=10", "--set", "match_target=400")
SHOWDOWN = ("--knocker", "4h 5h 6h 9s 9c 9d Jc Qc Kc 3d", "--defender", "7h8h2s3s4sQdQhQs5c2d")


def keeps(now, then):
    """Whether today's JSON has all that the release's had, with the same values."""
    if isinstance(then, dict):
        return all(key in now and keeps(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(keeps, now, then))
    return now == then


def assert_same_answers(new, old, commands):
    for words in commands:
        now, then = new.lines(*words), old.lines(*words)
        assert then and keeps(now, then), (words, now, then)


@pytest.fixture(params=["an old client", "an old server"])
def mixed(request, users, released_users, redis_url):
    """Who makes the clients, and the address of a server of the other version."""
    is_old_client = request.param == "an old client"
    clients, hosts = (released_users, users) if is_old_client else (users, released_users)
    python = RELEASE / "python" if is_old_client else sys.executable
    return clients, python, hosts("host").serve("--store", redis_url).address


def test_the_command_plays_replays_and_verifies_across_versions(mixed, tmp_path):
    clients, _, server = mixed
    me, file = clients("me", GINRUMMY_SERVER=server), tmp_path / "match.gin.toml"
    told = me.run("play", "--bot", "easy", "--autoplay", "medium", *TWO_GAMES).stdout
    assert told.count("Fair deal") >= 2 and "UNFAIR" not in told
    (match,) = me.lines("replay", "last")
    assert match["status"] == "finished" and me.lines("history") == [match]
    me.run("export", "last", "-o", file)
    for source in ("last", file):
        (verified,) = me.lines("verify", source)
        assert {(each["status"], each["remembered"]) for each in verified["games"]} == {
            ("verified", True)
        }


def test_a_match_is_reviewed_whether_or_not_its_server_has_a_coach(mixed):
    clients, _, server = mixed
    me = clients("me", GINRUMMY_SERVER=server)
    me.run("play", "--bot", "easy", "--autoplay", "medium", "--set", "game_target=1")
    (review,) = me.lines("review", "last")
    assert [bool(each["decisions"]) for each in review["summaries"]] == [True, True]


@pytest.mark.parametrize("rules", ["jokers", "hollywood"])
def test_a_program_on_the_library_plays_across_versions(mixed, rules):
    clients, python, server = mixed
    command = [python, Path(__file__).with_name("sdk_program.py"), server, "robot", rules]
    result = json.loads(subprocess.check_output(command, env=clients("robot").env))
    assert (result["status"], result["checks"]) == ("finished", [[None, None, True]])
    assert {"Dealt", "Played", "HandEnded", "GameEnded", "Revealed"} <= set(result["events"])


def test_an_old_and_a_new_client_meet_and_read_the_club_alike(users, released_users, redis_url):
    server = users("host").serve("--store", redis_url).address
    old, new = released_users("old", GINRUMMY_SERVER=server), users("new", GINRUMMY_SERVER=server)
    words = ("play", "--queue", "--autoplay", "medium", "--json", *TWO_GAMES)
    players = [old.start(*words, "--name", "old"), new.start(*words, "--name", "new")]
    assert [each.wait() for each in players] == [0, 0]
    assert keeps(players[1].lines, players[0].lines)
    match_id = players[0].lines[0]["id"]
    asked = [("replay", match_id), ("history", "old"), ("profile", "new"), ("export", match_id)]
    assert_same_answers(new, old, asked)


def test_an_old_client_in_a_tournament_sees_ordinary_matches(users, released_users, redis_url):
    server = users("host").serve("--store", redis_url).address
    old, new = released_users("old", GINRUMMY_SERVER=server), users("new", GINRUMMY_SERVER=server)
    old.run("login", "old")
    flags = "--format", "round-robin", "--break", 0, "--set", "game_target=10"
    event = new.lines("tournament", "create", "Friday", *flags)[0]["id"]
    new.run("tournament", "add", event, "old", "easy")
    new.run("tournament", "start", event, "--finals", 2)
    played = []
    for _ in range(2):
        wait_until(lambda: [each for each in old.lines("lobby") if each["yours"]], "a match")
        played += old.lines("resume", "--autoplay", "medium")
    assert old.lines("verify", "last")[0]["status"] == "verified"
    (shown,) = new.lines("tournament", "show", event)
    assert shown["status"] == "finished" and old.lines("history") == played[::-1]
    counted = [(each["match"], each["totals"]) for (each,) in shown["rounds"]]
    assert counted == [(each["id"], each["totals"]) for each in played]


def test_the_tutor_gives_way_on_a_server_with_no_coach(users, released_users):
    me = users("me", GINRUMMY_SERVER=released_users("host").serve().address)
    no_offer = "--set", "first_draw=stock"
    told = me.run("play", "--bot", "easy", *no_offer, typed="tutor\ndraw\nresign\nyes\n")
    assert "The tutor is off." in told.stderr and "You draw" in told.stdout


def test_commands_that_need_no_server_answer_as_they_did(users, released_users):
    records = sorted(ROOT.glob("tests/data/records/*.gin.toml"))
    commands = [("replay", *records), ("melds", "4h5h6h9s9c9dJcQcKc3d2d"), ("score", *SHOWDOWN)]
    new, old = users("new"), released_users("old")
    assert_same_answers(new, old, commands)
    today = {each["preset"]: each for each in new.lines("rules")}
    assert all(keeps(today[each["preset"]], each) for each in old.lines("rules"))


def test_a_laptop_that_is_upgraded_keeps_its_matches_and_plays_on(users, released_users):
    old, new = released_users("home"), users("home")
    (finished,) = old.lines("play", "--autoplay", "easy", "--set", "game_target=10")
    old.run("play", "--set", "game_target=10", typed="quit\n")
    assert_same_answers(new, old, [("history",), ("profile",), ("export", finished["id"])])
    (resumed,) = new.lines("resume", "--autoplay", "easy")
    for match in (finished, resumed):
        (verified,) = new.lines("verify", match["id"])
        assert (verified["status"], verified["games"][0]["remembered"]) == ("verified", True)
    assert new.lines("admin", "check")[0]["faults"] == []


def test_a_club_that_is_upgraded_keeps_its_members_and_plays_on(
    users, released_users, redis_url, tmp_path
):
    old_host, new_host = (
        make("host", GINRUMMY_STORE=redis_url) for make in (released_users, users)
    )
    server = old_host.serve()
    member = released_users("member", GINRUMMY_SERVER=server.address)
    (finished,) = member.lines("play", "--autoplay", "easy", *TWO_GAMES)
    member.run("play", "--set", "game_target=10", typed="quit\n")
    old_host.run("admin", "backup", tmp_path / "club.backup")
    server.kill()

    new_host.start("serve", "--listen", server.address).says("is ready")
    assert member.lines("replay", finished["id"]) == [finished]
    assert member.lines("resume", "--autoplay", "easy")[0]["status"] == "finished"
    restored = ("--store", tmp_path / "restored.db")
    new_host.run("admin", "restore", tmp_path / "club.backup", *restored)
    # The release reads today's entries too, so a host can upgrade one replica at a time.
    for host, store in product((old_host, new_host), (restored, ())):
        (checked,) = host.lines("admin", "check", *store)
        assert (checked["matches"], checked["faults"], checked["wrong_listings"]) == (2, [], 0)


async def test_the_release_finds_no_mistake_in_what_todays_servers_note(
    users, released_users, redis_url, tmp_path
):
    for store in (redis_url, str(tmp_path / "club.db")):
        host = users("host", GINRUMMY_STORE=store)
        matchmaker = host.serve("matchmaker", "--engine", host.serve("engine").address)
        async with Client(matchmaker.address) as me:
            await me.register("me")
            ticket = await me.challenge("easy", SHORT)  # There are no bots, so it waits for one.
            async with me.sit(ticket.match_id) as sitting:
                await anext(aiter(sitting))
        (checked,) = released_users("admin").lines("admin", "check", "--store", store)
        assert (checked["games"], checked["wrong_listings"]) == (1, 0)


async def test_the_heartbeats_of_a_released_server_are_seen(released_users, redis_url):
    """Replicas of both versions must agree on outages, and `restore` must see that it is in use."""
    released_users("host").serve("--store", redis_url)
    async with await open_store(redis_url) as store:
        for service in ("engine", "matchmaker"):
            await eventually(partial(store.alive_since, heartbeat_key(service)), seconds=20)


async def test_the_house_picks_up_the_matches_in_which_the_release_left_it_to_move(
    users, released_users, redis_url
):
    old_host = released_users("host", GINRUMMY_STORE=redis_url)
    engine = old_host.serve("engine")
    matchmaker = old_host.serve("matchmaker", "--engine", engine.address)  # And no bots.
    async with Client(matchmaker.address) as me:
        await me.register("me")
        matches = [await me.match((await me.challenge("easy", SHORT)).match_id) for _ in range(30)]
    old_host.leave()
    async with Club(redis_url) as club:
        games = (await club.host()).games

        async def all_are_joined():
            positions = [await games.latest(match.game_ids[0]) for match in matches]
            return all(each.game.table.setting.joined.of(2) for each in positions)

        await eventually(all_are_joined)
        assert (await played(matches[0].id, await club.client(token=me.token))).is_over


def test_the_released_house_bots_play_on_todays_services(users, released_users, redis_url):
    host = users("host", GINRUMMY_STORE=redis_url)
    matchmaker = host.serve("matchmaker", "--engine", host.serve("engine").address)
    released_users("bots").serve("bots", "--server", matchmaker.address)
    me = users("me", GINRUMMY_SERVER=matchmaker.address)
    assert me.lines("play", "--autoplay", "easy", *TWO_GAMES)[0]["status"] == "finished"


@pytest.mark.parametrize(
    "option",
    [
        "first_draw=eleven",
        *long("ace_runs=high", "ace_value=11", "gin_boxes=1", "undercut_boxes=1"),
        *long("last_column_doubles=true", "match_games=2"),
    ],
)
def test_the_released_client_is_kept_from_a_newer_option_and_never_calls_it_unfair(
    users, released_users, redis_url, tmp_path, option
):
    server, file = users("host").serve("--store", redis_url).address, tmp_path / "match.gin.toml"
    old, new = released_users("old", GINRUMMY_SERVER=server), users("new", GINRUMMY_SERVER=server)
    rules = ("--rules", "hollywood", "--set", "game_target=1", "--set", option)
    (match,) = new.lines("play", "--name", "new", "--autoplay", "medium", *rules)
    assert new.lines("verify", match["id"])[0]["status"] == "verified"
    new.run("export", match["id"], "-o", file)
    old.run("login", "old")
    for way in (("--queue",), ("--challenge", "old")):
        new.start("play", *way, *rules).says("Waiting")
    asked = [("accept", ticket["id"]) for ticket in new.lines("lobby")]
    asked += [(command, match["id"]) for command in ("verify", "replay", "watch")]
    assert len(asked) == 5 and all("newer ginrummy" in old.refusal(*words) for words in asked)
    assert option.partition("=")[0] in (refusal := old.refusal("verify", file))
    assert "check out" not in refusal
    assert old.lines("lobby") == old.lines("history") == old.lines("history", "new") == []
    assert old.lines("profile", "new")[0]["name"] == "new"


async def test_the_released_client_plays_in_a_members_only_club_and_misjudges_nothing_new(
    released_users, club
):
    host = await club.host(members_only=True)
    old, ann = released_users("old", GINRUMMY_SERVER=str(host.address)), await club.player("ann")
    terms = replace(SHORT, clock=Clock(600))
    ticket = await ann.invite(terms)
    playing = old.start("play", "--join", ticket.id, "--name", "old", "--autoplay", "easy")
    match_id = (await ann.wait_for(ticket)).match_id
    async with ann.sit(match_id) as sitting:
        async for news in sitting:
            if getattr(news, "choices", None):
                await sitting.talk.give_time()
                await sitting.talk.set_pause(True)
                break
    await played(match_id, ann)
    assert await asyncio.to_thread(playing.wait) == 0 and "Fair deal" in playing.stdout

    await (admin := await club.admin()).void(match_id)
    await admin.set_organiser("ann")
    await ann.answer_report((await ann.report(at_table("ann", "old"))).match.id, confirm=True)
    await admin.rename("old", "older")
    (listed,) = await asyncio.to_thread(old.lines, "history")
    assert (listed["players"], listed["status"]) == (["ann", "older"], "aborted")
    ticket = await ann.invite(replace(terms, from_memory=True))
    assert "newer ginrummy" in await asyncio.to_thread(old.refusal, "play", "--join", ticket.id)


def test_the_benchmarks_yardstick_plays_as_the_released_hard(users, released_users):
    words = ("easy", "--games", 4, "--rules", "oklahoma", "--set", "game_target=60", "--jobs", 1)
    (now,) = users("me").lines("arena", f"{ROOT}/benchmarks/released_hard.py:play", *words)
    (then,) = released_users("old").lines("arena", "hard", *words)
    assert all(now[key] == then[key] for key in ("wins", "hands", "points_per_hand", "ends"))
