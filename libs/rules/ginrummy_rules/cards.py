"""Cards, and a holding of them packed into one integer."""

from collections.abc import Iterable
from functools import cache

from ginrummy_rules.options import Rules

RANK_LETTERS = "A23456789TJQK"
SUIT_LETTERS = "cdhs"
SPADES = 3


class Card(int):
    """A card, numbered as in the API: 1 is the ace of clubs, 52 the king of spades, 53 a joker."""

    __slots__ = ()

    @property
    def rank(self) -> int:
        """1 for an ace up to 13 for a king; 0 for a joker."""
        return 0 if self == JOKER else (self - 1) % 13 + 1

    @property
    def suit(self) -> int:
        """0 clubs, 1 diamonds, 2 hearts, 3 spades; 4 for a joker."""
        return (self - 1) // 13

    def __repr__(self) -> str:
        return "Jk" if self == JOKER else RANK_LETTERS[self.rank - 1] + SUIT_LETTERS[self.suit]

    __str__ = __repr__

    def __format__(self, spec: str) -> str:
        return format(repr(self), spec)


Cards = tuple[Card, ...]

JOKER = Card(53)
NATURALS: Cards = tuple(Card(number) for number in range(1, 53))
CARD_BY_NUMBER = {int(card): card for card in (*NATURALS, JOKER)}


def card_of(rank: int, suit: int) -> Card:
    return NATURALS[suit * 13 + rank - 1]


def pack(jokers: int) -> Cards:
    return NATURALS + (JOKER,) * jokers


def face_value(card: Card) -> int:
    """1 for an ace, and 10 for a court card or a joker, whatever the rules."""
    return min(card.rank or 10, 10)


def value(card: Card, rules: Rules) -> int:
    """What the card counts as deadwood."""
    rank = card.rank
    return min(rank, 10) if rank > 1 else rules.ace_value if rank else rules.joker_value


def value_of(cards: Iterable[Card], rules: Rules) -> int:
    return sum(value(card, rules) for card in cards)


# A holding is the sum of `1 << card`. A second joker carries into the next bit, so adding and
# subtracting work for every card and `held >> JOKER` counts the jokers.
Held = int
SUIT_BITS = 0x1FFF


def held_of(cards: Iterable[Card]) -> Held:
    return sum(1 << card for card in cards)


def holds(held: Held, card: Card) -> bool:
    return bool(held >> JOKER if card == JOKER else held >> card & 1)


def cards_of(held: Held) -> Cards:
    """The cards of a holding, in pack order."""
    return (
        _suit_cards(held & SUIT_BITS << 1)
        + _suit_cards(held & SUIT_BITS << 14)
        + _suit_cards(held & SUIT_BITS << 27)
        + _suit_cards(held & SUIT_BITS << 40)
        + (JOKER,) * (held >> JOKER)
    )


@cache
def _suit_cards(held: Held) -> Cards:
    return tuple(card for card in NATURALS if held >> card & 1)


def spell(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))
