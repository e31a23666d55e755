"""Deals that players can verify. docs/fair-deals.md specifies every byte."""

import hashlib
import hmac
import struct
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from ginrummy_rules.cards import NATURALS, Card, Cards, pack
from ginrummy_rules.options import Rules
from ginrummy_rules.seats import Pair, Seat

SECRET_BYTES = 32
_WORDS = struct.Struct(">8I")


class Seed(NamedTuple):
    """All that decides a game's cards."""

    game_id: str
    secret: bytes
    contributions: Pair[bytes] = Pair(b"", b"")

    def __repr__(self) -> str:
        return f"<Seed {self.game_id}>"


class Layout(NamedTuple):
    """A pack, dealt."""

    hands: Pair[Cards]
    upcard: Card | None
    stock: Cards  # Top first.


def commitment_to(secret: bytes) -> bytes:
    return hashlib.sha256(secret).digest()


def draw_for_deal(seed: Seed) -> tuple[Pair[Card], ...]:
    """Each seat's card, drawn again from a fresh shuffle until the ranks differ."""
    draws: list[Pair[Card]] = []
    while not draws or draws[-1].first.rank == draws[-1].second.rank:
        draws.append(Pair(*shuffled(NATURALS, seed, "draw", len(draws) + 1)[:2]))
    return tuple(draws)


def first_dealer(draws: tuple[Pair[Card], ...]) -> Seat:
    return 1 if draws[-1].first.rank > draws[-1].second.rank else 2


def layout_of(seed: Seed, hand_number: int, rules: Rules) -> Layout:
    """The cards of a hand. They do not depend on who deals, and so not on the play."""
    cards, size = shuffled(pack(rules.jokers), seed, "hand", hand_number), rules.hand_size
    hands, rest = Pair(cards[:size], cards[size : 2 * size]), cards[2 * size :]
    if rules.first_draw == "offer":
        return Layout(hands, rest[0], rest[1:])
    return Layout(hands, None, rest)


def shuffled(cards: Cards, seed: Seed, purpose: str, number: int) -> Cards:
    """A Fisher-Yates shuffle."""
    order, words = list(cards), _words(seed, purpose, number)
    for last in range(len(order) - 1, 0, -1):
        choices = last + 1
        # Words past the last whole multiple would favour the low places.
        fair = 2**32 - 2**32 % choices
        while (word := next(words)) >= fair:
            pass
        pick = word % choices
        order[last], order[pick] = order[pick], order[last]
    return tuple(order)


def _words(seed: Seed, purpose: str, number: int) -> Iterator[int]:
    parts = (b"ginrummy/1", *seed.contributions, seed.game_id.encode(), purpose.encode())
    label = b"".join(len(part).to_bytes(4) + part for part in parts) + number.to_bytes(4)
    for block in count():
        yield from _WORDS.unpack(hmac.digest(seed.secret, label + block.to_bytes(4), "sha256"))
