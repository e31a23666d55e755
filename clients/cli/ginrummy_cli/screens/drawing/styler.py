"""The sentences of `text`, styled for the screen: cards as symbols, and names left as they are."""

import re

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from ginrummy_cli.screens.drawing.theme import Palette, name_of
from ginrummy_cli.text.layout.escaping import as_text
from ginrummy_cli.text.narration import narrate
from ginrummy_cli.text.phrases import SeatNames
from ginrummy_rules import Card, parse_card
from ginrummy_rules.events import Event
from ginrummy_rules.seats import Pair, Seat
from ginrummy_rules.table import Table

# Sentences are made with these for names, so that a player called Kd is not drawn as a card.
_PLACEHOLDERS = Pair("①", "②")
_PARTS = re.compile(r"(①|②|\bJk\b|\b[2-9ATJQK][cdhs]\b)")
_BOT = " (bot)"


class Styler:
    def __init__(self, palette: Palette, names: Pair[str], you: Seat | None) -> None:
        self.palette, self.names, self.you = palette, names, you
        self.players = SeatNames(_PLACEHOLDERS, you)

    def name(self, seat: Seat, width: int = 24) -> str:
        return "You" if seat == self.you else clipped(self.names.of(seat), width)

    def card(self, card: Card) -> Text:
        return Text.assemble((name_of(card), self.palette.suits[card.suit]))

    def says(self, *sentences: str) -> Text:
        """Sentences made with `players`."""
        return self.styled(" ".join(map(str.strip, sentences)))

    def styled(self, words: str) -> Text:
        text = Text()
        for place, part in enumerate(_PARTS.split(words)):
            if place % 2 == 0:
                text.append(part)
            elif part in _PLACEHOLDERS:
                text.append(self.name(_PLACEHOLDERS.index(part) + 1))
            else:
                text.append(self.card(parse_card(part)))
        return text

    def tells(self, event: Event, table: Table) -> Text:
        return self.says(*(line.text for line in narrate(event, table, *self.players)))


def clipped(name: str, width: int) -> str:
    """A name as text, cut to a width. A bot's label is never what is cut."""
    name = as_text(name[:200])
    if cell_len(name) <= width:
        return name
    label = _BOT if name.endswith(_BOT) else ""
    return f"{set_cell_size(name, max(1, width - len(label) - 1)).rstrip()}…{label}"
