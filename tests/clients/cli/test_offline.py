"""The commands that need no server: rules, melds, score, and replay and verify of a file."""

import io
import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from ginrummy_app.__main__ import main
from ginrummy_rules import preset
from ginrummy_rules.presets import PRESETS
from ginrummy_rules.record import write_record
from tests.libs.rules.record.samples import KNOCK, NAMES, expected, sample
from tests.support.positions import played_match
from tests.support.processes import ROOT

KNOCKER, DEFENDER = "4h 5h 6h 9s 9c 9d Jc Qc Kc 3d", "7h 8h 9h 2s 3s 4s Ad 5c 6d Qs"


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def ginrummy(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GINRUMMY_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("GINRUMMY_SERVER", raising=False)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["ginrummy", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin))))
        with pytest.raises(SystemExit) as ended:
            main()
        return Ran(ended.value.code, *capsys.readouterr())

    return run


def saved(text, name="evening.gin.toml"):
    Path(name).write_text(text, encoding="utf-8")
    return name


def vectors(name):
    files = [ROOT / "tests/data/vectors" / f"{each}.jsonl" for each in (name, f"more-{name}")]
    lines = [line for file in files for line in file.read_text().splitlines()]
    for vector in map(json.loads, lines):
        changes = [f"--set={option}={given}" for option, given in vector["set"].items()]
        yield vector, ("--json", "--rules", vector["preset"], *changes)


class TestRules:
    def test_the_presets_are_listed(self, ginrummy):
        assert [line["preset"] for line in ginrummy("rules", "--json").json] == list(PRESETS)
        assert all(f"{name} " in ginrummy("rules").out for name in PRESETS)

    def test_a_preset_is_explained_with_its_changes_in_eighty_columns(self, ginrummy):
        out = ginrummy("rules", "Oklahoma", "--set", "gin_bonus=77").out
        assert "Gin scores 77" in out
        assert "first upcard" in out
        assert max(map(len, out.splitlines())) <= 80

    @pytest.mark.parametrize(
        ("arguments", "said"),
        [
            (["okla"], "Did you mean 'oklahoma'?"),
            (["--set", "knoklimit=3"], "Did you mean 'knock_limit'?"),
            (["--set", "knock_limit=11"], "knock_limit must be 0 to 10"),
            (["--set", "knock_limit"], "OPTION=VALUE"),
            (["simple", "--set", "oklahoma=ace_gin"], "oklahoma needs a first upcard"),
        ],
    )
    def test_wrong_rules_are_refused_by_name(self, ginrummy, arguments, said):
        status, out, err = ginrummy("rules", *arguments)
        assert (status, out, err.count("\n")) == (2, "", 1)
        assert said in err


