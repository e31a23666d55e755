"""The moves that need no judgement, and the discards that the rules leave open."""

from ginrummy_rules import BigGin, Card, Draw, Move, Show, View, legal_moves
from ginrummy_rules.melds import Melds
from ginrummy_rules.solver.arrange import after_each_discard, least_deadwood


def forced_move(view: View) -> Move | None:
    """The only legal move, the best defence, or big gin; None where there is a choice to make."""
    phase, rules = view.phase, view.rules
    if phase == "first_draw":
        return Draw()
    if phase == "defence":
        return Show()
    if phase in ("offer", "draw"):
        return None
    if view.table.is_discarding:
        pays = rules.big_gin_bonus >= rules.gin_bonus
        if not rules.big_gin_bonus or least_deadwood(view.holding.held, rules):
            return None
        moves = legal_moves(view)
        return BigGin() if BigGin() in moves and (pays or phase == "last_knock") else None
    moves = legal_moves(view)
    return moves[0] if len(moves) == 1 else None


def open_discards(view: View) -> dict[Card, tuple[int, Melds]]:
    """Each card that may go this turn, with the deadwood and melds that it leaves."""
    leaves = after_each_discard(view.holding.held, view.rules)
    if taken := view.table.just_taken:
        del leaves[taken]
    return leaves
