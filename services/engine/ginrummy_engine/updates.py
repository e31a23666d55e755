"""What a client sees of a game. The rules' `view` and `project` decide which cards are hidden."""

from typing import Literal

from ginrummy.v1 import view_pb2
from ginrummy_engine.clocks import ClockState
from ginrummy_engine.positions import Position
from ginrummy_rules.play.projection import project
from ginrummy_rules.seats import Seat
from ginrummy_wire.events import write_event
from ginrummy_wire.times import write_time

# A seat, None for a spectator, or all cards open, which is only for a game that is over.
Viewer = Seat | None | Literal["open"]


def write_events(position: Position, viewer: Viewer, superseded: bool) -> view_pb2.Update:
    """An update with no view, choices or clocks."""
    events = position.accepted.events
    seen = events if viewer == "open" else [project(event, viewer) for event in events]
    return view_pb2.Update(
        version=position.tip.version,
        time=write_time(position.accepted.time_ms),
        events=map(write_event, seen),
        last=position.game.is_over,
        superseded=superseded,
    )


def write_clocks(state: ClockState, now: int, deadline: int | None) -> view_pb2.Clocks:
    clocks = view_pb2.Clocks(reserve_ms=state.reserves if state.clock.move_seconds else None)
    if state.agreed.changes:
        clocks.paused, clocks.asked_by = state.is_paused(now), state.asked_by(now)
        clocks.given_ms.extend(state.agreed.given if state.agreed.gifts else ())
        deadline = now + (state.allowance or 0) if clocks.paused else deadline
    if deadline is not None:
        # A store moved to a machine whose clock is far behind could overflow the field.
        clocks.left_ms = min(max(deadline - now, 0), 2**32 - 1)
    return clocks
