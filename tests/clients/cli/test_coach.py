"""The coach's commands, line by line and for scripts."""

import asyncio
import re

import pytest

from ginrummy_cli.plain.advice import PlainAdvice
from ginrummy_client import Update
from tests.support.coaching import DEAL, blundered, move, stack_the_deal
from tests.support.positions import after_draw

FIRST_HAND = "pass\ntake\nKs\ndraw\nhint\n8h\ntake\nknock Zz\nknock\n"


def test_the_first_hand_is_played_by_typing_and_the_next_lesson_follows(users):
    result = users("ann").run("learn", typed=f"{FIRST_HAND}\nquit\n")
    text = " ".join(result.stdout.split())
    for said in ("You hold 9c and 9s", "Your opponent discards Kh", "The move is to discard 8h."):
        assert said in text
    assert re.search(r"45 - 2 = 43.* Now you know enough to play\. Outs An out is", text)
    assert len(result.stderr.splitlines()) == 1 and "Zz" in result.stderr
    assert max(map(len, result.stdout.splitlines())) <= 80


def test_lessons_and_puzzles_for_scripts_and_what_is_not_there(users):
    ann = users("ann")
    assert [each["id"] for each in ann.lines("learn", "--list")][:2] == ["first-hand", "outs"]
    asked, shown = ann.lines("puzzle", 2, typed="hint\n")
    assert (asked["title"], asked["answers"], asked["finished"]) == ("Puzzle 2", [], False)
    assert shown["finished"] and shown["answers"] and shown["next"] == "puzzle-3"
    assert "The puzzles go from 1 to" in ann.refusal("puzzle", 0)
    assert "has no match" in ann.refusal("practice")
    assert "--tutor is for" in ann.refusal("play", "--queue", "--tutor", status=2)


async def test_review_practice_and_progress_on_a_server(club, users, monkeypatch):
    north, south = await club.player("north"), await club.player("south")
    match_id = await blundered(monkeypatch, north, south)
    me = users("north", GINRUMMY_TOKEN=north.token, GINRUMMY_SERVER=str(club.hosts[0].address))

    def commands():
        (stored,) = me.lines("review", "last", "--seat", 1)
        assert [stored] == me.lines("review", match_id, "--seat", 1, "--jobs", 1)
        text = me.run("practice", typed="9s\nknock\nhint\n").stdout
        assert re.search(
            r"(?s)due: 2.*from the match.*Right.*due: 1.*best move.*No mistake is", text
        )
        (progress,) = me.lines("progress")
        assert progress["points_lost_per_hand"] == stored["summaries"][0]["points_lost_per_hand"]
        assert progress["bots"]["hard"] == 100 and progress["matches"][0]["id"] == match_id

    await asyncio.to_thread(commands)
    assert (await club.hosts[0].coach.reviews.saved(match_id)).review


async def test_the_plain_table_gives_hints_and_a_tutor_that_can_be_overruled(
    club, users, monkeypatch
):
    stack_the_deal(monkeypatch)
    me = users("ann", GINRUMMY_SERVER=str((await club.host()).address))
    typed = "hint\npass\ntake\n9s\n9s\ntutor\nquit\n"
    result = await asyncio.to_thread(me.run, "play", "--bot", "easy", "--tutor", typed=typed)
    text = " ".join(result.stdout.split())
    assert "Hint: the hard bot would take 3c. Taking 3c and discarding Kd" in text
    assert text.count("Wait: that loses") == 2 and "You pass" not in text
    assert re.search("You discard 9s.*The tutor is off", text)


@pytest.mark.parametrize("words", ["knock 7h", "discard 2d"])
async def test_a_person_who_types_away_gin_is_asked_but_a_script_is_not(words):
    view = after_draw("Ac 2c 3c 4h 5h 6h 9c 9d 9s 2d 7h", DEAL[1]).game.view(1)
    update = Update(5, (), view, (), None, False)
    script, person = (PlainAdvice(None, None, False, is_person) for is_person in (False, True))
    assert await script.objection(move(words), update) == ""
    assert await person.objection(move("knock 2d"), update) == ""
    assert (await person.objection(move(words), update)).startswith("You have gin!")
    assert await person.objection(move(words), update) == ""


def test_review_last_passes_over_a_match_that_has_only_begun(users):
    me = users("me")
    (finished,) = me.lines("play", "--autoplay", "hard", "--set", "game_target=1")
    me.run("play", typed="quit\n")
    ran = me.run("review", "last", "--json")
    assert f'"id": "{finished["id"]}"' in ran.stdout and "has no finished game" in ran.stderr
