"""The arena: mirrored deals, forfeits, its arithmetic, and its workers."""

import random
import re
import signal
import threading
import time
from collections import Counter
from dataclasses import replace
from functools import partial

import pytest
from loky.backend.queues import Queue

from ginrummy_bots.arena import CannotSave, Tally, run_arena
from ginrummy_bots.arena.games import ArenaGame, Contest, play_games, play_side_by_side
from ginrummy_bots.easy import easy
from ginrummy_bots.process_pool import WorkerLost, run_all, run_in_order
from ginrummy_rules import Malformed, Resign, preset
from ginrummy_rules.events import Dealt
from ginrummy_rules.offline import positions_in
from ginrummy_rules.record import read_record

SHORT = preset("eaai", game_target=25)


def played(bots, rules, games):
    return play_games(Contest(bots, rules, 1), range(games)).tally


def untimed(tally):
    return replace(tally, times=Counter())


def test_a_pair_has_the_same_deals_with_the_seats_swapped():
    arena_games = [
        ArenaGame(SHORT, number, seed) for number, seed in [(0, 1), (1, 1), (2, 1), (0, 2)]
    ]
    assert [arena_game.side_of(1) for arena_game in arena_games] == [0, 1, 0, 0]
    play_side_by_side([easy, easy], arena_games)
    deals = [
        [event for event in arena_game.history.events if isinstance(event, Dealt)]
        for arena_game in arena_games
    ]
    assert deals[0] == deals[1]
    assert len({each[0] for each in deals}) == 3


def test_a_bot_splits_every_pair_with_itself():
    tally = played(["easy", "easy"], SHORT, 20)
    assert (tally.wins, tally.pairs) == ({0: 10, 1: 10}, {(0.5, 2): 10})
    assert tally.points[0] == tally.points[1] > 0


def test_the_result_depends_on_the_seed_and_not_on_the_cores():
    bots, heard = ("tests.libs.bots.guests:global_rng", "easy"), []
    one = run_arena(bots, SHORT, 13, 1, jobs=1, progress=lambda *told: heard.append(told))
    assert untimed(one) == untimed(run_arena(bots, SHORT, 13, 1, jobs=3))
    assert untimed(one) != untimed(run_arena(bots, SHORT, 13, 2, jobs=1))
    assert one.games == one.wins.total() == 13
    assert heard == [(done, 13) for done in (2, 4, 6, 8, 10, 12, 13)]


def test_a_bot_with_a_generator_of_its_own_repeats_itself():
    one, two = (
        run_arena(("tests.libs.bots.guests:own_rng", "easy"), SHORT, 16, 1, jobs=2) for _ in "12"
    )
    assert untimed(one) == untimed(two)


def test_playing_side_by_side_changes_no_result():
    quick = played(["hard", "easy"], SHORT, 6)
    slow = played(["ginrummy_bots.hard:hard", "easy"], SHORT, 6)
    assert untimed(quick) == untimed(slow)
    assert 0 < quick.times.total() < slow.times.total()


@pytest.mark.parametrize(
    ("guest", "words"),
    [
        ("draws_twice", "illegal move 'draw'. You have drawn, so discard or knock."),
        ("knocks_anyway", "illegal move 'knock"),
        ("names_a_number", "is not a Card"),
        ("melds_words", "'4h' is not a Card"),
        ("forgets", "'None' is not a move"),
        ("forgets_brackets", "is not a move"),
        ("joins", "is not a move"),
        ("resigns", "It resigned."),
        ("divides", "raised ZeroDivisionError 'division by zero' at line"),
        ("searches_badly", "of guests.py."),
        ("exits", "raised SystemExit '\\x1b[2Jbye'"),
    ],
)
def test_a_fault_forfeits_the_game_and_is_told(guest, words):
    tally = played(["easy", f"tests.libs.bots.guests:{guest}"], preset(), 12)
    assert (tally.wins, tally.forfeits) == ({0: 12}, {1: 12})
    assert [(fault.side, fault.game) for fault in tally.faults] == [(1, n) for n in range(1, 11)]
    assert words in tally.faults[0].reason


