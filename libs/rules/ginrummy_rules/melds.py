"""Sets and runs: which are valid, how they are written, and where they can grow."""

from collections.abc import Iterable
from typing import NamedTuple

from ginrummy_rules.cards import JOKER, Card, Cards, Held, card_of, cards_of, holds, spell, value_of
from ginrummy_rules.errors import IllegalMove
from ginrummy_rules.options import Rules

# A set in pack order, or a run in its order, so that a joker's place fixes its rank.
Meld = Cards
Melds = tuple[Meld, ...]

# A run's places go on past the king: 14 is the ace again, and 15 the two.
_HIGHEST_PLACE = {"low": 13, "high": 14, "corner": 26}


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
    """The places that a run covers, jokers included."""
    first = naturals(run)[0]
    low = first.rank - run.index(first)
    return range(low, low + len(run))


def ranks_beyond(span: range, ace_runs: str) -> tuple[list[int], list[int]]:
    """The ranks that could follow one another outwards from a run's low end, and its high end."""
    lowest = -13 if ace_runs == "corner" else 1
    below = range(span[0] - 1, lowest - 1, -1)
    above = range(span[-1] + 1, _HIGHEST_PLACE[ace_runs] + 1)
    room = 13 - len(span)
    return list(map(_rank_at, below[:room])), list(map(_rank_at, above[:room]))


def ranks_of_short_runs(ace_runs: str) -> list[tuple[int, ...]]:
    """The ranks of each run of three."""
    lows = range(1, min(13, _HIGHEST_PLACE[ace_runs] - 2) + 1)
    return [tuple(map(_rank_at, range(low, low + 3))) for low in lows]


def extenders(meld: Meld, mixed_suits: bool, ace_runs: str) -> Cards:
    """The natural cards that fit where a meld can grow. For a set, its own are among them."""
    first = naturals(meld)[0]
    if is_set(meld):
        return tuple(card_of(first.rank, suit) for suit in range(4)) if len(meld) == 3 else ()
    suits = range(4) if mixed_suits else [first.suit]
    ends = ranks_beyond(run_span(meld), ace_runs)
    return tuple(card_of(ranks[0], suit) for ranks in ends if ranks for suit in suits)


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
    run = cards if has_joker else _in_run_order(cards)
    span = run_span(run)
    if any(card.rank not in (0, _rank_at(place)) for card, place in zip(run, span, strict=True)):
        hint = ", written lowest first with each joker in its place" if has_joker else ""
        raise refusal(f"a run is in sequence{hint}")
    if span[0] < 1 or span[-1] > _HIGHEST_PLACE[rules.ace_runs] or len(run) > 13:
        if rules.ace_runs == "high":
            raise refusal("a run may end with an ace, but not go on past it")
        raise refusal("the ace is low, so a run stops at the ace and at the king")
    return run


def _in_run_order(cards: Cards) -> Cards:
    """By rank, but from above any gap, so that a run through the ace is in its order too."""
    ranked = tuple(sorted(cards, key=lambda card: card.rank))
    gap = next((at for at in range(1, len(cards)) if ranked[at].rank > ranked[at - 1].rank + 1), 0)
    return ranked[gap:] + ranked[:gap]


def _rank_at(place: int) -> int:
    return (place - 1) % 13 + 1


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
    return Arrangement(checked, loose, value_of(loose, rules))
