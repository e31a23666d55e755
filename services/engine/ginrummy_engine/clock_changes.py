"""Deciding on a gift of time or a pause. Each gives None if it would change nothing."""

from collections.abc import Sequence

from ginrummy_engine.clocks import ClockChange
from ginrummy_engine.positions import Position
from ginrummy_rules.seats import Seat, other
from ginrummy_service.refusals import not_now, over_limit
from ginrummy_service.uptime import Outage

MOST_GIFTS = 30  # From one seat in a game.
MOST_CHANGES = 200  # In a game, since each is stored and sent.


def giving(
    position: Position, now: int, seat: Seat, given_ms: int, request: bytes
) -> ClockChange | None:
    state = position.clock_state
    if (seat, request) in state.agreed.gifts:
        return None
    _require_running_clock(position)
    if sum(giver == seat for giver, _ in state.agreed.gifts) >= MOST_GIFTS:
        raise over_limit("TOO_MANY_GIFTS", f"You can give time {MOST_GIFTS} times in a game.")
    return ClockChange(state.is_paused(now), state.asked_by(now), 0, given_ms, request)


def pausing(
    position: Position, now: int, seat: Seat, wanted: bool, outages: Sequence[Outage]
) -> ClockChange | None:
    _require_running_clock(position)
    state, has_house = position.clock_state, bool(position.house and position.house.seat)
    paused, asked_by = state.is_paused(now), state.asked_by(now)
    if asked_by == (0 if wanted == paused else seat):
        return None
    if wanted and state.agreed.changes >= MOST_CHANGES:
        raise over_limit("TOO_MANY_PAUSES", "A pause has been asked for too often in this game.")
    if wanted == paused:
        return ClockChange(paused, 0)
    if has_house and position.game.table.turn != seat:
        raise not_now("NOT_YOUR_TURN", "Against a house bot, pause when it is your turn.")
    if asked_by != other(seat) and not has_house:
        return ClockChange(paused, seat)
    left_ms = max((state.deadline(outages) or 0) - now, 0)
    return ClockChange(wanted, 0, left_ms if wanted else 0)


def _require_running_clock(position: Position) -> None:
    if position.game.is_over:
        raise not_now("GAME_OVER", "The game is over.")
    if not position.clock_state.clock.move_seconds:
        raise not_now("NO_CLOCK", "This match has no clock, so it waits for you anyway.")
    if not position.game.table.turn:
        raise not_now("WRONG_PHASE", "The cards have not been dealt yet.")
