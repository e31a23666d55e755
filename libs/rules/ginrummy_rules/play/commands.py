"""What can be asked of a game: a seat's move, or a ruling that no player makes."""

from dataclasses import dataclass
from typing import NamedTuple

from ginrummy_rules.moves import Move
from ginrummy_rules.play.shuffle import Layout
from ginrummy_rules.scoring.showdown import End
from ginrummy_rules.seats import Pair, Seat


class Play(NamedTuple):
    seat: Seat
    move: Move


@dataclass(frozen=True, slots=True)
class Timeout:
    """Time has run out for whoever the game is waiting on."""


@dataclass(frozen=True, slots=True)
class Halt:
    """The host ends the game: a forfeit by `seat`, or with None an abort."""

    seat: Seat | None = None


@dataclass(frozen=True, slots=True)
class Deal:
    """A hand dealt at a real table, in a game that has no secret to deal from."""

    dealer: Seat
    layout: Layout


@dataclass(frozen=True, slots=True)
class EnterScore:
    """A hand at a real table of which only the points were kept."""

    points: Pair[int]
    end: End | None = None
    dealer: Seat | None = None
    doubled: bool = False  # The points are doubled already, but any extra boxes are not.


Command = Play | Timeout | Halt | Deal | EnterScore
