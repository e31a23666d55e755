"""Plays a move out in many possible worlds, with `hard` in both seats."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ginrummy_bots.learned.arrays import Floats, Ints
from ginrummy_bots.learned.observations import DISCARD, Observations, observations_of, stakes_of
from ginrummy_bots.learned.outcomes import MOST_WORTH, WORTH
from ginrummy_bots.learned.policy import Policy, as_number
from ginrummy_bots.learned.showdowns import knock_points
from ginrummy_bots.learned.simulator import OVER, Hands
from ginrummy_bots.review.sampling import Worlds, sample_worlds
from ginrummy_rules import BigGin, Knock, Move, View
from ginrummy_rules.seats import other


class Rollout(NamedTuple):
    worth: Floats  # For each world, in points weighed by the score.
    points: Ints  # Where the hand ended.


def compare(
    policy: Policy,
    view: View,
    moves: Sequence[Move],
    samples: int,
    turns: int | None,
    rng: np.random.Generator,
) -> list[Rollout]:
    """Each move, played out in the same newly sampled worlds."""
    observations = observations_of([view])
    worlds = sample_worlds(policy, observations, view.rules.hand_size, samples, rng)
    return [_roll_out(policy, view, observations, move, worlds, turns) for move in moves]


def _roll_out(
    policy: Policy,
    view: View,
    observations: Observations,
    move: Move,
    worlds: Worlds,
    turns: int | None,
) -> Rollout:
    """After `turns` more of the player's own draws, the net's value stands in for the result."""
    assert view.seat
    stakes, samples = stakes_of(view.table, view.seat), len(worlds.theirs)
    estimates = np.full(samples, np.nan)
    if isinstance(move, Knock | BigGin):
        shown = view.holding.held - (1 << move.card if isinstance(move, Knock) else 0)
        big = isinstance(move, BigGin)
        points = np.array([knock_points(shown, h, stakes, big) for h in worlds.theirs.tolist()])
    else:
        hands = _dealt(view, observations, worlds)
        rows, moves = np.arange(samples), np.full(samples, as_number(move))
        # The discard that follows a draw or take belongs to the turn being judged.
        turn = np.full(samples, 0 if view.table.is_discarding else -1)
        while True:
            hands.play_in_step(rows, moves)
            rows = hands.playing()
            discarding = (hands.turn[rows] == 0) & (hands.phase[rows] == DISCARD)
            turn[rows] += discarding
            if turns is not None and len(far := rows[discarding & (turn[rows] >= turns)]):
                estimates[far], hands.phase[far] = _worth(policy, hands.observations(far)), OVER
                rows = hands.playing()
            if not len(rows):
                break
            moves = policy.best_moves(hands.observations(rows))
        points = hands.points
    results = np.clip(stakes.worths(points), -MOST_WORTH, MOST_WORTH)
    return Rollout(stakes.unit * np.where(np.isnan(estimates), results, estimates), points)


def _dealt(view: View, observations: Observations, worlds: Worlds) -> Hands:
    """The position once for each world, with the player as side 0."""
    table, seat, samples = view.table, view.seat, len(worlds.theirs)
    assert seat
    each = observations.only(np.zeros(samples, np.int64))
    return Hands.begun(
        [(stakes_of(table, seat), stakes_of(table, other(seat)))] * samples,
        held=np.stack([each.held, worlds.theirs], axis=1),
        shown_by_side=np.stack([each.own, each.theirs], axis=1),
        pile=each.pile,
        top=each.top,
        cards=worlds.stock.copy(),
        stock=each.stock,
        phase=each.phase,
        turn=np.zeros(samples, np.int64),
        dealer=np.full(samples, int(table.hand.dealer != seat)),
    )


def _worth(policy: Policy, observations: Observations) -> Floats:
    options = policy.options(observations, policy.holdings(observations))
    worth: Floats = options.value[options.best, WORTH]
    return worth