class TestMelds:
    @pytest.mark.parametrize("typed", ["4h 5h 6h 3d", "4♥,5♥,6♥,3♦", "4 ♥ 5 ♥ 6 ♥ 3 ♦", "4H5H6H3D"])
    def test_cards_in_any_spelling(self, ginrummy, typed):
        best = {"deadwood": 3, "melds": [["4h", "5h", "6h"]], "loose": ["3d"]}
        assert ginrummy("melds", *typed.split(), "--json").json == [best]

    def test_one_card_too_many_names_the_best_discard(self, ginrummy):
        lines = ginrummy("melds", "4s 5s 6s 3c 4c 5c 6d 3h 4h 5h 6h").out.splitlines()
        assert (lines[0], lines[-1]) == ("Discard:  6d", "Deadwood: none")

    @pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
    def test_a_bad_line_of_input_does_not_stop_the_rest(self, ginrummy, encoding):
        typed = "4♥ 5♥ 6♥\r\n\r\n4x\r\n# a note\r\nKd Qd".encode(encoding)
        ran = ginrummy("melds", "-", "--json", stdin=typed)
        assert [(line["line"], line["deadwood"]) for line in ran.json] == [(1, 0), (5, 20)]
        assert (ran.status, ran.err[:26]) == (1, "Line 3: '4x' is not a card")

    @pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
    @pytest.mark.parametrize("first", ["10♥", "T♥", "K♠", "Qh"])
    def test_input_that_is_mostly_suit_symbols_is_read(self, ginrummy, encoding, first):
        ran = ginrummy("melds", "-", "--json", stdin=f"{first}5♣6♣7♣2♦\n".encode(encoding))
        assert ran.json[0]["deadwood"] == 12

    @pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
    def test_input_in_utf_16_needs_no_mark(self, ginrummy, encoding):
        ran = ginrummy("melds", "-", "--json", stdin="4h 5h 6h\r\nKd\r\n".encode(encoding))
        assert [line["deadwood"] for line in ran.json] == [0, 10]

    def test_the_vectors(self, ginrummy):
        batches = {}
        for vector, flags in vectors("deadwood"):
            batches.setdefault(flags, []).append(vector)
        for flags, batch in batches.items():
            ran = ginrummy(
                "melds", "-", *flags, stdin="\n".join(v["cards"] for v in batch).encode()
            )
            assert [line["deadwood"] for line in ran.json] == [v["deadwood"] for v in batch]

    @pytest.mark.parametrize(
        ("typed", "said"),
        [
            ("4h 4h", "4h appears more than once"),
            ("4h Jk", "no jokers"),
            (f"{KNOCKER} As 2s", "That is 12 cards"),
            ("", "Name some cards"),
        ],
    )
    def test_what_is_no_hand_is_refused(self, ginrummy, typed, said):
        status, out, err = ginrummy("melds", typed)
        assert (status, out) == (1, "")
        assert said in err


class TestScore:
    def test_cards_need_no_quotes(self, ginrummy):
        ran = ginrummy("score", "--defender", *DEFENDER.split(), "--knocker", *KNOCKER.split())
        assert ran.out.endswith("Knock: Knocker scores 22 - 3 = 19.\n")

    def test_the_loose_cards_may_be_any_group(self, ginrummy):
        knocker = "As Ac 2c 3d / 4h 5h 6h / 9s 9c 9d"
        ran = ginrummy("score", "--knocker", knocker, "--defender", DEFENDER, "--json")
        assert ran.json[0]["points"] == [22 - 7, 0]

    def test_every_third_vector(self, ginrummy):
        for vector, flags in list(vectors("showdowns"))[::3]:
            knocker = " / ".join([*vector["melds"], vector["loose"]])
            ran = ginrummy("score", "--knocker", knocker, "--defender", vector["defender"], *flags)
            assert ran.status == 0, (vector, ran.err)
            assert (ran.json[0]["end"], ran.json[0]["points"]) == (vector["end"], vector["points"])

    def test_the_upcard_sets_the_limit_and_doubles(self, ginrummy):
        hands = "score", "--knocker", KNOCKER, "--defender", DEFENDER, "--rules", "oklahoma"
        assert ginrummy(*hands, "--upcard", "5s", "--json").json[0]["points"] == [38, 0]
        assert "the knock limit is 2" in ginrummy(*hands, "--upcard", "2h").err
        assert "--upcard" in ginrummy(*hands).out

    @pytest.mark.parametrize(
        ("knocker", "defender", "said"),
        [
            (f"{KNOCKER} Kd", DEFENDER, "Leave out the discard"),
            ("4h 5h 6h / 9s 9c 9d / Jc Qc Kc 3d", DEFENDER, "Jc Qc Kc 3d is not a meld"),
            (KNOCKER, DEFENDER[3:], "The defender must have 10 cards, not 9"),
            (KNOCKER, DEFENDER.replace("Qs", "Qc"), "Qc appears more than once"),
            (KNOCKER.replace("3d", "Td"), DEFENDER, "has 10 deadwood, and the knock limit is 9"),
        ],
    )
    def test_an_impossible_showdown_is_refused(self, ginrummy, knocker, defender, said):
        status, out, err = ginrummy("score", "--knocker", knocker, "--defender", defender)
        assert (status, out) == (1, "")
        assert said in err


def holds(found, wanted):
    """Whether JSON has all that is wanted; it may carry more keys."""
    if isinstance(wanted, dict):
        return all(holds(found[key], each) for key, each in wanted.items())
    if isinstance(wanted, list):
        return len(found) == len(wanted) and all(map(holds, found, wanted))
    return found == wanted


