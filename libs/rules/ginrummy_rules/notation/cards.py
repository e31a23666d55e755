"""Cards as people type them."""

import re
from string import ascii_lowercase, ascii_uppercase

from ginrummy_rules.cards import JOKER, RANK_LETTERS, Card, Cards, card_of
from ginrummy_rules.errors import Malformed, quoted

_SUITS = {sign: suit for suit, signs in enumerate(["c♣♧", "d♦♢", "h♥♡❤", "s♠♤"]) for sign in signs}
_RANK_WORDS = "ace|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king"
_RANKS = {letter.lower(): rank for rank, letter in enumerate(RANK_LETTERS, 1)} | {"10": 10}
_RANKS |= {word: rank for rank, word in enumerate(_RANK_WORDS.split("|"), 1)} | {"deuce": 2}
_RANK, _SYMBOL = "10|[2-9atjqk]", "[♣♧♦♢♥♡❤♠♤]"
_MARK = r"""[\s,;.&'"`“”„‘’«»()\[\]{}]"""
_BETWEEN = re.compile(rf"(?:{_MARK}|\b(?:and|the)\b)*+")
_SPELLINGS = (
    rf"(?P<rank>{_RANK_WORDS}|deuce|{_RANK})[\s_-]*+(?:of[\s_-]*+)?"
    rf"(?P<suit>(?:club|diamond|heart|spade)s?\b|{_SYMBOL})",
    rf"(?P<rank>{_RANK})(?P<suit>[cdhs])",
    rf"(?P<suit>{_SYMBOL})\s*(?P<rank>{_RANK})",
    "joker|jk|🃏",
)
_CARD_PATTERNS = tuple(map(re.compile, _SPELLINGS))
# Emoji styles are dropped, and the full-width forms of East Asian keyboards become ASCII.
_PLAIN: dict[int, int | None] = {0xFEE0 + code: code for code in range(0x21, 0x7F)}
_PLAIN |= {0xFE0E: None, 0xFE0F: None, 0x3001: ord(",")}

_LOWER = str.maketrans(ascii_uppercase, ascii_lowercase)  # `str.lower` can change the length.


def parse_cards(text: str) -> Cards:
    """Reads `4h 5h`, `10♥,J♥`, `♥4`, `4s5s6s`, `[ten of hearts]`, `joker` and the like."""
    text = text.translate(_PLAIN)
    lowered = text.translate(_LOWER)
    cards, at = [], 0
    while (between := _BETWEEN.match(lowered, at)) and (at := between.end()) < len(text):
        found = next(filter(None, (each.match(lowered, at) for each in _CARD_PATTERNS)), None)
        if found is None:
            word = re.split(_MARK, text[:at])[-1] + re.split(_MARK, text[at:], maxsplit=1)[0]
            raise Malformed(
                "BAD_CARD",
                f"{quoted(word)} is not a card; write cards like 4h, Th, Ks or Jk, "
                "or like ten of hearts.",
            )
        is_joker = found.lastindex is None
        cards.append(
            JOKER if is_joker else card_of(_RANKS[found["rank"]], _SUITS[found["suit"][0]])
        )
        at = found.end()
    return tuple(cards)


def parse_card(text: str) -> Card:
    cards = parse_cards(text)
    if len(cards) != 1:
        raise Malformed("BAD_CARD", f"Name one card, not {quoted(text.strip())}.")
    return cards[0]
