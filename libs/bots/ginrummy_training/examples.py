"""What each net is taught: its examples, and the slope of its loss."""

from typing import NamedTuple

import numpy as np

from ginrummy_bots.learned.arrays import NATURAL_BITS, Floats, Ints, spread
from ginrummy_bots.learned.beliefs import (
    CLAIMS,
    DEADWOOD_STEPS,
    EXTENDS,
    GINS,
    HOLDS,
    HOLDS_LOOSE,
    MELDS,
    MOST_SAVED,
    SAVES,
    inputs_of,
    shared_inputs,
)
from ginrummy_bots.learned.net import sigmoid, softmax
from ginrummy_bots.learned.observations import Observations
from ginrummy_bots.learned.policy import Policy
from ginrummy_bots.learned.solver import deadwood, loose
from ginrummy_bots.learned.solver.outs import after_each_draw

# Beside the cross-entropy, whose weight is 1.
GAP_WEIGHT, WORTH_WEIGHT = 100, 20


class Examples(NamedTuple):
    inputs: Floats
    targets: Floats  # NaN where there is nothing to learn.


class Comparisons(NamedTuple):
    """Two moves in one position, each followed for a turn with the same cards."""

    features: Floats  # By move.
    chances: Floats  # By move, of each outcome a turn later; NaN where there is nothing to learn.
    worths: Floats  # Of each outcome.
    weight: Floats  # Of the gap between the two.


def belief_slopes(logits: Floats, truth: Floats) -> Floats:
    return np.nan_to_num(sigmoid(logits) - truth, copy=False)


def defence_slopes(logits: Floats, truth: Floats) -> Floats:
    return softmax(logits) - truth


def value_slopes(logits: Floats, later: Floats, worths: Floats, weight: Floats) -> Floats:
    """Cross-entropy and least squares for each move, and least squares for the gap between them.

    The gap counts most, since it decides the move, and what the nets misjudge in both cancels.
    """
    chances = softmax(logits).reshape(later.shape)
    errors, worths = chances - later, worths[:, None]
    too_high = (errors * worths).sum(axis=2, keepdims=True)
    pull = GAP_WEIGHT * np.nan_to_num(too_high - too_high[:, ::-1]) * weight[:, None, None]
    pull += WORTH_WEIGHT * np.nan_to_num(too_high)
    worth = (chances * worths).sum(axis=2, keepdims=True)
    slopes: Floats = np.nan_to_num(errors, copy=False) + pull * chances * (worths - worth)
    return slopes.reshape(logits.shape)


def belief_examples(observations: Observations, theirs: Ints, policy: Policy) -> Examples:
    """What the belief net should have said, for each suit of each position."""
    solved = policy.solve(theirs)
    outs = policy.outs(theirs, np.full_like(theirs, NATURAL_BITS))
    points, left = deadwood(solved.kept), after_each_draw(solved, outs, policy.melding)
    change = deadwood(outs.solved.kept) - points[outs.row]
    claims = np.zeros((*left.shape, CLAIMS), np.float32)
    claims[..., HOLDS], claims[..., HOLDS_LOOSE] = spread(theirs), spread(loose(solved.kept))
    claims[outs.row, outs.column, MELDS] = change <= 0
    claims[outs.row, outs.column, EXTENDS] = change == 0
    claims[..., GINS] = left == 0
    claims[..., SAVES] = np.clip((points[:, None] - left) / MOST_SAVED, 0, 1)
    # Each claim is learned only for the cards of which it can be asked.
    claims[spread(observations.unseen) == 0, :MELDS] = np.nan
    claims[spread(theirs) > 0, MELDS:] = np.nan
    steps = np.repeat(points[:, None] <= DEADWOOD_STEPS, 4, axis=0)
    inputs = inputs_of(observations, shared_inputs(observations)).reshape(len(steps), -1)
    return Examples(inputs, np.hstack([claims[:, :52].reshape(len(steps), -1), steps]))
