"""The training loop: play a round of hands, fit the nets to recent rounds, and again."""

import time
from collections import Counter
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ginrummy_bots.learned.arrays import Floats
from ginrummy_bots.learned.beliefs import (
    CLAIMS,
    DEADWOOD_STEPS,
    believe,
    inputs_of,
    of_opponent,
    shared_inputs,
)
from ginrummy_bots.learned.knocks import LAY_OFF_INPUTS, STRETCHES
from ginrummy_bots.learned.net import Nets, save
from ginrummy_bots.learned.outcomes import OUTCOMES
from ginrummy_bots.learned.solver import Melding
from ginrummy_training.compiled import Compiled
from ginrummy_training.examples import belief_slopes, defence_slopes, value_slopes
from ginrummy_training.fitting import Fitter, Recent, untrained
from ginrummy_training.games import Game, deal, pick_melding, score
from ginrummy_training.opponents import GREEDY, LOOKAHEAD, Style
from ginrummy_training.selfplay import Round

ROUNDS = 800
TABLES = 2048
UNUSUAL = 10  # One table in so many has mixed suits, or other aces.
# At a higher rate the nets forget all but the last few rounds, and noise limits them.
RATE = 3e-4
FIRST_ROUNDS, FIRST_FACTOR = 100, 6  # Random weights start so much faster, and slow down evenly.
SAVE_EVERY = 20


class Plan(NamedTuple):
    """How one net is taught."""

    hidden: list[int]
    slopes: Callable[..., Floats]
    examples: int  # The latest so many are kept.
    batch: int
    steps: int  # A round.
    decay: float  # Of its weights. The noisier its targets, the more it needs.


PLANS = (
    Plan([192, 128, 128], belief_slopes, 400_000, 2048, 40, 0.05),
    Plan([224, 96, 96], value_slopes, 250_000, 1024, 80, 0.3),
    Plan([64, 32], defence_slopes, 200_000, 1024, 20, 0.1),
)


def train(
    seed: int,
    rounds: int,
    output: Path,
    start: Nets | None = None,
    rate: float = RATE,
    tables: int = TABLES,
) -> None:
    """The rate falls to almost nothing by the last round."""
    rng, began = np.random.default_rng(seed), time.process_time()
    games = [Game.begun(rng) for _ in range(tables)]
    groups = {True: games[: tables // UNUSUAL], False: games[tables // UNUSUAL :]}
    nets = deepcopy(start) if start else _untrained(rng)
    fitters = [Fitter(net, plan.slopes, plan.decay) for net, plan in zip(nets, PLANS, strict=True)]
    examples = [Recent(plan.examples) for plan in PLANS]
    earlier = [deepcopy(nets)]
    results: Counter[tuple[Style, bool]] = Counter()
    for done in range(1, rounds + 1):
        for unusual, group in groups.items():
            melding = pick_melding(unusual, rng)
            hands, styles = deal(group, melding, rng), np.array([game.opponent for game in group])
            older = Compiled(earlier[rng.integers(len(earlier))], melding)
            played = Round(styles, Compiled(nets, melding), older, rng).play(hands)
            for kept, new in zip(examples, played, strict=True):
                for some in new:
                    kept.add(some)
            for row, game in enumerate(group):
                if (winner := score(game, hands, row)) is not None:
                    results[game.opponent, winner == 0] += 1
                    group[row] = Game.begun(rng)
        now = rate * (1.01 - (done - 1) / rounds)
        factor = 1 if start else max(1, FIRST_FACTOR * (1 - done / FIRST_ROUNDS))
        for plan, fitter, kept in zip(PLANS, fitters, examples, strict=True):
            for _ in range(plan.steps):
                fitter.step(kept.sample(plan.batch, rng), now * factor)
        if done % SAVE_EVERY == 0 or done == rounds:
            earlier = [*(earlier[-7:] if done > SAVE_EVERY else []), deepcopy(nets)]
            save(nets, output)
            print(
                f"round {done} of {rounds}, {time.process_time() - began:.0f} s, rate {now:.2g}: "
                "it wins "
                f"{_share(results, GREEDY)} against greedy players, "
                f"{_share(results, LOOKAHEAD)} against lookahead",
                flush=True,
            )
            results.clear()


def _untrained(rng: np.random.Generator) -> Nets:
    """The nets, with their inputs as wide as a sample position shows them to be."""
    observations = deal([Game.begun(rng)], Melding(), rng).observations(np.arange(1))
    inputs = inputs_of(observations, shared_inputs(observations)).shape[-1]
    belief = untrained([inputs, *PLANS[0].hidden, 13 * CLAIMS + len(DEADWOOD_STEPS)], rng)
    policy, beliefs = Compiled(Nets(belief, [], []), Melding()), believe(belief, observations)
    after = policy.holdings(observations)
    outs = policy.outs(after.held, observations.unseen[after.row])
    inputs = policy.features(observations, beliefs, after, outs).shape[1]
    value = untrained([inputs, *PLANS[1].hidden, len(OUTCOMES)], rng)
    inputs = LAY_OFF_INPUTS + of_opponent(beliefs).shape[1]
    return Nets(belief, value, untrained([inputs, *PLANS[2].hidden, STRETCHES], rng))


def _share(results: Counter[tuple[Style, bool]], cards: int) -> str:
    met = [(won, games) for (style, won), games in results.items() if style.cards == cards]
    return f"{sum(games for won, games in met if won) / max(1, sum(g for _, g in met)):.0%}"
