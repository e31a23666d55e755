"""How a game ends."""

from typing import Literal, NamedTuple

from ginrummy_rules.seats import Seat

Cause = Literal["target", "resigned", "timeout", "absent", "hand_limit", "host"]


class Ending(NamedTuple):
    """How a game ended.

    `seat` reached the target or, for any other cause, forfeited. With None the game was aborted.
    """

    cause: Cause
    seat: Seat | None

    @property
    def is_forfeit(self) -> bool:
        return self.seat is not None and self.cause != "target"
