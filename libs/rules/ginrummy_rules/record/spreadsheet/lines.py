"""What each row under the header is: a hand, a stated total, a new game, or a note."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ginrummy_rules.errors import quoted
from ginrummy_rules.record.fields import at, fault
from ginrummy_rules.record.spreadsheet.cells import (
    Entry,
    Row,
    checked_entry,
    end_in,
    entry_in,
    number_in,
    words_of,
)
from ginrummy_rules.record.spreadsheet.header import Header, hand_number, is_game_title
from ginrummy_rules.scoring.showdown import End
from ginrummy_rules.seats import SEATS, Pair, Seat

_TOTAL = re.compile(r"\b(sub ?)?(totals?|sum|final|score|points|gesamt|summe|totale|totaal|suma)\b")
_BONUS = re.compile(r"\b(bonus|bonuses|box|boxes|lines?|shutout|game|won)\b")
_NAMED_BONUS = re.compile(r"(gin|undercut|game|box|line|shutout) bonus")
_REMARKS = ("winner", "won by", "date", "note", "notes")
_AGAINST = re.compile(r"\w (v|vs|versus|against) \w")
_ONE_PAIR = "The players change here. Keep each pair's scores in a file of their own."


class SheetLine(NamedTuple):
    number: int
    kind: Literal["hand", "total", "bonus"]
    figures: Pair[int]
    end: End | None = None
    is_blank: bool = False  # A hand's number with nothing beside it.
    sums: Pair[int] = Pair(0, 0)
    starts_game: bool = False
    follows_gap: bool = False
    winner: Seat | None = None  # As a column of winners names it.


def lines_under(header: Header, rows: list[Row]) -> Iterator[SheetLine]:
    hand, game, starts_game = 0, "", False
    for row in (each for each in rows if each.line > header.row.line):
        with at(f"line {row.line}"):
            if again := _header_again(header, row):
                header, starts_game = again, True
                continue
            if is_game_title(row):
                starts_game = True
                continue
            line = _line(header, row)
            if line and line.kind == "hand":
                number = hand_number(row.cell(header.hand)) or hand + 1
                if hand and number not in (1, hand + 1):
                    raise fault(
                        f"Hand {number} follows hand {hand}. Put the rows in order, with one for "
                        "every hand, even if nobody scored in it."
                    )
                if not hand and number != 1:
                    raise fault(f"The sheet starts at hand {number}, and not at hand 1.")
                starts_game |= number == 1 or row.cell(header.game) not in ("", game)
                line = line._replace(starts_game=starts_game, follows_gap=row.follows_gap)
                hand, game, starts_game = number, row.cell(header.game) or game, False
        if line:
            yield line


def _header_again(header: Header, row: Row) -> Header | None:
    """A header above a later game, where the players may have changed sides."""
    here = [row.cell(column).casefold() for column in header.players]
    names = [name.casefold() for name in header.names]
    if here == names:
        return header
    if here == names[::-1]:
        sums = header.sums and Pair(*header.sums[::-1])
        return header._replace(players=Pair(*header.players[::-1]), sums=sums)
    words = words_of(" ".join(row.cells))
    is_pairing = _AGAINST.search(words) and not all(words_of(name) in words for name in names)
    is_header = set(here) & set(names) and all(entry_in(cell) is None for cell in here)
    if is_header or (is_pairing and not re.search(r"\d", "".join(here))):
        raise fault(_ONE_PAIR)
    return None


def _line(header: Header, row: Row) -> SheetLine | None:
    if header.players == (0, 1) and _TOTAL.fullmatch(words_of(row.cell(0))):
        # With no column for labels, the label pushes the figures along.
        return SheetLine(row.line, "total", Pair(*(checked_entry(row.cell(c))[0] for c in (1, 2))))
    cells = [row.cell(column) for column in header.players]
    if _is_note(header, row):
        return None
    label = row.cell(header.hand)
    others = [c for column, c in enumerate(row.cells) if column not in header.players and c]
    if hand_number(label) is None and not any(cells):
        _check_nothing_astray(header, row, is_empty=True)
        return None
    words = words_of(label or next(iter(others), "") * (min(header.players) > 0))
    entries = list(map(checked_entry, cells))
    figures = Pair(*(entry.points for entry in entries))
    if hand_number(label) is None and (label or not end_in(words)):
        if _TOTAL.search(words) and "bonus" not in words:
            return SheetLine(row.line, "total", figures)
        is_named = any(_NAMED_BONUS.fullmatch(words_of(cell)) for cell in others)
        if is_named or (_BONUS.search(words) and not re.search(r"\d", words)):
            return SheetLine(row.line, "bonus", figures)
        if label:
            raise fault(
                f"{quoted(label)} is not a hand's number, a total or a bonus. Mend or delete it."
            )
    _check_nothing_astray(header, row, is_empty=not any(cells))
    end = next(filter(None, [*(entry.end for entry in entries), *_ends_noted(header, row)]), None)
    sums = Pair(*(checked_entry(row.cell(c)).points for c in header.sums or (None, None)))
    return SheetLine(
        row.line, "hand", figures, end, not (any(cells) or end), sums, winner=_winner(header, row)
    )


def _ends_noted(header: Header, row: Row) -> Iterator[End | None]:
    """Reads `gin`, `Ada gin`, and a tick in a column that is headed Gin."""
    for column, cell in enumerate(row.cells):
        if cell and column not in header.players:
            words = words_of(cell)
            yield from (end_in(words.removeprefix(words_of(name))) for name in ("", *header.names))
            if words not in ("no", "n", "false", "0") and entry_in(cell) != Entry(0):
                yield end_in(header.titles.get(column, ""))


def _winner(header: Header, row: Row) -> Seat | None:
    named = [row.cell(c) for c, title in header.titles.items() if title in ("winner", "won by")]
    return next((seat for seat in SEATS if header.names.of(seat) in named), None)


def _is_note(header: Header, row: Row) -> bool:
    """Whether a row is a remark, or a line ruled with dashes."""
    filled = [cell for cell in row.cells if cell]
    if any(entry and entry.points for entry in map(entry_in, filled)):
        return False
    if filled[0].startswith("# ") or words_of(filled[0]) in _REMARKS:
        return True
    # Words with a number, under a player's name, may well be a score.
    has_digits = any(re.search(r"\d", row.cell(column)) for column in header.players)
    is_ruled = bool(row.cell(header.hand)) and not words_of(" ".join(filled))
    return is_ruled or (len(filled[0].split()) > 2 and not has_digits)


def _check_nothing_astray(header: Header, row: Row, is_empty: bool) -> None:
    """In a row with no score, a number among the notes may be a score in the wrong cell."""
    for column, cell in enumerate(row.cells):
        if column in (header.hand, header.game, *header.players, *(header.sums or ())):
            continue
        title = header.titles.get(column)
        if number_in(cell) and (title is None or (is_empty and title not in ("dealer", "table"))):
            raise fault(f"The number {quoted(cell)} is in a column with no player's name above it.")
