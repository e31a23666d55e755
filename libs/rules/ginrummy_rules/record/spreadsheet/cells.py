"""A sheet's rows of cells, and what a cell can say."""

import csv
import io
import re
import unicodedata
from itertools import islice
from typing import NamedTuple

from ginrummy_rules.errors import quoted
from ginrummy_rules.record.fields import BadRecord, fault
from ginrummy_rules.scoring.showdown import End

MOST_CHARACTERS = 1_000_000
MOST_ROWS = 2000
MOST_COLUMNS = 50

_SEPARATORS = ",;\t"
_RECORD_LINE = re.compile(r'^[ \t]*+(\[\[|\[rules\]|"?(format|players)"?[ \t]*+=)', re.M | re.I)
_ROW = re.compile(rf"^[^=\n{_SEPARATORS}]*+[{_SEPARATORS}]", re.M)
_NUMBER = re.compile(r"[+'=]?\"?(\d{1,3}(?:[,.' ]\d{3})++|\d{1,9})(?:[.,]00?)?\"?")
_DASHES = re.compile(r"[-\u2010-\u2015\u2212]+")
_ENDS: dict[str, End] = {
    "gin": "gin",
    "big gin": "big_gin",
    "undercut": "undercut",
    "knock": "knock",
    "dead": "dead",
    "push": "push",
}


class Row(NamedTuple):
    line: int
    cells: list[str]
    follows_gap: bool  # An empty row is above it.

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Entry(NamedTuple):
    """What a player's cell holds."""

    points: int
    end: End | None = None


def is_spreadsheet(text: str) -> bool:
    """Whether a text is more like rows of scores than like a record."""
    return not _RECORD_LINE.search(text) and bool(_ROW.search(text))


def rows_of(text: str) -> list[Row]:
    """The rows that are not empty, split at whichever separator sets the most numbers apart."""
    if len(text) > MOST_CHARACTERS:
        raise fault(f"A sheet of scores is at most {MOST_CHARACTERS:,} characters long.")

    def numbers(rows: list[Row]) -> int:
        return sum(number_in(c) is not None for r in rows if len(r.cells) > 1 for c in r.cells)

    rows = max((_split(text, separator) for separator in _SEPARATORS), key=numbers)
    if len(rows) > MOST_ROWS:
        raise fault(f"A sheet of scores has at most {MOST_ROWS:,} rows.")
    if any(any(row.cells[MOST_COLUMNS:]) for row in rows):
        raise fault(f"A sheet of scores has at most {MOST_COLUMNS} columns.")
    return [row._replace(cells=row.cells[:MOST_COLUMNS]) for row in rows]


def number_in(cell: str) -> int | None:
    found = _NUMBER.fullmatch(unicodedata.normalize("NFKC", cell[:40]))
    return int(re.sub(r"\D", "", found[1])) if found else None


def end_in(cell: str) -> End | None:
    return _ENDS.get(words_of(cell))


def entry_in(cell: str) -> Entry | None:
    """Reads `45`, `45 gin`, `dead`, a dash or a blank. None for anything else."""
    if not cell or _DASHES.fullmatch(cell):
        return Entry(0)
    if (points := number_in(cell)) is not None:
        return Entry(points)
    digits = re.findall(r"-?\d+", cell[:40])
    if len(digits) < 2 and (end := end_in(re.sub(r"\d", "", cell))):
        return Entry(int(digits[0]) if digits else 0, end)
    return None


def checked_entry(cell: str) -> Entry:
    if (entry := entry_in(cell)) is None:
        raise fault(f"{quoted(cell)} is not a score. Write a whole number, or a dash for nothing.")
    return entry


def words_of(cell: str) -> str:
    """In lower case, without punctuation."""
    return " ".join(re.findall(r"[^\W_]+", cell.lower()))


def _split(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows, last = [], 0
    try:
        filled = (cells for cells in reader if "".join(cells).strip())
        for cells in islice(filled, MOST_ROWS + 1):
            is_after_gap = reader.line_num > last + 1
            rows.append(Row(reader.line_num, [" ".join(c.split()) for c in cells], is_after_gap))
            last = reader.line_num
    except csv.Error:
        cause = "The row is too long; a quote may be opened and not closed."
        raise BadRecord("BAD_RECORD", cause, (f"line {last + 1}",)) from None
    return rows
