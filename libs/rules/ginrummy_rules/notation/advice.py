"""Moves as advice names them, which takes the position as well as the move."""

from ginrummy_rules.moves import BigGin, Knock, Move, Take
from ginrummy_rules.notation.moves import spell_move
from ginrummy_rules.play.legality import choices
from ginrummy_rules.view import View


def words_for(move: Move, view: View) -> str:
    """A move, to follow "to" or "would"."""
    match move:
        case Knock(card):
            is_gin = any(each.move == move and not each.deadwood for each in choices(view))
            return f"{'go gin' if is_gin else 'knock'}, discarding {card}"
        case BigGin():
            return "go big gin"
        case Take():
            return f"take {view.table.pile[-1]}"
    return spell_move(move)
