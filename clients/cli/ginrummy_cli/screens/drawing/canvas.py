"""A grid of cells to paint on, with places that can be clicked, and the widget that shows one."""

from collections.abc import Callable
from copy import copy
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rich.cells import get_character_cell_size
from rich.color import Color
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

Action = Callable[[], object]

CONSOLE = Console(color_system=None, width=80)  # Rich needs one to wrap and split a text.


class ClickArea(NamedTuple):
    area: Region
    action: Action
    purpose: str  # Tells it from whatever takes its place.


class Canvas:
    """Whatever falls outside it is cut off."""

    def __init__(self, width: int, height: int, ground: Style) -> None:
        self._cells = [[(" ", ground)] * width for _ in range(height)]
        self._click_areas: list[ClickArea] = []
        self._x = self._y = 0
        self._ground = ground
        self.width, self.height = width, height

    def part(
        self, x: int, y: int, width: int, height: int, ground: Style | None = None
    ) -> "Canvas":
        """A window on this canvas, cleared to a new ground if one is given."""
        part = copy(self)
        area = Region(x, y, width, height).intersection(Region(0, 0, self.width, self.height))
        part._x, part._y = self._x + area.x, self._y + area.y
        part.width, part.height = area.size
        if ground:
            part._ground = ground
            for row in range(part.height):
                part.put(0, row, " " * part.width)
        return part

    def put(self, x: int, y: int, text: str | Text, style: Style | None = None) -> int:
        """Returns the column after the text."""
        base = self._ground + style if style else self._ground
        if isinstance(text, str):
            return self._run(x, y, text, base)
        base += text.style if isinstance(text.style, Style) else None
        for words, own, _ in text.render(CONSOLE):
            x = self._run(x, y, words, base + own)
        return x

    def is_bare(self, x: int, y: int) -> bool:
        inside = 0 <= x < self.width and 0 <= y < self.height
        return not inside or self._cells[self._y + y][self._x + x][1] == self._ground

    def half(self, y: int, block: str, colour: str) -> None:
        """Fills the upper or lower half of a row, and lets what was there show in the other."""
        row = self._cells[self._y + y] if 0 <= y < self.height else []
        for x in range(self._x, self._x + self.width) if row else ():
            char, style = row[x]
            beneath = style.color if char in ("▀", "▄") and char != block else style.bgcolor
            row[x] = block, _two_tone(colour, beneath)

    def centre(self, y: int, text: str | Text, style: Style | None = None) -> None:
        self.put(max(0, (self.width - _as_text(text).cell_len) // 2), y, text, style)

    def right(self, y: int, text: str | Text, style: Style | None = None) -> None:
        self.put(self.width - _as_text(text).cell_len, y, text, style)

    def wrap(
        self, y: int, text: str | Text, style: Style | None = None, centred: bool = False
    ) -> int:
        """Returns the row after the paragraph."""
        for line in _as_text(text).wrap(CONSOLE, max(2, self.width)):
            line.rstrip()
            self.centre(y, line, style) if centred else self.put(0, y, line, style)
            y += 1
        return y

    def click_area(
        self, x: int, y: int, width: int, height: int, action: Action, purpose: str = ""
    ) -> None:
        self._click_areas.append(
            ClickArea(Region(self._x + x, self._y + y, width, height), action, purpose)
        )

    def click_area_at(self, x: int, y: int) -> ClickArea | None:
        return next(
            (
                click_area
                for click_area in reversed(self._click_areas)
                if click_area.area.contains(x, y)
            ),
            None,
        )

    def strip(self, y: int) -> Strip:
        runs = groupby(self._cells[y], itemgetter(1))
        segments = [Segment("".join(map(itemgetter(0), run)), style) for style, run in runs]
        return Strip(segments).adjust_cell_length(self.width, self._ground)

    def _run(self, x: int, y: int, words: str, style: Style) -> int:
        row = self._cells[self._y + y] if 0 <= y < self.height else None
        if row and words.isascii() and 0 <= x <= self.width - len(words):
            row[self._x + x : self._x + x + len(words)] = [(char, style) for char in words]
            return x + len(words)
        for char in words:
            size = 1 if char.isascii() else get_character_cell_size(char)
            if row and size and 0 <= x <= self.width - size:
                row[self._x + x : self._x + x + size] = [(char, style), ("", style)][:size]
            elif row and not size and 0 < x <= self.width:
                row[self._x + x - 1] = (row[self._x + x - 1][0] + char, style)
            x += size
        return x


@cache
def _two_tone(colour: str, beneath: Color | None) -> Style:
    return Style(color=colour, bgcolor=beneath)


def _as_text(text: str | Text) -> Text:
    return Text(text) if isinstance(text, str) else text


class CanvasWidget(Widget):
    """Shows what a function paints, and paints again at a new size or when told to."""

    def __init__(
        self, paint: Callable[[Canvas], None], ground: Callable[[], Style], classes: str = ""
    ) -> None:
        super().__init__(classes=classes)
        self._paint, self._ground = paint, ground
        self._canvas: Canvas | None = None

    def redraw(self) -> None:
        self._canvas = None
        self.refresh()

    def render_line(self, y: int) -> Strip:
        canvas = self._current()
        return canvas.strip(y) if y < canvas.height else Strip.blank(canvas.width)

    def on_click(self, event: events.Click) -> None:
        if event.button == 1 and (click_area := self._current().click_area_at(event.x, event.y)):
            self.screen.post_message(Clicked(click_area, event.chain > 1))

    def _current(self) -> Canvas:
        if self._canvas is None or (self._canvas.width, self._canvas.height) != self.size:
            self._canvas = Canvas(*self.size, self._ground())
            self._paint(self._canvas)
        return self._canvas


class Clicked(Message):
    def __init__(self, click_area: ClickArea, is_repeat: bool) -> None:
        super().__init__()
        self.action, self.is_repeat, self.purpose = click_area.action, is_repeat, click_area.purpose
