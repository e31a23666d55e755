"""The one exit for everything that a client sees of a game."""

from functools import cache, lru_cache
from typing import Literal

from google.protobuf.timestamp_pb2 import Timestamp

from ginrummy.v1 import view_pb2
from ginrummy_engine.positions import Position
from ginrummy_rules import choices
from ginrummy_rules.events import Event, Played
from ginrummy_rules.projection import project
from ginrummy_rules.seats import SEATS, Seat
from ginrummy_wire import views
from ginrummy_wire.events import write_event
from ginrummy_wire.fields import counting, nesting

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
    prepared = position.prepared.get(viewer) or _all_but_clocks(position, viewer)
    if superseded:
        return prepared + _clocks_field(position, position.step.time_ms, 0) + _SUPERSEDED
    return prepared + _clocks_field(position, now, up_since)


def prepare_updates(position: Position) -> None:
    """Encodes each seat's update ahead of time."""
    position.prepared = {seat: _all_but_clocks(position, seat) for seat in SEATS}


def encoded_events(position: Position, viewer: Viewer, superseded: bool) -> bytes:
    """An Update with no view, choices or clocks."""
    return _head(position) + _events(position, viewer) + (_SUPERSEDED if superseded else b"")


def clocks_of(position: Position, now: int, up_since: int) -> view_pb2.Clocks:
    left_ms, reserves = _time_left(position, now, up_since)
    return view_pb2.Clocks(left_ms=left_ms, reserve_ms=reserves)


def _all_but_clocks(position: Position, viewer: Viewer) -> bytes:
    if position.setting_fields is None:
        position.setting_fields = views.setting_fields(position.game.table.setting)
    if position.public_fields is None:
        position.public_fields = _head(position), views.table_fields(position.game.table)
    head, table = position.public_fields
    own, legal = _own_fields(position, viewer)
    return head + _events(position, viewer) + _view(position.setting_fields + table + own) + legal


def _own_fields(position: Position, viewer: Viewer) -> tuple[bytes, bytes]:
    """The viewer's cards, and their choices."""
    game = position.game
    if viewer is None or viewer == "open":
        return views.open_fields(game) if viewer else b"", b""
    own = position.seat_fields.of(viewer)
    if own is None:
        own = views.seat_fields(game.view(viewer))
        position.seat_fields = position.seat_fields.put(viewer, own)
    is_waiting = game.table.turn not in (viewer, None)
    return own, b"" if is_waiting else views.choice_fields(choices(game.view(viewer)))


def _time_left(position: Position, now: int, up_since: int) -> tuple[int | None, tuple[int, ...]]:
    timing = position.timing
    deadline = timing.deadline(position.game.table, up_since)
    # A store moved to a machine whose clock is far behind could overflow the field.
    left_ms = None if deadline is None else min(max(deadline - now, 0), 2**32 - 1)
    return left_ms, timing.reserves if timing.clock.move_seconds else ()


def _clocks_field(position: Position, now: int, up_since: int) -> bytes:
    left_ms, reserves = _time_left(position, now, up_since)
    return _clocks((b"" if left_ms is None else _left(left_ms)) + _reserves_field(reserves))


@lru_cache(4096)
def _reserves_field(reserves: tuple[int, ...]) -> bytes:
    return view_pb2.Clocks(reserve_ms=reserves).SerializeToString()


def _head(position: Position) -> bytes:
    seconds, ms = divmod(position.step.time_ms, 1000)
    head = _version(position.tip.version) + _time(_seconds(seconds) + _nanos(ms * 1_000_000))
    return head + _LAST if position.game.is_over else head


def _events(position: Position, viewer: Viewer) -> bytes:
    encoded = b""
    for event in position.step.events:
        seen = event if viewer == "open" else project(event, viewer)
        encoded += _play_field(seen) if isinstance(seen, Played) else _event_field(seen)
    return encoded


def _event_field(event: Event) -> bytes:
    return view_pb2.Update(events=[write_event(event)]).SerializeToString()


_play_field = cache(_event_field)
