"""The score sheet."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from rich.cells import cell_len

from ginrummy_cli.text.layout.lines import BLANK, WIDTH, Line, Role, row
from ginrummy_cli.text.phrases import SeatNames, ending_sentence
from ginrummy_cli.text.showdown import END_WORDS
from ginrummy_rules.options import Rules
from ginrummy_rules.scoring.score import HandScore, Score
from ginrummy_rules.scoring.settlement import Bonus, GameSheet, Sheet
from ginrummy_rules.seats import SEATS, Pair
from ginrummy_wire.enums import UNKNOWN

BONUS_NAMES: dict[str, str] = {
    "game": "Game bonus",
    "box": "Box bonus",
    "extra_box": "Extra boxes",
    "shutout": "Shutout bonus",
    "shutout_double": "Shutout doubling",
    "last_column": "Last column again",
    "match": "Match bonus",
}

_LABEL = 20


class _Row(NamedTuple):
    label: str
    cells: Sequence[int | str]
    role: Role = "text"


def sheet_lines(sheet: Sheet, rules: Rules, names: Pair[str]) -> list[Line]:
    """Every hand and every bonus of each game, then the match's result."""
    players, lines = SeatNames(names), []
    for number, game in enumerate(sheet.games, 1):
        lines += [*game_sheet_lines(game, number, rules, names), BLANK]
    if len(sheet.games) > 1 or sheet.bonuses:
        rows = [
            _Row(f"Game {number}", game.totals)
            for number, game in enumerate(sheet.games, 1)
            if game.totals
        ]
        rows += _bonus_rows(sheet.bonuses, 1)
        label = "Total" if sheet.totals else "So far"
        rows.append(_Row(label, sheet.totals or sheet.carried, "total"))
        lines += [*_grid("Match", rows, 1, players), BLANK]
    return [*lines, Line(_result(sheet, players))]


def game_sheet_lines(game: GameSheet, number: int, rules: Rules, names: Pair[str]) -> list[Line]:
    players, columns = SeatNames(names), Score.of(rules, game.hands).columns
    rows = [_hand_row(place, hand, rules) for place, hand in enumerate(game.hands, 1)]
    rows.append(_Row("Hand points", [points for column in columns for points in column.points]))
    rows += _bonus_rows(game.bonuses, rules.columns)
    if game.totals:
        totals = [
            column.points.of(seat) + _paid(game.bonuses, index, seat)
            for index, column in enumerate(columns)
            for seat in SEATS
        ]
        rows.append(_Row("Total", totals, "total"))
    lines = _grid(f"Game {number}", rows, rules.columns, players)
    if game.totals and rules.columns > 1:
        lines.append(Line(f"All columns: {players.each(game.totals)}."))
    return [*lines, *unmarked_lines(game, rules), Line(_game_result(game, players))]


def unmarked_lines(game: GameSheet, rules: Rules) -> list[Line]:
    """Names the hands that could have earned extra boxes, had their ends been written down."""
    bonuses = [rules.gin_bonus] * rules.gin_boxes + [rules.undercut_bonus] * rules.undercut_boxes
    numbers = [
        str(number)
        for number, hand in enumerate(game.hands, 1)
        if bonuses and hand.end is None and sum(hand.points) >= min(bonuses)
    ]
    hands = f"hand{'s' * (len(numbers) > 1)} {', '.join(numbers)}"
    return [Line(f"No extra boxes for {hands}, where the end is not given.")] * bool(numbers)


def _hand_row(number: int, hand: HandScore, rules: Rules) -> _Row:
    label = f"Hand {number}: {END_WORDS[hand.end]}" if hand.end else f"Hand {number}"
    if hand.winner is None:
        return _Row(label, ["-"] * 2 * rules.columns)
    cells: list[int | str] = [
        points if points and column in hand.columns else ""
        for column in range(rules.columns)
        for points in hand.points
    ]
    return _Row(label, cells)


def _bonus_rows(bonuses: Sequence[Bonus], columns: int) -> list[_Row]:
    return [
        _Row(name, [_paid(paid, *cell) or "" for cell in product(range(columns), SEATS)], "bonus")
        for kind, name in {**BONUS_NAMES, UNKNOWN: "Other bonus"}.items()
        if (paid := [bonus for bonus in bonuses if bonus.kind == kind])
    ]


def _paid(bonuses: Sequence[Bonus], column: int, seat: int) -> int:
    return sum(bonus.points for bonus in bonuses if (bonus.column, bonus.seat) == (column, seat))


def _grid(title: str, rows: list[_Row], columns: int, players: SeatNames) -> list[Line]:
    headings, lines = [players.name(seat) for seat in SEATS], []
    if max(map(cell_len, headings)) + 2 > (WIDTH - _LABEL) // (2 * columns):
        # Cutting long names short could make them look alike.
        lines = [Line(f"Seat 1 is {headings[0]}, and seat 2 is {headings[1]}.")]
        headings = ["Seat 1", "Seat 2"]
    width = max(6, *map(cell_len, headings)) + 2
    if columns > 1:
        tops = (f"Column {number}".rjust(2 * width) for number in range(1, columns + 1))
        lines.append(row(" " * _LABEL + "".join(tops)))
    for label, cells, role in [_Row(title, headings * columns, "heading"), *rows]:
        padded = (" " * max(1, width - cell_len(str(cell))) + str(cell) for cell in cells)
        lines.append(row((label.ljust(_LABEL) + "".join(padded)).rstrip(), role))
    return lines


def _game_result(game: GameSheet, players: SeatNames) -> str:
    if game.ending is None:
        return "The game is unfinished."
    if game.winner is None:
        return ending_sentence(game.ending, players)
    wins = f"{players.does(game.winner, 'win')} the game"
    if game.ending.is_forfeit:
        return f"{ending_sentence(game.ending, players)} {wins}."
    if game.ending.seat and game.ending.seat != game.winner:
        return f"{players.does(game.ending.seat, 'reach')} the target, but {wins} on totals."
    if game.totals and game.totals.of(game.winner) <= min(game.totals):
        return f"{wins} by reaching the target."
    return f"{wins}."


def _result(sheet: Sheet, players: SeatNames) -> str:
    if sheet.winner is None or sheet.totals is None:
        aborted = sheet.status == "aborted"
        return "The match has no result." if aborted else "The match is unfinished."
    how = " by forfeit" if sheet.status == "forfeited" else ""
    return f"{players.does(sheet.winner, 'win')} the match{how}: {players.each(sheet.totals)}."
