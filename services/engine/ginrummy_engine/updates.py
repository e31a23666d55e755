"""What a client sees of a game. The rules' `view` and `project` decide which cards are hidden."""

from typing import Literal

from ginrummy.v1 import view_pb2
from ginrummy_engine.clocks import ClockState
from ginrummy_engine.positions import Position
from ginrummy_rules import choices
from ginrummy_rules.play.projection import project
from ginrummy_rules.seats import Seat
from ginrummy_wire.events import write_event
from ginrummy_wire.moves import write_choice
from ginrummy_wire.times import write_time
from ginrummy_wire.views import write_open_cards, write_view

# A seat, None for a spectator, or all cards open, which is only for a game that is over.
Viewer = Seat | None | Literal["open"]


def write_update(
    position: Position, viewer: Viewer, now: int, up_since: int, superseded: bool = False
) -> view_pb2.Update:
    """A whole update. Its clocks are as of `now` or, if it is superseded, of its own time."""
    update = write_events(position, viewer, superseded)
    view = position.game.view(None if viewer == "open" else viewer)
    update.view.CopyFrom(write_view(view))
    if viewer == "open":
        update.view.open_cards.CopyFrom(write_open_cards(position.game))
    update.choices.extend(map(write_choice, choices(view)))
    if superseded:
        now, up_since = position.accepted.time_ms, 0
    update.clocks.CopyFrom(write_clocks(position.clock_state, now, up_since))
    return update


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


def write_clocks(state: ClockState, now: int, up_since: int) -> view_pb2.Clocks:
    clocks = view_pb2.Clocks(reserve_ms=state.reserves if state.clock.move_seconds else None)
    if (deadline := state.deadline(up_since)) is not None:
        # A store moved to a machine whose clock is far behind could overflow the field.
        clocks.left_ms = min(max(deadline - now, 0), 2**32 - 1)
    return clocks
