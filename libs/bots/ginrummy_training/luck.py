"""Takes the luck of the draw out of what the value net is taught.

A draw's luck is the deadwood that it left, less the mean over the cards in the stock. It averages
zero in every position, so whatever part of a result it explains can be removed without bias.
"""

import numpy as np

from ginrummy_bots.learned.arrays import BITS, Floats, Ints, spread
from ginrummy_bots.learned.features import RAMPS
from ginrummy_bots.learned.observations import DRAW
from ginrummy_bots.learned.policy import DECLINE, Policy
from ginrummy_bots.learned.simulator import Hands
from ginrummy_bots.learned.solver.outs import after_each_draw


class DrawLuck:
    """Each side's so far, in each hand."""

    def __init__(self, hands: Hands, policy: Policy) -> None:
        self._hands, self._policy = hands, policy
        self._sums = np.zeros((len(hands.turn), 2, RAMPS.shape[1]), np.float32)

    def of(self, rows: Ints, sides: Ints) -> Floats:
        """Their own, and then the opponent's."""
        return np.hstack([self._sums[rows, sides], self._sums[rows, 1 - sides]])

    def count(self, rows: Ints, moves: Ints) -> None:
        """For moves that are about to be made."""
        hands, policy = self._hands, self._policy
        if not len(rows := rows[(moves == DECLINE) & (hands.phase[rows] == DRAW)]):
            return
        side, cards, size = hands.turn[rows], hands.cards[rows], hands.stock[rows]
        held = hands.held[rows, side]
        stock = (BITS[cards - 1] * (np.arange(cards.shape[1]) < size[:, None])).sum(axis=1)
        left = after_each_draw(policy.solve(held), policy.outs(held, stock), policy.melding)
        weights = spread(stock) / -size[:, None].astype(np.float32)
        weights[np.arange(len(rows)), hands.cards[rows, size - 1] - 1] += 1
        self._sums[rows, side] += (weights[:, None] @ RAMPS[left])[:, 0]


def without_luck(results: Floats, luck: Floats) -> Floats:
    """By least squares. A result that is NaN stays so."""
    known = ~np.isnan(results[..., 0])
    x, y = luck[known], results[known]
    effects = np.linalg.solve(x.T @ x + np.eye(x.shape[1], dtype=np.float32), x.T @ y)
    cleaned: Floats = results - luck @ effects
    return cleaned
