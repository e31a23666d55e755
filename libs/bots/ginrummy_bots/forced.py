"""The moves that need no judgement, and the discards that the rules leave open."""

from ginrummy_rules import BigGin, Card, Draw, Move, Rules, Show, View, legal_moves
from ginrummy_rules.cards import Held
from ginrummy_rules.melds import Melds
from ginrummy_rules.play.legality import has_big_gin
from ginrummy_rules.solver.arrange import after_each_discard


def forced_move(view: View) -> Move | None:
    """The only legal move, the best defence, or big gin; None where there is a choice to make."""
    phase = view.phase
    if phase == "first_draw":
        return Draw()
    if phase == "defence":
        return Show()
    if phase in ("offer", "draw"):
        return None
    if view.table.is_discarding:
        return BigGin() if big_gin_pays(view.holding.held, view.rules) else None
    moves = legal_moves(view)
    return moves[0] if len(moves) == 1 else None


def big_gin_pays(held: Held, rules: Rules) -> bool:
    """Whoever has it can also go gin, which some rules pay more."""
    return rules.big_gin_bonus >= rules.gin_bonus and has_big_gin(held, rules)


def open_discards(view: View) -> dict[Card, tuple[int, Melds]]:
    """Each card that may go this turn, with the deadwood and melds that it leaves."""
    leaves = after_each_discard(view.holding.held, view.rules)
    if taken := view.table.just_taken:
        del leaves[taken]
    return leaves
