"""Choosing a card by typing its name, a key at a time."""

from collections.abc import Iterable
from functools import cache

from ginrummy_cli.screens.drawing.theme import rank_of, suit_of
from ginrummy_rules import JOKER, Card, Rules
from ginrummy_rules.cards import pack

_FILLED = str.maketrans("♧♢♡❤♤", "♣♦♥♥♠")


class CardInput:
    def __init__(self, rules: Rules) -> None:
        self._pack = pack(rules.jokers)
        self.typed = ""

    def feed(self, character: str) -> bool:
        """Takes a key that goes on with a name or begins one, and says whether it did."""
        character = character.lower().translate(_FILLED)
        for typed in (self.typed + character, character):
            self.typed = typed
            if character and self.among(self._pack):
                return True
        self.typed = ""
        return False

    def among(self, cards: Iterable[Card]) -> list[Card]:
        """The cards that what has been typed could mean."""
        typed = self.typed
        return [c for c in dict.fromkeys(cards) if any(n.startswith(typed) for n in _names(c))]

    @property
    def card(self) -> Card | None:
        """The card, once its whole name has been typed."""
        return next((card for card in self._pack if self.typed in _names(card)), None)


@cache
def _names(card: Card) -> tuple[str, ...]:
    if card == JOKER:
        return "jk", "joker", "🃏"
    letter, suit = list(str(card).lower())
    symbol, ranks = suit_of(card), (letter, rank_of(card).lower())
    return tuple(name for r in ranks for name in (r + suit, r + symbol, symbol + r))
