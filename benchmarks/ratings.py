"""Whether ratings find true strength and predict results, in a simulated club.

Strength here is the chance of winning a hand. Matches are played out hand by hand and settled by
the rules, so nothing in the simulation assumes the formula that the ratings use.
"""

import math
import random
from collections import Counter
from itertools import combinations
from statistics import fmean, median
from typing import NamedTuple

from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.players.ratings import (
    FIRST_RATING,
    PROVISIONAL_DEVIATION,
    SCALE,
    new_ratings,
)
from ginrummy_rules import Rules, Sheet, preset
from ginrummy_rules.scoring.ending import Ending
from ginrummy_rules.scoring.score import HandScore, Score
from ginrummy_rules.scoring.settlement import GameResult, settle
from ginrummy_rules.seats import Pair

TARGETS = (1, 50, 100, 100, 100, 100, 100, 100, 250, 500)
_SPREAD = 0.25  # Of the log-odds of winning a hand. The hard bot has about 0.35 over the medium.
_RULES = {target: preset("standard", game_target=target) for target in TARGETS}


class Result(NamedTuple):
    lead: float  # Of the higher rating, before the match.
    target: int
    favourite_won: bool


class Season(NamedTuple):
    strengths: list[float]
    ratings: list[stored.Rating]
    results: list[Result]  # Between players whose ratings were no longer provisional.
    provisional_for: list[int]  # Matches, for each player.

    @property
    def pairs_in_order(self) -> float:
        players = zip(self.strengths, (each.value for each in self.ratings), strict=True)
        return fmean((a < b) == (x < y) for (a, x), (b, y) in combinations(players, 2))


def expected(lead: float, target: int = 100) -> float:
    """What the manual says that a lead is worth."""
    return 1 / (1 + math.exp(-lead / SCALE * math.sqrt(target / 100)))


def play(rng: random.Random, edge: float, rules: Rules) -> Sheet:
    score = Score.of(rules)
    while not (closer := score.reached_target(rules)):
        points = 1 + round(rng.gammavariate(2, 13))  # The bots' hands average about 28.
        seat = 1 if rng.random() < 1 / (1 + math.exp(-edge)) else 2
        score = score.adding(HandScore("knock", Pair(0, 0).put(seat, points), (0,)))
    return settle(rules, [GameResult(score.hands, Ending("target", closer))])


def season(seed: int, players: int, evenings: int) -> Season:
    """Each evening everyone meets one opponent, for one to three matches of any length."""
    rng, played = random.Random(seed), Counter[int]()
    club = Season([rng.gauss(0, _SPREAD) for _ in range(players)], [FIRST_RATING] * players, [], [])
    strengths, ratings = club.strengths, club.ratings
    for _ in range(evenings):
        order = rng.sample(range(players), players)
        for pair in zip(order[::2], order[1::2], strict=True):
            for earlier in range(rng.choice((1, 1, 2, 3))):
                rules, before = _RULES[rng.choice(TARGETS)], [ratings[each] for each in pair]
                sheet = play(rng, strengths[pair[0]] - strengths[pair[1]], rules)
                if max(each.deviation for each in before) <= PROVISIONAL_DEVIATION:
                    lead = before[0].value - before[1].value
                    won = (lead > 0) == (sheet.winner == 1)
                    club.results.append(Result(abs(lead), rules.game_target, won))
                for player, new in zip(
                    pair, new_ratings(before, rules, sheet, earlier), strict=True
                ):
                    assert new
                    played[player] += ratings[player].deviation > PROVISIONAL_DEVIATION
                    ratings[player] = new
    return club._replace(provisional_for=list(played.values()))


def main() -> None:
    for evenings in (10, 50, 200):
        clubs = [season(seed, 60, evenings) for seed in range(10)]
        in_order = fmean(club.pairs_in_order for club in clubs)
        print(f"After {evenings} evenings, {in_order:.0%} of pairs are in their true order")
    print(f"Provisional for {median(n for c in clubs for n in c.provisional_for):.0f} matches")
    results = [result for club in clubs for result in club.results]
    for target, lead in ((100, 100), (100, 200), (100, 400), (1, 200), (500, 200)):
        near = [r.favourite_won for r in results if r.target == target and abs(r.lead - lead) < 50]
        print(
            f"To {target}, a lead of about {lead} wins {fmean(near):.0%} of {len(near):,} matches; "
            f"the formula gives {expected(lead, target):.0%}"
        )


if __name__ == "__main__":
    main()
