"""Playing line by line."""

import json
import os
import pty
import signal
import subprocess

import pytest

from ginrummy_cli.plain.parsing import parse_line
from ginrummy_rules import (
    Discard,
    Draw,
    Knock,
    Pass,
    RulesError,
    Take,
    View,
    parse_card,
    parse_cards,
    preset,
)
from ginrummy_rules.cards import held_of
from ginrummy_rules.events import Created, Played
from ginrummy_rules.table import Hand, Table
from ginrummy_rules.view import Holding
from tests.support.processes import command_line, wait_until

KD = parse_card("Kd")


def view(phase, cards="4h 5h 6h 9s 9c 9d 2c 3c 4c As Kd"):
    table = Table.opened(Created("g", 1, preset("house")))
    setting = table.setting._replace(hand=Hand(1, 2, None, 9, 1))
    table = Table(setting, phase, 1, 20, (parse_card("7c"),), (Played(1, "draw"),))
    return View(table, 1, Holding(held_of(parse_cards(cards)), (KD,)))


@pytest.mark.parametrize(
    ("phase", "lines", "meant"),
    [
        ("draw", ["draw", "DRAW", "dr", "d"], Draw()),
        ("draw", ["take", "take 7c", "ta", "t", "u"], Take()),
        ("offer", ["pass", "p"], Pass()),
        (
            "discard",
            ["discard Kd", "kd", "K♦", "K ♦", "♦K", "d kd", "di\tKD", "discard k"],
            Discard(KD),
        ),
        ("discard", ["knock Kd", "knock", "kn", "k kd", "knock K"], Knock(KD)),
        ("discard", ["4 h", "4h"], Discard(parse_card("4h"))),
        ("discard", ["", "look"], "look"),
        ("draw", ["hint", "HINT"], "hint"),
    ],
)
def test_moves_as_people_type_them(phase, lines, meant):
    assert [parse_line(line, view(phase)) for line in lines] == [meant] * len(lines)


@pytest.mark.parametrize(
    ("phase", "line", "cause"),
    [
        ("discard", "k", "not a card"),  # Half of a king is not a knock.
        ("discard", "discard 9", "not a card"),  # Three are held.
        ("discard", "11h", "not a card"),
        ("discard", "gin", "leaves 1 deadwood"),
        ("discard", "gin Kd", "leaves deadwood"),
        ("draw", "take 8c", "upcard is 7c"),
        ("draw", "knock", "Draw from the stock"),
        ("draw", "drwa", "draw"),
    ],
)
def test_a_slip_is_named_and_costs_nothing(phase, line, cause):
    with pytest.raises(RulesError, match=cause):
        parse_line(line, view(phase))


def test_a_knock_on_ten_is_pointed_to_the_rules_that_allow_it():
    with pytest.raises(RulesError, match="--rules standard"):
        parse_line("knock", view("discard", "4h 5h 6h 9s 9c 9d 2c 3c 4c Ts Kd"))


def test_a_script_plays_a_match_from_the_json_lines(users):
    me = users("me")
    game = me.start("play", "--bot", "easy", "--json", "--set", "game_target=5")
    answered = 0

    def next_line():
        whole = game.stdout.rpartition("\n")[0].splitlines()
        line = json.loads(whole[-1]) if whole else {}
        return ("status" in line or (line.get("choices") and line["version"] > answered)) and line

    while "status" not in (line := wait_until(next_line, "a turn")):
        answered = line["version"]
        game.type(line["choices"][0])
    assert (game.wait(), line["status"], game.stderr) == (0, "finished", "")


