"""Why a move was a mistake, in a sentence made of facts that the player could have had."""

import numpy as np

from ginrummy_bots.learned.arrays import Flags, Ints
from ginrummy_bots.learned.beliefs import MELDS, believe
from ginrummy_bots.learned.observations import observations_of
from ginrummy_bots.learned.policy import Policy
from ginrummy_bots.learned.solver import deadwood as deadwood_of
from ginrummy_bots.partners import neighbours
from ginrummy_bots.review.findings import Alternative
from ginrummy_rules import JOKER, BigGin, Card, Discard, Knock, Take, View
from ginrummy_rules.cards import Held, cards_of, spell
from ginrummy_rules.melds import Meld
from ginrummy_rules.seats import other
from ginrummy_rules.solver.arrange import after_each_discard, best_melds, least_deadwood

_NAMED_OUTS = 4


def reason_for(
    policy: Policy, view: View, played: Alternative, better: Alternative, knock_results: Ints
) -> str:
    facts = _Facts(policy, view)
    rules = view.rules
    match played.move, better.move:
        case _, BigGin():
            return f"Every card melded, which was big gin, for a bonus of {rules.big_gin_bonus}."
        case BigGin(), _:
            return f"Gin pays {rules.gin_bonus} here, and big gin only {rules.big_gin_bonus}."
        case _, Knock(card) if not better.deadwood:
            return (
                f"Knocking with {card} was gin, which cannot be undercut and scores "
                f"{rules.gin_bonus} plus the opponent's deadwood."
            )
        case Knock(card), Knock(instead):
            return _which_knock(card, played.deadwood, instead, better.deadwood, knock_results)
        case Knock(), Discard(instead):
            return facts.knocked_too_soon(played.deadwood, instead, knock_results)
        case Discard(card), Knock():
            return facts.failed_to_knock(better.deadwood, card, knock_results)
        case Discard(card), Discard(instead):
            return facts.wrong_discard(card, instead)
        case Take(), _:
            return facts.took(played.deadwood)
        case _:
            return facts.refused(better.deadwood)


def _which_knock(card: Card, left: int, instead: Card, could_leave: int, results: Ints) -> str:
    if left > could_leave:
        return f"Knocking with {instead} leaves {could_leave} deadwood, and with {card} {left}."
    return (
        f"This knock is undercut {_often(results < 0)}, and knocking with {instead} "
        "shows melds that leave the opponent less to lay off."
    )


