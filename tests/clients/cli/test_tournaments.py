import csv
import io
import json
from datetime import UTC, datetime, timedelta

import pytest

SHORT = ("--set", "game_target=5")
RISKY = ["=SUM(A1:A9)", "@cmd", "+44", "007", "3-4", "＝1+1", 'Zoë "Z", Jr', "Eve"]


def make(user, *words, **variables):
    (made,) = user.lines("tournament", "create", "Friday", *words, **variables)
    return made["id"]


def test_an_evening_with_real_cards_needs_no_server(users):
    olive = users("olive")
    event = make(olive, "--format", "Round Robin", "--at-table")
    assert "Added 3 players" in olive.run("tournament", "add", event, "Ann", "Bob", "Cat").stdout
    assert "1  Bob v Cat\n     Ann sits out" in olive.run("tournament", "start", event).stdout
    assert olive.refusal("tournament", "start", event) == "That tournament has started already."
    assert "have not been paired" in olive.refusal(
        "tournament", "report", event, "Ann", 9, "Bob", 1
    )
    assert "not a total" in olive.refusal(
        "tournament", "report", event, "Bob", "Cat", 9, 1, status=2
    )
    told = olive.run(
        "tournament",
        "report",
        f"http://gin.test/#/tournament/{event.upper()}",
        "cat",
        "1,020",
        "bob",
        60,
    ).stdout
    assert "Round 1: cat beat bob, 1020 to 60." in told and "Cat v Ann" in told
    olive.run("tournament", "report", event, "Ann", "-", "Cat", "-")
    assert "Won by" in olive.run("tournament", "report", event, "Bob", 245, "Ann", 60).stdout
    (shown,) = olive.lines("tournament", "show", event)
    assert [shown[key] for key in ("id", "title", "format", "status")] == [
        event,
        "Friday",
        "round-robin",
        "finished",
    ]
    keys = "players", "winner", "totals", "match"
    assert [[[each[key] for key in keys] for each in paired] for paired in shown["rounds"]] == [
        [[["Bob", "Cat"], "Cat", [60, 1020], None], [["Ann"], None, None, None]],
        [[["Cat", "Ann"], "Ann", None, None], [["Bob"], None, None, None]],
        [[["Ann", "Bob"], "Bob", [60, 245], None], [["Cat"], None, None, None]],
    ]
    keys = "rank", "name", "wins", "losses", "spread"
    assert [[each[key] for key in keys] for each in shown["standings"]] == [
        [1, "Cat", 1, 1, 250],
        [2, "Bob", 1, 1, -65],
        [3, "Ann", 1, 1, -185],
    ]
    assert "Ann beat Cat, by forfeit" in olive.run("tournament", "show", event).stdout
    assert "won by Cat" in olive.run("tournament", "list").stdout
    assert olive.lines("admin", "check")[0]["tournaments"] == 1


def test_the_csv_keeps_every_name_as_text(users):
    olive = users("olive")
    event = make(olive, "--format", "knockout", "--at-table")
    olive.run("tournament", "add", event, *RISKY)
    rows = list(csv.DictReader(io.StringIO(olive.run("tournament", "show", event, "--csv").stdout)))
    assert [each["name"] for each in rows] == [*(f"'{name}" for name in RISKY[:-2]), *RISKY[-2:]]
    assert list(rows[0]) == ["rank", "name", "wins", "losses", "spread", "tie_break", "status"]


@pytest.mark.parametrize(
    "typed", ["%H:%M", "%I:%M %p", "%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M:00+00:00"]
)
def test_a_start_is_read_as_people_write_it(users, typed):
    start = (datetime.now(UTC) + timedelta(hours=23)).replace(second=0, microsecond=0)
    words = "tournament", "create", "Friday", "--format", "swiss", "--starts", start.strftime(typed)
    assert datetime.fromisoformat(users("olive").lines(*words, TZ="UTC")[0]["starts"]) == start


def test_wrong_flags_get_a_sentence_and_make_nothing(users):
    olive, create = users("olive"), ("tournament", "create", "Friday", "--format")
    assert "choose round-robin, swiss" in olive.refusal(*create, "ladder", status=2)
    assert "takes a time" in olive.refusal(*create, "swiss", "--starts", "2031-01-08", status=2)
    assert "1 to 50 rounds" in olive.refusal(*create, "swiss", "--rounds", 0)
    assert "tournament list` gives" in olive.refusal("tournament", "show", "Friday Swiss")
    assert olive.lines("tournament", "list") == []


def test_a_name_that_is_no_members_is_said_to_enter_as_a_guest(users):
    server = users("host").serve().address
    olive, jose = (users(n, GINRUMMY_SERVER=server, GINRUMMY_NAME=n) for n in ("olive", "José"))
    jose.run("login")
    event = make(olive, "--format", "swiss", "--at-table")
    olive.run("tournament", "add", event, "Kim")
    told = olive.run("tournament", "add", event, "olive", "Jose").stdout
    assert told == "Added 2 players.\nAs guests, with no account: Jose.\n"


def test_players_play_each_round_as_it_comes_and_the_place_is_on_their_profile(users):
    server = users("host").serve().address
    olive, ann, bob = (
        users(n, GINRUMMY_SERVER=server, GINRUMMY_NAME=n) for n in ("olive", "ann", "bob")
    )
    event = make(olive, "--format", "round-robin", "--break", 0, *SHORT)
    assert "To join it: ginrummy tournament join" in ann.refusal("tournament", "play", event)
    for player in (ann, bob):
        player.run("tournament", "join", event)
    assert "Only that tournament's organiser" in ann.refusal("tournament", "start", event)
    olive.run("tournament", "add", event, "easy")
    script = ann.start("tournament", "play", event, "--autoplay", "easy", "--json")
    person = bob.start("tournament", "play", event).says("Waiting for Friday to start.")
    olive.run("tournament", "start", event)
    for number in (1, 2):
        person.says("Type help to see the moves.", number)
        person.type("resign\nyes")
    assert (script.wait(), person.wait()) == (0, 0)
    *matches, last = map(json.loads, script.stdout.splitlines())
    assert [each["tournament"] for each in matches] == [event] * 2
    assert last == olive.lines("tournament", "show", event)[0] and last["status"] == "finished"
    assert "Won by" in person.stdout and "place 3 of 3" in olive.run("profile", "bob").stdout
    assert bob.lines("profile")[0]["tournaments"][0]["entrant"]["losses"] == 2


def test_a_tournament_is_found_by_its_title_or_as_the_last(users):
    olive = users("olive")
    first = make(olive, "--format", "knockout", "--at-table")
    assert olive.lines("tournament", "add", "FRIDAY", "Ann")[0]["id"] == first
    second = make(olive, "--format", "swiss")
    assert olive.lines("tournament", "show", "last")[0]["id"] == second
    assert "Several have that title" in olive.refusal("tournament", "cancel", "Friday")
    assert "no tournament" in olive.refusal("tournament", "show", "Monday")
