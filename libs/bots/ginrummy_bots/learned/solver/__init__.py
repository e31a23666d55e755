"""Least deadwood for many holdings at once, under any rules."""

from ginrummy_bots.learned.arrays import Ints
from ginrummy_bots.learned.solver import by_rank, by_suit
from ginrummy_bots.learned.solver.melding import Melding
from ginrummy_bots.learned.solver.results import Solved, deadwood, loose

__all__ = ["Melding", "Solved", "deadwood", "loose", "solve"]


def solve(held: Ints, melding: Melding) -> Solved:
    solver = by_rank.solve if melding.mixed_suit_runs else by_suit.solve
    return solver(held, melding)
