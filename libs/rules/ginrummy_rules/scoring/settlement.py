"""The score sheet: every bonus paid after a game, and who wins the match."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from ginrummy_rules.options import Rules
from ginrummy_rules.scoring.ending import Ending
from ginrummy_rules.scoring.score import Column, HandScore, Score
from ginrummy_rules.seats import SEATS, Pair, Seat, added, other

Status = Literal["unfinished", "finished", "forfeited", "aborted"]
BonusKind = Literal["game", "box", "extra_box", "shutout", "shutout_double", "last_column", "match"]


class GameResult(NamedTuple):
    """What settling needs to know of a game."""

    hands: tuple[HandScore, ...]
    ending: Ending | None  # None while the game goes on.


class Bonus(NamedTuple):
    kind: BonusKind
    seat: Seat
    points: int
    column: int = 0


class GameSheet(NamedTuple):
    hands: tuple[HandScore, ...]
    ending: Ending | None
    bonuses: tuple[Bonus, ...] = ()
    totals: Pair[int] | None = None
    winner: Seat | None = None


class Sheet(NamedTuple):
    """A match's score sheet. `totals` and `winner` are None unless it has a result."""

    status: Status
    games: tuple[GameSheet, ...]
    bonuses: tuple[Bonus, ...] = ()
    totals: Pair[int] | None = None
    winner: Seat | None = None

    @property
    def carried(self) -> Pair[int]:
        """The totals of the settled games, added up."""
        return added([game.totals for game in self.games if game.totals])


def settle(rules: Rules, games: Sequence[GameResult]) -> Sheet:
    return settle_match(rules, [settle_game(rules, game) for game in games])


def settle_game(rules: Rules, game: GameResult) -> GameSheet:
    ending = game.ending
    if ending is None or ending.seat is None:
        return GameSheet(game.hands, ending)
    favoured = other(ending.seat) if ending.is_forfeit else ending.seat
    score = Score.of(rules, game.hands)
    bonuses = tuple(
        bonus
        for index, column in enumerate(score.columns)
        for bonus in _column_bonuses(rules, game.hands, index, column, favoured)
        if bonus.points
    )
    if rules.last_column_doubles and rules.columns == 3:
        third = with_bonuses(
            score.columns[2].points, [each for each in bonuses if each.column == 2]
        )
        bonuses += tuple(Bonus("last_column", s, third.of(s), 2) for s in SEATS if third.of(s))
    totals = with_bonuses(score.points, bonuses)
    outscored = totals.of(other(favoured)) > totals.of(favoured)
    by_tally = rules.winner == "tally" and not ending.is_forfeit
    winner = other(favoured) if by_tally and outscored else favoured
    return GameSheet(game.hands, ending, bonuses, totals, winner)


def settle_match(rules: Rules, games: Sequence[GameSheet]) -> Sheet:
    sheet = Sheet("unfinished", tuple(games))
    if not games or games[-1].ending is None:
        return sheet
    last, carried = games[-1], sheet.carried
    if last.winner is None:
        return sheet._replace(status="aborted")
    winner = match_winner(rules, last, len(games), carried)
    if winner is None:
        return sheet
    forfeited = last.ending is not None and last.ending.is_forfeit
    bonuses = (Bonus("match", winner, rules.match_bonus),) if rules.match_bonus else ()
    status: Status = "forfeited" if forfeited else "finished"
    return Sheet(status, sheet.games, bonuses, with_bonuses(carried, bonuses), winner)


def match_winner(rules: Rules, game: GameSheet, number: int, carried: Pair[int]) -> Seat | None:
    """Who has won the match after this game, whose totals are among those carried."""
    if not (rules.adds_up_games and game.ending and game.ending.cause == "target"):
        return game.winner
    is_due = number >= rules.match_games and max(carried) >= rules.match_target
    return max(SEATS, key=carried.of) if is_due and carried.first != carried.second else None


def _column_bonuses(
    rules: Rules, hands: Sequence[HandScore], index: int, column: Column, favoured: Seat
) -> Iterator[Bonus]:
    # Only a forfeit leaves a column open, and its game bonus goes to the player who stayed.
    yield Bonus("game", column.closed_by(rules) or favoured, rules.game_bonus, index)
    for seat in SEATS:
        yield Bonus("box", seat, rules.box_bonus * column.boxes.of(seat), index)
    entries = [hand for hand in hands if index in hand.columns]
    for seat in SEATS:
        boxes = sum(hand.extra_boxes(rules) for hand in entries if hand.winner == seat)
        yield Bonus("extra_box", seat, rules.box_bonus * boxes, index)
    if unbeaten := _shutout(rules, entries):
        yield Bonus("shutout", unbeaten, rules.shutout_bonus, index)
        if rules.shutout_doubles:
            yield Bonus("shutout_double", unbeaten, column.points.of(unbeaten), index)


def _shutout(rules: Rules, entries: Sequence[HandScore]) -> Seat | None:
    needed = min(rules.shutout_at or rules.game_target, rules.game_target)
    for hand in entries:
        if hand.winner != entries[0].winner:
            break
        needed -= sum(hand.points)
        if needed <= 0:
            return hand.winner
    return None


def with_bonuses(points: Pair[int], bonuses: Sequence[Bonus]) -> Pair[int]:
    for bonus in bonuses:
        points = points.put(bonus.seat, points.of(bonus.seat) + bonus.points)
    return points
