"""Hints, and the second thoughts that a table offers before a bad move."""

from ginrummy_client import Match
from ginrummy_rules import BigGin, Draw, Knock, Move, Show, View, choices
from ginrummy_rules.findings import Hint, Mistake
from ginrummy_rules.notation.advice import words_for
from ginrummy_wire.bot_levels import STRONGEST_LEVEL

NO_TUTOR = "The tutor helps only against a house bot, in a match that has hints."


def has_hints(match: Match) -> bool:
    """Whether to offer them. It is the coach that refuses."""
    return not (match.terms.rated or match.terms.from_memory or match.tournament_id)


def has_tutor(match: Match) -> bool:
    return has_hints(match) and any(each.kind == "house_bot" for each in match.players)


def tutor_sentence(is_on: bool) -> str:
    return "The tutor will stop a bad move before it is sent." if is_on else "The tutor is off."


def hint_sentence(hint: Hint, view: View) -> str:
    return f"Hint: the {STRONGEST_LEVEL} bot would {move_words(hint.move, view)}. {hint.reason}"


def stop_sentence(mistake: Mistake) -> str:
    return f"Wait: that loses {mistake.loss.points:.1f} points on average. {mistake.reason}"


def move_words(move: Move, view: View) -> str:
    match move:
        case Draw():
            return "draw from the stock"
        case Show():
            return "show the best defence"
    return words_for(move, view)


def gin_passed_up(move: Move, view: View) -> str:
    """`gin` or `big gin` if the player has it and this move does without it; otherwise empty."""
    legal = choices(view)
    if not legal or not isinstance(legal[0].move, Knock | BigGin) or legal[0].deadwood:
        return ""
    if isinstance(move, BigGin):
        return ""
    if isinstance(legal[0].move, BigGin):
        return "big gin"
    gins = [each.move for each in legal if isinstance(each.move, Knock) and not each.deadwood]
    return "" if isinstance(move, Knock) and Knock(move.card) in gins else "gin"
