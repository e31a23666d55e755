"""Refuses what a program hands over as a move, where the rules would misread it."""

from collections.abc import Iterable
from dataclasses import replace

from ginrummy_rules.cards import CARD_BY_NUMBER, Card, Cards
from ginrummy_rules.errors import Malformed, quoted
from ginrummy_rules.moves import BigGin, Discard, Draw, Knock, Move, Pass, Resign, Show, Take

_PLAIN, _WITH_CARDS = (Draw, Take, Pass, Resign), (Discard, Knock, BigGin, Show)


def checked_move(move: object) -> Move:
    """With its melds as tuples, whatever they came in."""
    if isinstance(move, _PLAIN):
        return move
    if not isinstance(move, _WITH_CARDS):
        raise Malformed("BAD_MOVE", f"{quoted(repr(move), 80)} is not a move.")
    if isinstance(move, (Discard, Knock)):
        _checked_card(move.card)
    if isinstance(move, Discard):
        return move
    try:
        melds = None if move.melds is None else tuple(map(checked_cards, move.melds))
        if isinstance(move, Show):
            return Show(melds, checked_cards(move.layoffs or ()))
    except TypeError:
        raise Malformed("BAD_MOVE", "Melds are tuples of cards, in a tuple.") from None
    return replace(move, melds=melds)


def checked_cards(cards: Iterable[object]) -> Cards:
    return tuple(map(_checked_card, cards))


def _checked_card(card: object) -> Card:
    if not (isinstance(card, Card) and card in CARD_BY_NUMBER):
        raise Malformed("BAD_CARD", f"{quoted(card)} is not a Card; parse_card makes one.")
    return card
