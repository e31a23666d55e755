"""What the opponent probably holds and wants, read from the table by the belief net.

The net reads one suit at a time, beside the sum of all four, so that it treats suits alike.
"""

from typing import NamedTuple

import numpy as np

from ginrummy_bots.learned.arrays import COLUMNS, Floats, count, spread
from ginrummy_bots.learned.net import Net, layers, sigmoid
from ginrummy_bots.learned.observations import (
    DISCARD,
    KNOWN,
    LAST,
    PASSED,
    SECOND_LAST,
    TAKES,
    THIRD_LAST,
    THROWN,
    Observations,
)
from ginrummy_rules import JOKER

# For each card: the opponent holds it; holds it loose; could meld it; could only add it to a
# meld; would go gin with it; and the deadwood that it would save them, as a share of MOST_SAVED.
CLAIMS = 6
HOLDS, HOLDS_LOOSE, MELDS, EXTENDS, GINS, SAVES = range(CLAIMS)
MOST_SAVED = 30
DEADWOOD_STEPS = np.array([1, 2, 3, 5, 7, 10, 14, 19, 25, 32, 40, 50, 62])

_OF_A_JOKER = np.array([0, 0, 1, 0, 0.3, 0.6], np.float32)
_STOCK_STEPS = np.array([2, 3, 4, 6, 9, 13, 17, 21, 24, 27, 29])
_STOCK = np.array(
    [[left / 15 - 1, left % 2 * (left < 12), *(left <= _STOCK_STEPS)] for left in range(41)],
    np.float32,
)


class Beliefs(NamedTuple):
    cards: Floats  # By row, column and claim. Only unseen cards count as held.
    deadwood: Floats  # The chance that theirs is at most each of DEADWOOD_STEPS.
    draws: Floats  # The chance of each column being next in the stock.
    shared: Floats  # The part of the net's input that is the same for every suit.


def shared_inputs(observations: Observations) -> Floats:
    theirs = observations.theirs
    counts = [
        observations.phase >= DISCARD,
        count(theirs[:, KNOWN]) / 2,
        np.minimum(theirs[:, TAKES], 6) / 2,
        np.minimum(observations.own[:, TAKES], 6) / 2,
        count(theirs[:, THROWN]) / 6,
        theirs[:, KNOWN] >> JOKER,
        observations.unseen >> JOKER,
    ]
    parts = [np.array(counts, np.float32).T, _STOCK[observations.stock], observations.context]
    return np.concatenate(parts, axis=1)


def inputs_of(observations: Observations, shared: Floats) -> Floats:
    """The net's input, by row and suit."""
    theirs, rows = observations.theirs, len(shared)
    lately = theirs[:, LAST] | theirs[:, SECOND_LAST] | theirs[:, THIRD_LAST]
    shown = [theirs[:, part] for part in (KNOWN, THROWN, PASSED, LAST, SECOND_LAST)]
    shown.append(observations.own[:, KNOWN])
    planes = spread(np.array([observations.held, observations.pile, lately, *shown]))
    suits = planes[..., :52].reshape(-1, rows, 4, 13).transpose(1, 2, 0, 3).reshape(rows, 4, -1)
    width = suits.shape[2]
    inputs = np.empty((rows, 4, 2 * width + shared.shape[1]), np.float32)
    inputs[..., :width] = suits
    inputs[..., width : 2 * width] = suits.sum(axis=1, keepdims=True, dtype=np.uint8) - suits
    inputs[..., 2 * width :] = shared[:, None]
    return inputs


def believe(net: Net, observations: Observations) -> Beliefs:
    rows, shared = len(observations.held), shared_inputs(observations)
    logits = layers(net, inputs_of(observations, shared).reshape(4 * rows, -1))[-1]
    chances = sigmoid(logits).reshape(rows, 4, -1)
    cards = np.empty((rows, COLUMNS, CLAIMS), np.float32)
    cards[:, :52] = chances[..., : 13 * CLAIMS].reshape(rows, 52, CLAIMS)
    cards[:, 52] = _OF_A_JOKER
    # Nobody throws a joker, so they hold their share of all that they have seen.
    cards[:, 52, HOLDS] = 1 - observations.stock / 42
    unseen = spread(observations.unseen).astype(np.float32)
    draws = unseen * (1.001 - cards[..., HOLDS])
    draws /= draws.sum(axis=1, keepdims=True)
    cards[..., : HOLDS_LOOSE + 1] *= np.minimum(unseen, 1)[..., None]
    return Beliefs(cards, chances[..., 13 * CLAIMS :].mean(axis=1), draws, shared)


def of_opponent(beliefs: Beliefs) -> Floats:
    """How far along they are, what their next draw may do for them, and the setting."""
    next_draw = (beliefs.draws[:, None] @ beliefs.cards[..., MELDS:])[:, 0]
    return np.concatenate([beliefs.deadwood, 2 * np.sqrt(next_draw), beliefs.shared], axis=1)
