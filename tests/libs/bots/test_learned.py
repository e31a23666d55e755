"""The array versions of the rules, on which training and rollouts rest, against the real ones."""

import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from ginrummy_bots.learned.net import load
from ginrummy_bots.learned.observations import observations_of, stakes_of
from ginrummy_bots.learned.outcomes import OPPOSITE, OUTCOMES, POINTS, SHOWDOWNS, payoffs
from ginrummy_bots.learned.policy import Policy, as_number, policy_for
from ginrummy_bots.learned.showdowns import knock_points, scored
from ginrummy_bots.learned.simulator import OVER, Hands
from ginrummy_bots.learned.solver import Melding, deadwood, loose, solve
from ginrummy_bots.learned.solver.outs import after_each_draw
from ginrummy_bots.learned.stakes import Need, Stakes
from ginrummy_bots.learned.win_chance import chance
from ginrummy_rules import BigGin, Discard, Knock, Pair, preset
from ginrummy_rules.cards import cards_of, held_of, pack, value_of
from ginrummy_rules.play.commands import Play
from ginrummy_rules.scoring.score import Score
from ginrummy_rules.solver.arrange import after_each_discard, least_deadwood
from tests.support.cards import close_pack, held
from tests.support.positions import after_draw, casual_move, close_deal, random_rules

LEVEL = ((Need(100), Need(100)),)
MELDINGS = [
    {},
    {"jokers": 2},
    {"jokers": 2, "joker_value": 0, "ace_value": 11},
    {"ace_runs": "high"},
    {"ace_runs": "corner", "ace_value": 15},
    {"mixed_suit_runs": True, "ace_value": 15},
    {"mixed_suit_runs": True, "jokers": 2},
]


@pytest.mark.parametrize("options", MELDINGS, ids=str)
def test_the_solver_agrees_with_the_rules(options):
    chance, rules = random.Random(1), preset(**options)
    holdings = [
        held_of(close_pack(chance, rules)[: chance.choice([8, 11, 14])]) for _ in range(150)
    ]
    holdings += [held_of(chance.sample(pack(rules.jokers), 11)) for _ in range(50)]
    kept, shed = solve(np.array(holdings), Melding.of(rules))
    for each, points, left in zip(holdings, deadwood(kept), loose(kept).tolist(), strict=True):
        assert (value_of(cards_of(left), rules), least_deadwood(each - left, rules)) == (points, 0)
    assert deadwood(kept).tolist() == [least_deadwood(each, rules) for each in holdings]
    best = [min(after_each_discard(each, rules).values())[0] for each in holdings]
    assert deadwood(shed).tolist() == best


@pytest.mark.parametrize("options", MELDINGS, ids=str)
def test_no_card_that_melds_is_missing_from_the_outs(options):
    chance, rules = random.Random(2), preset(**options)
    policy, packs = policy_for(rules), [close_pack(chance, rules) for _ in range(30)]
    holdings, rests = (np.array([held_of(p[at]) for p in packs]) for at in (slice(7), slice(7, 99)))
    left = after_each_draw(policy.solve(holdings), policy.outs(holdings, rests), policy.melding)
    for row, cards in enumerate(packs):
        drawn = np.array(cards[7:])
        assert (
            left[row, drawn - 1] == deadwood(policy.solve(holdings[row] + (1 << drawn)).shed)
        ).all()


def test_every_loose_card_is_weighed_beside_an_ace_that_counts_15():
    hands = "Tc Td Th Ts 5c Ad 6d Ah 4h 3s 2c", "2d 3d 8c 9d Qh Ks 5s 7d Jh As"
    view = after_draw(*hands, base="corner").game.view(1)
    thrown = policy_for(view.rules).holdings(observations_of([view])).thrown
    assert {*view.cards} - {*thrown.tolist()} <= {card for card in view.cards if card.rank == 10}