class TestReplay:
    def test_each_file_gets_its_line_and_a_bad_one_does_not_stop_the_rest(self, ginrummy):
        bad = saved(KNOCK.replace("2 pass", "2 draw"))
        ran = ginrummy("replay", bad, "missing.gin.toml", *map(sample, NAMES), "--json")
        assert holds(ran.json, list(map(expected, NAMES)))
        first, second = ran.err.splitlines()
        assert first.startswith("evening.gin.toml, game 1, hand 1, move 2")
        assert "missing.gin.toml" in second
        assert ran.status == 1

    def test_a_seat_sees_only_its_own_cards(self, ginrummy):
        path = saved(KNOCK[: KNOCK.index(', "1 knock')] + "]")
        assert {"Qs", "Kd", "Kc"} <= set(ginrummy("replay", path).out.replace(".", "").split())
        south = ginrummy("replay", path, "--seat", 2).out
        assert "Qs" in south
        assert "Kd" not in south
        assert "north draws from the stock." in south

    def test_one_hand_or_one_game_can_be_told(self, ginrummy):
        out = ginrummy("replay", sample("typed-in"), "--game", 1, "--hand", 2).out
        assert [number for number in (1, 2, 3) if f"Hand {number}" in out] == [2]
        assert "there is no hand 4" in ginrummy("replay", sample("typed-in"), "--hand", 4).err
        assert "There is no game 2" in ginrummy("replay", sample("typed-in"), "--game", 2).err

    def test_a_name_is_shown_as_text(self, ginrummy):
        out = ginrummy("replay", saved(KNOCK.replace("north", r"[b]\u001b[2J"))).out
        assert "[b]\\x1b[2J scores 22 - 3 = 19." in out
        assert "\x1b" not in out

    def test_a_real_process_reads_a_pipe_and_writes_to_an_ascii_terminal(self, tmp_path):
        ran = subprocess.run(
            [sys.executable, "-m", "ginrummy_app", "replay", "-"],
            input=KNOCK.replace("north", "Zoë").encode("utf-16"),
            capture_output=True,
            env=os.environ | {"PYTHONIOENCODING": "ascii", "GINRUMMY_HOME": str(tmp_path)},
        )
        assert (ran.returncode, ran.stderr) == (0, b"")
        assert b"Zo\\xeb scores 22 - 3 = 19." in ran.stdout


@pytest.fixture(scope="module")
def exported():
    return write_record(played_match(preset(game_target=30), 1))


class TestVerify:
    def test_an_exported_match_verifies_and_says_what_that_shows(self, ginrummy, exported):
        status, out, _ = ginrummy("verify", saved(exported))
        assert (status, out[:17]) == (0, "Game 1: verified.")
        assert "did not see every commitment" in out

    def test_two_stock_cards_swapped_are_loud(self, ginrummy, exported):
        end = exported.index('"\nmoves')
        swapped = f"{exported[end - 2 : end]} {exported[end - 5 : end - 3]}"
        ran = ginrummy("verify", saved(exported[: end - 5] + swapped + exported[end:]), "--json")
        assert (ran.status, ran.json[0]["status"]) == (1, "mismatch")
        assert "do NOT check out. Game 1: Hand 1: card 30 of the stock" in ran.err

    def test_another_secret_is_loud(self, ginrummy, exported):
        ran = ginrummy("verify", saved(exported.replace('secret = "', 'secret = "00')))
        assert ran.status == 1
        assert "MISMATCH. The revealed secret does not match the commitment." in ran.out

    def test_a_typed_record_has_nothing_to_verify(self, ginrummy):
        ran = ginrummy("verify", saved(KNOCK), "--json")
        assert (ran.status, ran.json[0]["status"]) == (1, "nothing_to_verify")
        assert ran.err.startswith("There is nothing to verify in evening.gin.toml")


