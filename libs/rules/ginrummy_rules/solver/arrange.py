"""The best melds for a holding, for each discard, and for a knock."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property

from ginrummy_rules.cards import JOKER, Card, Held, cards_of, held_of
from ginrummy_rules.errors import Malformed
from ginrummy_rules.melds import Arrangement, Meld, Melds, extenders
from ginrummy_rules.options import Rules
from ginrummy_rules.pack import check_in_pack
from ginrummy_rules.solver.lookup import (
    only_best_melds,
    plain_after_each_discard,
    plain_deadwood,
    plain_melds,
)
from ginrummy_rules.solver.search import Pieces, Search

_HOUSE = Rules()
_ONE_JOKER = 1 << JOKER
MOST_ARRANGED = 20  # More than any hand; past this the search grows slow.


def is_plain(held: Held, rules: Rules) -> bool:
    return not (
        held >= _ONE_JOKER
        or rules.mixed_suit_runs
        or rules.ace_value > 1
        or rules.ace_runs != "low"
    )


def least_deadwood(held: Held, rules: Rules) -> int:
    # `is_plain` written out, to save a call where the whole answer takes a microsecond.
    if (
        held >= _ONE_JOKER
        or rules.mixed_suit_runs
        or rules.ace_value > 1
        or rules.ace_runs != "low"
    ):
        return Search(held, rules).allow_melds().best(held)[0]
    return plain_deadwood(held)


def best_melds(held: Held, rules: Rules) -> tuple[int, Melds]:
    """The least deadwood, and melds that leave it."""
    if is_plain(held, rules):
        return plain_melds(held)
    return _as_melds(Search(held, rules).allow_melds().best(held))


def arrange(cards: Iterable[Card], rules: Rules = _HOUSE) -> Arrangement:
    """Sorts cards into the melds that leave the least deadwood."""
    if isinstance(cards, str):
        raise TypeError("arrange takes cards, not text; use arrange(parse_cards(text)).")
    cards = tuple(cards)
    if len(cards) > MOST_ARRANGED:
        raise Malformed(
            "BAD_CARD", f"At most {MOST_ARRANGED} cards can be arranged, not {len(cards)}."
        )
    held = held_of(cards)
    # A card given twice carries into another's bit, which leaves the holding a card short.
    if len(cards_of(held)) != len(cards) or held >> JOKER > rules.jokers:
        check_in_pack(cards, rules)
    return arrangement(held, *best_melds(held, rules))


def arrangement(held: Held, deadwood: int, melds: Melds) -> Arrangement:
    return Arrangement(melds, cards_of(held - sum(map(held_of, melds))), deadwood)


def after_each_discard(held: Held, rules: Rules) -> dict[Card, tuple[int, Melds]]:
    """For each card held, in pack order, the least deadwood and best melds without it."""
    if is_plain(held, rules):
        return plain_after_each_discard(held)
    search = Search(held, rules).allow_melds()
    return {card: _as_melds(search.best(held - (1 << card))) for card in cards_of(held)}


def best_discard(held: Held, rules: Rules) -> tuple[Card, Arrangement]:
    """The discard that leaves the least deadwood (the highest, of equals), and what it leaves."""
    leaves = after_each_discard(held, rules)
    card = min(leaves, key=lambda card: (leaves[card][0], -card.rank))
    return card, arrangement(held - (1 << card), *leaves[card])


class KnockMelds:
    """Chooses the melds for a knock that names none: least deadwood, then least exposed."""

    def __init__(self, held: Held, pile: Iterable[Card], rules: Rules) -> None:
        self._held, self._pile, self._rules = held, pile, rules

    def discarding(self, card: Card | None) -> Arrangement:
        return arrangement(self._held - (1 << card if card else 0), *self.melds_without(card))

    def melds_without(self, card: Card | None) -> tuple[int, Melds]:
        held = self._held - (1 << card if card else 0)
        if is_plain(held, self._rules) and (only := only_best_melds(held)):
            return only
        return _as_melds(self._search.safest(held, self._exposure))

    @cached_property
    def _search(self) -> Search:
        return Search(self._held, self._rules).allow_melds(longest_run=13)

    @cached_property
    def _exposure(self) -> Callable[[Meld], int]:
        return cache(self._extenders)

    @cached_property
    def _unseen(self) -> int:
        """One bit for each card that the defender might hold, each joker apart."""
        seen = self._held + held_of(self._pile)
        unseen_jokers = (1 << self._rules.jokers - (seen >> JOKER)) - 1
        return ~seen & (1 << JOKER) - 1 | unseen_jokers << JOKER

    def _extenders(self, meld: Meld) -> int:
        cards = held_of(extenders(meld, self._rules.mixed_suit_runs, self._rules.ace_runs))
        return (cards | 0b11 << JOKER) & self._unseen if cards else 0


def _as_melds(solved: tuple[int, Pieces]) -> tuple[int, Melds]:
    deadwood, pieces = solved
    return deadwood, tuple(piece.cards for piece in pieces)
