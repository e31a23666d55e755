"""The policy with its two costly steps compiled by numba. A test holds them to the originals."""

from ginrummy_bots.learned.arrays import Floats, Ints
from ginrummy_bots.learned.beliefs import Beliefs, of_opponent
from ginrummy_bots.learned.features import Holdings, as_opponent_sees, high_first, of_each_card
from ginrummy_bots.learned.observations import Observations
from ginrummy_bots.learned.policy import Policy
from ginrummy_bots.learned.solver import Solved
from ginrummy_bots.learned.solver.by_suit import run_tables
from ginrummy_bots.learned.solver.outs import Outs
from ginrummy_training.compiled_features import describe_all
from ginrummy_training.compiled_solver import by_suit_cards, solve_all


class Compiled(Policy):
    def solve(self, held: Ints) -> Solved:
        if self.melding.mixed_suit_runs:
            return super().solve(held)
        return Solved(*solve_all(held, run_tables(0, self.melding), by_suit_cards(self.melding)))

    def features(
        self, observations: Observations, beliefs: Beliefs, after: Holdings, outs: Outs
    ) -> Floats:
        melding = self.melding
        return describe_all(
            (observations.phase, observations.top, observations.knock_limit),
            (beliefs.cards, beliefs.draws, of_each_card(beliefs, melding), of_opponent(beliefs)),
            (after.row, after.held, after.thrown, *after.solved),
            (outs.row, outs.column, *outs.solved),
            as_opponent_sees(observations, after),
            (melding.values, high_first(melding)),
        )
