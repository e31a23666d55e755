"""A tournament's standings as CSV."""

import csv
import io
import re
import unicodedata

from ginrummy_client import Tournament

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_TEXT = re.compile(r"(?i)\s*[=+\-@'].*|[\d\s.,:/%$€£()e-]*\d[\d\s.,:/%()-]*|true|false")


def standings_csv(tournament: Tournament) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    text.write("rank,name,wins,losses,spread,tie_break,status\r\n")
    for each in tournament.standings:
        record = each.wins, each.losses, each.spread, each.tie_break
        writer.writerow([each.rank, _as_text(each.player.name), *record, each.status])
    return text.getvalue()


def _as_text(name: str) -> str:
    return f"'{name}" if _NOT_TEXT.fullmatch(unicodedata.normalize("NFKC", name)) else name
