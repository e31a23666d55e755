"""The three levels: legal everywhere, blind to hidden cards, and each true to its description."""

import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from ginrummy_bots import LEVELS, bot_named
from ginrummy_bots.arena.games import ArenaGame, play_side_by_side, tally_of
from ginrummy_bots.easy import easy
from ginrummy_bots.hard import hard
from ginrummy_bots.learned.net import WEIGHTS
from ginrummy_bots.medium import medium
from ginrummy_rules import BigGin, Discard, Knock, Malformed, Pass, Take, legal_moves, preset
from ginrummy_rules.presets import PRESETS
from ginrummy_wire.bot_levels import unknown_to_hard
from tests.support.cards import card
from tests.support.positions import after_draw, dealt, every_position, random_rules

RUBBISH = "2c 3d 8c Td Qh Ks 5s 7d Jh Ah"


def view_of(playing):
    return playing.game.view(playing.table.turn)


@pytest.fixture(scope="module")
def odd_positions():
    return [view_of(playing) for seed in range(22) for playing in every_position(seed)]


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_every_move_is_legal_under_any_options(level, odd_positions):
    bot = bot_named(level)
    assert [view for view in odd_positions if bot(view) not in legal_moves(view)] == []


def test_hard_is_legal_under_any_options(odd_positions):
    phases = {"offer", "first_draw", "draw", "discard", "last_discard", "defence"}
    assert phases <= {view.phase for view in odd_positions}
    for view, move in zip(odd_positions, hard.together(odd_positions), strict=True):
        assert move in legal_moves(view)


def test_the_levels_finish_games_under_every_preset_and_random_options():
    chance = random.Random(1)
    rules = [preset(name, game_target=20) for name in PRESETS]
    rules += [random_rules(chance, game_target=5, joker_value=15) for _ in range(6)]
    for opponent in (easy, medium):
        arena_games = [ArenaGame(each, number, 1) for number, each in enumerate(rules)]
        play_side_by_side([hard, opponent], arena_games)
        tally = tally_of(arena_games)
        assert (tally.faults, tally.undecided) == ([], 0)


def test_hard_beats_easy():
    arena_games = [ArenaGame(preset("eaai"), number, 1) for number in range(40)]
    play_side_by_side([hard, easy], arena_games)
    assert tally_of(arena_games).interval[0] > 0.5


def test_hard_moves_alike_alone_together_and_on_threads(odd_positions):
    views = odd_positions[::12]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(hard, views)) == hard.together(views)


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_goes_gin(level):
    view = view_of(after_draw("4h 5h 6h 7h 9s 9c 9d Jc Qc Kd Kc", RUBBISH))
    assert bot_named(level)(view) == Knock(card("Kd"))


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_declares_big_gin(level):
    view = view_of(after_draw("4h 5h 6h 7h 9s 9c 9d 9h Jc Qc Kc", RUBBISH, base="standard"))
    assert bot_named(level)(view) == BigGin()


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_a_card_that_melds_and_leaves_one_that_does_not(level):
    hand, bot = "4h 5h 6h 9s 9c Jc 2d 4s 6c 7s", bot_named(level)
    assert bot(view_of(dealt(hand, RUBBISH, upcard="9d"))) == Take()
    assert bot(view_of(dealt(hand, RUBBISH, upcard="Kd"))) == Pass()


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_an_ace_for_a_run_where_the_rules_allow_that_run(level):
    bot, rest = bot_named(level), "4h 5h 6h 9s 9c 9d 7s Jc"
    for pair, allowed in (("Qd Kd", ["high", "corner"]), ("Kd 2d", ["corner"])):
        for ace_runs in ("high", "corner"):
            view = view_of(dealt(f"{rest} {pair}", RUBBISH, upcard="Ad", ace_runs=ace_runs))
            assert (bot(view) == Take()) == (ace_runs in allowed)


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_throws_a_lone_ace_that_counts_15(level):
    view = view_of(after_draw("4h 5h 6h 9s 9c 9d 7s 4c 8d Ad 6s", RUBBISH, ace_value=15))
    assert bot_named(level)(view) == Discard(card("Ad"))


def test_easy_takes_any_card_that_forms_a_meld_even_for_no_gain():
    playing = dealt("9h Th Jh 9s Ts Js 2d 4s 6c Ac", "2c 3d 8c Td Qh Ks 5s 7d 3h Ah", upcard="9d")
    assert (easy(view_of(playing)), medium(view_of(playing))) == (Take(), Pass())


def test_easy_discards_at_random_among_the_cards_that_leave_least_deadwood():
    hands = [f"4h 5h 6h Kd Qs Tc 2d 4s 6c 7s {drawn}" for drawn in ("Ac", "Ad", "As", "2h", "2s")]
    hands += [hand.replace("7s", "8s") for hand in hands]
    thrown = {easy(view_of(after_draw(hand, RUBBISH))) for hand in hands}
    assert thrown == {Discard(card(name)) for name in ("Kd", "Qs", "Tc")}


def test_easy_does_not_swap_the_same_two_cards_twice():
    playing = dealt(
        "9h Th Jh 9s Ts Js 2d 4s 6c Ac", "2c 3d 8c Td Qh Ks 5s 7d 3h Ah", "9d", stock="Kd Kc"
    )
    playing.play("1 take")
    assert easy(view_of(playing)) == Discard(card("6c"))
    playing.play("1 discard 6c", "2 take", "2 discard Ks", "1 draw", "1 discard Kd")
    playing.play("2 draw", "2 discard 6c", "1 take")
    # 9d would leave the least deadwood, but it has been swapped for 6c once already.
    assert easy(view_of(playing)) == Discard(card("4s"))


def test_easy_knocks_as_soon_as_it_may():
    view = view_of(after_draw("4h 5h 6h 9s 9c 9d Jc Qc Kc Kd 8s", RUBBISH))
    assert easy(view) == Knock(card("Kd"))


def test_hard_plays_to_the_rules_and_the_score():
    def move(**options):
        playing = after_draw("4h 5h 6h 9s 9c 9d Jc Qc Kc Kd 6s", RUBBISH, base="eaai", **options)
        return type(hard(view_of(playing)))

    assert move(gin_bonus=1, undercut_bonus=1) is Knock
    assert move() is Discard
    assert move(game_target=1) is Knock


def test_under_what_its_nets_do_not_know_hard_plays_as_medium(odd_positions):
    views = [view for view in odd_positions if unknown_to_hard(view.rules)][::10]
    assert views
    assert hard.together(views) == list(map(medium, views))


def test_hard_is_small_and_needs_only_numpy():
    assert WEIGHTS.stat().st_size < 1_000_000
    code = (
        "import sys, ginrummy_bots; ginrummy_bots.bot_named('easy');"
        "assert 'numpy' not in sys.modules; ginrummy_bots.bot_named('hard');"
        "assert not {'numba', 'ginrummy_training', 'grpc'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("expert", "Choose from easy, medium, hard"),
        ("no_such_module:play", "was not found"),
        ("math:play", "has no 'play'"),
        ("math:pi", "is not a function"),
    ],
)
def test_a_bad_name_is_explained(name, words):
    with pytest.raises(Malformed, match=words):
        bot_named(name)
