"""Cards and melds. The rules number cards as the API does."""

from collections.abc import Iterable
from typing import Any

from ginrummy.v1 import cards_pb2
from ginrummy_rules import Arrangement, Card, Malformed
from ginrummy_rules.cards import CARD_BY_NUMBER, Cards
from ginrummy_rules.melds import Melds
from ginrummy_rules.scoring.showdown import LayOff


def read_card(number: int) -> Card:
    if number not in CARD_BY_NUMBER:
        raise Malformed("BAD_CARD", f"There is no card numbered {number}; cards are 1 to 53.")
    return CARD_BY_NUMBER[number]


def read_cards(numbers: Iterable[int]) -> Cards:
    return tuple(map(read_card, numbers))


def write_card(card: Card | None) -> Any:
    return card or 0


def write_cards(cards: Iterable[Card]) -> Any:
    return cards


def read_melds(melds: Iterable[cards_pb2.Meld]) -> Melds:
    return tuple(read_cards(meld.cards) for meld in melds)


def write_melds(melds: Melds) -> list[cards_pb2.Meld]:
    return [cards_pb2.Meld(cards=write_cards(meld)) for meld in melds]


def read_arrangement(message: cards_pb2.Arrangement) -> Arrangement:
    return Arrangement(read_melds(message.melds), read_cards(message.loose), message.deadwood)


def write_arrangement(melds: Melds, loose: Cards, deadwood: int) -> cards_pb2.Arrangement:
    return cards_pb2.Arrangement(
        melds=write_melds(melds), loose=write_cards(loose), deadwood=deadwood
    )


def read_layoffs(layoffs: Iterable[cards_pb2.LayOff]) -> tuple[LayOff, ...]:
    return tuple(LayOff(read_card(each.card), each.onto) for each in layoffs)


def write_layoffs(layoffs: Iterable[LayOff]) -> list[cards_pb2.LayOff]:
    return [cards_pb2.LayOff(card=write_card(card), onto=onto) for card, onto in layoffs]
