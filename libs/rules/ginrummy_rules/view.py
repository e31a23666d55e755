"""What one viewer knows: the table, and their own cards."""

from collections.abc import Callable
from typing import NamedTuple

from ginrummy_rules.cards import Card, Cards, Held, cards_of, held_of
from ginrummy_rules.events import Dealt, Event, Knocked, Played
from ginrummy_rules.moves import Move
from ginrummy_rules.options import Rules
from ginrummy_rules.seats import Seat
from ginrummy_rules.table import Phase, Table


class Holding(NamedTuple):
    """A seat's own cards."""

    held: Held = 0
    draws: Cards = ()  # The cards drawn from the stock this hand, in order.


class View(NamedTuple):
    """All that a bot, or the check of a move, gets to see. A spectator has no seat."""

    table: Table
    seat: Seat | None = None
    holding: Holding = Holding()

    @property
    def rules(self) -> Rules:
        return self.table.setting.rules

    @property
    def phase(self) -> Phase:
        return self.table.phase

    @property
    def cards(self) -> Cards:
        return cards_of(self.holding.held)

    @property
    def drawn(self) -> Card | None:
        """The card that this seat has just drawn or taken, until it discards."""
        table = self.table
        if table.turn != self.seat or not (table.is_discarding and table.history):
            return None
        return table.just_taken or self.holding.draws[-1]


Bot = Callable[[View], Move]


def hold(holding: Holding, seat: Seat, event: Event) -> Holding:
    """A seat's cards after an event, which must be projected for that seat."""
    held, draws = holding
    if isinstance(event, Played):
        player, action, card = event
        if player != seat or not card:
            return holding
        if action == "discard":
            return Holding(held - (1 << card), draws)
        return Holding(held + (1 << card), (*draws, card) if action == "draw" else draws)
    if isinstance(event, Knocked) and event.seat == seat and event.discard:
        return Holding(held - (1 << event.discard), draws)
    return Holding(held_of(event.hands.of(seat))) if isinstance(event, Dealt) else holding
