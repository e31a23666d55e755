"""What a player could count for themselves in a position, and the words for those counts."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from ginrummy_bots.hard import hard
from ginrummy_bots.learned.arrays import Ints
from ginrummy_bots.learned.beliefs import MELDS, Beliefs, believe
from ginrummy_bots.learned.observations import observations_of
from ginrummy_bots.learned.policy import Policy
from ginrummy_bots.learned.solver import deadwood as deadwood_of
from ginrummy_bots.partners import neighbours
from ginrummy_rules import Card, Discard, Knock, Played, View
from ginrummy_rules.cards import Held, cards_of, spell
from ginrummy_rules.melds import Meld
from ginrummy_rules.notation.counts import counted
from ginrummy_rules.seats import other
from ginrummy_rules.solver.arrange import after_each_discard, least_deadwood
from ginrummy_rules.table import advance
from ginrummy_rules.view import hold

_NAMED_OUTS = 4


class Exchange(NamedTuple):
    """Taking the upcard, and then discarding."""

    taken: Card
    thrown: Card
    kept: Held
    deadwood: int
    meld: Meld | None  # The one that the taken card is then in.


class Facts:
    def __init__(self, policy: Policy, view: View) -> None:
        self.view, self.held = view, view.holding.held
        self._policy, self._observations = policy, observations_of([view])
        self.unseen = cards_of(int(self._observations.unseen[0]))

    @cached_property
    def beliefs(self) -> Beliefs:
        return believe(self._policy.nets.belief, self._observations)

    def least_exchange(self) -> Exchange:
        """With whichever discard leaves the least deadwood."""
        exchanges = self._exchanges()
        return min(exchanges.values(), key=lambda each: (each.deadwood, each.thrown))

    def best_exchange(self) -> Exchange:
        """With the discard that `hard` would make, so that the next hint agrees."""
        (table, seat, holding), taken = self.view, self.view.table.pile[-1]
        assert seat
        take = Played(seat, "take", taken)
        move = hard(View(advance(table, take), seat, hold(holding, seat, take)))
        return (
            self._exchanges()[move.card]
            if isinstance(move, Discard | Knock)
            else self.least_exchange()
        )

    def without(self, card: Card) -> Held:
        return self.held - (1 << card)

    def deadwood(self, held: Held) -> int:
        return least_deadwood(held, self.view.rules)

    def outs(self, held: Held) -> list[Card]:
        """The unseen cards that would join a meld, and so add no deadwood."""
        now, (kept, _) = self.deadwood(held), self._with_each_unseen(held)
        return [card for card, left in zip(self.unseen, kept, strict=True) if left <= now]

    def gin_outs(self, held: Held) -> list[Card]:
        _, shed = self._with_each_unseen(held)
        return [card for card, left in zip(self.unseen, shed, strict=True) if not left]

    def danger(self, card: Card) -> float:
        """The chance that the opponent could meld it."""
        return float(self.beliefs.cards[0, card - 1, MELDS])

    def taken_near(self, card: Card) -> list[Card]:
        """The cards that the opponent took, which could share a meld with this one."""
        assert self.view.seat
        taken = self.view.table.taken_by(other(self.view.seat))
        return [each for each in taken if self._neighbours(card) >> each & 1]

    def unseen_neighbours(self, card: Card) -> int:
        return sum(self._neighbours(card) >> each & 1 for each in self.unseen)

    def _neighbours(self, card: Card) -> Held:
        return neighbours(card, self.view.rules.mixed_suit_runs, self.view.rules.ace_runs)

    def _exchanges(self) -> dict[Card, Exchange]:
        taken = self.view.table.pile[-1]
        full = self.held + (1 << taken)
        return {
            thrown: Exchange(
                taken,
                thrown,
                full - (1 << thrown),
                left,
                next((m for m in melds if taken in m), None),
            )
            for thrown, (left, melds) in after_each_discard(full, self.view.rules).items()
            if thrown != taken
        }

    def _with_each_unseen(self, held: Held) -> tuple[Ints, Ints]:
        """The deadwood with each unseen card added, and then after the best discard."""
        kept, shed = self._policy.solve(held + (1 << np.array(self.unseen, np.int64)))
        return deadwood_of(kept), deadwood_of(shed)


def outs_phrase(cards: list[Card]) -> str:
    named = f" ({spell(cards)})" if 0 < len(cards) <= _NAMED_OUTS else ""
    return f"{counted(len(cards), 'out')}{named}" if cards else "no outs"


def often(chance: float) -> str:
    share = 5 * round(20 * chance)
    return {0: "almost never", 100: "almost always"}.get(share, f"about {share}% of the time")
