"""The array versions of the rules, on which training and rollouts rest, against the real ones."""

import random
from dataclasses import replace

import numpy as np
import pytest

from ginrummy_bots.learned.net import load
from ginrummy_bots.learned.observations import observations_of, stakes_of
from ginrummy_bots.learned.policy import Policy, as_number
from ginrummy_bots.learned.showdowns import knock_points
from ginrummy_bots.learned.simulator import OVER, Hands
from ginrummy_bots.learned.solver import deadwood, solve
from ginrummy_bots.learned.stakes import Stakes
from ginrummy_bots.learned.win_chance import chance
from ginrummy_rules import BigGin, Discard, Knock, preset
from ginrummy_rules.cards import held_of
from ginrummy_rules.play.commands import Play
from ginrummy_rules.solver.arrange import after_each_discard, least_deadwood
from tests.support.cards import close_pack, held
from tests.support.positions import casual_move, close_deal, random_rules


@pytest.mark.parametrize(("jokers", "joker_value"), [(0, 15), (2, 15), (2, 0)])
def test_the_solver_agrees_with_the_rules(jokers, joker_value):
    chance, rules = random.Random(1), preset(jokers=jokers, joker_value=joker_value)
    holdings = [
        held_of(close_pack(chance, rules)[: chance.choice([8, 11, 14])]) for _ in range(150)
    ]
    kept, shed = solve(np.array(holdings), joker_value)
    assert deadwood(kept).tolist() == [least_deadwood(each, rules) for each in holdings]
    best = [min(after_each_discard(each, rules).values())[0] for each in holdings]
    assert deadwood(shed).tolist() == best


def simulated(game):
    table, observations = game.table, observations_of([game.view(game.table.turn)])
    return Hands(
        [(stakes_of(table, 1), stakes_of(table, 2))],
        np.array([[holding.held for holding in game.holdings]]),
        np.zeros((1, 2, observations.own.shape[1]), np.int64),
        observations.pile,
        observations.top,
        np.array([game.stock[::-1]]),
        observations.stock,
        observations.phase,
        np.array([table.turn - 1]),
        np.array([table.hand.dealer - 1]),
    )


def test_the_simulator_sees_and_scores_what_the_rules_do():
    ends, row = set(), np.arange(1)
    for seed in range(37):
        chance = random.Random(seed)
        known = {"mixed_suit_runs": False, "ace_runs": "low", "ace_value": 1}
        rules = random_rules(chance, **known, defence="auto", big_gin_bonus=0)
        playing = close_deal(chance, rules)
        hands = simulated(playing.game)
        while playing.table.turn:
            seat, move = casual_move(playing.game, chance)
            if seed % 6 == 0 and playing.table.phase == "discard":
                move = next(each for each in playing.legal() if isinstance(each, Discard))
            if playing.table.phase != "first_draw":
                seen = zip(
                    hands.observations(row), observations_of([playing.game.view(seat)]), strict=True
                )
                assert all(np.array_equal(*parts) for parts in seen)
                hands.play(row, np.array([as_number(move)]))
            playing.do(Play(seat, move))
        end, (first, second) = playing.last_hand
        assert hands.phase[0] == OVER
        # Of equal melds the rules show the safest, which can change what is laid off.
        if not isinstance(move, Knock | BigGin) or not rules.jokers or rules.layoffs == "never":
            assert hands.points[0] == first - second, seed
        ends.add(end)
    assert {"knock", "gin", "undercut", "dead"} <= ends


def test_a_knock_counts_chains_of_lay_offs():
    stakes = Stakes(preset("eaai"), 10, 1, 100, 100)
    knocker, defender = held("4h 5h 6h 9s 9c 9d Jc Qc Kc 5d"), held("7h 8h 9h 3h 2h Tc As 2s 3s Ad")
    assert knock_points(knocker, defender, stakes) == -(25 + 5 - 1)
    never = stakes._replace(rules=replace(stakes.rules, layoffs="never"))
    assert knock_points(knocker, defender, never) == 16 - 5


def test_the_race_is_fair_and_favours_the_leader():
    assert chance(100, 100) == pytest.approx(0.5)
    assert chance(30, 700) + chance(700, 30) == pytest.approx(1)
    assert 0.5 < chance(80, 100) < chance(20, 100) < chance(0, 100) == 1


def test_points_past_the_target_are_worth_nothing():
    stakes = Stakes(preset(), 9, 1, 5, 100)
    assert stakes.worth(-10) < 0 < stakes.worth(4) < stakes.worth(5) == stakes.worth(60)


@pytest.mark.training
def test_the_compiled_policy_values_moves_as_the_shipped_one():
    from ginrummy_training.compiled import Compiled
    from ginrummy_training.games import Game, deal

    rng = np.random.default_rng(1)
    hands = deal([Game.begun(rng) for _ in range(200)], 15, rng)
    plain, compiled = Policy(load(), 15), Compiled(load(), 15)
    while len(rows := hands.playing()):
        observations = hands.observations(rows)
        one, two = (
            each.options(observations, each.holdings(observations)) for each in (plain, compiled)
        )
        assert np.array_equal(one.move, two.move)
        assert np.allclose(one.features, two.features, atol=2e-3)
        hands.play(rows, plain.best_moves(observations))


@pytest.mark.training
def test_training_repeats_itself_from_a_seed(tmp_path):
    from ginrummy_training.schedule import train

    for name, seed in (("first", 1), ("again", 1), ("other", 2)):
        train(seed, 2, tmp_path / f"{name}.npz", tables=48)
    first, again, other = (
        load(tmp_path / f"{name}.npz").value[0] for name in ("first", "again", "other")
    )
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