def test_a_script_sees_each_knock_each_showdown_and_the_check_of_the_deals(users):
    rules = ("--set", "defence=manual", "--set", "game_target=1", "--set", "match_games=2")
    game, answered, defended = users("me").start("play", "--bot", "medium", "--json", *rules), (), 0

    def next_line():
        whole = game.stdout.rpartition("\n")[0].splitlines()
        line = json.loads(whole[-1]) if whole else {}
        is_new = line.get("choices") and (line["game"], line["version"]) > answered
        return ("status" in line or is_new) and line

    while "status" not in (line := wait_until(next_line, "a turn")):
        answered, move = (line["game"], line["version"]), line["choices"][-1]
        if line["phase"] == "defence":
            knocker, (best,) = line["showdown"]["knocker"], line["leaves"]
            assert len(sum(knocker["melds"], knocker["loose"])) == 10
            assert (line["showdown"]["hand"], line["showdown"]["defender"]) == (line["hand"], None)
            shown = " / ".join(map(" ".join, best["melds"]))
            move, defended = f"show: {shown} | {' '.join(best['layoffs'])}", defended + 1
        game.type("draw" if "draw" in line["choices"] else move)
    *positions, match = game.lines
    assert {each["kind"] for each in positions} == {"position"} and defended >= 2
    ends = [each for each in positions if each["phase"] == "over"]
    assert [each["settled"][-1] for each in ends] == match["games"]
    for end, sheet in zip(ends, match["games"], strict=True):
        knocker, defender = end["showdown"]["knocker"], end["showdown"]["defender"]
        bonus = 0 if knocker["deadwood"] else 25
        assert end["showdown"]["points"] == sheet["hands"][-1]["points"]
        assert sum(end["showdown"]["points"]) == bonus + defender["deadwood"] - knocker["deadwood"]
        assert (end["deal_check"]["hands"], end["deal_check"]["fault"]) == (len(end["hands"]), None)


def test_leaving_straight_after_resigning_tells_the_forfeit(users):
    server = users("host").serve().address
    me, friend = (users(name, GINRUMMY_SERVER=server) for name in ("me", "friend"))
    other = friend.start("play", "--queue", "--name", "friend", "--autoplay", "easy")
    controller, terminal = pty.openpty()
    command = command_line(["play", "--queue", "--name", "me", "--plain"])
    with subprocess.Popen(command, stdin=terminal, stdout=subprocess.PIPE, env=me.env) as game:
        while b"Deadwood" not in game.stdout.readline():
            assert game.poll() is None
        os.write(controller, b"resign\nyes\nquit\n")
        told = game.stdout.read().decode()
    for each in (controller, terminal):
        os.close(each)
    assert "friend wins the match by forfeit" in told and "saved" not in told
    assert other.wait() == 0 and "lost by forfeit" in me.run("history").stdout


def test_bad_lines_change_nothing_and_resigning_asks_first(users):
    me = users("me")
    first = me.run("play", "--rules", "simple", typed="\nzz\nshow\n\xff\nresign\n\nhelp\n")
    assert len(first.stderr.splitlines()) == 3
    assert "You play on." in first.stdout
    (match,) = me.lines("history")
    assert match["status"] == "unfinished"
    assert first.stdout.endswith(f"To go on: ginrummy resume {match['id']}\n")
    assert "forfeit by resigning" in me.run("resume", typed="resign\nyes\n").stdout
    assert "no unfinished match" in me.refusal("resume")


def test_ctrl_c_leaves_the_match_resumable_and_says_how(users):
    me = users("me")
    game = me.start("play", "--bot", "easy", "--set", "game_target=5").says("Deadwood:")
    game.signal(signal.SIGINT)
    assert (game.wait(), game.stderr) == (130, "")
    command = game.stdout.rpartition("To go on: ginrummy ")[2].split()
    assert me.lines(*command, "--autoplay", "easy")[0]["status"] == "finished"


def test_what_a_stand_in_prints_stays_out_of_the_json(users, tmp_path):
    bot = tmp_path / "noisy.py"
    bot.write_text("from ginrummy_bots import bot_named\nprint('hello')\n")
    with bot.open("a") as file:
        file.write("play = lambda view: print('hm') or bot_named('easy')(view)\n")
    words = ("--bot", "easy", "--autoplay", f"{bot}:play", "--set", "game_target=1")
    assert [line["status"] for line in users("me").lines("play", *words)] == ["finished"]
