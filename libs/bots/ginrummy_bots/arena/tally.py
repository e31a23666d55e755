"""What an arena counts. A side is 0 for the first bot named, and 1 for the second."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field, fields
from itertools import accumulate
from math import sqrt
from typing import NamedTuple

from ginrummy_bots.arena.sequential import anytime_interval
from ginrummy_rules.scoring.showdown import End

SIDES = (0, 1)
MOST_FAULTS = 10  # Told in full; all are counted.


class Fault(NamedTuple):
    """Why a bot forfeited a game."""

    side: int
    game: int  # From 1.
    hand: int
    reason: str


class Timing(NamedTuple):
    """Milliseconds a decision."""

    mean: float
    p99: float
    most: float


@dataclass
class Tally:
    games: int = 0
    wins: Counter[int] = field(default_factory=Counter)  # By side.
    forfeits: Counter[int] = field(default_factory=Counter)
    points: Counter[int] = field(default_factory=Counter)  # Hand points, without bonuses.
    # Hands, by how they ended and the side that scored.
    ends: Counter[tuple[End, int | None]] = field(default_factory=Counter)
    # Mirrored pairs, by the first bot's share of the pair and the games in it.
    pairs: Counter[tuple[float, int]] = field(default_factory=Counter)
    # Decisions, by side and milliseconds to two figures.
    times: Counter[tuple[int, float]] = field(default_factory=Counter)
    faults: list[Fault] = field(default_factory=list)
    may_stop_early: bool = False  # The interval then allows for it, and is wider.

    def add(self, other: "Tally") -> None:
        for part in fields(self):
            if part.name != "may_stop_early":
                setattr(self, part.name, getattr(self, part.name) + getattr(other, part.name))
        self.faults = sorted(self.faults, key=lambda fault: fault.game)[:MOST_FAULTS]

    @property
    def hands(self) -> int:
        return self.ends.total()

    @property
    def undecided(self) -> int:
        """The games that reached the limit of hands with no winner."""
        return self.games - self.wins.total()

    @property
    def share(self) -> float:
        """The first bot's share of the games. An undecided game counts as half."""
        return (self.wins[0] + self.undecided / 2) / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """The share's 95% interval. Games of a pair share their cards, so the pair is the unit.

        One won and one lost pair are added, after Bonett and Price, to keep small runs honest.
        """
        if self.may_stop_early:
            return anytime_interval([(share, count) for (share, _), count in self.pairs.items()])
        pairs = self.pairs + Counter([(0.0, 2), (1.0, 2)])
        games = self.games + 4
        mean = sum(count * size * share for (share, size), count in pairs.items()) / games
        squares = sum(
            count * (size * (share - mean)) ** 2 for (share, size), count in pairs.items()
        )
        margin = 1.96 * sqrt(squares) / games
        return max(0.0, min(self.share, mean - margin)), min(1.0, max(self.share, mean + margin))

    @property
    def is_clear(self) -> bool:
        """Whether the interval shows which bot is the stronger."""
        low, high = self.interval
        return not low <= 0.5 <= high

    def points_a_hand(self, side: int) -> float:
        return self.points[side] / max(1, self.hands)

    def timing(self, side: int) -> Timing | None:
        """None for a bot that never got to move."""
        times = sorted((ms, count) for (who, ms), count in self.times.items() if who == side)
        if not times:
            return None
        so_far = list(accumulate(count for _, count in times))
        decisions = so_far[-1]
        p99, _ = times[bisect_left(so_far, 0.99 * decisions)]
        return Timing(sum(ms * count for ms, count in times) / decisions, p99, times[-1][0])
