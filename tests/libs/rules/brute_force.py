"""The rulebook read as naively as possible, sharing no logic with the solver."""

from functools import cache
from itertools import combinations
from typing import NamedTuple

from ginrummy_rules.cards import JOKER, pack


class Meld(NamedTuple):
    cards: tuple  # A run's are ascending, with each joker in its place.
    low: int | None  # A run's first rank, or None for a set.


def worth(cards, rules):
    special = {0: rules.joker_value, 1: rules.ace_value}
    return sum(special.get(card.rank, min(card.rank, 10)) for card in cards)


def sequences(length, rules):
    """The ranks of every run of this length."""
    ace_to_king = [*range(1, 14)]
    line = ace_to_king + {"low": [], "high": [1], "corner": ace_to_king[:-1]}[rules.ace_runs]
    every = [line[at : at + length] for at in range(len(line) - length + 1)]
    return every if length < 13 else [ace_to_king] * (length == 13)


def less(cards, gone):
    left = list(cards)
    for card in gone:
        left.remove(card)
    return tuple(left)


def readings(cards, rules):
    """Every meld that exactly these cards can be."""
    plain = [card for card in cards if card != JOKER]
    by_rank = {card.rank: card for card in plain}
    if len(cards) < 3 or len(plain) < 2:
        return []
    if len(by_rank) == 1:
        return [Meld(tuple(sorted(cards)), None)] if len(cards) <= 4 else []
    one_suit = len({card.suit for card in plain}) == 1
    if len(by_rank) < len(plain) or not (one_suit or rules.mixed_suit_runs):
        return []
    return [
        Meld(tuple(by_rank.get(rank, JOKER) for rank in ranks), ranks[0])
        for ranks in sequences(len(cards), rules)
        if set(by_rank) <= set(ranks)
    ]


class Solver:
    """Tries every subset of some cards as a meld."""

    def __init__(self, cards, rules):
        self.rules = rules
        subsets = {each for size in range(3, 14) for each in combinations(sorted(cards), size)}
        self.melds = [meld for subset in subsets for meld in readings(subset, rules)]
        self.least = cache(self._least)

    def _with_first(self, cards):
        held, jokers = set(cards), cards.count(JOKER)
        for meld in self.melds:
            fits = cards[0] in meld.cards and held.issuperset(meld.cards)
            if fits and meld.cards.count(JOKER) <= jokers:
                yield meld, less(cards, meld.cards)

    def _least(self, cards):
        """The least deadwood of some of the cards, which must be sorted."""
        if not cards:
            return 0
        loose = worth(cards[:1], self.rules) + self.least(cards[1:])
        return min([loose, *(self.least(rest) for _, rest in self._with_first(cards))])

    def best_arrangements(self, cards):
        if not cards:
            yield []
            return
        if worth(cards[:1], self.rules) + self.least(cards[1:]) == self.least(cards):
            yield from self.best_arrangements(cards[1:])
        for meld, rest in self._with_first(cards):
            if self.least(rest) == self.least(cards):
                yield from ([meld, *others] for others in self.best_arrangements(rest))


def grown(meld, card, rules):
    """What a meld can become when a card is laid off on it."""
    natural = next(each for each in meld.cards if each != JOKER)
    if meld.low is None:
        fits = len(meld.cards) < 4 and card.rank in (0, natural.rank)
        return [Meld((*meld.cards, card), None)] if fits else []
    if card != JOKER and card.suit != natural.suit and not rules.mixed_suit_runs:
        return []
    if card != JOKER and len(meld.cards) == 12 and rules.ace_runs != "low":
        return readings((*meld.cards, card), rules)
    ways = []
    for ranks in sequences(len(meld.cards) + 1, rules):
        if ranks[1] == meld.low and card.rank in (0, ranks[0]):
            ways.append(Meld((card, *meld.cards), ranks[0]))
        if ranks[0] == meld.low and card.rank in (0, ranks[-1]):
            ways.append(Meld((*meld.cards, card), meld.low))
    return ways


def as_melds(written, rules):
    return tuple(next(m for m in readings(cards, rules) if m.cards == cards) for cards in written)


def best_defence(cards, knock, rules):
    """The least deadwood after laying off any cards, one at a time, anywhere."""
    cards, solver = tuple(sorted(cards)), Solver(cards, rules)
    if rules.layoffs == "never" or (rules.layoffs == "except_gin" and knock.deadwood == 0):
        return solver.least(cards)
    seen, least = set(), 1000
    pending = [(cards, as_melds(knock.melds, rules))]
    while pending:
        hand, table = pending.pop()
        shape = hand, tuple((len(meld.cards), meld.low) for meld in table)
        if shape in seen:
            continue
        seen.add(shape)
        least = min(least, solver.least(hand))
        pending += [
            (less(hand, [card]), (*table[:index], bigger, *table[index + 1 :]))
            for card in set(hand)
            for index, meld in enumerate(table)
            for bigger in grown(meld, card, rules)
        ]
    return least


def knock_melds(cards, pile, rules):
    """The melds for a knock that names none, by the steps in docs/rules.md."""
    cards = tuple(sorted(cards))
    unseen = less(pack(rules.jokers), [*cards, *pile])

    def number(card):
        return card.rank if rules.mixed_suit_runs and card != JOKER else int(card)

    def listed(melds):
        def lowest(meld):
            return min((card.rank, number(card)) for card in meld.cards if card != JOKER)

        return [cards for _, cards in sorted((lowest(m), [*map(number, m.cards)]) for m in melds)]

    def ranking(melds):
        exposure = sum(any(grown(meld, card, rules) for meld in melds) for card in unseen)
        return exposure, len(melds), listed(melds)

    chosen = listed(min(Solver(cards, rules).best_arrangements(cards), key=ranking))
    spare, real = list(cards), []
    for meld in chosen:
        real.append(tuple(spare.pop([*map(number, spare)].index(each)) for each in meld))
    return tuple(real)
