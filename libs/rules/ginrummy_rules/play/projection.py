"""The one place that decides who sees what."""

from typing import assert_never

from ginrummy_rules.events import (
    Created,
    Dealt,
    Defended,
    DrewForDeal,
    Event,
    GameEnded,
    HandEnded,
    Joined,
    Knocked,
    Played,
    Revealed,
)
from ginrummy_rules.seats import SEATS, Pair, Seat

_UNSEEN_DRAWS = {seat: Played(seat, "draw") for seat in SEATS}


def project(event: Event, viewer: Seat | None) -> Event:
    """The event as a seat sees it, or a spectator with None.

    An event that holds a secret is built anew from its visible parts, so a field added later
    stays hidden until it is named here.
    """
    if isinstance(event, Played):  # Most events are, and `match` is slow.
        return (
            _UNSEEN_DRAWS[event.seat] if event.action == "draw" and event.seat != viewer else event
        )
    match event:
        case Dealt():
            hands = Pair(
                event.hands.first if viewer == 1 else (), event.hands.second if viewer == 2 else ()
            )
            return Dealt(
                dealer=event.dealer,
                hands=hands,
                upcard=event.upcard,
                stock=(),
                stock_count=event.stock_count,
                knock_limit=event.knock_limit,
                multiplier=event.multiplier,
            )
        case Created():
            return Created(event.game_id, event.number, event.rules, event.commitment)
        case Joined():
            return Joined(event.seat, event.contribution if event.seat == viewer else b"")
        case DrewForDeal() | Knocked() | Defended() | HandEnded() | GameEnded() | Revealed():
            return event
        case _:
            assert_never(event)
