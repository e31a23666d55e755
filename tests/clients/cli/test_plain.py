"""Playing line by line."""

import json
import signal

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
from tests.support.processes import wait_until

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
        ("draw", ["take", "take 7c", "ta", "t"], Take()),
        ("offer", ["pass", "p"], Pass()),
        ("discard", ["discard Kd", "kd", "K♦", "K ♦", "♦K", "d kd", "di\tKD"], Discard(KD)),
        ("discard", ["knock Kd", "knock", "kn", "k kd"], Knock(KD)),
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
        ("discard", "11h", "not a card"),
        ("discard", "gin", "leaves 1 deadwood"),
        ("discard", "gin Kd", "leaves deadwood"),
        ("draw", "take 8c", "top discard is 7c"),
        ("draw", "knock", "Draw from the stock"),
        ("draw", "drwa", "draw"),
    ],
)
def test_a_slip_is_named_and_costs_nothing(phase, line, cause):
    with pytest.raises(RulesError, match=cause):
        parse_line(line, view(phase))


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
