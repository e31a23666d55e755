"""What one more card would do for a holding."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ginrummy_bots.learned.arrays import (
    ACES,
    BITS,
    COLUMNS,
    NATURAL_BITS,
    ONE_JOKER,
    Ints,
    above,
    below,
    ranks_of,
    spread,
)
from ginrummy_bots.learned.solver.melding import Melding
from ginrummy_bots.learned.solver.results import Solved, deadwood


class Outs(NamedTuple):
    """The draws that could join a meld, one entry each, and what they would leave."""

    row: Ints
    column: Ints
    solved: Solved


def outs_of(held: Ints, among: Ints, melding: Melding, solver: Callable[[Ints], Solved]) -> Outs:
    """Tries each card of `among` that is near enough to the holding to meld with it."""
    near = spread(may_meld(held, among, melding))
    row, column = np.divmod(np.flatnonzero(near > 0), COLUMNS)
    return Outs(row, column, solver(held[row] + BITS[column]))


def may_meld(held: Ints, among: Ints, melding: Melding) -> Ints:
    """Every card of `among` that could join a meld, and a few that could not."""
    cards = ranks_of(held, 1) * ACES if melding.mixed_suit_runs else held & NATURAL_BITS
    wraps = melding.ace_runs != "low"
    up, down = above(cards, wraps), below(cards, wraps)
    two_up, two_down = above(up, wraps), below(down, wraps)
    near = up & (two_up | down) | down & two_down | ranks_of(held, 2) * ACES
    if held.max(initial=0) >= ONE_JOKER:
        one = up | down | two_up | two_down | ranks_of(held, 1) * ACES
        near |= one * (held >= ONE_JOKER)
        near |= (above(two_up, wraps) | below(two_down, wraps)) * (held >= 2 * ONE_JOKER)
    tried: Ints = near & among & ~held & NATURAL_BITS | (among >= ONE_JOKER) * ONE_JOKER
    return tried


def after_each_draw(solved: Solved, outs: Outs, melding: Melding) -> Ints:
    """By column, the deadwood that is left after drawing that card and discarding the best."""
    kept, shed = deadwood(solved.kept)[:, None], deadwood(solved.shed)[:, None]
    left: Ints = np.minimum(kept, shed + melding.values)
    left[outs.row, outs.column] = deadwood(outs.solved.shed)
    return left
