"""Finding a sheet's header, and what each of its columns holds."""

import re
from itertools import pairwise
from typing import NamedTuple

from ginrummy_rules.errors import quoted
from ginrummy_rules.record.fields import at, fault
from ginrummy_rules.record.spreadsheet.cells import Row, end_in, entry_in, words_of
from ginrummy_rules.seats import Pair

_HAND = re.compile(r"((hand|round|deal)s? ?)?(n|no|nr|num|number)?")
_GAME = re.compile(r"games?( (n|no|nr|num|number))?")
_SUM = re.compile(r"\b(totals?|running|cumulative|sum)\b")
_NOTE = re.compile(
    r"dealer|dealt by|winner|won by|knocker|date|time|minutes|table|notes?|comments?"
)


class Header(NamedTuple):
    row: Row
    names: Pair[str]
    players: Pair[int]  # Each of these is a column.
    hand: int | None
    game: int | None
    sums: Pair[int] | None  # Running totals, kept beside each hand's points.
    titles: dict[int, str]  # Of every column that has one, in lower case.


def header_in(rows: list[Row]) -> Header:
    """The first row of two or more headings that has scores under it."""
    rows = [row for row in rows if not is_game_title(row)]
    for place, (row, below) in enumerate(pairwise(rows)):
        headed = [column for column, cell in enumerate(row.cells) if entry_in(cell) is None]
        under = [below.cell(column) for column in headed]
        if sum(map(_could_be_a_score, under)) > 1 and any(
            cell and _could_be_a_score(cell) for cell in below.cells
        ):
            with at(f"line {row.line}"):
                return _header(row, rows[place + 1 :])
    raise fault(
        "No row names the two players and has scores under it. A sheet starts with a row such "
        "as: Hand, Ada, Ben."
    )


def _could_be_a_score(cell: str) -> bool:
    """A mistyped one too, so that the slip is refused and not the header."""
    return entry_in(cell) is not None or bool(re.fullmatch(r"-?\d\S{1,3}|x", cell))


def is_game_title(row: Row) -> bool:
    return bool(re.fullmatch(r"game ?\d{1,3}", words_of(" ".join(row.cells))))


def _header(row: Row, body: list[Row]) -> Header:
    titles = {column: words_of(cell) for column, cell in enumerate(row.cells) if cell}
    left = list(titles)

    def take(columns: list[int], most: int = 1) -> list[int]:
        """Two columns always stay, since a player may be called No or Winner."""
        taken = columns[: max(0, min(most, len(left) - 2))]
        left[:] = [column for column in left if column not in taken]
        return taken

    hand = take([c for c in left if _HAND.fullmatch(titles[c]) and row.cells[c].isascii()])
    game = take([c for c in left if _GAME.fullmatch(titles[c])])
    take([c for c in left if _NOTE.fullmatch(titles[c]) or _holds_words(c, body)], len(left))
    sums = take([c for c in left if _SUM.search(titles[c])], 2)
    take([c for c in reversed(left) if not any(each.cell(c) for each in body)], len(left))
    if not hand:
        # In another language, or with no heading at all.
        before = [c for c in range(left[0] + (len(left) > 2)) if c not in game]
        hand = [c for c in before if _counts_up(c, body)][-1:]
        take(hand)
    if len(left) > 2:
        listed = ", ".join(quoted(row.cells[column]) for column in left[:6])
        raise fault(f"The columns {listed} all hold scores. Keep one for each of the two players.")
    if len(sums) == 1:
        raise fault(f"The column {quoted(row.cells[sums[0]])} needs its twin for the other player.")
    names = Pair(*(row.cells[column] for column in left))
    if names.first.casefold() == names.second.casefold():
        raise fault(
            f"Both players are called {quoted(names.first)}; give each a name of their own."
        )
    first_of = [next(iter(each), None) for each in (hand, game)]
    paired = Pair(*sums) if sums else None
    return Header(row, names, Pair(*left), first_of[0], first_of[1], paired, titles)


def _holds_words(column: int, body: list[Row]) -> bool:
    cells = [cell for row in body if (cell := row.cell(column))]
    is_scored = any((entry := entry_in(cell)) and entry.points for cell in cells)
    return not is_scored and any(entry_in(cell) is None or end_in(cell) for cell in cells)


def hand_number(cell: str) -> int | None:
    """Reads `3`, `3.`, `#3` and `Hand 3`."""
    found = re.fullmatch(r"(?:(?:hand|round|deal) ?)?(\d{1,4})(?: 00?)?", words_of(cell))
    return int(found[1]) if found else None


def _counts_up(column: int, body: list[Row]) -> bool:
    numbers = [n for row in body if (n := hand_number(row.cell(column))) is not None]
    return numbers[:1] == [1] and all(now in (1, before + 1) for before, now in pairwise(numbers))
