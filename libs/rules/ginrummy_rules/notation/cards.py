"""Cards as people type them."""

import re
from string import ascii_lowercase, ascii_uppercase

from ginrummy_rules.cards import JOKER, RANK_LETTERS, Card, Cards, card_of
from ginrummy_rules.errors import Malformed, quoted

_SUITS = {sign: suit for suit, signs in enumerate(["c♣♧", "d♦♢", "h♥♡❤", "s♠♤"]) for sign in signs}
_RANKS = {letter.lower(): rank for rank, letter in enumerate(RANK_LETTERS, 1)} | {"10": 10}
_RANK, _SYMBOL = "10|[2-9atjqk]", "[♣♧♦♢♥♡❤♠♤]"
_CARD = re.compile(
    rf"(?:(?P<joker>joker|jk|🃏)|(?P<rank>{_RANK})(?P<suit>[cdhs]|\s*{_SYMBOL})"
    rf"|(?P<suit_first>{_SYMBOL})\s*(?P<rank_last>{_RANK}))[\s,;]*"
)
# Emoji styles are dropped, and the full-width forms of East Asian keyboards become ASCII.
_PLAIN: dict[int, int | None] = {0xFEE0 + code: code for code in range(0x21, 0x7F)}
_PLAIN |= {0xFE0E: None, 0xFE0F: None, 0x3001: ord(",")}

_LOWER = str.maketrans(ascii_uppercase, ascii_lowercase)  # `str.lower` can change the length.


def parse_cards(text: str) -> Cards:
    """Reads `4h 5h`, `10♥,J♥`, `♥4`, `4s5s6s`, `joker` and the like."""
    text = text.translate(_PLAIN).strip().lstrip(",; ")
    lowered = text.translate(_LOWER)
    cards, at = [], 0
    while at < len(text):
        found = _CARD.match(lowered, at)
        if found is None:
            start = re.split(r"[\s,;]", text[:at])[-1]
            word = start + re.split(r"[\s,;]", text[at:], maxsplit=1)[0]
            raise Malformed(
                "BAD_CARD", f"{quoted(word)} is not a card; write cards like 4h, Th, Ks or Jk."
            )
        if found["joker"]:
            cards.append(JOKER)
        else:
            suit = _SUITS[(found["suit"] or found["suit_first"])[-1]]
            cards.append(card_of(_RANKS[found["rank"] or found["rank_last"]], suit))
        at = found.end()
    return tuple(cards)


def parse_card(text: str) -> Card:
    cards = parse_cards(text)
    if len(cards) != 1:
        raise Malformed("BAD_CARD", f"Name one card, not {quoted(text.strip())}.")
    return cards[0]