def test_saved_games_are_whole_records_of_those_counted(tmp_path):
    bots, rules = ("easy", "tests.libs.bots.guests:global_rng"), replace(SHORT, match_games=3)
    tally = run_arena(bots, rules, 10, 1, jobs=1, save=tmp_path / "all" / "new")
    records = {path.name: read_record(path.read_text()) for path in tmp_path.glob("all/new/*")}
    assert sorted(records) == [f"game-{number:02}.gin.toml" for number in range(1, 11)]
    assert records["game-01.gin.toml"].players == bots == records["game-02.gin.toml"].players[::-1]
    won = {name for name, each in records.items() if each.players.of(each.sheet.winner) == "easy"}
    assert 0 < len(won) == tally.wins[0] < 10

    run_arena(bots, rules, 10, 1, jobs=1, save=str(tmp_path / "lost"), only_losses=True)
    assert {path.name for path in tmp_path.glob("lost/*")} == records.keys() - won


def test_a_bot_sees_the_rules_as_they_were_given():
    rules = replace(SHORT, match_games=3)
    (fault,) = run_arena(("tests.libs.bots.guests:tells_games", "easy"), rules, 1, 1).faults
    assert "3 games" in fault.reason


def test_a_forfeit_is_saved_and_two_of_a_name_are_told_apart():
    bot = "tests.libs.bots.guests:divides"
    (text,) = play_games(Contest((bot, bot), SHORT, 1, keep="all"), range(1, 2)).records.values()
    record = read_record(text)
    assert record.players == (f"{bot} (2)", f"{bot} (1)")
    assert record.sheet.games[0].ending.cause == "host"
    assert re.match(r"# Bot \d forfeited in hand 1. It raised ZeroDiv.* of guests.py.\n", text)
    *_, (view, move) = positions_in(record)
    assert view.drawn and move == Resign()


def test_a_folder_that_would_lose_games_is_refused_before_any_is_played(tmp_path):
    (earlier := tmp_path / "game-7.gin.toml").write_text("mine")
    for folder, words in ((tmp_path, "already has an arena's games"), (earlier, "Cannot save")):
        with pytest.raises(CannotSave, match=words):
            run_arena(("no_such:bot", "easy"), SHORT, 7, 1, save=folder)
    assert earlier.read_text() == "mine"


@pytest.mark.parametrize("guest", ["hangs", "spins", "ignores_the_alarm"])
def test_a_decision_over_the_time_limit_forfeits_its_game(guest):
    bots = (f"tests.libs.bots.guests:{guest}", "tests.libs.bots.guests:resigns")
    tally = run_arena(bots, SHORT, 2, 1, jobs=1, time_limit=0.3)
    slow = [fault.reason for fault in tally.faults if fault.side == 0]
    assert tally.games == 2 and set(slow) == {"It took longer than the limit of 0.3 s."}
    assert tally.timing(0).most >= 300


def test_a_bot_that_cannot_be_interrupted_ends_the_arena(capfd):
    with pytest.raises(WorkerLost):
        run_arena(("tests.libs.bots.guests:stuck", "easy"), SHORT, 2, 1, jobs=1, time_limit=0.1)
    assert "guests.py" in capfd.readouterr().err


def test_a_limit_that_is_kept_changes_no_result():
    within = run_arena(("easy", "medium"), SHORT, 2, 1, jobs=1, time_limit=60)
    assert untimed(within) == untimed(played(("easy", "medium"), SHORT, 2))


@pytest.mark.parametrize("limit", [0, -1, float("nan"), float("inf")])
def test_a_limit_that_is_no_length_of_time_is_refused(limit):
    with pytest.raises(Malformed, match="A time limit is above 0"):
        run_arena(("easy", "easy"), SHORT, 2, 1, time_limit=limit)


