"""An interval that holds however often it is looked at, so that a run may stop when it is clear.

For a supposed share, a gambler bets on each pair coming out above it. If that share is the truth
the bets are fair, and by Ville's inequality the chance of ever multiplying the stake by 40 is at
most 2.5%. So the shares at which that has happened are ruled out (Waudby-Smith and Ramdas, 2024).
"""

from bisect import bisect_left
from math import exp, log1p

# The stake is split among these fractions. The bold suit a wide gap, and the timid a narrow one.
_BETS = (0.99, 0.5, 0.25, 0.1, 0.03, 0.01)
_ENOUGH = 40
_STEPS = 10_000


def anytime_interval(shares: list[tuple[float, int]]) -> tuple[float, float]:
    """The 95% interval for the mean of independent results from 0 to 1, each with its count."""
    opposite = [(1 - share, count) for share, count in shares]
    return _least(shares), 1 - _least(opposite)


def _least(shares: list[tuple[float, int]]) -> float:
    def is_possible(step: int) -> bool:
        growths = [
            sum(count * log1p(bet * (share - step / _STEPS)) for share, count in shares)
            for bet in _BETS
        ]
        return sum(exp(min(growth, 100)) for growth in growths) < _ENOUGH * len(_BETS)

    return max(0, bisect_left(range(_STEPS), True, key=is_possible) - 1) / _STEPS
