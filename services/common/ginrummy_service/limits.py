"""What one caller may use. Each limit is far above real play; docs/scaling.md lists them."""

import time
from collections import OrderedDict
from dataclasses import dataclass, fields

from ginrummy.v1 import rules_pb2
from ginrummy_service.refusals import invalid

MESSAGE_BYTES = 64 * 1024
LONGEST_CLOCK_SECONDS = 7 * 24 * 3600


@dataclass(frozen=True, slots=True)
class Limits:
    # A caller is whoever a token belongs to or, for calls with no token, an address.
    calls_a_second: int = 1000  # For a caller.
    registrations_an_hour: int = 600  # From one address.
    streams: int = 200  # For a caller.
    tickets: int = 50  # Open, for a player.
    matches: int = 100  # Open, for a player.
    challenges: int = 50  # Open, to a player. Half may be from one challenger.
    calls_at_once: int = 1000  # For a caller.
    reads: int = 32  # Of history, at once, for a caller.
    visitor_streams: int = 20_000  # With no token, from all addresses together.
    sign_ins_an_hour: int = 600  # Tries with a code or a password, from one address.
    sockets: int = 4000  # At a gateway, from one address.
    all_sockets: int = 20_000  # At a gateway, from all addresses together.
    tournaments: int = 100  # Open or running, for an organiser.
    reviews: int = 20  # Waiting or under way, for a caller.
    all_reviews: int = 200  # Likewise, for all callers together.


UNLIMITED = Limits(*[10**9] * len(fields(Limits)))


class RateLimiter:
    """A token bucket for each key: `count` at once, refilled over `seconds`."""

    _MOST_KEYS = 100_000

    def __init__(self, count: int, seconds: float) -> None:
        self._cost, self._seconds = seconds / count, seconds
        self._full_at: OrderedDict[str, float] = OrderedDict()

    def try_take(self, key: str) -> bool:
        now = time.monotonic()
        full_at = max(self._full_at.get(key, now), now) + self._cost
        if full_at - now > self._seconds + self._cost / 2:
            return False
        self._full_at[key] = full_at
        self._full_at.move_to_end(key)
        if len(self._full_at) > self._MOST_KEYS:
            self._full_at.popitem(last=False)
        return True


def page_size(asked: int, usual: int, most: int) -> int:
    if asked > most:
        raise invalid("BAD_PAGE", f"A page holds at most {most} items, not {asked}.")
    return asked or usual


def check_clock(clock: rules_pb2.Clock) -> None:
    if max(clock.move_seconds, clock.reserve_seconds) > LONGEST_CLOCK_SECONDS:
        raise invalid(
            "BAD_CLOCK", f"A move and a reserve may each be up to {LONGEST_CLOCK_SECONDS} seconds."
        )
    if clock.reserve_seconds and not clock.move_seconds:
        raise invalid("BAD_CLOCK", "A clock with a reserve needs at least one second a move.")
