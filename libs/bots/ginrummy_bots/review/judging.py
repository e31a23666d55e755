"""One decision: the net ranks the moves, and rollouts test a move that it suspects."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from ginrummy_bots.learned.arrays import Ints
from ginrummy_bots.learned.net import load
from ginrummy_bots.learned.observations import observations_of, stakes_of
from ginrummy_bots.learned.policy import WORTH, Policy, as_move, preference
from ginrummy_bots.review.findings import Alternative, Loss, Mistake
from ginrummy_bots.review.reasons import reason_for
from ginrummy_bots.review.rollouts import roll_out
from ginrummy_bots.review.sampling import Worlds, sample_worlds
from ginrummy_rules import BigGin, Knock, Move, Take, View, legal_moves

SUSPECT = 1.5  # The points behind, by the net, from which a move is tested.
LEAST_LOSS = 1.0  # Less than this is no mistake, however certain, unless it passes up gin.
_ROUNDING = 0.05
TURNS = 2  # A rollout's length. Longer ones cost more, and add more noise than they remove error.
FIRST_LOOK = 48  # Worlds. Each later look doubles the number so far.
MOST_WORK = 2500  # No new look is begun after this many positions.
# Every look is another chance of a false alarm, so each asks for more than 1.96 standard errors.
SURE, SURE_AT_ONCE = 2.2, 4.0


class Judgement(NamedTuple):
    alternatives: tuple[Alternative, ...]
    mistake: Mistake | None


class Trial(NamedTuple):
    loss: float
    error: float  # Standard.
    knock_results: Ints  # The points in each world of whichever move knocks, the played one first.


def judge(view: View, played: Move) -> Judgement:
    policy = Policy(load(), view.rules.joker_value)
    alternatives = ranked(policy, view)
    best, made = alternatives[0], next(each for each in alternatives if each.move == played)
    suspect = made.behind >= SUSPECT or _passes_up_gin(made, best)
    return Judgement(alternatives, mistake_in(policy, view, made, best) if suspect else None)


def mistake_in(policy: Policy, view: View, made: Alternative, best: Alternative) -> Mistake | None:
    """The mistake, if rollouts show that the one move is worse than the other."""
    least = _ROUNDING if _passes_up_gin(made, best) else LEAST_LOSS
    trial = _tried(policy, view, made.move, best.move, least)
    if trial.loss < least or trial.loss <= SURE * trial.error:
        return None
    loss = Loss(round(trial.loss, 2), round(1.96 * trial.error, 2))
    return Mistake(best.move, loss, reason_for(policy, view, made, best, trial.knock_results))


def ranked(policy: Policy, view: View) -> tuple[Alternative, ...]:
    """Every legal move, in `hard`'s order of preference."""
    assert view.seat
    observations, stakes, rules = (
        observations_of([view]),
        stakes_of(view.table, view.seat),
        view.rules,
    )
    after = policy.holdings(observations, thorough=True)
    options = policy.options(observations, after)
    # The net has seen little of the moves that `hard` never considers, so they are all suspects.
    considered = np.isin(after.thrown[options.holding], policy.holdings(observations).thrown)
    ceiling = options.value[considered, WORTH].max() - SUSPECT / stakes.unit
    np.minimum(options.value[:, WORTH], ceiling, out=options.value[:, WORTH], where=~considered)
    valued: dict[Move, tuple[float, int]] = {}
    for at in np.argsort(-preference(options), kind="stable"):
        move = as_move(int(options.move[at]), view.phase)
        valued.setdefault(move, (float(options.value[at, WORTH]), int(options.deadwood[at])))
    if view.drawn and rules.big_gin_bonus and BigGin() in legal_moves(view):
        gin, big = stakes.worths(
            [(bonus + 10) * stakes.multiplier for bonus in (rules.gin_bonus, rules.big_gin_bonus)]
        )
        big_gin: dict[Move, tuple[float, int]] = {}
        big_gin[BigGin()] = next(iter(valued.values()))[0] + big - gin, 0
        valued = {**big_gin, **valued} if big >= gin else {**valued, **big_gin}
    top = next(iter(valued.values()))[0]
    alternatives = [
        Alternative(move, round(max(0, top - worth) * stakes.unit, 2), deadwood)
        for move, (worth, deadwood) in valued.items()
    ]
    return tuple(sorted(alternatives, key=lambda each: each.behind))


def rng_for(view: View) -> np.random.Generator:
    """Seeded by the position as the player saw it, and by nothing else."""
    return np.random.default_rng([view.holding.held, len(view.table.history), *view.table.pile])


def _passes_up_gin(made: Alternative, best: Alternative) -> bool:
    if _is_gin(made):
        return isinstance(made.move, BigGin) != isinstance(best.move, BigGin)
    return _is_gin(best)


def _is_gin(alternative: Alternative) -> bool:
    """Whether the move goes gin, or takes a card to go gin with."""
    return not alternative.deadwood and isinstance(alternative.move, Knock | BigGin | Take)


def _tried(policy: Policy, view: View, played: Move, better: Move, least: float) -> Trial:
    """Plays both moves in the same worlds, and in more of them while the answer is unclear."""
    assert view.seat
    observations, unit, rng = (
        observations_of([view]),
        stakes_of(view.table, view.seat).unit,
        rng_for(view),
    )
    pool = sample_worlds(policy, observations, view.rules.hand_size, 4 * FIRST_LOOK, rng)
    gaps, knock_results, work = np.empty(0), np.empty(0, np.int64), 0
    while True:
        first, last = len(gaps), max(FIRST_LOOK, 2 * len(gaps))
        if last > len(pool.theirs):
            more = sample_worlds(policy, observations, view.rules.hand_size, last - first, rng)
            pool = Worlds._make(map(np.concatenate, zip(pool, more, strict=True)))
        worlds = Worlds._make(part[first:last] for part in pool)
        mine, other = (
            roll_out(policy, view, observations, m, worlds, TURNS) for m in (played, better)
        )
        gaps = np.concatenate([gaps, unit * (other.worth - mine.worth)])
        knocking = mine if isinstance(played, Knock) else other
        knock_results = np.concatenate([knock_results, knocking.points])
        work += mine.work + other.work + len(worlds.theirs)
        loss, error = float(gaps.mean()), float(gaps.std(ddof=1)) / sqrt(len(gaps))
        is_mistake = loss > SURE_AT_ONCE * error and loss >= least
        is_sound = least == LEAST_LOSS and loss + error < least
        if is_mistake or is_sound or work >= MOST_WORK:
            return Trial(loss, error, knock_results)
