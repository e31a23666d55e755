"""The three levels: legal everywhere, blind to hidden cards, and each true to its description."""

import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import numpy as np
import pytest

from ginrummy_bots import LEVELS, bot_named
from ginrummy_bots.arena.games import ArenaGame, play_side_by_side, tally_of
from ginrummy_bots.easy import easy
from ginrummy_bots.hard import hard
from ginrummy_bots.learned.net import WEIGHTS, Nets, load
from ginrummy_bots.learned.observations import observations_of
from ginrummy_bots.learned.outcomes import WORTH
from ginrummy_bots.learned.policy import Policy, policy_for
from ginrummy_bots.learned.solver import Melding, loose
from ginrummy_bots.medium import medium
from ginrummy_bots.review.judging import ranked
from ginrummy_rules import BigGin, Discard, Knock, Malformed, Pair, Pass, Take, legal_moves, preset
from ginrummy_rules.play.commands import Deal, EnterScore
from ginrummy_rules.play.shuffle import Layout
from ginrummy_rules.presets import PRESETS
from tests.support.cards import card, cards, rest_of_pack
from tests.support.positions import after_draw, dealt, every_position, random_rules, seated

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
            view = view_of(
                dealt(f"{rest} {pair}", RUBBISH, upcard="Ad", ace_runs=ace_runs, ace_value=15)
            )
            assert (bot(view) == Take()) == (ace_runs in allowed)


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_throws_a_lone_ace_that_counts_15(level):
    view = view_of(after_draw("4h 5h 6h 9s 9c 9d 3s 3c 4s Ad 4c", RUBBISH, ace_value=15))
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


def test_hard_knocks_with_the_loose_card_that_leaves_least():
    view = view_of(after_draw("7c 8c 9c 7d 8d 9d Td Jd Ad 3s 5s", "2c 3d 8h Th Qh Ks 5c 7h Jh Ah"))
    valued = [each.move for each in ranked(policy_for(view.rules), view)]
    knocks = [move for move in valued if isinstance(move, Knock)]
    assert knocks[0] == Knock(card("5s"))
    assert knocks.index(Knock(card("3s"))) < knocks.index(Knock(card("Ad")))


def test_with_the_same_melds_less_deadwood_is_the_better_knock_whatever_the_weights(odd_positions):
    rng, compared = np.random.default_rng(1), 0
    nets = Nets(
        *([part + rng.normal(0, 0.02, part.shape).astype("f") for part in net] for net in load())
    )
    for view in (view for view in odd_positions if view.table.is_discarding):
        policy, seen = Policy(nets, Melding.of(view.rules)), observations_of([view])
        options = policy.options(seen, after := policy.holdings(seen))
        melded = (after.held - loose(after.solved.kept))[options.holding]
        for one, two in permutations(np.flatnonzero(options.knocks), 2):
            if melded[one] == melded[two] and 0 < options.deadwood[one] < options.deadwood[two]:
                assert options.value[one, WORTH] > options.value[two, WORTH]
                compared += 1
    assert compared > 20


def test_hard_makes_an_early_knock_that_would_win_the_game():
    def move(mine, theirs):
        playing = seated(preset("eaai")).do(EnterScore(Pair(mine, 0)), EnterScore(Pair(0, theirs)))
        hands = Pair(cards("8d 8h 8s Td Jd Qd As 2s 3s Kc"), cards("2c 3d 8c Th Qh Ks 5s 7d Jh Ah"))
        stock = cards("Kh 4c 9h Qs 5h 7c 6s")
        stock += rest_of_pack(
            (*hands.first, *hands.second, *stock, card("Js")), playing.table.rules
        )
        playing.do(Deal(2, Layout(hands, card("Js"), stock))).play("1 pass", "2 pass")
        for _ in range(6):
            playing.draw_and_throw()
        return hard(view_of(playing.play("1 draw")))

    assert move(98, 81) == Knock(card("Kc"))
    assert move(1, 1) == Discard(card("Kc"))


def test_hard_takes_a_card_for_a_run_of_mixed_suits_only_where_that_is_a_run():
    hand = "4h 5h 6h 2s 2c 2d Jc Qh 7s Ad"
    for mixed, move in ((True, Take()), (False, Pass())):
        playing = dealt(hand, "3c 3d 8c Td Qs Ks 5s 7d Jh Ah", "Kd", mixed_suit_runs=mixed)
        assert hard(view_of(playing)) == move


def test_hard_takes_a_joker_that_does_not_yet_meld():
    playing = dealt(
        "Ac 4c 7c Tc 2d 5d 8d Jd 3h 6h", "2c 3d 8c Td Qs Ks 5s 7d Jh Ah", "JK", base="jokers"
    )
    assert hard(view_of(playing)) == Take()


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_goes_plain_gin_with_the_last_discard_where_that_pays_more(level):
    options = {"first_draw": "stock", "last_discard_knock": True, "big_gin_bonus": 10}
    playing = dealt("4h 5h 6h 7h 9s 9c 9d Jc Qc Kc", RUBBISH, bottom="9h As Ac", **options)
    while playing.table.phase != "last_discard":
        playing.draw_and_throw()
    assert isinstance(bot_named(level)(view_of(playing.play("1 take"))), Knock)


def test_a_discard_that_ends_the_hand_dead_is_worth_nothing_and_hard_throws_the_highest():
    playing = dealt(RUBBISH, "4h 5h 6h 9s 9c 9d Jc Qc 6s 4d", first_draw="stock", bottom="Kd As Ac")
    while playing.table.stock_count > 3:
        playing.draw_and_throw()
    view = view_of(playing.play("2 draw"))
    policy, seen = policy_for(view.rules), observations_of([view])
    assert not policy.options(seen, policy.holdings(seen)).value.any()
    assert hard(view) in map(Discard, cards("Jc Qc Kd"))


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
