"""The policy with its two costly steps compiled by numba. A test holds them to the originals."""

from ginrummy_bots.learned.arrays import Floats, Ints
from ginrummy_bots.learned.beliefs import Beliefs
from ginrummy_bots.learned.features import Holdings, of_each_card, of_opponent
from ginrummy_bots.learned.observations import Observations
from ginrummy_bots.learned.policy import Policy
from ginrummy_bots.learned.solver import Outs, Solved, run_tables
from ginrummy_training.compiled_features import describe_all
from ginrummy_training.compiled_solver import by_suit_cards, solve_all


class Compiled(Policy):
    def solve(self, held: Ints) -> Solved:
        return Solved(*solve_all(held, run_tables(0, 0), by_suit_cards(self.joker_value)))

    def features(
        self, observations: Observations, beliefs: Beliefs, after: Holdings, outs: Outs
    ) -> Floats:
        return describe_all(
            (observations.phase, observations.top, observations.knock_limit),
            (beliefs.cards, beliefs.draws, of_each_card(beliefs), of_opponent(beliefs)),
            (after.row, after.held, after.thrown, *after.solved),
            (outs.row, outs.column, *outs.solved),
        )
