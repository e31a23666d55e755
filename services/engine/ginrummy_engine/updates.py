"""The one exit for everything that a client sees of a game."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from google.protobuf.timestamp_pb2 import Timestamp

from ginrummy.v1 import view_pb2
from ginrummy_engine.clocks import ClockState
from ginrummy_engine.positions import Position
from ginrummy_rules import choices
from ginrummy_rules.events import Event
from ginrummy_rules.play.projection import project
from ginrummy_rules.seats import SEATS, Seat
from ginrummy_wire import views
from ginrummy_wire.encoding import counting, nesting
from ginrummy_wire.events import write_event

# A seat, None for a spectator, or all cards open, which is only for a game that is over.
Viewer = Seat | None | Literal["open"]

_view = nesting(view_pb2.Update, "view")
_version, _time = counting(view_pb2.Update, "version"), nesting(view_pb2.Update, "time")
_seconds, _nanos = counting(Timestamp, "seconds"), counting(Timestamp, "nanos")
_clocks, _left = nesting(view_pb2.Update, "clocks"), counting(view_pb2.Clocks, "left_ms")
_LAST = view_pb2.Update(last=True).SerializeToString()
_SUPERSEDED = view_pb2.Update(superseded=True).SerializeToString()


def encoded_update(
    position: Position, viewer: Viewer, now: int, up_since: int, superseded: bool = False
) -> bytes:
    """An Update, with its clocks as of `now`."""
    prepared = position.prepared
    if prepared is None or viewer not in prepared:
        prepared = _all_but_clocks(position, [viewer])
    if superseded:
        clocks = clocks_fields(position.clock_state, position.accepted.time_ms, 0)
        return prepared[viewer] + _clocks(clocks) + _SUPERSEDED
    return prepared[viewer] + _clocks(clocks_fields(position.clock_state, now, up_since))


def prepare_updates(position: Position) -> None:
    """Encodes each seat's update ahead of time."""
    position.prepared = _all_but_clocks(position, SEATS)


def encoded_events(position: Position, viewer: Viewer, superseded: bool) -> bytes:
    """An Update with no view, choices or clocks."""
    return _head(position) + _events(position, viewer) + (_SUPERSEDED if superseded else b"")


def clocks_fields(clock_state: ClockState, now: int, up_since: int) -> bytes:
    """A Clocks message."""
    reserves = _reserves_field(clock_state.reserves) if clock_state.clock.move_seconds else b""
    deadline = clock_state.deadline(up_since)
    if deadline is None:
        return reserves
    # A store moved to a machine whose clock is far behind could overflow the field.
    return _left(min(deadline - now, 2**32 - 1) if deadline > now else 0) + reserves


def _all_but_clocks(position: Position, viewers: Iterable[Viewer]) -> dict[object, bytes]:
    table = position.game.table
    if earlier := position.earlier_hand_fields:
        position.hand_fields = earlier + views.history_field(table.history[-1])
    elif not position.hand_fields:
        position.hand_fields = views.hand_fields(table)
    head, public = _head(position), position.hand_fields + views.turn_fields(table)
    updates: dict[object, bytes] = {}
    for viewer in viewers:
        own, legal = _own_fields(position, viewer)
        updates[viewer] = head + _events(position, viewer) + _view(public + own) + legal
    return updates


def _own_fields(position: Position, viewer: Viewer) -> tuple[bytes, bytes]:
    """The viewer's cards, and their choices."""
    game = position.game
    if viewer is None or viewer == "open":
        return views.open_fields(game) if viewer else b"", b""
    own, is_waiting = position.seat_fields[viewer - 1], game.table.turn not in (viewer, None)
    if own and is_waiting:
        return own, b""
    view = game.view(viewer)
    if not own:
        own = views.seat_fields(view)
        position.seat_fields = position.seat_fields.put(viewer, own)
    return own, b"" if is_waiting else views.choice_fields(choices(view))


@lru_cache(4096)
def _reserves_field(reserves: tuple[int, ...]) -> bytes:
    return view_pb2.Clocks(reserve_ms=reserves).SerializeToString()


def _head(position: Position) -> bytes:
    seconds, ms = divmod(position.accepted.time_ms, 1000)
    head = _version(position.tip.version) + _time(_seconds(seconds) + _nanos(ms * 1_000_000))
    return head + _LAST if position.game.is_over else head


def _events(position: Position, viewer: Viewer) -> bytes:
    encoded = b""
    for event in position.accepted.events:
        encoded += _event_field(event if viewer == "open" else project(event, viewer))
    return encoded


# There are only a few hundred plays, and a showdown is the same for every viewer.
@lru_cache(2048)
def _event_field(event: Event) -> bytes:
    return view_pb2.Update(events=[write_event(event)]).SerializeToString()