def test_a_clear_result_stops_early_at_the_same_game_on_any_cores(tmp_path):
    bots = ("tests.libs.bots.guests:resigns", "easy")
    one = run_arena(bots, SHORT, 1000, 1, jobs=1, stop_early=True, save=tmp_path)
    assert untimed(one) == untimed(run_arena(bots, SHORT, 1000, 1, jobs=3, stop_early=True))
    assert one.games == len([*tmp_path.iterdir()]) == 30
    assert one.interval[0] == 0 < one.interval[1] < 0.5


def looks(share, runs, pairs):
    """For each run, the tally after every ten pairs."""
    chance = random.Random(1)
    for _ in range(runs):
        tally, seen = Tally(), []
        for _ in range(pairs // 10):
            wins = [(chance.random() < share) + (chance.random() < share) for _ in range(10)]
            results = Counter({0: sum(wins), 1: 20 - sum(wins)})
            tally.add(Tally(20, results, pairs=Counter((won / 2, 2) for won in wins)))
            seen.append(replace(tally))
        yield seen


def test_stopping_early_seldom_tells_equals_apart_though_the_plain_interval_often_would():
    runs = list(looks(0.5, 60, 300))
    plain, allowing = (
        sum(any(replace(each, may_stop_early=may).is_clear for each in run) for run in runs)
        for may in (False, True)
    )
    assert allowing <= 3 < 9 <= plain


def test_stopping_early_finds_a_real_gap_and_its_interval_holds_the_truth():
    for run in looks(0.62, 20, 400):
        tallies = (replace(each, may_stop_early=True) for each in run)
        low, high = next(each for each in tallies if each.is_clear).interval
        assert 0.5 < low <= 0.62 <= high


def test_a_game_without_a_winner_counts_as_half():
    tally = Tally(4, Counter({0: 2}), pairs=Counter({(0.75, 2): 2}))
    assert (tally.undecided, tally.share) == (2, 0.75)


@pytest.mark.parametrize(("share", "pairs"), [(0.5, 10), (0.8, 50), (0.97, 100)])
def test_the_interval_holds_the_truth_even_when_a_pairs_games_go_together(share, pairs):
    chance, covered = random.Random(1), 0
    for _ in range(400):
        tally = Tally(2 * pairs)
        for _ in range(pairs):
            first = chance.random() < share
            won = first + (first if chance.random() < 0.5 else chance.random() < share)
            tally.wins.update({0: won, 1: 2 - won})
            tally.pairs[won / 2, 2] += 1
        low, high = tally.interval
        covered += low <= share <= high
    assert 0.92 <= covered / 400 <= 0.995


def test_timing_gives_the_mean_the_99th_percentile_and_the_most():
    tally = Tally(times=Counter({(0, 1.0): 197, (0, 2.0): 1, (0, 50.0): 1, (0, 51.0): 1}))
    assert (tally.timing(0), tally.timing(1)) == ((1.5, 2.0, 51.0), None)


def test_workers_leave_ctrl_c_to_their_parent():
    blocked = partial(signal.pthread_sigmask, signal.SIG_BLOCK, [])
    assert all(signal.SIGINT in each for each in run_in_order([blocked] * 2, 2, True))
    assert signal.SIGINT not in blocked()


def test_workers_keep_the_order_and_pass_on_errors():
    assert run_all([partial(pow, 2, n) for n in range(9)], jobs=3) == [2**n for n in range(9)]
    assert run_all([]) == []
    with pytest.raises(ZeroDivisionError):
        run_all([partial(divmod, 1, 0)])


def test_no_thread_of_a_pool_is_left_for_the_programs_exit_to_cut_short(monkeypatch):
    feed, before = Queue._feed, set(threading.enumerate())
    monkeypatch.setattr(Queue, "_feed", lambda *parts: (feed(*parts), time.sleep(0.05)))
    monkeypatch.setattr("ginrummy_bots.process_pool._FEEDER_SECONDS", 60)
    run_all([int], jobs=1)
    assert "QueueFeederThread" not in {each.name for each in set(threading.enumerate()) - before}
