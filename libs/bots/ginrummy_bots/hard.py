"""The learned player. docs/bots.md describes its nets and their training."""

from collections import defaultdict
from collections.abc import Sequence

from ginrummy_bots.forced import forced_move
from ginrummy_bots.learned.net import Nets, load
from ginrummy_bots.learned.observations import observations_of
from ginrummy_bots.learned.policy import Policy, as_move
from ginrummy_bots.learned.solver import Melding
from ginrummy_bots.learned.solver.by_suit import run_tables
from ginrummy_bots.learned.stakes import FAR
from ginrummy_bots.learned.win_chance import chances
from ginrummy_rules import Move, View


class Learned:
    """A bot that plays by trained nets."""

    def __init__(self, nets: Nets, policy: type[Policy] = Policy) -> None:
        self._nets, self._policy = nets, policy

    def __call__(self, view: View) -> Move:
        return self.together([view])[0]

    def together(self, views: Sequence[View]) -> list[Move]:
        """A move for each view, at a small part of the cost of asking for them one by one."""
        moves: dict[int, Move] = {}
        by_melding = defaultdict(list)
        for at, view in enumerate(views):
            if move := forced_move(view):
                moves[at] = move
            else:
                by_melding[Melding.of(view.rules)].append(at)
        for melding, places in by_melding.items():
            numbers = self._policy(self._nets, melding).best_moves(
                observations_of([views[at] for at in places])
            )
            for at, number in zip(places, numbers.tolist(), strict=True):
                moves[at] = as_move(number, views[at].phase)
        return [moves[at] for at in range(len(views))]


hard = Learned(load())
# Built now, so that no decision under the usual rules waits for them.
chances(FAR)
run_tables(0, Melding())
