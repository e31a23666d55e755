"""Which cards go together in a meld."""

from functools import cache, reduce
from itertools import combinations
from operator import or_

from ginrummy_rules.cards import JOKER, NATURALS, Card, Held, card_of, cards_of, held_of
from ginrummy_rules.melds import ranks_of_short_runs
from ginrummy_rules.options import Rules

ALL_NATURALS = held_of(NATURALS)


@cache
def partners(card: Card, mixed_suits: bool, ace_runs: str = "low") -> tuple[Held, ...]:
    """Each pair of natural cards that makes a meld of three with this natural card."""
    suits = range(4) if mixed_suits else [card.suit]
    alike = [card_of(card.rank, suit) for suit in range(4) if suit != card.suit]
    pairs = [held_of(pair) for pair in combinations(alike, 2)]
    for ranks in (each for each in ranks_of_short_runs(ace_runs) if card.rank in each):
        one, two = (rank for rank in ranks if rank != card.rank)
        pairs += [held_of([card_of(one, a), card_of(two, b)]) for a in suits for b in suits]
    return tuple(pairs)


@cache
def neighbours(card: Card, mixed_suits: bool = False, ace_runs: str = "low") -> Held:
    """The natural cards that could share a meld of three with this one. A joker has none."""
    return 0 if card == JOKER else reduce(or_, partners(card, mixed_suits, ace_runs))


@cache
def within_reach(card: Card, mixed_suits: bool, reach: int) -> Held:
    """The other cards of this card's rank, and those within reach of it in a run."""
    return held_of(
        near
        for near in NATURALS
        if near != card
        and abs(near.rank - card.rank) <= (reach if mixed_suits or near.suit == card.suit else 0)
    )


def forms_meld(card: Card, held: Held, rules: Rules) -> bool:
    """Whether some meld holds this card and otherwise only cards of the holding."""
    mixed, jokers = rules.mixed_suit_runs, held >> JOKER
    if card == JOKER:
        plain = cards_of(held & ALL_NATURALS)
        return any(held & within_reach(each, mixed, 2 + jokers) for each in plain)
    if jokers:
        return bool(held & within_reach(card, mixed, 1 + jokers))
    return any(held & pair == pair for pair in partners(card, mixed, rules.ace_runs))