class _Facts:
    def __init__(self, policy: Policy, view: View) -> None:
        self._policy, self._view, self._observations = policy, view, observations_of([view])
        self._held, self._rules = view.holding.held, view.rules
        unseen = int(self._observations.unseen[0])
        self._unseen = cards_of(unseen)

    def knocked_too_soon(self, deadwood: int, instead: Card, results: Ints) -> str:
        risk, won = float((results < 0).mean()), results[results > 0]
        knock = f"A knock with {deadwood} deadwood"
        if risk >= 0.1 or not len(won):
            cost = f"{knock} is undercut {_often(results < 0)} here"
        else:
            cost = f"{knock} wins only about {_counted(round(won.mean()), 'point')} here"
        kept = self._held - (1 << instead)
        if gins := self._gin_outs(kept):
            return f"{cost}, while playing on left {_outs(gins)} for gin."
        if outs := self._outs(kept):
            return f"{cost}, while playing on left {_outs(outs)} to improve."
        return f"{cost}, while playing on kept the chance of an undercut."

    def failed_to_knock(self, deadwood: int, card: Card, results: Ints) -> str:
        kept, won = self._held - (1 << card), results[results > 0]
        pays = f", for about {_counted(round(won.mean()), 'point')}" if len(won) else ""
        knock = f"A knock with {deadwood} deadwood wins {_often(results > 0)} here{pays}"
        if self._view.table.stock_count <= 2:
            return f"{knock}, and the stock had run out."
        return f"{knock}, while playing on left {_outs(self._gin_outs(kept))} for gin."

    def refused(self, could_leave: int) -> str:
        card, now = self._view.table.pile[-1], least_deadwood(self._held, self._rules)
        if not could_leave:
            return f"Taking {card} would have made gin."
        if self._view.phase == "last_discard":
            return (
                f"Taking {card} allowed a knock with {could_leave} deadwood before the hand died."
            )
        change = f"brings the deadwood from {now} to {could_leave}"
        if meld := self._meld_with(card):
            return f"Taking {card} makes {spell(meld)} and {change}."
        gained = [
            o for o in self._outs(self._held + (1 << card)) if o not in self._outs(self._held)
        ]
        if could_leave > self._view.table.hand.knock_limit and gained:
            return f"Taking {card} {change} and adds {_outs(gained)}."
        knock = (
            ", enough to knock" if could_leave <= self._view.table.hand.knock_limit < now else ""
        )
        return f"Taking {card} {change}{knock}."

    def took(self, left: int) -> str:
        card, now = self._view.table.pile[-1], least_deadwood(self._held, self._rules)
        if self._view.phase == "last_discard":
            return f"Taking {card} forced a knock with {left} deadwood, at the risk of an undercut."
        does = "melds" if self._meld_with(card) else "melds with nothing"
        saves = f"saves only {now - left} deadwood" if left < now else "saves no deadwood"
        joint = "but" if does == "melds" else "and"
        if gins := self._gin_outs(self._held):
            return f"{card} {does} {joint} {saves}, while a draw had {_outs(gins)} for gin."
        if outs := self._outs(self._held):
            return f"{card} {does} {joint} {saves}, while a draw had {_outs(outs)}."
        return f"{card} {does} {joint} {saves}, and taking it shows the opponent a card."

    def wrong_discard(self, card: Card, instead: Card) -> str:
        """Of the ways in which the two discards differ, the one that probably matters most."""
        kept, could_keep = self._held - (1 << card), self._held - (1 << instead)
        left, could_leave = (least_deadwood(each, self._rules) for each in (kept, could_keep))
        whole, melds = best_melds(self._held, self._rules)
        deadwood = f"leaves {left} deadwood, where {instead} leaves {could_leave}"
        broken = next((meld for meld in melds if card in meld), None)
        if broken and left > whole:
            return f"Discarding {card} breaks {spell(broken)} and {deadwood}."
        if card == JOKER:
            return "A joker melds with almost anything, in either player's hand."
        wanted = believe(self._policy.nets.belief, self._observations).cards[0, :, MELDS]
        danger, safer = float(wanted[card - 1]), float(wanted[instead - 1])
        outs, more = self._outs(kept), self._outs(could_keep)
        gins, more_gins = self._gin_outs(kept), self._gin_outs(could_keep)
        lost = [out for out in more if out not in outs]
        weighed = {
            f"Discarding {card} leaves {_outs(gins)} for gin, "
            f"where {instead} leaves {_outs(more_gins)}.": 3.0 * (len(more_gins) - len(gins)),
            f"Discarding {card} gives up {_outs(lost)}, leaving {len(outs)} "
            f"where {instead} leaves {len(more)}.": 1.5 * (len(more) - len(outs)),
            f"{self._shown_interest(card)} would meld {card} about {danger:.0%} of the time, "
            f"against {safer:.0%} for {instead}.": 14 * (danger - safer),
            f"Discarding {card} {deadwood}.": 0.3 * (left - could_leave),
        }
        sentence = max(weighed, key=weighed.__getitem__)
        if weighed[sentence] > 0.5:
            return sentence
        live, fewer = (self._live_neighbours(each) for each in (card, instead))
        if live > fewer:
            return (
                f"{card} had {_counted(live, 'unseen card')} to build a meld with, "
                f"and {instead} had {fewer}."
            )
        return (
            f"Discarding {card} leaves {left} deadwood and {_outs(outs)}, "
            f"where {instead} leaves {could_leave} and {_outs(more)}."
        )

    def _shown_interest(self, card: Card) -> str:
        assert self._view.seat
        taken = self._view.table.taken_by(other(self._view.seat))
        near = [each for each in taken if neighbours(card, False) >> each & 1]
        return f"The opponent took {' and '.join(map(str, near))}, and" if near else "The opponent"

    def _live_neighbours(self, card: Card) -> int:
        near = 0 if card == JOKER else neighbours(card, False)
        return sum(near >> each & 1 for each in self._unseen)

    def _meld_with(self, card: Card) -> Meld | None:
        leaves = after_each_discard(self._held + (1 << card), self._rules)
        del leaves[card]
        return next((meld for meld in min(leaves.values())[1] if card in meld), None)

    def _outs(self, held: Held) -> list[Card]:
        """The unseen cards that would join a meld."""
        now, kept, _ = self._with_each_unseen(held)
        return [card for card, left in zip(self._unseen, kept, strict=True) if left <= now]

    def _gin_outs(self, held: Held) -> list[Card]:
        _, _, shed = self._with_each_unseen(held)
        return [card for card, left in zip(self._unseen, shed, strict=True) if not left]

    def _with_each_unseen(self, held: Held) -> tuple[int, Ints, Ints]:
        """The deadwood now; with each unseen card added; and then after the best discard."""
        kept, shed = self._policy.solve(held + (1 << np.array(self._unseen, np.int64)))
        return least_deadwood(held, self._rules), deadwood_of(kept), deadwood_of(shed)


def _outs(cards: list[Card]) -> str:
    named = f" ({spell(cards)})" if 0 < len(cards) <= _NAMED_OUTS else ""
    return f"{_counted(len(cards), 'out')}{named}" if cards else "no outs"


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _often(happens: Flags) -> str:
    share = 5 * round(20 * float(happens.mean()))
    return {0: "almost never", 100: "almost always"}.get(share, f"about {share}% of the time")
