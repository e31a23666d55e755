"""The learned player. docs/bots.md describes its nets and their training."""

from collections import defaultdict
from collections.abc import Sequence

from ginrummy_bots.forced import forced_move
from ginrummy_bots.learned.net import Nets, load
from ginrummy_bots.learned.observations import observations_of
from ginrummy_bots.learned.policy import Policy, as_move
from ginrummy_bots.learned.solver import run_tables
from ginrummy_bots.learned.stakes import FAR
from ginrummy_bots.learned.win_chance import chances
from ginrummy_bots.medium import medium
from ginrummy_rules import Move, View
from ginrummy_wire.bot_levels import unknown_to_hard


class Learned:
    """A bot that plays by a pair of nets."""

    def __init__(self, nets: Nets) -> None:
        self._nets = nets

    def __call__(self, view: View) -> Move:
        return self.together([view])[0]

    def together(self, views: Sequence[View]) -> list[Move]:
        """A move for each view, at a small part of the cost of asking for them one by one."""
        moves: dict[int, Move] = {}
        by_joker_value = defaultdict(list)
        for at, view in enumerate(views):
            if unknown_to_hard(view.rules):
                moves[at] = medium(view)
            elif move := forced_move(view):
                moves[at] = move
            else:
                by_joker_value[view.rules.joker_value].append(at)
        for joker_value, places in by_joker_value.items():
            numbers = Policy(self._nets, joker_value).best_moves(
                observations_of([views[at] for at in places])
            )
            for at, number in zip(places, numbers.tolist(), strict=True):
                moves[at] = as_move(number, views[at].phase)
        return [moves[at] for at in range(len(views))]


hard = Learned(load())
# Built now, so that no decision waits for them.
chances(FAR)
run_tables(0, 0)
