"""How long a player has. All times are the store's, in milliseconds."""

from bisect import bisect
from collections.abc import Sequence
from typing import NamedTuple

from ginrummy_rules.seats import Pair, Seat, other
from ginrummy_rules.table import Table
from ginrummy_service.uptime import Outage
from ginrummy_wire.times import DAY_MS

IDLE_MS = 14 * DAY_MS
READING_MS = 15_000  # To read a showdown or a score sheet before the clock runs again.
RETURNING_MS = 60_000  # The least that is left after an outage.
LONGEST_PAUSE_MS = 7 * DAY_MS  # Or a player who is losing need never come back.


class Clock(NamedTuple):
    move_seconds: int = 0  # 0 for untimed play.
    reserve_seconds: int = 0
    private_play: bool = False
    join_seconds: int = 0  # For an untimed first game, where others wait for its result.


class ClockChange(NamedTuple):
    """A gift of time, or a step towards a pause or out of one."""

    paused: bool
    asked_by: int  # The seat that wants `paused` to change, or 0.
    left_ms: int = 0  # When a pause begins.
    given_ms: int = 0
    request: bytes = b""


class Agreed(NamedTuple):
    """What the players have done to a game's clocks."""

    paused: bool = False
    asked_by: int = 0
    given: Pair[int] = Pair(0, 0)
    gifts: tuple[tuple[Seat, bytes], ...] = ()  # The giver and the request of each.
    changes: int = 0


class ClockState(NamedTuple):
    clock: Clock
    reserves: Pair[int]
    waits_from: int  # For the next move. During reading time or a pause, still to come.
    allowance: int | None  # Before a forfeit; None if the game is over or waits for ever.
    agreed: Agreed = Agreed()

    @staticmethod
    def starting(clock: Clock, now: int, table: Table) -> "ClockState":
        reserves = Pair(clock.reserve_seconds * 1000, clock.reserve_seconds * 1000)
        return ClockState(clock, reserves, now + READING_MS, _allowance(clock, reserves, table))

    def after(self, now: int, actor: Seat, spent: int, before: Table, table: Table) -> "ClockState":
        clock, reserves, waits_from, _, agreed = self
        if spent:
            reserves = reserves.put(actor, reserves.of(actor) - spent)
        if table.setting is not before.setting and table.phase != "joining":
            waits_from = now + READING_MS if table.setting.showdown else now
        elif now > waits_from and table.turn:
            waits_from = now
        if agreed.paused or (agreed.asked_by and table.hand is not before.hand):
            agreed = agreed._replace(paused=False, asked_by=0)
        return ClockState(clock, reserves, waits_from, _allowance(clock, reserves, table), agreed)

    def changed(self, now: int, actor: Seat, change: ClockChange, table: Table) -> "ClockState":
        clock, reserves, waits_from, allowance, (_, _, given, gifts, changes) = self
        assert allowance is not None
        if change.paused and not self.is_paused(now):
            waits_from, allowance = now + LONGEST_PAUSE_MS, change.left_ms
        elif self.is_paused(now) and not change.paused:
            waits_from = now + READING_MS
        if gift := change.given_ms:
            to, gifts = other(actor), (*gifts, (actor, change.request))
            reserves = reserves.put(to, reserves.of(to) + gift)
            given = given.put(to, given.of(to) + gift)
            allowance += gift * (table.turn == to)
        agreed = Agreed(change.paused, change.asked_by, given, gifts, changes + 1)
        return ClockState(clock, reserves, waits_from, allowance, agreed)

    def is_paused(self, now: int) -> bool:
        return self.agreed.paused and now < self.waits_from

    def asked_by(self, now: int) -> int:
        """A request to play on goes when the pause runs out."""
        return self.agreed.asked_by if self.agreed.paused == self.is_paused(now) else 0

    def deadline(self, outages: Sequence[Outage]) -> int | None:
        if self.allowance is None:
            return None
        return deadline_after(outages, self.waits_from, self.allowance)

    def spent(self, seat: Seat, now: int, outages: Sequence[Outage]) -> int:
        """What a move made now takes from the seat's reserve."""
        deadline, reserve = self.deadline(outages), self.reserves.of(seat)
        return 0 if deadline is None else reserve - max(min(deadline - now, reserve), 0)


def deadline_after(outages: Sequence[Outage], waits_from: int, allowance: int) -> int:
    """Each outage, in order, stops the clock and leaves a player enough time to come back."""
    deadline, least = waits_from + allowance, min(allowance, RETURNING_MS)
    for began, ended in outages[bisect(outages, waits_from, key=lambda each: each.ended) :]:
        deadline = ended + max(deadline - max(began, waits_from), least)
    return deadline


def _allowance(clock: Clock, reserves: Pair[int], table: Table) -> int | None:
    move_seconds, reserve_seconds, private_play, join_seconds = clock
    if table.phase == "over":
        return None
    if not move_seconds:
        if join_seconds and table.phase == "joining" and table.setting.number == 1:
            return join_seconds * 1000
        return None if private_play else IDLE_MS
    if table.turn:
        return move_seconds * 1000 + reserves[table.turn - 1]
    # Missing the first game only aborts, so there is no need to keep the other waiting long.
    return (move_seconds + (reserve_seconds if table.setting.number > 1 else 0)) * 1000
