"""One decision: the net ranks the moves, and rollouts test a move that it suspects."""

from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

import numpy as np

from ginrummy_bots.learned.observations import observations_of, stakes_of
from ginrummy_bots.learned.outcomes import WORTH
from ginrummy_bots.learned.policy import Policy, as_move, policy_for, preference
from ginrummy_bots.review.facts import Facts
from ginrummy_bots.review.reasons import reason_for
from ginrummy_bots.review.rollouts import compare
from ginrummy_rules import BigGin, Knock, Move, View, legal_moves
from ginrummy_rules.findings import Alternative, Loss, Mistake

SUSPECT = 1.5  # The points behind, by the net, from which a move is tested.
LEAST_LOSS = 1.0  # Less than this is no mistake, however certain, unless it passes up gin.
_ROUNDING = 0.05
TURNS = 3  # A rollout's length. Shorter ones lean on the net, and longer ones are noisier.
# The number is fixed beforehand. Stopping as soon as a loss looked sure would overstate it.
SAMPLES = 400
SURE = 2.2  # Standard errors.


class Judgement(NamedTuple):
    alternatives: tuple[Alternative, ...]
    mistake: Mistake | None


def judge(view: View, played: Move) -> Judgement:
    policy = policy_for(view.rules)
    alternatives = ranked(policy, view)
    best, made = alternatives[0], next(each for each in alternatives if each.move == played)
    if made.behind < SUSPECT and not _passes_up_gin(made, best):
        return Judgement(alternatives, None)
    loss, mistake = tested(policy, view, made, best)
    # A move has one cost, so what was measured takes the place of the net's opinion.
    costed = (each._replace(behind=max(0, loss)) if each is made else each for each in alternatives)
    return Judgement(_best_first(costed), mistake)


def tested(
    policy: Policy, view: View, made: Alternative, best: Alternative
) -> tuple[float, Mistake | None]:
    """What rollouts say that a move loses, and the mistake if they leave no doubt of it."""
    mine, other = compare(policy, view, (made.move, best.move), SAMPLES, TURNS, rng_for(view))
    gaps = other.worth - mine.worth
    loss, error = round(float(gaps.mean()), 2), float(gaps.std(ddof=1)) / sqrt(SAMPLES)
    if loss < (_ROUNDING if _passes_up_gin(made, best) else LEAST_LOSS) or loss <= SURE * error:
        return loss, None
    knocking = mine if isinstance(made.move, Knock) else other
    reason = reason_for(Facts(policy, view), made, best, knocking.points)
    return loss, Mistake(best.move, Loss(loss, round(1.96 * error, 2)), reason)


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
        least = options.deadwood[options.move == options.move[at]].min()
        valued.setdefault(move, (float(options.value[at, WORTH]), int(least)))
    if view.table.is_discarding and rules.big_gin_bonus and BigGin() in legal_moves(view):
        bonuses = np.array([rules.gin_bonus, rules.big_gin_bonus]) + 10
        gin, big = stakes.worths(bonuses * stakes.multiplier).tolist()
        big_gin: dict[Move, tuple[float, int]] = {}
        big_gin[BigGin()] = next(iter(valued.values()))[0] + big - gin, 0
        valued = {**big_gin, **valued} if big >= gin else {**valued, **big_gin}
    top = next(iter(valued.values()))[0]
    alternatives = [
        Alternative(move, round(max(0, top - worth) * stakes.unit, 2), deadwood)
        for move, (worth, deadwood) in valued.items()
    ]
    return _best_first(alternatives)


def _best_first(alternatives: Iterable[Alternative]) -> tuple[Alternative, ...]:
    return tuple(sorted(alternatives, key=lambda each: each.behind))


def rng_for(view: View) -> np.random.Generator:
    """Seeded by the position as the player saw it, and by nothing else."""
    return np.random.default_rng([view.holding.held, len(view.table.history), *view.table.pile])


def _passes_up_gin(made: Alternative, best: Alternative) -> bool:
    if made.is_gin:
        return isinstance(made.move, BigGin) != isinstance(best.move, BigGin)
    return best.is_gin
