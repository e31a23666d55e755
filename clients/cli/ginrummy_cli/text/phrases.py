"""Names, verbs and endings, worded the same way wherever they are told."""

import math
from collections.abc import Sized
from datetime import datetime
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from ginrummy_cli.text.layout.escaping import as_text
from ginrummy_rules.play.decide import MOST_HANDS
from ginrummy_rules.scoring.ending import Ending
from ginrummy_rules.seats import Pair, Seat
from ginrummy_wire.enums import UNKNOWN

_LONGEST_NAME = 40


class SeatNames(NamedTuple):
    """Speaks of the seats by name, and to one of them as "you"."""

    names: Pair[str]
    you: Seat | None = None

    def name(self, seat: Seat) -> str:
        return "You" if seat == self.you else shown_name(self.names.of(seat))

    def does(self, seat: Seat, verb: str) -> str:
        """`You pass`, or `south passes`."""
        ending = "" if seat == self.you else "es" if verb.endswith(("s", "o", "ch")) else "s"
        return f"{self.name(seat)} {verb}{ending}"

    def each(self, values: Pair[int]) -> str:
        """`You 19, south 0`."""
        return f"{self.name(1)} {values.first}, {self.name(2)} {values.second}"


def shown_name(name: str) -> str:
    text = as_text(name[: 4 * _LONGEST_NAME])
    if cell_len(text) <= _LONGEST_NAME:
        return text
    return set_cell_size(text, _LONGEST_NAME - 3).rstrip() + "..."


def ending_sentence(ending: Ending, players: SeatNames) -> str:
    cause, seat = ending
    if seat is None:
        why = {
            "resigned": "a player left before the first deal",
            "absent": "not everyone turned up",
            "hand_limit": f"the game reached {MOST_HANDS:,} hands",
            "host": "an organiser stopped it",
            UNKNOWN: "the reason needs a newer ginrummy",
        }
        return f"The match is aborted: {why.get(cause, 'time ran out')}."
    if cause == "target":
        return f"{players.does(seat, 'reach')} the target, which ends the game."
    how = {
        "resigned": "by resigning",
        "timeout": "by running out of time",
        "absent": "by not turning up",
        "host": "by an organiser's ruling",
    }
    return f"{players.does(seat, 'forfeit')} {how.get(cause, 'the game')}."


def when(time: datetime) -> str:
    return f"{time.astimezone():%Y-%m-%d %H:%M}"


def more_lines(found: Sized, limit: int) -> list[str]:
    """For a list of which one more than the limit was asked for."""
    return [f"There are more; --limit {2 * limit} shows them."] * (len(found) > limit)


def clock_face(seconds: float) -> str:
    """A clock's face: 3:07, or 24h00."""
    whole = math.ceil(seconds)
    if whole >= 3600:
        return f"{whole // 3600}h{whole // 60 % 60:02}"
    return f"{whole // 60}:{whole % 60:02}"
