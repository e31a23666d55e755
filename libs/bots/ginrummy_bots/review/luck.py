"""A hand seen with every card open: what the deal and each draw were worth.

Luck is what came, less the mean of all that could as well have come. It therefore averages zero
whoever is playing, and however good or bad the net's values are.
"""

from random import Random

import numpy as np

from ginrummy_bots.learned.arrays import BITS, NATURAL_BITS, Floats, Ints, spread
from ginrummy_bots.learned.observations import DISCARD, Observations, observations_of, stakes_of
from ginrummy_bots.learned.outcomes import POINTS, WORTH
from ginrummy_bots.learned.policy import Policy, as_number, policy_for
from ginrummy_bots.review.chances import Estimate
from ginrummy_bots.review.replaying import ReplayedEvent
from ginrummy_rules import JOKER, BigGin, Draw, Pass, View
from ginrummy_rules.cards import cards_of, held_of
from ginrummy_rules.events import Dealt, Played
from ginrummy_rules.findings import Luck
from ginrummy_rules.play.game import Game
from ginrummy_rules.seats import SEATS
from ginrummy_rules.view import Holding


def luck_in(replay: list[ReplayedEvent]) -> tuple[Luck, list[Estimate]]:
    """Seat 1's luck, and each seat's estimate of the hand as it went on."""
    dealt, extra = _without_extra_card(replay[0].after)
    policy = policy_for(dealt.table.rules)
    # The two hands could as well have gone to the other seats.
    (first, swapped_first), (swapped_second, second) = (
        [_opening(policy, View(dealt.table, seat, Holding(held))) for held, _ in dealt.holdings]
        for seat in SEATS
    )
    deal = float((first - second - swapped_first + swapped_second)[POINTS]) / 2
    # Both were valued as if on the move, which only one of them is.
    lead = float(first[WORTH] - second[WORTH]) / 2
    estimates = [Estimate(replay[0].at, 1, lead), Estimate(replay[0].at, 2, -lead)]
    draws = 0.0
    for at, event, after, choice in replay:
        if extra and isinstance(event, Dealt):
            event = extra
        if isinstance(event, Played) and event.action == "draw" and event.card:
            could_come = _stock(after) + (1 << event.card)
            observations = observations_of([after.view(event.seat)])
            cards, values = _after_each(
                policy, observations, observations.held - (1 << event.card), could_come
            )
            came = values[cards == 1 << event.card][0]
            draws += float(came[POINTS] - values[:, POINTS].mean()) * (3 - 2 * event.seat)
            estimates.append(Estimate(at, event.seat, float(came[WORTH])))
        elif choice and choice.view.seat and not isinstance(choice.move, Draw | Pass | BigGin):
            observations = observations_of([choice.view])
            options = policy.options(observations, policy.holdings(observations, thorough=True))
            worth = options.value[options.move == as_number(choice.move), WORTH].max()
            estimates.append(Estimate(at, choice.view.seat, float(worth)))
    unit = stakes_of(dealt.table, 1).unit
    return Luck(round(deal * unit, 2), round(draws * unit, 2)), estimates


def _without_extra_card(dealt: Game) -> tuple[Game, Played | None]:
    """A deal with an extra card, as an even deal and a draw."""
    table, seat = dealt.table, dealt.table.turn
    if not (seat and table.is_discarding):
        return dealt, None
    held = dealt.holdings.of(seat).held
    card = Random(held).choice(cards_of(held))  # Not the last, since people write cards sorted.
    even = dealt._replace(
        table=table._replace(stock_count=table.stock_count + 1),
        holdings=dealt.holdings.put(seat, Holding(held - (1 << card))),
    )
    return even, Played(seat, "draw", card)


def _stock(game: Game) -> int:
    """The cards in the stock, which are known even where a record does not give their order."""
    pack = NATURAL_BITS + (game.table.rules.jokers << JOKER)
    return pack - sum(held for held, _ in game.holdings) - held_of(game.table.pile)


def _opening(policy: Policy, view: View) -> Floats:
    """The value of a hand as dealt: the better of taking the upcard and an average draw."""
    observations = observations_of([view._replace(table=view.table._replace(phase="first_draw"))])
    observations = observations._replace(phase=np.array([DISCARD]))
    drawing = observations._replace(stock=observations.stock - 1)
    value: Floats = _after_each(policy, drawing, observations.held, int(observations.unseen[0]))[
        1
    ].mean(axis=0)
    if upcard := view.table.hand.first_upcard:
        card = 1 << upcard
        taking = observations._replace(pile=observations.pile - card, top=np.array([upcard]))
        value = np.maximum(value, _after_each(policy, taking, observations.held, card)[1][0])
    return value


def _after_each(
    policy: Policy, observations: Observations, held: Ints, among: int
) -> tuple[Ints, Floats]:
    """Each of these cards, and the position's value with that card just added to the holding."""
    cards = np.repeat(BITS, spread(np.array([among]))[0])
    each = observations.only(np.zeros(len(cards), np.int64))._replace(held=held + cards)
    options = policy.options(each, policy.holdings(each))
    return cards, options.value[options.best]
