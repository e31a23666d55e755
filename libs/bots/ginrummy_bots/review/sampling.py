"""Hands that the opponent could hold, given only what one seat has seen.

Dealing the unseen cards at random would give the opponent rubbish, and flatter every knock. So
each sample is given a deadwood from the belief net's spread, and swaps cards with the stock until
it has about that much. Meanwhile the swaps are steered until each card is held, held loose, and
wanted for a meld in about as many samples as the net believes.
"""

from typing import NamedTuple

import numpy as np

from ginrummy_bots.learned.arrays import (
    ACES,
    BITS,
    COLUMNS,
    NATURAL_BITS,
    Floats,
    Ints,
    count,
    ranks_of,
    spread,
)
from ginrummy_bots.learned.beliefs import DEADWOOD_STEPS, HOLDS, HOLDS_LOOSE, MELDS, believe
from ginrummy_bots.learned.observations import KNOWN, Observations
from ginrummy_bots.learned.policy import Policy
from ginrummy_bots.learned.solver import deadwood, loose
from ginrummy_bots.learned.solver.outs import may_meld

_SWAPS = 100
_STEER_EVERY = 4
_LOOKS = 5  # The cards looked through, for one whose swap should lower the deadwood.
_TAKEN_BUT_LOOSE = 0.12  # How often a card from the pile is in no meld, in games between bots.
_NEAR = 0.2
_LEAST = np.array([1, *DEADWOOD_STEPS + 1])
_MOST = np.array([*DEADWOOD_STEPS, 75])


class Worlds(NamedTuple):
    theirs: Ints
    stock: Ints  # A row of cards for each world, in random order.


class _Samples(NamedTuple):
    held: Ints
    loose: Ints
    wanted: Ints
    excess: Floats  # Of deadwood, over what the sample should have; negative if under.


def sample_worlds(
    policy: Policy,
    observations: Observations,
    hand_size: int,
    samples: int,
    rng: np.random.Generator,
) -> Worlds:
    """`observations` holds the one position."""
    beliefs, known = believe(policy.nets.belief, observations), observations.theirs[0, KNOWN]
    columns = np.repeat(np.arange(COLUMNS), spread(observations.unseen)[0])
    hidden, bits, rows = hand_size - int(count(known)), BITS[columns], np.arange(samples)
    goals, steered = _goals(beliefs.cards[0], observations, hidden)
    bands = np.searchsorted(np.maximum.accumulate(beliefs.deadwood[0]), rng.random(samples))
    aims = rng.integers(_LEAST[bands], _MOST[bands] + 1)

    def described(held: Ints) -> _Samples:
        kept = policy.solve(held).kept
        points, unmelded, among = deadwood(kept), loose(kept), NATURAL_BITS & ~held
        wanted = may_meld(unmelded & NATURAL_BITS, among, policy.melding)
        melded = held - unmelded
        if policy.melding.mixed_suit_runs:  # A rank that a run has already adds nothing to it.
            among &= ~((ranks_of(melded, 1) ^ ranks_of(melded, 3)) * ACES)
        wanted |= may_meld(melded, among, policy.melding)
        # In proportion, as two points matter far more at 3 than at 40.
        excess = np.log((points + 5) / (aims + 5))
        return _Samples(held, unmelded, wanted, excess)

    pulls = np.zeros_like(goals)
    pulls[0] = goals[0]
    # The first `hidden` places of a row are the opponent's, and the rest are the stock.
    places = np.argsort(-pulls[0, columns] - rng.logistic(size=(samples, len(bits))), axis=1)
    now = described(known + bits[places[:, :hidden]].sum(axis=1))
    claims = _claims(now)
    for swap in range(_SWAPS if hidden else 0):
        high = (now.excess > 0.05) & (rng.random(samples) < 0.8)
        give, get = (
            _first_among(cards * high, bits, places, rng.integers(low, top, (samples, _LOOKS)))
            for cards, low, top in ((now.loose, 0, hidden), (now.wanted, hidden, len(bits)))
        )
        given, got = places[rows, give], places[rows, get]
        tried = described(now.held - bits[given] + bits[got])
        tried_claims = _claims(tried)
        gain = (tried_claims - claims) @ pulls.ravel()
        gain += (8 + 60 * swap / _SWAPS) * (abs(now.excess) - abs(tried.excess))
        at = np.flatnonzero(gain > -rng.exponential(size=samples))
        now.held[at], now.loose[at], now.wanted[at] = (part[at] for part in tried[:3])
        now.excess[at], claims[at] = tried.excess[at], tried_claims[at]
        places[at, give[at]], places[at, get[at]] = got[at], given[at]
        if swap % _STEER_EVERY == _STEER_EVERY - 1:
            shares = _log_odds(claims.mean(axis=0).reshape(goals.shape))
            pulls += 0.4 * steered * (goals - shares).clip(-1.5, 1.5)
    # A sample that stuck far from its deadwood gives way to a copy of one that came nearer.
    if len(stuck := np.flatnonzero(abs(now.excess) > _NEAR)):
        apart = abs(deadwood(policy.solve(now.held).kept) - aims[stuck, None])
        rows[stuck] = (apart + 1.5 * rng.random(apart.shape)).argmin(axis=1)
    return Worlds(now.held[rows], rng.permuted(columns[places[rows, hidden:]] + 1, axis=1))


def _goals(believed: Floats, observations: Observations, hidden: int) -> tuple[Floats, Floats]:
    """The log odds of each claim for each card, and which of them the swaps can answer to."""
    unseen, known = spread(observations.unseen)[0], spread(observations.theirs[:, KNOWN])[0]
    holds = believed[:, HOLDS] * hidden / (believed[:, HOLDS] @ unseen)
    unmelded = believed[:, HOLDS_LOOSE] + _TAKEN_BUT_LOOSE * known
    wanted = believed[:, MELDS] * (1 - holds.clip(0, 1))
    # A joker melds with nearly anything, which would drown what is known of the other cards.
    askable = spread(NATURAL_BITS & ~observations.theirs[:, KNOWN])[0] * (
        observations.jokers[0] == 0
    )
    steered = np.array([unseen, unseen + known, askable], np.float32)
    steered[:, -1] = 0
    return _log_odds(np.array([holds, unmelded, wanted])), steered


def _claims(samples: _Samples) -> Floats:
    planes = spread(np.stack([samples.held, samples.loose, samples.wanted], axis=1))
    return planes.reshape(len(planes), -1).astype(np.float32)


def _first_among(cards: Ints, bits: Ints, places: Ints, looks: Ints) -> Ints:
    """In each row, the first place looked at that holds one of these cards, or else the first."""
    rows = np.arange(len(looks))
    found = bits[places[rows[:, None], looks]] & cards[:, None] > 0
    chosen: Ints = looks[rows, found.argmax(axis=1)]
    return chosen


def _log_odds(chances: Floats) -> Floats:
    chances = chances.clip(0.005, 0.98)
    odds: Floats = np.log(chances / (1 - chances), dtype=np.float32)
    return odds
