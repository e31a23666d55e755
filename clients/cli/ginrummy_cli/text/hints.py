"""What the strongest bot would do."""

from ginrummy_bots import bot_named
from ginrummy_client import Terms
from ginrummy_rules import BigGin, Draw, Knock, Move, Show, Take, View
from ginrummy_rules.notation.moves import spell_move
from ginrummy_wire.bot_levels import STRONGEST_LEVEL


def why_no_hints(terms: Terms) -> str:
    """Empty if there are hints."""
    kind = "rated match" if terms.rated else "match from memory" if terms.from_memory else ""
    return kind and f"There are no hints in a {kind}."


def hint_for(view: View) -> tuple[Move, str]:
    move = bot_named(STRONGEST_LEVEL)(view)
    match move:
        case Draw():
            words = "draw from the stock"
        case Take():
            words = f"take {view.table.pile[-1]}"
        case Knock(card):
            words = f"knock, discarding {card}"
        case BigGin():
            words = "go big gin"
        case Show():
            words = "show the best defence"
        case _:
            words = spell_move(move)
    return move, f"Hint: the {STRONGEST_LEVEL} bot would {words}."
