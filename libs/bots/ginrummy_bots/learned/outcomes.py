"""The ways in which a hand can end for one player, and what each is worth to them.

The nets give the chance of each outcome. The score and the bonuses enter only through the
payoffs, so that no move is valued above the win that it could bring.
"""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ginrummy_bots.learned.arrays import Floats
from ginrummy_bots.learned.stakes import Stakes
from ginrummy_rules.scoring.showdown import End

# A value is a pair in the stakes' units: its worth to the game, and the hand's expected points.
WORTH, POINTS = 0, 1
MOST_WORTH = 3
MOST_DEADWOOD = 70  # A defender's, past which no difference is made.

_MARGINS = [0, 1, 2, 3, 5, 7, 10, 14, 19, 25, 32, 40, 50, MOST_DEADWOOD + 1]
_TIE_BREAK = 0.002  # Where two results do as much for the game, more points are still better.


class HandOutcome(NamedTuple):
    sign: int  # 1 if the player scores, -1 if the opponent does, and 0 for a dead hand.
    end: End
    margins: range  # Between the two deadwoods.


_ENDS: dict[End, list[int]] = {"gin": _MARGINS, "knock": _MARGINS[1:], "undercut": _MARGINS[:8]}
DEAD = 0
OUTCOMES = [HandOutcome(0, "dead", range(1))] + [
    HandOutcome(sign, end, range(*margins))
    for sign in (1, -1)
    for end, edges in _ENDS.items()
    for margins in pairwise(edges)
]
CERTAIN = np.eye(len(OUTCOMES), dtype=np.float32)  # The chances, once an outcome is known.
# Each outcome as the opponent has it.
OPPOSITE = np.array([OUTCOMES.index(each._replace(sign=-each.sign)) for each in OUTCOMES])


def _of_showdown(knocker: int, defender: int) -> int:
    kind = (1, "gin") if not knocker else (1, "knock") if knocker < defender else (-1, "undercut")
    margin = abs(defender - knocker)
    return next(at for at, each in enumerate(OUTCOMES) if each[:2] == kind and margin in each[2])


# The knocker's outcome, by their deadwood and the defender's.
SHOWDOWNS = np.array([[_of_showdown(k, d) for d in range(MOST_DEADWOOD + 1)] for k in range(11)])

# Every single result, and its share of its outcome.
_EACH = [(at, sign, end, m) for at, (sign, end, margins) in enumerate(OUTCOMES) for m in margins]
_OUTCOME, _SIGN, _END, _MARGIN = map(np.array, zip(*_EACH, strict=True))
_SHARES = CERTAIN[:, _OUTCOME] * np.exp(-_MARGIN / 15)
_SHARES /= _SHARES.sum(axis=1, keepdims=True)
_IS_GIN, _IS_UNDERCUT = _END == "gin", _END == "undercut"


def payoffs(stakes: Stakes) -> Floats:
    """The value of each outcome."""
    return _payoffs(stakes._replace(ends=()))


@lru_cache(1024)
def _payoffs(stakes: Stakes) -> Floats:
    rules = stakes.rules
    points = _MARGIN + rules.gin_bonus * _IS_GIN + rules.undercut_bonus * _IS_UNDERCUT
    if rules.tie == "push":
        points[_IS_UNDERCUT & (_MARGIN == 0)] = 0
    points *= _SIGN * stakes.multiplier
    values = np.array([stakes.worths(points), points / stakes.unit]).clip(-MOST_WORTH, MOST_WORTH)
    values[WORTH] += _TIE_BREAK * values[POINTS]
    each: Floats = (_SHARES @ values.T).astype(np.float32)
    return each
