"""`hard` as version 1.0.0 played, which is the yardstick for later weights.

ginrummy arena hard benchmarks/released_hard.py:play
"""

from collections.abc import Sequence
from itertools import compress
from pathlib import Path

import numpy as np

from ginrummy_bots.hard import Learned
from ginrummy_bots.learned.beliefs import believe
from ginrummy_bots.learned.features import REASONS, Holdings
from ginrummy_bots.learned.net import Nets, layers, load
from ginrummy_bots.learned.observations import Observations
from ginrummy_bots.learned.policy import Options, Policy, ways_on
from ginrummy_bots.learned.solver import Melding, deadwood
from ginrummy_bots.medium import medium
from ginrummy_rules import Move, View

WEIGHTS = Path(__file__).with_name("data") / "hard-1.0.0.npz"


class ReleasedPolicy(Policy):
    """Its value net gave the values of playing on and of knocking, and not outcomes' chances."""

    def options(self, observations: Observations, after: Holdings) -> Options:
        at, knocks, move, dies = ways_on(observations, after)
        outs = self.outs(after.held, observations.unseen[after.row])
        features = self.features(observations, believe(self.nets.belief, observations), after, outs)
        value = layers(self.nets.value, features)[-1].reshape(-1, 2, 2)[at, knocks.astype(int)]
        value[dies] = 0
        points, none = deadwood(after.solved.kept[at]), features[:0]
        return Options(after.row[at], move, knocks, points, value, none, at, features, none)


def released_nets() -> Nets:
    """The inputs that came later get no weight."""
    (belief, *belief_rest), (value, *value_rest), _ = load(WEIGHTS)
    # Two planes of 13 after the seven for the suit, and for the other suits; then four options.
    later = np.repeat([7 * 13, 2 * 7 * 13, len(belief)], [2 * 13, 2 * 13, 4])
    belief = np.insert(belief, later, 0, axis=0)
    value = np.pad(value, [(0, 4 + 2 * REASONS), (0, 0)])
    return Nets([belief, *belief_rest], [value, *value_rest], [])


class Released(Learned):
    """Under runs or aces that its nets did not know, it played as `medium`."""

    def together(self, views: Sequence[View]) -> list[Move]:
        known = [Melding.of(view.rules) == Melding(view.rules.joker_value) for view in views]
        moves = iter(super().together([_in_one_column(view) for view in compress(views, known)]))
        return [
            next(moves) if knows else medium(view) for view, knows in zip(views, known, strict=True)
        ]


def _in_one_column(view: View) -> View:
    """Of Hollywood's three, it played for the middle one until that closed."""
    score, rules = view.table.score, view.rules
    column = next((c for c in score.columns[1:] if not c.closed_by(rules)), score.columns[0])
    setting = view.table.setting._replace(score=score._replace(columns=(column,)))
    return view._replace(table=view.table._replace(setting=setting))


play = Released(released_nets(), ReleasedPolicy)
