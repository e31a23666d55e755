"""A solver's result is one integer: the deadwood, and below it the loose cards.

Results for separate cards add, and the lesser of two is the better.
"""

from typing import NamedTuple

from ginrummy_bots.learned.arrays import Ints

POINT = 54
_LOOSE = (1 << POINT) - 1


class Solved(NamedTuple):
    kept: Ints  # With every card kept.
    shed: Ints  # After the best discard.


def deadwood(result: Ints) -> Ints:
    return result >> POINT


def loose(result: Ints) -> Ints:
    return (result & _LOOSE) << 1
