"""The pool that the learner meets, so that it is ready for more than its own style."""

from typing import NamedTuple

import numpy as np

from ginrummy_bots.learned.arrays import BITS, Ints, best_of_each, count, spread
from ginrummy_bots.learned.observations import (
    DISCARD,
    KNOWN,
    LAST_DISCARD,
    LAST_KNOCK,
    PASSED,
    THROWN,
    Observations,
)
from ginrummy_bots.learned.policy import DECLINE, KNOCK, TAKE
from ginrummy_bots.learned.solver import deadwood, loose
from ginrummy_bots.learned.solver.outs import after_each_draw
from ginrummy_bots.partners import neighbours
from ginrummy_rules.cards import JOKER, NATURALS
from ginrummy_training.compiled import Compiled

# Who chooses the cards: the learner, an earlier learner, least deadwood, or a one-draw lookahead.
ITSELF, EARLIER, GREEDY, LOOKAHEAD = range(4)
ALWAYS, AS_IT_LIKES = 99, -1

_NEIGHBOURS = np.array([neighbours(card) for card in (*NATURALS, JOKER)])


class Style(NamedTuple):
    cards: int
    knocks_until: int  # It knocks when it can on so many turns, and then waits for gin...
    knocks_with: int = 0  # ...or for deadwood as low as this.


def pick_style(rng: np.random.Generator) -> Style:
    patience = int(rng.choice([0, 3, 3, 4, 4, 5, 7]))
    styles = {
        Style(ITSELF, AS_IT_LIKES): 0.70,
        Style(EARLIER, AS_IT_LIKES): 0.01,
        Style(EARLIER, ALWAYS): 0.04,
        Style(EARLIER, patience): 0.04,
        Style(GREEDY, ALWAYS): 0.07,
        Style(GREEDY, patience): 0.01,
        Style(LOOKAHEAD, ALWAYS): 0.03,
        Style(LOOKAHEAD, patience): 0.07,
        Style(LOOKAHEAD, patience, int(rng.integers(1, 7))): 0.03,
    }
    return list(styles)[rng.choice(len(styles), p=list(styles.values()))]


def pool_moves(styles: Ints, observations: Observations, earlier: Compiled) -> Ints:
    """A move in each position, by the style in that row."""
    cards, knocks_until, knocks_with = styles.T
    after = earlier.holdings(observations)
    row, points = after.row, deadwood(after.solved.kept)
    # Ties fall as if at random, but the same way in the copies of a hand.
    lowest = best_of_each(row, after.held % 997 / 997 - points - 999.0 * (after.thrown == 0))
    least, moves = points[lowest], after.thrown[lowest]

    picking = observations.phase < DISCARD
    melds = (moves > 0) & (loose(after.solved.kept[lowest]) >> observations.top & 1 == 0)
    takes = melds | (moves > 0) & (observations.phase == LAST_DISCARD)
    moves = np.where(picking, np.where(takes, TAKE, DECLINE), moves)

    if len(at := np.flatnonzero(((cards == LOOKAHEAD) & ~picking)[row])):
        unseen, solved = (
            observations.unseen[row[at]],
            after.solved._make(p[at] for p in after.solved),
        )
        left = after_each_draw(solved, earlier.outs(after.held[at], unseen), earlier.melding)
        left = np.where(spread(unseen) > 0, left, points[at, None])
        prospects = np.partition(left, 6, axis=1)[:, :7].mean(axis=1)
        near, theirs = _NEIGHBOURS[after.thrown[at] - 1], observations.theirs[row[at]]
        danger = 0.15 * count(near & unseen) + 1.5 * count(near & theirs[:, KNOWN])
        danger -= 0.3 * count(near & (theirs[:, THROWN] | theirs[:, PASSED]))
        danger += 50 * (BITS[after.thrown[at] - 1] == BITS[-1])
        best = at[best_of_each(row[at], -prospects - danger)]
        moves[row[best]] = after.thrown[best]
    if len(at := np.flatnonzero(cards == EARLIER)):
        moves[at] = earlier.best_moves(observations.only(at))

    willing = (count(observations.own[:, THROWN]) < knocks_until) | (least <= knocks_with)
    knocks = (willing | (observations.phase == LAST_KNOCK)) & (least <= observations.knock_limit)
    by_rule = np.where(knocks, KNOCK + after.thrown[lowest], moves % KNOCK)
    return np.where(picking | (knocks_until == AS_IT_LIKES), moves, by_rule)
