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
_ENDS = [(end, won) for end in ("knock", "gin", "undercut") for won in (True, False)]


class Stakes(NamedTuple):
    """One seat's stakes in one hand."""

    rules: Rules
    knock_limit: int
    multiplier: int
    need: int
    their_need: int
    # Hands so far won and lost by knock, gin and undercut: how the opponent likes to play.
    ends: tuple[int, ...] = (0,) * len(_ENDS)

    @staticmethod
    def of(rules: Rules, knock_limit: int, multiplier: int, score: Score, seat: Seat) -> "Stakes":
        # Of Hollywood's three columns, the middle one usually decides.
        column = next((c for c in score.columns[1:] if not c.closed_by(rules)), score.columns[0])
        need, theirs = (rules.game_target - column.points.of(s) for s in (seat, other(seat)))
        ends: Counter[tuple[str | None, bool]] = Counter(
            ("gin" if hand.end == "big_gin" else hand.end, hand.winner == seat)
            for hand in score.hands
        )
        return Stakes(rules, knock_limit, multiplier, need, theirs, tuple(ends[e] for e in _ENDS))

    @property
    def unit(self) -> int:
        """The points of a good win. The nets count in these, so that any bonuses look alike."""
        return (max(self.rules.gin_bonus, self.rules.undercut_bonus, 15) + 10) * self.multiplier

    def worths(self, results: Ints) -> Floats:
        """What winning so many points, or losing them if negative, does for the game, in units."""
        points = np.concatenate([[0, self.unit, -self.unit], results])
        need = np.maximum(min(self.need, FAR) - np.maximum(points, 0), 0)
        theirs = np.maximum(min(self.their_need, FAR) + np.minimum(points, 0), 0)
        chance = chances(FAR)[need, theirs]
        now, won, lost = chance[:3]
        worths: Floats = (2 * (chance[3:] - now) / (won - lost)).astype(np.float32)
        return worths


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
