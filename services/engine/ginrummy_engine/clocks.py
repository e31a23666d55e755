"""How long a player has. All times are the store's, in milliseconds."""

from typing import NamedTuple

from ginrummy_rules.seats import Pair, Seat
from ginrummy_rules.table import Table

IDLE_MS = 14 * 24 * 3600 * 1000
READING_MS = 15_000  # To read a showdown or a score sheet before the clock runs again.


class Clock(NamedTuple):
    move_seconds: int = 0  # 0 for untimed play.
    reserve_seconds: int = 0
    private_play: bool = False


class ClockState(NamedTuple):
    clock: Clock
    reserves: Pair[int]
    waits_from: int  # For the next move. During reading time, still to come.
    allowance: int | None  # Before a forfeit; None if the game is over or waits for ever.

    @staticmethod
    def starting(clock: Clock, now: int, table: Table) -> "ClockState":
        reserves = Pair(clock.reserve_seconds * 1000, clock.reserve_seconds * 1000)
        return ClockState(clock, reserves, now + READING_MS, _allowance(clock, reserves, table))

    def after(self, now: int, actor: Seat, spent: int, before: Table, table: Table) -> "ClockState":
        clock, reserves, waits_from, _ = self
        if spent:
            reserves = reserves.put(actor, reserves.of(actor) - spent)
        if table.setting is not before.setting and table.phase != "joining":
            waits_from = now + READING_MS if table.setting.showdown else now
        elif now > waits_from and table.turn:
            waits_from = now
        return ClockState(clock, reserves, waits_from, _allowance(clock, reserves, table))

    def deadline(self, up_since: int) -> int | None:
        """After an outage, the player has a whole allowance again."""
        _, _, waits_from, allowance = self
        return None if allowance is None else max(waits_from, up_since) + allowance

    def spent(self, seat: Seat, now: int, up_since: int) -> int:
        """What a move made now takes from the seat's reserve."""
        if not self.clock.move_seconds:
            return 0
        over = now - max(self.waits_from, up_since) - self.clock.move_seconds * 1000
        return min(over, self.reserves[seat - 1]) if over > 0 else 0


def _allowance(clock: Clock, reserves: Pair[int], table: Table) -> int | None:
    move_seconds, reserve_seconds, private_play = clock
    if table.phase == "over":
        return None
    if not move_seconds:
        return None if private_play else IDLE_MS
    if table.turn:
        return move_seconds * 1000 + reserves[table.turn - 1]
    # Missing the first game only aborts, so there is no need to keep the other waiting long.
    return (move_seconds + (reserve_seconds if table.setting.number > 1 else 0)) * 1000
