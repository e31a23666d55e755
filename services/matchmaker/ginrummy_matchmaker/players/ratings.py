"""How a match changes two ratings. docs/ratings.md explains it."""

import math
from collections.abc import Sequence

from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_rules import Rules, Sheet
from ginrummy_rules.scoring.score import Score
from ginrummy_rules.seats import SEATS

FIRST_RATING = stored.Rating(value=1500, deviation=350)
PROVISIONAL_DEVIATION = 175

# Gin has much luck in it: a player 200 points better wins about two games to 100 in three.
SCALE = 283
_DRIFT = 5  # How far a player's strength may move between matches.
_USUAL_TARGET = 100
_MOST_POINTS_A_HAND = 50  # Or huge bonuses could make one hand pass for a long match.


def new_ratings(
    ratings: Sequence[stored.Rating], rules: Rules, sheet: Sheet, earlier_today: int
) -> list[stored.Rating | None]:
    """Each seat's rating after a match that has a winner; None where it counts for nothing."""
    skill = _skill_shown(rules, sheet)
    found = []
    for seat, own, theirs in zip(SEATS, ratings, reversed(ratings), strict=True):
        won, weight = seat == sheet.winner, min(skill, 1) / (earlier_today + 1)
        weight *= _part_played(rules, sheet) if won else 1
        found.append(_updated(own, theirs, won, skill / SCALE, weight) if weight else None)
    return found


def taken_back(now: stored.Rating, before: stored.Rating, after: stored.Rating) -> stored.Rating:
    """A rating without one earlier change, and without the certainty that it added."""
    certainty = now.deviation**-2 - after.deviation**-2 + before.deviation**-2
    deviation = max(certainty, FIRST_RATING.deviation**-2) ** -0.5
    return stored.Rating(value=before.value + (now.value - after.value), deviation=deviation)


def _updated(
    own: stored.Rating, theirs: stored.Rating, won: bool, slope: float, weight: float
) -> stored.Rating:
    """Glicko's update. Its libraries fix the slope and the weight, which here vary by match."""
    slope /= math.sqrt(1 + 3 * (slope * theirs.deviation / math.pi) ** 2)
    chance = (1 + math.tanh(slope * (own.value - theirs.value) / 2)) / 2
    variance = min(own.deviation**2 + weight * _DRIFT**2, FIRST_RATING.deviation**2)
    variance = 1 / (1 / variance + weight * slope**2 * chance * (1 - chance))
    value = own.value + weight * variance * slope * (won - chance)
    return stored.Rating(value=value, deviation=math.sqrt(variance))


def _skill_shown(rules: Rules, sheet: Sheet) -> float:
    """How far skill outweighs luck, beside a game to 100. It grows as the root of the length."""
    points = rules.game_target * len(sheet.games)
    if sheet.status == "finished":
        points = min(points, _MOST_POINTS_A_HAND * sum(len(game.hands) for game in sheet.games))
    return math.sqrt(points / _USUAL_TARGET)


def _part_played(rules: Rules, sheet: Sheet) -> float:
    """From 0 for a forfeit before anyone has scored, to 1 for a match played out."""
    if sheet.status == "finished":
        return 1
    scores = [Score.of(rules, game.hands) for game in sheet.games]
    leading = sum(max(score.points) for score in scores) / rules.columns
    hands = sum(hand.winner is not None for score in scores for hand in score.hands)
    return min(min(leading, _MOST_POINTS_A_HAND * hands) / (rules.game_target * len(scores)), 1)
