"""Sets and runs: which are valid, how they are written, and where they can grow."""

from collections.abc import Iterable
from typing import NamedTuple

from ginrummy_rules.cards import JOKER, Card, Cards, Held, cards_of, holds, spell, value_of
from ginrummy_rules.errors import IllegalMove
from ginrummy_rules.options import Rules

# A set in pack order, or a run ascending, so that a joker's place fixes its rank.
Meld = Cards
Melds = tuple[Meld, ...]


class Arrangement(NamedTuple):
    """Cards sorted into melds, with the loose cards and what they count."""

    melds: Melds
    loose: Cards
    deadwood: int


def naturals(meld: Meld) -> list[Card]:
    return [card for card in meld if card != JOKER]


def is_set(meld: Meld) -> bool:
    first, second, *_ = naturals(meld)
    return first.rank == second.rank


def run_span(run: Meld) -> range:
    """The ranks that a run covers, jokers included."""
    first = naturals(run)[0]
    low = first.rank - run.index(first)
    return range(low, low + len(run))


def checked_meld(cards: Cards, rules: Rules) -> Meld:
    """The meld that these cards make, in its written order."""
    plain = naturals(cards)

    def refusal(why: str) -> IllegalMove:
        shown = spell(cards[:14]) or "An empty group"
        return IllegalMove("BAD_MELD", f"{shown} is not a meld: {why}.")

    if len(cards) < 3:
        raise refusal("a meld needs at least three cards")
    if len(plain) < 2:
        raise refusal("a meld needs at least two cards that are not jokers")
    if len({card.rank for card in plain}) == 1:
        if len(cards) > 4:
            raise refusal("a set holds at most four cards")
        return tuple(sorted(cards))
    if not rules.mixed_suit_runs and len({card.suit for card in plain}) > 1:
        raise refusal("a set is of one rank, and a run of one suit")
    has_joker = len(plain) < len(cards)
    run = cards if has_joker else tuple(sorted(cards, key=lambda card: card.rank))
    span = run_span(run)
    if any(card != JOKER and card.rank != rank for card, rank in zip(run, span, strict=True)):
        hint = ", written lowest first with each joker in its place" if has_joker else ""
        raise refusal(f"a run is in sequence with the ace low{hint}")
    if span[0] < 1 or span[-1] > 13:
        raise refusal("a run stops at the ace and at the king")
    return run


def without(held: Held, cards: Iterable[Card]) -> Held:
    """A holding less some cards, each of which it must have, and only once."""
    left = held
    for card in cards:
        if not holds(left, card):
            if holds(held, card):
                raise IllegalMove("BAD_MELD", f"{card} is used twice; a card serves one meld.")
            raise IllegalMove("CARD_NOT_HELD", f"You do not hold {card}.")
        left -= 1 << card
    return left


def shown(held: Held, melds: Iterable[Cards], rules: Rules) -> Arrangement:
    """The arrangement that a player names for a holding, checked."""
    melds = tuple(melds)
    loose = cards_of(without(held, (card for meld in melds for card in meld)))
    checked = tuple(checked_meld(meld, rules) for meld in melds)
    return Arrangement(checked, loose, value_of(loose, rules.joker_value))
