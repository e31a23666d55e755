"""The score sheet, for people and for scripts."""

from collections.abc import Sequence
from typing import Any

from rich.cells import cell_len

from ginrummy_cli.text.phrases import WIDTH, SeatNames, ending_sentence, wrapped
from ginrummy_cli.text.showdown import END_WORDS
from ginrummy_rules.options import Rules
from ginrummy_rules.scoring.score import HandScore, Score
from ginrummy_rules.scoring.settlement import Bonus, BonusKind, GameSheet, Sheet
from ginrummy_rules.seats import SEATS, Pair

BONUS_NAMES: dict[BonusKind, str] = {
    "game": "Game bonus",
    "box": "Box bonus",
    "shutout": "Shutout bonus",
    "shutout_double": "Shutout doubling",
    "match": "Match bonus",
}

_LABEL = 20
_Row = tuple[str, Sequence[int | str]]


def sheet_lines(sheet: Sheet, rules: Rules, names: Pair[str]) -> list[str]:
    """Every hand and every bonus of each game, then the match's result."""
    seat_names, lines = SeatNames(names), []
    for number, game in enumerate(sheet.games, 1):
        lines += [*game_sheet_lines(game, number, rules, names), ""]
    if len(sheet.games) > 1 or sheet.bonuses:
        rows: list[_Row] = [
            (f"Game {number}", game.totals)
            for number, game in enumerate(sheet.games, 1)
            if game.totals
        ]
        rows += _bonus_rows(sheet.bonuses, 1)
        rows.append(("Total", sheet.totals) if sheet.totals else ("So far", sheet.carried))
        lines += [*_grid("Match", rows, 1, seat_names), ""]
    return lines + wrapped(_result(sheet, seat_names))


def game_sheet_lines(game: GameSheet, number: int, rules: Rules, names: Pair[str]) -> list[str]:
    seat_names, columns = SeatNames(names), Score.of(rules, game.hands).columns
    rows = [_hand_row(place, hand, rules) for place, hand in enumerate(game.hands, 1)]
    rows.append(("Hand points", [points for column in columns for points in column.points]))
    rows += _bonus_rows(game.bonuses, rules.columns)
    if game.totals:
        totals = [
            column.points.of(seat) + _paid(game.bonuses, index, seat)
            for index, column in enumerate(columns)
            for seat in SEATS
        ]
        rows.append(("Total", totals))
    lines = _grid(f"Game {number}", rows, rules.columns, seat_names)
    if game.totals and rules.columns > 1:
        lines += wrapped(f"All columns: {seat_names.each(game.totals)}.")
    return lines + wrapped(_game_result(game, seat_names))


def sheet_json(sheet: Sheet, match_id: str | None, names: Pair[str]) -> dict[str, Any]:
    return {
        "id": match_id,
        "players": list(names),
        "status": sheet.status,
        "totals": list(sheet.totals) if sheet.totals else None,
        "winner": sheet.winner,
        "bonuses": [{"kind": b.kind, "seat": b.seat, "points": b.points} for b in sheet.bonuses],
        "games": [_game_json(game) for game in sheet.games],
    }


def _game_json(game: GameSheet) -> dict[str, Any]:
    return {
        "hands": [{"end": hand.end, "points": list(hand.points)} for hand in game.hands],
        "totals": list(game.totals) if game.totals else None,
        "winner": game.winner,
        "bonuses": [bonus._asdict() for bonus in game.bonuses],
        "ending": game.ending._asdict() if game.ending else None,
    }


def _hand_row(number: int, hand: HandScore, rules: Rules) -> _Row:
    label = f"Hand {number}: {END_WORDS[hand.end]}" if hand.end else f"Hand {number}"
    if hand.winner is None:
        return label, ["-"] * 2 * rules.columns
    return label, [
        points if points and column in hand.columns else ""
        for column in range(rules.columns)
        for points in hand.points
    ]


def _bonus_rows(bonuses: Sequence[Bonus], columns: int) -> list[_Row]:
    return [
        (name, [_paid(paid, column, seat) or "" for column in range(columns) for seat in SEATS])
        for kind, name in BONUS_NAMES.items()
        if (paid := [bonus for bonus in bonuses if bonus.kind == kind])
    ]


def _paid(bonuses: Sequence[Bonus], column: int, seat: int) -> int:
    return sum(bonus.points for bonus in bonuses if (bonus.column, bonus.seat) == (column, seat))


def _grid(title: str, rows: list[_Row], columns: int, seat_names: SeatNames) -> list[str]:
    headings, lines = [seat_names.name(seat) for seat in SEATS], []
    if max(map(cell_len, headings)) + 2 > (WIDTH - _LABEL) // (2 * columns):
        # Cutting long names short could make them look alike.
        lines = wrapped(f"Seat 1 is {headings[0]}, and seat 2 is {headings[1]}.")
        headings = ["Seat 1", "Seat 2"]
    width = max(6, *map(cell_len, headings)) + 2
    if columns > 1:
        tops = (f"Column {number}".rjust(2 * width) for number in range(1, columns + 1))
        lines.append(" " * _LABEL + "".join(tops))
    for label, cells in [(title, headings * columns), *rows]:
        padded = (" " * max(1, width - cell_len(str(cell))) + str(cell) for cell in cells)
        lines.append((label.ljust(_LABEL) + "".join(padded)).rstrip())
    return lines


def _game_result(game: GameSheet, seat_names: SeatNames) -> str:
    if game.ending is None:
        return "The game is unfinished."
    if game.winner is None:
        return ending_sentence(game.ending, seat_names)
    wins = f"{seat_names.does(game.winner, 'win')} the game"
    if game.ending.is_forfeit:
        return f"{ending_sentence(game.ending, seat_names)} {wins}."
    if game.ending.seat and game.ending.seat != game.winner:
        return f"{seat_names.does(game.ending.seat, 'reach')} the target, but {wins} on totals."
    if game.totals and game.totals.of(game.winner) <= min(game.totals):
        return f"{wins} by reaching the target."
    return f"{wins}."


def _result(sheet: Sheet, seat_names: SeatNames) -> str:
    if sheet.winner is None or sheet.totals is None:
        aborted = sheet.status == "aborted"
        return "The match has no result." if aborted else "The match is unfinished."
    how = " by forfeit" if sheet.status == "forfeited" else ""
    return (
        f"{seat_names.does(sheet.winner, 'win')} the match{how}: {seat_names.each(sheet.totals)}."
    )
