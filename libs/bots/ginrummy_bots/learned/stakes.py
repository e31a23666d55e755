"""What a hand is played for: the rules in force, the score, and how earlier hands have ended."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ginrummy_bots.learned.arrays import Floats, Ints
from ginrummy_bots.learned.win_chance import chances
from ginrummy_rules import Rules
from ginrummy_rules.scoring.score import Score
from ginrummy_rules.seats import Seat, other

FAR = 200  # A target further off than this makes no difference to the play.
USUAL_WIN = 28  # The mean of what a won hand pays in win_chance.py.
_ENDS = [(end, won) for end in ("knock", "gin", "undercut") for won in (True, False)]


class Need(NamedTuple):
    """What a player lacks in one column."""

    points: int
    waits: int = 0  # Wins that must first begin Hollywood's earlier columns.

    def after(self, won: Ints) -> Ints:
        """In points, with each wait counted as a usual win, whatever that win scores."""
        gain = USUAL_WIN * (won > 0) if self.waits else np.maximum(won, 0)
        return np.maximum(min(self.points + USUAL_WIN * self.waits, FAR) - gain, 0)


class Stakes(NamedTuple):
    """One seat's stakes in one hand."""

    rules: Rules
    knock_limit: int
    multiplier: int
    needs: tuple[tuple[Need, Need], ...]  # Its own and the opponent's, in each open column.
    # Hands so far won and lost by knock, gin and undercut: how the opponent likes to play.
    ends: tuple[int, ...] = (0,) * len(_ENDS)

    @staticmethod
    def of(rules: Rules, knock_limit: int, multiplier: int, score: Score, seat: Seat) -> "Stakes":
        needs = zip(_needs(rules, score, seat), _needs(rules, score, other(seat)), strict=True)
        ends: Counter[tuple[str | None, bool]] = Counter(
            ("gin" if hand.end == "big_gin" else hand.end, hand.winner == seat)
            for hand in score.hands
        )
        return Stakes(rules, knock_limit, multiplier, tuple(needs), tuple(ends[e] for e in _ENDS))

    @property
    def unit(self) -> int:
        """The points of a good win. The nets count in these, so that any bonuses look alike."""
        return (max(self.rules.gin_bonus, self.rules.undercut_bonus, 15) + 10) * self.multiplier

    def worths(self, results: Ints) -> Floats:
        """What winning so many points, or losing them if negative, does for the game, in units."""
        points = np.concatenate([[0, self.unit, -self.unit], results])
        by_column = [chances(FAR)[a.after(points), b.after(-points)] for a, b in self.needs]
        chance = np.sum(by_column, axis=0)
        now, won, lost = chance[:3]
        worths: Floats = (2 * (chance[3:] - now) / (won - lost)).astype(np.float32)
        return worths


def _needs(rules: Rules, score: Score, seat: Seat) -> list[Need]:
    still_open = [column for column in score.columns if not column.closed_by(rules)]
    return [
        Need(
            rules.game_target - column.points.of(seat),
            waits=sum(not earlier.boxes.of(seat) for earlier in still_open[:at]),
        )
        for at, column in enumerate(still_open)
    ]


@lru_cache(1024)
def context(stakes: Stakes) -> Floats:
    """The stakes as the nets read them."""
    rules, times, unit = stakes.rules, stakes.multiplier, stakes.unit
    gin, undercut = rules.gin_bonus, rules.undercut_bonus
    results = (2, 6, 12, 22, 45, gin + 4, gin + 18, undercut + 3)
    worths = stakes.worths(np.outer(results, (times, -times)).ravel())
    hands = sum(stakes.ends)
    return np.array(
        [
            *np.minimum(abs(worths), 2).tolist(),
            gin * times / unit,
            undercut * times / unit,
            35 * times / unit - 1,
            stakes.knock_limit / 10 - 1,
            stakes.knock_limit == 0,
            rules.hand_size == 7,
            rules.hand_size == 13,
            rules.jokers / 2,
            rules.joker_value / 30 * bool(rules.jokers),
            rules.layoffs == "never",
            rules.layoffs == "always",
            rules.tie == "push",
            rules.last_discard_knock,
            hands / (hands + 4),
            *(2 * each / (hands + 2) for each in stakes.ends),
            rules.mixed_suit_runs,
            rules.ace_runs != "low",
            rules.ace_runs == "corner",
            (rules.ace_value - 1) / 14,
        ],
        np.float32,
    )
