"""The chance of reaching the target first, between equal players."""

from functools import cache
from math import ceil

import numpy as np
from numpy.typing import NDArray


def chance(need: int, their_need: int) -> float:
    """The chance of scoring `need` more points before the opponent scores theirs."""
    if need <= 0 or their_need <= 0:
        return float(need <= 0)
    return float(chances(200 * ceil(max(need, their_need) / 200))[need, their_need])


@cache
def chances(most: int) -> NDArray[np.float64]:
    """By need and the opponent's need, up to `most` each."""
    wins = most // 8 + 10  # More than anyone is at all likely to need.
    points = np.arange(130)
    # What a won hand pays in self-play: knocks for a little, gins and undercuts for 25 and up.
    knocks = np.where(points > 0, np.exp(-points / 18), 0)
    bonuses = np.where(points > 25, np.exp(-points / 11), 0)
    pays = 0.45 * knocks / knocks.sum() + 0.55 * bonuses / bonuses.sum()
    short = np.zeros((wins + 1, most + 1))  # The chance that so many wins fall short of a need.
    totals = np.ones(1)
    for won in range(wins):
        short[won, 1:] = np.cumsum(np.pad(totals, (0, most))[:most])
        totals = np.convolve(totals, pays)[:most]
    takes = short[:-1] - short[1:]  # The chance that a need takes just 1, 2, 3... wins.
    first = np.zeros((wins + 1, wins + 1))  # The chance of so many wins before so many losses.
    first[0, 1:] = 1
    for mine in range(1, wins + 1):
        for theirs in range(1, wins + 1):
            first[mine, theirs] = (first[mine - 1, theirs] + first[mine, theirs - 1]) / 2
    table: NDArray[np.float64] = takes.T @ first[1:, 1:] @ takes
    table[0] = 1
    return table
