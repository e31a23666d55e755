"""`ginrummy arena` and `ginrummy review`, run as a user runs them."""

import json
import re
import signal
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from ginrummy_rules.record import write_record
from ginrummy_rules.seats import Pair
from tests.support.positions import dealt, record_of
from tests.support.processes import GINRUMMY, ROOT, User, wait_until

GUESTS = ROOT / "tests/libs/bots/guests.py"
SHORT = ("--rules", "eaai", "--set", "game_target=20", "--jobs", 1)


@pytest.fixture
def user(tmp_path):
    user = User(tmp_path / "home")
    yield user
    user.leave()


def test_the_arenas_json_is_one_line_whatever_a_bot_prints(user):
    (result,) = user.lines("arena", "medium", f"{GUESTS}:chatty", "--games", 7, "--seed", 4, *SHORT)
    assert result["games"] == sum(result["wins"]) == 7
    assert result["interval"][0] < result["share"] == round(result["wins"][0] / 7, 4)
    ends = result["ends"].values()
    assert sum(sum(each) if isinstance(each, list) else each for each in ends) == result["hands"]
    assert min(result["points_per_hand"]) >= 0 < min(result["decision_ms"]["p99"])
    assert (result["rules"], result["seed"]) == ("eaai, game_target=20", 4)


def test_the_arena_finds_a_module_in_the_working_directory_and_tells_forfeits(user, monkeypatch):
    monkeypatch.chdir(GUESTS.parent)
    text = user.run("arena", "easy", "guests:divides", "--games", 12, "--jobs", 1).stdout
    assert re.search(r"Games forfeited +0 +12\n", text)
    assert "guests:divides forfeited game 1 in hand " in text
    assert "It raised ZeroDivisionError" in " ".join(text.split())
    assert "And 2 more forfeits.\neasy wins 100.0% of games (95% interval" in text
    assert max(map(len, text.splitlines())) <= 80


def test_the_arena_saves_losses_that_replay_and_stops_when_it_is_clear(user, tmp_path):
    words = ("arena", f"{GUESTS}:resigns", "easy", *SHORT, "--stop-early", "--time-limit", 60)
    words += ("--save", tmp_path / "lost", "--only-losses")
    (result,) = user.lines(*words)
    assert (result["games"], result["saved"], result["stopped_early"]) == (30, 30, True)
    (replayed,) = user.lines("replay", tmp_path / "lost/game-0030.gin.toml")
    assert replayed["players"] == ["easy", f"{GUESTS}:resigns"]
    assert "nothing to verify" in user.refusal("verify", tmp_path / "lost/game-0001.gin.toml")
    assert "name of a folder" in user.refusal("arena", "easy", "easy", "--save", "", status=2)
    assert "already has an arena's games" in user.refusal(*words)
    assert "needs --save" in user.refusal("arena", "easy", "easy", "--only-losses", status=2)


def test_the_arena_runs_with_standard_error_closed(user):
    command = f"{GINRUMMY} arena easy medium --games 2 --json 2>&-"
    assert json.loads(subprocess.check_output(command, shell=True, env=user.env))["games"] == 2


def test_an_unknown_bot_is_wrong_usage(user):
    assert "Choose from easy, medium, hard" in user.refusal("arena", "easy", "best", status=2)


def test_a_bot_that_kills_its_process_ends_the_arena_with_a_sentence(user):
    assert "status 7" in user.refusal("arena", "easy", f"{GUESTS}:crashes", *SHORT)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_no_worker_outlives_the_command(user, how):
    arena = user.start("arena", "easy", f"{GUESTS}:hangs", *SHORT).says("hanging in")
    worker = wait_until(lambda: re.search(r"hanging in (\d+)\.", arena.stderr), "its id")[1]
    arena.signal(how)
    assert arena.wait() != 0

    def has_ended():
        try:
            return ") Z " in Path("/proc", worker, "stat").read_text()
        except OSError:
            return True

    wait_until(has_ended, "the worker to end")
    assert "Traceback" not in arena.stderr


@pytest.fixture
def blundered(tmp_path):
    playing = dealt(
        "4h 5h 6h 9s 9c Jc 2d 4s Ac Kd", "7c 8c Tc 3s 3d 3h Qs Qh Qd Ks", "9d", stock="Th 9h"
    ).play("1 pass", "2 pass", "1 draw", "1 discard Kd", "2 draw", "2 discard Ks", "1 resign")
    record = replace(record_of(playing), players=Pair("[bold]ann", "bob"))
    file = tmp_path / "match.gin.toml"
    file.write_text(write_record(record))
    return file


def test_a_review_tells_the_mistake_the_better_move_and_why(user, blundered):
    text = user.run("review", blundered, "--jobs", 1).stdout
    assert re.search(
        r"Turn 1, \[bold\]ann: pass loses [\d.]+ ± [\d.]+ points; better: take 9d", text
    )
    assert "    Held: 4h 5h 6h | Ac 2d 4s 9c 9s Jc Kd\n    Taking 9d and discarding " in text
    assert "Worst moves:\n  1. Hand 1, turn 1: pass loses" in text
    assert "\nbob: " in text
    assert max(map(len, text.splitlines())) <= 80


def test_a_review_for_scripts_of_one_seat(user, blundered):
    (found,) = user.lines("review", blundered, "--seat", 1, "--jobs", 1)
    (summary,), (hand,), first = found["summaries"], found["hands"], found["mistakes"][0]
    assert (first["played"], first["better"], first["upcard"]) == ("pass", "take", "9d")
    assert first["points_lost"] > first["margin"] > 0
    assert (summary["seat"], summary["decisions"], summary["worst"][0]) == (1, 2, first)
    assert [each["move"] for each in hand["decisions"][0]["alternatives"]] == ["take", "pass"]
    assert all(sum(pair) == pytest.approx(1) for pair in hand["chances"])


def test_a_review_of_what_is_not_there_is_refused(user, blundered):
    assert user.refusal("review", blundered, "--hand", 2).endswith("has no hand 2 to review.")
    assert "missing.gin.toml" in user.refusal("review", blundered.with_name("missing.gin.toml"))


def test_gin_is_called_gin(user):
    text = " ".join(
        user.run("review", ROOT / "tests/data/mistakes.gin.toml", "--hand", 2).stdout.split()
    )
    assert re.search(r"Turn 7, north: missed gin: knock 7s loses [^;]+; better: gin 9d\.", text)
