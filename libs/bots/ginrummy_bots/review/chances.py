"""Seat 1's chance of winning the game, move by move, between equal players."""

from typing import NamedTuple

from ginrummy_bots.learned.observations import stakes_of
from ginrummy_bots.learned.stakes import Stakes
from ginrummy_bots.learned.win_chance import chance
from ginrummy_bots.review.replaying import ReplayedEvent
from ginrummy_rules.events import Dealt, HandEnded
from ginrummy_rules.findings import Chance
from ginrummy_rules.record import Record
from ginrummy_rules.seats import Seat
from ginrummy_rules.table import Table

_SUREST = 0.99  # While the game goes on.


class Estimate(NamedTuple):
    """What the hand is worth to a seat, from that seat's view, just after an event."""

    at: int
    seat: Seat
    worth: float


def chances_in(
    game: int, hand: int, replay: list[ReplayedEvent], estimates: list[Estimate], record: Record
) -> tuple[Chance, ...]:
    stakes = stakes_of(replay[0].after.table, 1)
    worths, chances = [0.0, 0.0], []
    for at, event, after, _ in replay:
        news = [each for each in estimates if each.at == at]
        for _, seat, worth in news:
            worths[seat - 1] = worth
        if isinstance(event, HandEnded):
            won = record.sheet.games[game - 1].winner
            chances.append(Chance(game, hand, at, _between_hands(after.table, won)))
        elif news or isinstance(event, Dealt):
            # Each knows their own cards, so the two estimates are separate news, and add.
            chances.append(Chance(game, hand, at, _in_hand(stakes, worths[0] - worths[1])))
    return tuple(chances)


def _in_hand(stakes: Stakes, worth: float) -> float:
    now, won, lost = (_after(stakes, units * stakes.unit) for units in (0, 1, -1))
    best, worst = (_after(stakes, units * stakes.unit) for units in (2, -2))
    return _unsure(min(best, max(worst, now + worth * (won - lost) / 2)))


def _between_hands(table: Table, winner: Seat | None) -> float:
    if table.score.reached_target(table.rules):
        return float(winner == 1)
    return _unsure(_after(stakes_of(table, 1), 0))


def _after(stakes: Stakes, points: int) -> float:
    # Of Hollywood's three columns, the middle one usually decides.
    need, theirs = stakes.needs[(len(stakes.needs) - 1) // 2]
    return chance(need.points - max(points, 0), theirs.points + min(points, 0))


def _unsure(chance: float) -> float:
    return round(min(_SUREST, max(1 - _SUREST, chance)), 4)
