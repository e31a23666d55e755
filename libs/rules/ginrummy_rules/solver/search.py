"""The general solver: jokers, mixed suits, high aces, lay-offs, and the choice among equal melds.

A holding is a vector of counters packed into an integer: one for each card (for each rank when
suits do not matter), one for the jokers, and one for each place where cards can be laid off. A
*piece* is a meld or a chain of lay-offs, and uses up some counters. The lowest card left is either
loose or the first card of a piece, which gives a short recursion that is easy to remember.
Sets, lay-offs and runs that go on from the king to the ace are few, and are listed at the start.
Runs with jokers are very many, so they are grown from the cards left at each step.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from ginrummy_rules.cards import JOKER, Card, Cards, Held, card_of, cards_of, value
from ginrummy_rules.melds import Meld, is_set, naturals, ranks_beyond, run_span
from ginrummy_rules.options import Rules

_WIDTH = 4  # Counters stay under 8, which leaves the top bit to catch a borrow.
_COUNTER = (1 << _WIDTH) - 1

# A longer run splits into two, and a longer chain of lay-offs is a meld in itself.
SHORT_RUN = 6
SHORT_CHAIN = 3


class Piece(NamedTuple):
    uses: int
    cards: Cards
    onto: int | None = None  # For lay-offs, the index of the knocker's meld.


Pieces = tuple[Piece, ...]
_Run = tuple[int, int, int]  # The counters that it uses, its lowest rank, and its length.
_Way = Piece | _Run


class Search:
    """The ways to use some cards. One search answers for any part of its holding."""

    def __init__(self, held: Held, rules: Rules) -> None:
        self._mixed, self._ace_runs = rules.mixed_suit_runs, rules.ace_runs
        self._jokers = held >> JOKER
        self._plain = sorted(naturals(cards_of(held)), key=lambda card: (card.rank, card))
        kinds = [*dict.fromkeys(map(self._kind, self._plain)), JOKER]
        self._unit = {kind: 1 << _WIDTH * place for place, kind in enumerate(kinds)}
        self._kinds = kinds
        self._ladders: list[list[int]] = []  # For each kind, the units of the ranks above it.
        self._longest_run = 0
        self._values = [value(kind, rules) for kind in kinds]
        self._pieces: list[list[Piece]] = [[] for _ in kinds]
        self._card_counters = (1 << _WIDTH * len(kinds)) - 1
        self._next_unit = self._card_counters + 1
        self._places = 0
        self._guards = 8 * sum(self._unit.values())
        self._plain_units = sum(self._unit.values()) - self._unit[JOKER]
        self._least: dict[int, tuple[int, _Way | None]] = {}
        self._exposed: dict[int, list[tuple[_Way, int]]] = {}
        self._safest: dict[int, list[Cards]] = {}
        self._worths = {0: 0}
        self._grown: dict[tuple[int, int], list[_Run]] = {}
        self._spellings: dict[_Run, Piece] = {}

    def allow_melds(self, longest_run: int = SHORT_RUN) -> "Search":
        for rank in {card.rank for card in self._plain}:
            alike = [self._kind(card) for card in self._plain if card.rank == rank]
            for count in range(2, len(alike) + 1):
                for chosen in dict.fromkeys(combinations(alike, count)):
                    for jokers in range(max(0, 3 - count), min(self._jokers, 4 - count) + 1):
                        self._allow(chosen + (JOKER,) * jokers)
        if self._ace_runs != "low":
            self._allow_runs_past_the_king()
        self._longest_run = longest_run
        self._ladders = [
            [self._unit.get(Card(kind + step), 0) for step in range(1, 14 - kind.rank)]
            for kind in self._kinds[:-1]
        ]
        return self

    def allow_layoffs(self, melds: Sequence[Meld], longest: int = SHORT_CHAIN) -> "Search":
        for onto, meld in enumerate(melds):
            first = naturals(meld)[0]
            if not is_set(meld):
                suit = self._kind(first).suit
                for ranks in ranks_beyond(run_span(meld), self._ace_runs):
                    self._allow_place(onto, list(self._chains(suit, ranks[:longest])))
            elif len(meld) == 3:
                fourths = [self._kind(card) for card in self._plain if card.rank == first.rank]
                fourths += [JOKER] * self._jokers
                self._allow_place(onto, [(card,) for card in dict.fromkeys(fourths)])
        return self

    def best(self, held: Held) -> tuple[int, Pieces]:
        """The least deadwood, and pieces that leave it."""
        left = self._counters(held)
        deadwood = self._solve(left)
        pieces = []
        while left & self._card_counters:
            if first := self._least[left][1]:
                pieces.append(self._spelled(first))
            left -= first[0] if first else 1 << _WIDTH * _lowest(left)
        return deadwood, self._with_real_cards(held, pieces)

    def safest(self, held: Held, exposure: Callable[[Meld], int]) -> tuple[int, Pieces]:
        """As `best`, choosing among equals the melds whose `exposure` bits are fewest in all."""
        counters = self._counters(held)
        # With mixed suits, discards of one rank leave the same counters.
        if counters not in self._safest:
            self._safest[counters] = self._least_exposed(counters, exposure)
        pieces = [Piece(0, meld) for meld in self._safest[counters]]
        return self._solve(counters), self._with_real_cards(held, pieces)

    def _least_exposed(self, counters: int, exposure: Callable[[Meld], int]) -> list[Cards]:
        # Records without melds depend on this ranking; docs/rules.md states it.
        best: tuple[int, int, list[_Way]] = (1000, 0, [])

        def spelled(ways: list[_Way]) -> list[Cards]:
            return [self._spelled(way).cards for way in ways]

        def extend(left: int, least: int, bits: int, ways: list[_Way]) -> None:
            nonlocal best
            if not left:
                cost = bits.bit_count(), len(ways)
                if cost < best[:2] or (cost == best[:2] and spelled(ways) < spelled(best[2])):
                    best = *cost, ways
                return
            # Exposure and the count of melds only grow, so most ways fall behind at once.
            for way, exposed in self._exposed_ways(left, exposure):
                extenders = (bits | exposed).bit_count()
                if extenders > best[0]:
                    continue
                rest = left - way[0]
                if extenders == best[0] and len(ways) + 1 + (self._worth(rest) > least) > best[1]:
                    continue
                if self._solve(rest) == least:
                    extend(rest, least, bits | exposed, [*ways, way])
            lowest = _lowest(left)
            rest, loss = left - (1 << _WIDTH * lowest), self._values[lowest]
            if loss <= least and self._solve(rest) == least - loss:
                extend(rest, least - loss, bits, ways)

        extend(counters, self._solve(counters), 0, [])
        return spelled(best[2])

    def _kind(self, card: Card) -> Card:
        return card_of(card.rank, 0) if self._mixed and card != JOKER else card

    def _counters(self, held: Held) -> int:
        return self._places + sum(self._unit[self._kind(card)] for card in cards_of(held))

    def _allow_runs_past_the_king(self) -> None:
        _, past_the_ace = ranks_beyond(range(13, 15), self._ace_runs)
        for ace in (card for card in self._plain if card.rank == 1):
            lows = self._chains(ace.suit, range(13, 1, -1))
            for low, high in product(lows, [(), *self._chains(ace.suit, past_the_ace)]):
                # A whole suit is the ordinary run from ace to king.
                if 2 <= len(low) + len(high) < 12:
                    self._allow((*low[::-1], ace, *high))

    def _chains(self, suit: int, ranks: Sequence[int]) -> Iterator[Cards]:
        """Every way to fill the first few of these ranks with cards held and jokers."""
        chains: list[Cards] = [()]
        for rank in ranks:
            card = card_of(rank, suit)
            wild = [(*chain, JOKER) for chain in chains if chain.count(JOKER) < self._jokers]
            chains = [(*chain, card) for chain in chains if card in self._unit] + wild
            if not chains:
                return
            yield from chains

    def _allow(self, cards: Cards, onto: int | None = None, place: int = 0) -> None:
        uses = sum(map(self._unit.__getitem__, cards))
        self._pieces[_lowest(uses)].append(Piece(uses + place, cards, onto))

    def _allow_place(self, onto: int, chains: list[Cards]) -> None:
        if chains:
            place = self._next_unit
            self._next_unit <<= _WIDTH
            self._places += place
            self._guards += 8 * place
            for chain in chains:
                self._allow(chain, onto, place)

    def _runs(self, left: int, lowest: int, longest: int) -> list[_Run]:
        # Runs depend on which cards are left and on the jokers, not on how many of a rank.
        present = (left | left >> 1 | left >> 2) & self._plain_units
        key = present | left & self._unit[JOKER] * _COUNTER, longest
        if key not in self._grown:
            self._grown[key] = self._grow_runs(left, lowest, longest)[::-1]
        return self._grown[key]

    def _grow_runs(self, left: int, lowest: int, longest: int) -> list[_Run]:
        """The runs worth trying that hold the lowest card left.

        A joker seldom need stand for a card that is itself at hand, since the two could change
        places. The exception is a card that joins just one other and the second joker.
        """
        if lowest >= len(self._ladders):
            return []
        ladder, rank, wild = self._ladders[lowest], self._kinds[lowest].rank, self._unit[JOKER]
        jokers = left // wild & _COUNTER
        runs = []
        for before in range(min(jokers, rank - 1) + 1):
            growing = [((1 << _WIDTH * lowest) + before * wild, 0, 1, jokers - before)]
            for uses, climbed, plain, spare in growing:
                length = before + 1 + climbed
                if length >= 3 and plain >= 2:
                    runs.append((uses, rank - before, length))
                for unit in ladder[climbed : longest - before - 1]:
                    length += 1
                    if left & unit * _COUNTER:
                        if spare == 2:
                            growing.append((uses + wild, length - before - 1, plain, 0))
                        uses, plain = uses + unit, plain + 1
                    elif spare:
                        uses, spare = uses + wild, spare - 1
                    else:
                        break
                    if length >= 3 and plain >= 2:
                        runs.append((uses, rank - before, length))
        return runs

    def _spelled(self, way: _Way) -> Piece:
        if isinstance(way, Piece):
            return way
        if way not in self._spellings:
            uses, low, length = way
            places = _plain_run(self._kinds[_lowest(uses)].suit, low, length)
            cards = tuple(card if uses & self._unit.get(card, 0) else JOKER for card in places)
            self._spellings[way] = Piece(uses, cards)
        return self._spellings[way]

    def _fitting(self, left: int, lowest: int) -> list[Piece]:
        guards = self._guards
        return [p for p in self._pieces[lowest] if ((left | guards) - p.uses) & guards == guards]

    def _solve(self, left: int) -> int:
        if not left & self._card_counters:
            return 0
        if known := self._least.get(left):
            return known[0]
        lowest = _lowest(left)
        least, first = 1000, None
        ways: list[_Way] = [*self._runs(left, lowest, SHORT_RUN), *self._fitting(left, lowest)]
        for piece in ways:
            deadwood = self._solve(left - piece[0])
            if deadwood < least:
                least, first = deadwood, piece
                if not least:
                    break
        if self._values[lowest] < least:
            deadwood = self._values[lowest] + self._solve(left - (1 << _WIDTH * lowest))
            if deadwood < least:
                least, first = deadwood, None
        self._least[left] = least, first
        return least

    def _exposed_ways(self, left: int, exposure: Callable[[Meld], int]) -> list[tuple[_Way, int]]:
        """Each meld for the lowest card left, with its exposure, the most promising first."""
        if left not in self._exposed:
            lowest = _lowest(left)
            suit = self._kinds[lowest].suit
            # What extends a run depends on its ranks, and not on where its jokers are.
            ways: list[tuple[_Way, int]] = [
                (run, exposure(_plain_run(suit, run[1], run[2])))
                for run in self._runs(left, lowest, self._longest_run)
            ]
            ways += [(piece, exposure(piece.cards)) for piece in self._fitting(left, lowest)]
            self._exposed[left] = sorted(ways, key=lambda way: way[1].bit_count())
        return self._exposed[left]

    def _worth(self, left: int) -> int:
        """What these cards count if none melds."""
        if left not in self._worths:
            lowest = _lowest(left)
            self._worths[left] = self._values[lowest] + self._worth(left - (1 << _WIDTH * lowest))
        return self._worths[left]

    def _with_real_cards(self, held: Held, pieces: Sequence[Piece]) -> Pieces:
        if not self._mixed:
            return tuple(pieces)
        spare: dict[Card, list[Card]] = {}
        for card in cards_of(held):
            spare.setdefault(self._kind(card), []).append(card)
        return tuple(
            piece._replace(cards=tuple(spare[kind].pop(0) for kind in piece.cards))
            for piece in pieces
        )


def _lowest(counters: int) -> int:
    return ((counters & -counters).bit_length() - 1) // _WIDTH


@cache
def _plain_run(suit: int, low: int, length: int) -> Cards:
    return tuple(card_of(rank, suit) for rank in range(low, low + length))
