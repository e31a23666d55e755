"""Refuses what a program hands over as a move, where the rules would misread it."""

from ginrummy_rules.cards import CARD_BY_NUMBER, Card
from ginrummy_rules.errors import Malformed, quoted
from ginrummy_rules.moves import BigGin, Discard, Draw, Knock, Pass, Resign, Show, Take

_PLAIN, _WITH_CARDS = (Draw, Take, Pass, Resign), (Discard, Knock, BigGin, Show)


def check_is_move(move: object) -> None:
    if isinstance(move, _PLAIN):
        return
    if not isinstance(move, _WITH_CARDS):
        raise Malformed("BAD_MOVE", f"{quoted(repr(move), 80)} is not a move.")
    if isinstance(move, (Discard, Knock)):
        check_is_card(move.card)
    if not isinstance(move, Discard):
        try:
            groups = [*(move.melds or ()), move.layoffs if isinstance(move, Show) else ()]
            cards = [card for group in groups for card in group]
        except TypeError:
            raise Malformed("BAD_MOVE", "Melds are tuples of cards, in a tuple.") from None
        for card in cards:
            check_is_card(card)


def check_is_card(card: object) -> None:
    if not (isinstance(card, Card) and card in CARD_BY_NUMBER):
        raise Malformed("BAD_CARD", f"{quoted(card)} is not a Card; parse_card makes one.")
