"""What a knock may come to, from the deadwood that the opponent would have left.

The defence net reads the melds shown and not the loose cards. Two knocks with the same melds
therefore meet the same defence, and the one with less deadwood is always the better.
"""

from itertools import pairwise

import numpy as np

from ginrummy_bots.learned.arrays import COLUMNS, Flags, Floats, Ints
from ginrummy_bots.learned.beliefs import HOLDS, HOLDS_LOOSE, Beliefs, of_opponent
from ginrummy_bots.learned.net import Net, layers, softmax
from ginrummy_bots.learned.outcomes import CERTAIN, MOST_DEADWOOD, SHOWDOWNS
from ginrummy_bots.learned.solver import Melding, deadwood
from ginrummy_bots.learned.solver.outs import Outs

LAY_OFF_INPUTS = 11

# The net gives a chance to each stretch of deadwood. Those that can undercut are single points.
_EDGES = [*range(12), 13, 15, 18, 21, 25, 30, 36, 43, 51, MOST_DEADWOOD + 1]
STRETCHES = len(_EDGES) - 1
STRETCH = np.repeat(np.arange(STRETCHES), np.diff(_EDGES))  # By deadwood.
# The chance of each outcome, by the knocker's deadwood and the defender's stretch.
_OUTCOMES = np.array(
    [[CERTAIN[each[a:b]].mean(axis=0) for a, b in pairwise(_EDGES)] for each in SHOWDOWNS]
)


def defence_inputs(
    beliefs: Beliefs, rows: Ints, near_melds: Outs, gin: Flags, melding: Melding
) -> Floats:
    """For each knock: the opponent, and the cards that they may hold which fit its melds."""
    fits = np.zeros((len(rows), COLUMNS), np.float32)
    fits[near_melds.row, near_melds.column] = deadwood(near_melds.solved.kept) == 0
    values = melding.values
    kinds = np.array([values / 5, values < 3, values < 5, values < 8, values < 16], np.float32).T
    held = [(fits * beliefs.cards[rows, :, claim]) @ kinds for claim in (HOLDS, HOLDS_LOOSE)]
    parts = [held[0], 3 * held[1], gin[:, None], of_opponent(beliefs)[rows]]
    return np.concatenate(parts, axis=1, dtype=np.float32)


def knock_chances(net: Net, inputs: Floats, knocks_with: Ints) -> Floats:
    """The chance of each outcome."""
    chances: Floats = (softmax(layers(net, inputs)[-1])[:, None] @ _OUTCOMES[knocks_with])[:, 0]
    return chances
