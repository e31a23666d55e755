"""The PettingZoo environment: its own tests, and what its numbers mean."""

import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from ginrummy_bots import LEVELS
from ginrummy_bots.easy import easy
from ginrummy_bots.environment import MOVES, GinRummyEnv, observe
from ginrummy_rules import JOKER, RulesError, Show, legal_moves, preset
from ginrummy_rules.offline import OfflineGame
from tests.support.cards import cards
from tests.support.positions import after_draw, dealt, every_position

SHORT = preset("eaai", game_target=30)
# PettingZoo says these of any environment with an action mask, unless it is one of its own.
pytestmark = pytest.mark.filterwarnings(
    "error",
    "ignore:Observation is not a NumPy array",
    "ignore:Observation space for each agent probably",
    "ignore:Action mask numpy array is all zeros",
)


@pytest.mark.parametrize("opponent", [None, *LEVELS])
def test_it_passes_pettingzoos_own_tests(opponent):
    api_test(GinRummyEnv(SHORT, opponent=opponent), num_cycles=200)
    seed_test(lambda: GinRummyEnv(SHORT, opponent=opponent), num_cycles=100)


def test_it_renders_as_pettingzoo_expects(capsys):
    render_test(GinRummyEnv)
    assert "> player_" in capsys.readouterr().out


def episode(env, seed):
    """Played as `easy`. Gives the sum of what `last` told each agent."""
    env.reset(seed)
    told = dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        seen, reward, terminated, _, _ = env.last()
        afresh = observe(env.game.view(env.possible_agents.index(agent) + 1))
        assert np.array_equal(seen["observation"], afresh["observation"])
        told[agent] += reward
        env.step(None if terminated else MOVES.index(easy(env.game.view())))
    return told


@pytest.mark.parametrize("opponent", [None, "medium", easy])
def test_rewards_add_up_to_the_result(opponent):
    winners = set()
    for seed in range(6):
        env = GinRummyEnv(SHORT, opponent=opponent)
        told, sign = episode(env, seed), 3 - 2 * env.game.winner
        assert told == {"player_0": sign} | ({} if opponent else {"player_1": -sign})
        env = GinRummyEnv(SHORT, opponent=opponent, reward="points")
        told, (first, second) = episode(env, seed), env.game.table.score.points
        assert told["player_0"] == first - second
        winners.add(env.game.record().sheet.winner)
    assert winners == {1, 2}


def test_a_game_that_nobody_wins_is_truncated(monkeypatch):
    monkeypatch.setattr("ginrummy_rules.play.decide.MOST_HANDS", 1)
    env = GinRummyEnv(preset(game_target=1000))
    while env.game.turn:
        env.step(MOVES.index(easy(env.game.view())))
    assert env.last()[1:4] == (0, False, True)


def test_a_seed_deals_as_offline_and_decides_the_resets_after_it():
    def deals(seed):
        env = GinRummyEnv()
        return [env.reset(each) or env.game.view(1) for each in (seed, None, None)]

    assert deals(5) == deals(np.int64(5))
    assert deals(5)[0] == OfflineGame(seed=5).view(1)
    assert len({view.cards for view in deals(5) + deals(6)}) == 6


def test_observations_fit_their_space_and_mask_the_legal_moves_under_any_options():
    space = GinRummyEnv().observation_space("player_0")
    for seed in range(10):
        for playing in every_position(seed):
            for view in map(playing.game.view, (1, 2)):
                seen = observe(view)
                assert seen in space
                assert planes(view)[1] - {JOKER, JOKER + 1} == {*view.table.pile} - {JOKER}
                assert {MOVES[at] for at in seen["action_mask"].nonzero()[0]} == {
                    *legal_moves(view)
                }


def planes(view):
    return [
        {*(plane.nonzero()[0] + 1)} for plane in observe(view)["observation"][:540].reshape(10, 54)
    ]


def test_an_observation_is_laid_out_as_the_manual_says_and_hides_the_opponents_cards():
    mine = "4h 5h 6h 9s 9c Jc 2d 4s 6c 7s"
    for theirs in ("2c 3d 8c Td Qh Ks 5s 7d Jh Ah", "2c 3c 4c Td Qh Ks 5d 8d Js As"):
        playing = dealt(mine, theirs, "9d", stock="Kd Kc 3h", base="eaai")
        playing.play("1 take", "1 discard Jc", "2 take", "2 discard Ks", "1 draw", "1 discard Kd")
        view = playing.play("2 draw", "2 discard Qh", "1 draw").game.view(1)
        held = mine.replace("Jc", "9d 3h")
        expected = [held, "Ks Kd Qh", "", "3h", "Jc", "Ks Qh", "Kd", "Qh", "9d", "Jc Kd"]
        assert planes(view) == [{*cards(each)} for each in expected]
        numbers = [0, 0, 0, 1, 0, 0, 0, 0, 0, 28 / 40, 1, 0, 0]
        assert observe(view)["observation"][540:] == pytest.approx(numbers)


def test_both_jokers_are_seen():
    hands = "4h 5h 6h 9s 9c Jc 2d 4s 6c Jk Jk", "2c 3d 8c Td Qh Ks 5s 7d Jh Ah"
    view = after_draw(*hands, base="jokers").game.view(1)
    held, _, _, drawn, *_ = planes(view)
    assert (max(held), JOKER in held, drawn) == (JOKER + 1, False, {JOKER})


@pytest.mark.parametrize("action", [0, -1, len(MOVES), None])
def test_a_bad_action_is_refused_and_changes_nothing(action):
    env = GinRummyEnv()
    before = env.game.view()
    with pytest.raises(RulesError):
        env.step(action)
    assert env.game.view() == before


def test_an_opponent_that_fails_ends_the_episode():
    env = GinRummyEnv(opponent=lambda view: easy(view) if len(view.table.history) < 6 else Show())
    with pytest.raises(RuntimeError, match="The opponent failed"):
        episode(env, 1)
    with pytest.raises(RuntimeError, match="call reset"):
        env.step(0)


def test_without_the_extra_it_says_what_to_install():
    code = "import sys; sys.modules['pettingzoo'] = None; import ginrummy_bots.environment"
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "pip install '.[pettingzoo]'" in ended.stderr.splitlines()[-1]
