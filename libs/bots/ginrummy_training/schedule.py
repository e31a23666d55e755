"""The training loop: play a round of hands, fit both nets to recent rounds, and again."""

import time
from collections import Counter
from copy import deepcopy
from pathlib import Path

import numpy as np

from ginrummy_bots.learned.beliefs import (
    CLAIMS,
    DEADWOOD_STEPS,
    believe,
    inputs_of,
    shared_inputs,
    sigmoid,
)
from ginrummy_bots.learned.features import features_of
from ginrummy_bots.learned.net import Nets, save
from ginrummy_bots.learned.policy import Policy
from ginrummy_training.compiled import Compiled
from ginrummy_training.fitting import Examples, Fitter
from ginrummy_training.games import Game, deal, score
from ginrummy_training.opponents import GREEDY, LOOKAHEAD, Style
from ginrummy_training.selfplay import Round

ROUNDS = 500
TABLES = 1024
BELIEF_LAYERS = [128, 96]
VALUE_LAYERS = [160, 64]
BATCH = 512
VALUE_STEPS, BELIEF_STEPS = 80, 30  # A round.
RATE = 1.5e-3
REPORT_EVERY = 25


def train(seed: int, rounds: int, output: Path, tables: int = TABLES) -> None:
    rng, began = np.random.default_rng(seed), time.process_time()
    games = [Game.begun(rng) for _ in range(tables)]
    belief, value = _untrained(games, rng)
    nets = Nets(belief.averaged, value.averaged)
    earlier = [deepcopy(nets)]
    watched, valued = Examples(150_000), Examples(300_000)
    results: Counter[tuple[Style, bool]] = Counter()
    for done in range(1, rounds + 1):
        left = 1 - (done - 1) / rounds
        joker_value = int(rng.choice([15, 15, 15, 15, 0, 5, 25, 50]))
        hands = deal(games, joker_value, rng)
        styles = np.array([game.opponent for game in games])
        round_ = Round(hands, Compiled(nets, joker_value), 0.008 + 0.015 * left, rng)
        seen, played = round_.play(
            styles, Compiled(earlier[rng.integers(len(earlier))], joker_value)
        )
        watched.add(*seen)
        valued.add(*played)
        rate = RATE * (0.02 + 0.98 * left)
        losses = [
            np.mean([fitter.step(*examples.sample(BATCH, rng), pace) for _ in range(steps)])
            for fitter, examples, steps, pace in (
                (belief, watched, BELIEF_STEPS, 2 * rate),
                (value, valued, VALUE_STEPS, rate),
            )
        ]
        for row, game in enumerate(games):
            if (winner := score(game, hands, row)) is not None:
                results[game.opponent, winner == 0] += 1
                games[row] = Game.begun(rng)
        if done % REPORT_EVERY == 0 or done == rounds:
            earlier = [*(earlier[-7:] if done > REPORT_EVERY else []), deepcopy(nets)]
            save(nets, output)
            print(
                f"round {done} of {rounds}, {time.process_time() - began:.0f} s: errors "
                f"{losses[0]:.4f} {losses[1]:.4f}; exploring, it wins {_share(results, GREEDY)} "
                f"against greedy players, {_share(results, LOOKAHEAD)} against lookahead",
                flush=True,
            )
            results.clear()


def _untrained(games: list[Game], rng: np.random.Generator) -> tuple[Fitter, Fitter]:
    """Both nets, with their inputs as wide as a sample position shows them to be."""
    observations = deal(games[:1], 0, rng).observations(np.arange(1))
    inputs = inputs_of(observations, shared_inputs(observations)).shape[-1]
    belief = Fitter([inputs, *BELIEF_LAYERS, 13 * CLAIMS + len(DEADWOOD_STEPS)], sigmoid, rng)
    policy = Policy(Nets(belief.averaged, []), 0)
    after = policy.holdings(observations)
    outs = policy.outs(after.held, observations.unseen[after.row])
    features = features_of(observations, believe(belief.averaged, observations), after, outs)
    return belief, Fitter([features.shape[1], *VALUE_LAYERS, 4], lambda values: values, rng)


def _share(results: Counter[tuple[Style, bool]], cards: int) -> str:
    met = [(won, games) for (style, won), games in results.items() if style.cards == cards]
    return f"{sum(games for won, games in met if won) / max(1, sum(g for _, g in met)):.0%}"
