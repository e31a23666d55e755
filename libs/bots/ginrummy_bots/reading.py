"""What `medium` reads from the table: which cards are live, and which the opponent may want."""

from functools import cache, lru_cache
from itertools import combinations
from operator import itemgetter

from ginrummy_bots.partners import ALL_NATURALS, partners, within_reach
from ginrummy_rules import JOKER, Card, Rules, View
from ginrummy_rules.cards import NATURALS, Cards, Held, card_of, cards_of, held_of, pack, value
from ginrummy_rules.melds import Meld, Melds, extenders, is_set, naturals
from ginrummy_rules.seats import other

SHUNNED = 0.4  # How much less likely a card is held when its neighbour was thrown or passed.
_RANKS = {card: card.rank for card in (*NATURALS, JOKER)}


class Reading:
    def __init__(self, view: View) -> None:
        assert view.seat
        table, opponent = view.table, other(view.seat)
        self._runs = view.rules.mixed_suit_runs, view.rules.ace_runs
        self._theirs = held_of(table.taken_by(opponent)) & ALL_NATURALS
        self._unseen = ALL_NATURALS & ~(view.holding.held | held_of(table.pile) | self._theirs)
        hidden = view.rules.hand_size - self._theirs.bit_count()
        self._share = hidden / (hidden + table.stock_count)
        self._shunned = 0
        for card in table.pile:  # Every card in the pile was either thrown or passed by them.
            if card != JOKER:
                self._shunned |= within_reach(card, False, 1)
        values = card_values(view.rules.joker_value, view.rules.ace_value)
        self.lowest_unseen = [points for card, points in values.items() if self._unseen >> card & 1]

    def danger(self, card: Card) -> float:
        """The chance that the opponent holds two cards that meld with this one."""
        if card == JOKER:
            return 1.0
        safe, possible = 1.0, self._unseen | self._theirs
        for pair in partners(card, *self._runs):
            if pair & possible == pair:
                unsure = (pair & self._unseen).bit_count()
                safe *= 1 - self._share**unsure * SHUNNED ** bool(
                    pair & self._unseen & self._shunned
                )
        return 1 - safe

    def outs(self, loose: Held, melds: Melds) -> dict[Card, Held]:
        """Each unseen card that would meld, with the loose cards that it would meld with."""
        outs = {card: 0 for meld in melds for card in _extenders(meld, *self._runs)}
        # A long meld can lend a card to a new one.
        spare = [card for meld in melds if len(meld) > 3 for card in _lendable(meld)]
        for one, two in combinations(sorted([*cards_of(loose), *spare], key=_RANKS.__getitem__), 2):
            for card in _completers(one, two, *self._runs):
                outs[card] = (1 << one | 1 << two) & loose or outs.get(card, 0)
        return {card: melded for card, melded in outs.items() if self._unseen >> card & 1}


@cache
def card_values(joker_value: int, ace_value: int) -> dict[Card, int]:
    """What each card counts, lowest first. Whole rules would be slow to look up by."""
    rules = Rules(joker_value=joker_value, ace_value=ace_value)
    return dict(sorted(((card, value(card, rules)) for card in pack(1)), key=itemgetter(1)))


def _lendable(meld: Meld) -> Meld:
    return meld if is_set(meld) else (meld[0], meld[-1])


@cache
def _completers(one: Card, two: Card, mixed_suits: bool, ace_runs: str) -> tuple[Card, ...]:
    pair = 1 << one | 1 << two
    return tuple(card for card in NATURALS if pair in partners(card, mixed_suits, ace_runs))


@lru_cache(4096)
def _extenders(meld: Meld, mixed_suits: bool, ace_runs: str) -> Cards:
    if is_set(meld):  # Even a full one, where the card would free a joker.
        return tuple(card_of(naturals(meld)[0].rank, suit) for suit in range(4))
    return extenders(meld, mixed_suits, ace_runs)
