"""Export, import and export gives the same bytes, and the same sheet."""

import random
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from ginrummy_bots import bot_named
from ginrummy_rules import Join, Resign, preset
from ginrummy_rules.play.commands import Halt, Play, Timeout
from ginrummy_rules.play.verification import verify_game
from ginrummy_rules.presets import PRESETS
from ginrummy_rules.record import read_record, write_record
from ginrummy_rules.seats import Pair
from tests.libs.rules.record.samples import NAMES, sample
from tests.support.positions import (
    Playing,
    casual_move,
    played_match,
    random_rules,
    record_of,
    shuffled,
)


def round_trip(record):
    written = write_record(record)
    read = read_record(written.encode())
    assert write_record(read) == written
    assert read.sheet == record.sheet
    return read


@pytest.mark.parametrize("name", PRESETS)
def test_a_bot_match_under_each_preset_loses_nothing_and_verifies(name):
    record = played_match(preset(name), seed=1, bot=bot_named("medium"))
    assert round_trip(record) == record
    assert record.sheet.status == "finished"
    assert verify_game(record.games[0]) == (len(record.sheet.games[0].hands), None)


@pytest.mark.parametrize("seed", range(12))
def test_a_bot_match_under_any_options_loses_nothing(seed):
    chance = random.Random(seed)
    rules = random_rules(chance, knock_limit=chance.randint(5, 10), game_target=20)
    record = played_match(rules, seed, bot_named("medium"))
    assert round_trip(record) == record


@pytest.mark.parametrize("name", NAMES)
def test_a_typed_record_is_written_in_full(name):
    round_trip(read_record(sample(name)))


@pytest.mark.parametrize(
    "leaving", [Play(1, Resign()), Play(2, Resign()), Timeout(), Halt(2), Halt()]
)
def test_every_way_of_leaving_a_game_is_kept(leaving):
    rules, chance = preset(defence="manual"), random.Random(1)
    games = [
        Playing(rules, b"s" * 32).do(*(Play(seat, Join(b"c" * 32)) for seat in seats))
        for seats in ((), (1,), (2,), (2, 1))
    ]
    games.append(knocked := shuffled(rules, chance))
    while knocked.table.phase != "defence":
        knocked.do(casual_move(knocked.game, chance))
    for playing in games:
        record = record_of(playing.do(leaving))
        assert round_trip(record) == record


def test_a_game_in_progress_is_left_out():
    record = record_of(shuffled(preset(), random.Random(1)))
    assert read_record(write_record(record)).games == ()


@pytest.mark.parametrize("name", ['a"b\\c', "two\nlines", "\x1b[2J\x7f", "Zoë 王 🂡", "“so”", ""])
def test_names_ids_and_times_come_back_as_they_were(name):
    moment = datetime(2026, 3, 1, 20, 15, 30, tzinfo=UTC)
    record = replace(read_record(sample("typed-in")), players=Pair(name, "b"), id=name)
    read = round_trip(replace(record, started=moment, ended=moment))
    assert (read.players.first, read.id, read.started, read.ended) == (name, name, moment, moment)
