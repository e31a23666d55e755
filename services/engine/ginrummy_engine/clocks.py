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


class Timing(NamedTuple):
    clock: Clock
    reserves: Pair[int]
    started: int  # When the wait for the next move began. During reading time, still to come.

    @staticmethod
    def starting(clock: Clock, now: int) -> "Timing":
        reserve = clock.reserve_seconds * 1000
        return Timing(clock, Pair(reserve, reserve), now + READING_MS)

    def after(self, now: int, actor: Seat, spent: int, before: Table, table: Table) -> "Timing":
        clock, reserves, started = self
        if spent:
            reserves = reserves.put(actor, reserves.of(actor) - spent)
        if table.setting is before.setting or table.phase == "joining":
            return Timing(clock, reserves, now if now > started and table.turn else started)
        showdown_to_read = table.setting.showdown is not None
        return Timing(clock, reserves, now + READING_MS if showdown_to_read else now)

    def allowance(self, table: Table) -> int | None:
        """How long the game waits before a forfeit; None if it is over or waits for ever."""
        move_seconds, reserve_seconds, private_play = self.clock
        if table.phase == "over":
            return None
        if not move_seconds:
            return None if private_play else IDLE_MS
        if table.turn:
            return move_seconds * 1000 + self.reserves[table.turn - 1]
        # Missing the first game only aborts, so there is no need to keep the other waiting long.
        return (move_seconds + (reserve_seconds if table.setting.number > 1 else 0)) * 1000

    def deadline(self, table: Table, up_since: int) -> int | None:
        """After an outage, the player has a whole allowance again."""
        allowance = self.allowance(table)
        return None if allowance is None else max(self.started, up_since) + allowance

    def spent(self, seat: Seat, now: int, up_since: int) -> int:
        """What a move made now takes from the seat's reserve."""
        if not self.clock.move_seconds:
            return 0
        over = now - max(self.started, up_since) - self.clock.move_seconds * 1000
        return min(over, self.reserves[seat - 1]) if over > 0 else 0
