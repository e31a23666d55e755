"""The arena: mirrored deals, forfeits, its arithmetic, and its workers."""

import random
import signal
import threading
import time
from collections import Counter
from dataclasses import replace
from functools import partial

import pytest
from loky.backend.queues import Queue

from ginrummy_bots.arena import Tally, run_arena
from ginrummy_bots.arena.games import ArenaGame, play_games, play_side_by_side
from ginrummy_bots.easy import easy
from ginrummy_bots.process_pool import run_all
from ginrummy_rules import preset
from ginrummy_rules.events import Dealt

SHORT = preset("eaai", game_target=25)


def untimed(tally):
    return replace(tally, times=Counter())


def test_a_pair_has_the_same_deals_with_the_seats_swapped():
    arena_games = [
        ArenaGame(SHORT, number, seed) for number, seed in [(0, 1), (1, 1), (2, 1), (0, 2)]
    ]
    assert [arena_game.side_of(1) for arena_game in arena_games] == [0, 1, 0, 0]
    play_side_by_side([easy, easy], arena_games)
    deals = [
        [event for event in arena_game.events if isinstance(event, Dealt)]
        for arena_game in arena_games
    ]
    assert deals[0] == deals[1]
    assert len({each[0] for each in deals}) == 3


def test_a_bot_splits_every_pair_with_itself():
    tally = play_games(["easy", "easy"], SHORT, range(20), 1)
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
    quick = play_games(["hard", "easy"], SHORT, range(6), 1)
    slow = play_games(["ginrummy_bots.hard:hard", "easy"], SHORT, range(6), 1)
    assert untimed(quick) == untimed(slow)
    assert 0 < quick.times.total() < slow.times.total()


@pytest.mark.parametrize(
    ("guest", "words"),
    [
        ("draws_twice", "illegal move 'draw'. You have drawn, so discard or knock."),
        ("knocks_anyway", "illegal move 'knock"),
        ("names_a_number", "which is not a Card"),
        ("melds_words", "holds something other than cards"),
        ("forgets", "returned 'None', which is not a move"),
        ("forgets_brackets", "which is not a move"),
        ("joins", "which is not a move"),
        ("resigns", "It resigned."),
        ("divides", "raised ZeroDivisionError 'division by zero' at line"),
        ("exits", "raised SystemExit '\\x1b[2Jbye'"),
    ],
)
def test_a_fault_forfeits_the_game_and_is_told(guest, words):
    tally = play_games(["easy", f"tests.libs.bots.guests:{guest}"], preset(), range(12), 1)
    assert (tally.wins, tally.forfeits) == ({0: 12}, {1: 12})
    assert [(fault.side, fault.game) for fault in tally.faults] == [(1, n) for n in range(1, 11)]
    assert words in tally.faults[0].reason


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
    assert all(signal.SIGINT in each for each in run_all([blocked] * 2, 2, in_rotation=True))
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