@pytest.mark.parametrize("page", ["rules.md", "records.md"])
def test_the_examples_in_the_docs_print_what_they_show(ginrummy, page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    for record, name in re.findall(r"```(?:toml|csv)\n(# (\S+\.(?:toml|csv))\n.*?)```", text, re.S):
        saved(record, name)
    examples = re.findall(r"^\$ ginrummy ((?:.*\\\n)*.*)\n((?:(?!\$ |```).*\n)*)", text, re.M)
    assert len(examples) >= 2
    for command, shown in examples:
        _, out, err = ginrummy(*shlex.split(command.replace("\\\n", "")))
        assert re.fullmatch(".*".join(map(re.escape, shown.split("...\n"))), out + err, re.S), out
    for code in re.findall(r"```python\n(.*?)```", text, re.S):
        exec(code, {})


@pytest.mark.parametrize("words", [["--help"], ["admin", "--help"], ["tournament", "--help"]])
def test_help_cuts_no_summary_short(users, words):
    summaries = users("me").run(*words, COLUMNS="80").stdout.partition("Commands:")[2]
    assert summaries.strip()
    assert "..." not in summaries


TYPED = ROOT / "tests/data/typed"


def test_cards_are_read_in_words_quotes_and_brackets(ginrummy):
    ran = ginrummy("melds", "-", "--json", stdin=(TYPED / "cards.txt").read_bytes())
    assert [(each["deadwood"], len(each["melds"])) for each in ran.json] == [(0, 1)] * 4


def test_a_spreadsheet_is_replayed_under_the_rules_that_the_flags_name(ginrummy):
    sheet = TYPED / "evening.csv"
    assert ginrummy("replay", sheet, "--json").json[0]["totals"] == [255, 39]
    flags = ("--rules", "traditional", "--set", "game_bonus=50", "--json")
    assert ginrummy("replay", "-", *flags, stdin=sheet.read_bytes()).json[0]["totals"] == [195, 34]
    assert "hands 1, 3, where the end is not" in ginrummy("replay", sheet, "--set=gin_boxes=1").out
    assert "`ginrummy replay`" in ginrummy("verify", sheet).err


def test_each_flag_that_a_doubtful_sheet_names_settles_it(ginrummy):
    sheet = saved("Ada,Ben\n10,\n25,\n70,\n", "evening.csv")
    flags = re.findall(r"--[a-z-]+", ginrummy("replay", sheet).err)
    results = [ginrummy("replay", sheet, flag, "--json").json[0]["status"] for flag in flags]
    assert results == ["unfinished", "finished"]


def test_flags_change_a_records_rules_but_not_a_servers_match(ginrummy):
    ran = ginrummy("replay", TYPED / "two-games.gin.toml", "--set", "match_games=2", "--json")
    assert ran.json[0]["totals"] == [289, 294]
    assert ginrummy("replay", "last", "--rules", "standard").status == 2


def test_a_knock_on_ten_is_pointed_to_the_standard_rules_only_where_they_would_allow_it(ginrummy):
    showdown = ("score", "--knocker", KNOCKER.replace("3d", "Td"), "--defender", DEFENDER)
    assert "--rules standard" in ginrummy(*showdown).err
    assert ginrummy(*showdown, "--rules", "standard").status == 0
    by_upcard = ginrummy(*showdown, "--rules", "oklahoma", "--upcard", "9h").err
    assert "limit is 9" in by_upcard and "standard" not in by_upcard


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('id = "match"', 'id = "other"', "its match gives 'other-1'"),
        ('"south"]', '"hard"]\nbots = [false, true]', "Seat 2's contribution"),
        ('"south"]', '"robot"]\nbots = [false, true]', None),
        ('id = "match"\n', "", None),
    ],
)
def test_a_record_is_verified_with_its_ids_and_its_house_bots(ginrummy, old, new, said):
    matches = (played_match(preset(game_target=1), seed) for seed in range(20))
    text = write_record(next(each for each in matches if all(each.games[0][-1].contributions)))
    (result,) = ginrummy("verify", saved(text.replace(old, new)), "--json").json
    assert result["status"] == ("mismatch" if said else "verified")
    assert not said or said in result["games"][0]["fault"]