def simulated(game):
    table, observations = game.table, observations_of([game.view(game.table.turn)])
    return Hands.begun(
        [(stakes_of(table, 1), stakes_of(table, 2))],
        held=np.array([[holding.held for holding in game.holdings]]),
        shown_by_side=np.zeros((1, 2, observations.own.shape[1]), np.int64),
        pile=observations.pile,
        top=observations.top,
        cards=np.array([game.stock[::-1]]),
        stock=observations.stock,
        phase=observations.phase,
        turn=np.array([table.turn - 1]),
        dealer=np.array([table.hand.dealer - 1]),
    )


def test_the_simulator_sees_and_scores_what_the_rules_do():
    ends, row = set(), np.arange(1)
    for seed in range(37):
        chance = random.Random(seed)
        rules = random_rules(chance, defence="auto", big_gin_bonus=0)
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
        if (
            not isinstance(move, Knock | BigGin)
            or rules.layoffs == "never"
            or not (rules.jokers or rules.mixed_suit_runs)
        ):
            assert hands.points[0] == first - second, seed
            sign, how, _ = OUTCOMES[hands.outcome[0]]
            assert (sign, how) == (np.sign(first - second), end) or end == "push"
        ends.add(end)
    assert {"knock", "gin", "undercut", "dead"} <= ends


def test_a_knock_counts_chains_of_lay_offs():
    stakes = Stakes(preset("eaai"), 10, 1, LEVEL)
    knocker, defender = held("4h 5h 6h 9s 9c 9d Jc Qc Kc 5d"), held("7h 8h 9h 3h 2h Tc As 2s 3s Ad")
    assert knock_points(knocker, defender, stakes) == -(25 + 5 - 1)
    never = stakes._replace(rules=replace(stakes.rules, layoffs="never"))
    assert knock_points(knocker, defender, never) == 16 - 5


def test_the_race_is_fair_and_favours_the_leader():
    assert chance(100, 100) == pytest.approx(0.5)
    assert chance(30, 700) + chance(700, 30) == pytest.approx(1)
    assert 0.5 < chance(80, 100) < chance(20, 100) < chance(0, 100) == 1


def test_points_past_the_target_are_worth_nothing():
    stakes = Stakes(preset(), 9, 1, ((Need(5), Need(100)),))
    lost, short, enough, more = stakes.worths(np.array([-10, 4, 5, 60]))
    assert lost < 0 < short < enough == more


def test_hollywoods_stakes_are_those_of_every_open_column():
    rules = preset("hollywood")
    score = Score.of(rules)
    score = score.adding(score.line_for("knock", Pair(90, 0), rules))
    stakes = Stakes.of(rules, 10, 1, score, 1)
    assert stakes.needs == (
        (Need(10), Need(100)),
        (Need(100), Need(100, waits=1)),
        (Need(100, waits=1), Need(100, waits=2)),
    )
    eight, nine, closing = stakes.worths(np.array([8, 9, 10]))
    assert closing - nine > 3 * (nine - eight) > 0


@pytest.mark.parametrize("options", [{}, {"tie": "undercut", "gin_bonus": 7, "undercut_bonus": 40}])
def test_an_outcome_pays_what_its_showdowns_score(options):
    stakes = Stakes(preset(**options), 10, 2, LEVEL)
    points = payoffs(stakes)[:, POINTS] * stakes.unit
    for knocker, defender in product(range(11), range(25)):
        outcome = SHOWDOWNS[knocker, defender]
        off = abs(points[outcome] - scored(knocker, defender, stakes, False))
        assert off <= 2 * (len(OUTCOMES[outcome].margins) - 1) + 0.01
        assert points[OPPOSITE[outcome]] == -points[outcome]


@pytest.mark.training
@pytest.mark.parametrize("options", MELDINGS, ids=str)
def test_the_compiled_policy_values_moves_as_the_shipped_one(options):
    from ginrummy_training.compiled import Compiled
    from ginrummy_training.games import Game, deal

    rng, melding = np.random.default_rng(1), Melding.of(preset(**options))
    hands = deal([Game.begun(rng) for _ in range(200)], melding, rng)
    plain, compiled = Policy(load(), melding), Compiled(load(), melding)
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
