"""The table's layout, shared by play, watching and replay. It grows with the terminal."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile
from typing import Literal, NamedTuple

from rich.text import Text

from ginrummy_cli.screens.drawing import panels
from ginrummy_cli.screens.drawing.canvas import Canvas
from ginrummy_cli.screens.drawing.cards import (
    LARGE,
    MEDIUM,
    SHORT,
    SMALL,
    TINY,
    Size,
    paint_back,
    paint_card,
    paint_gap,
)
from ginrummy_cli.screens.drawing.hands import Groups, Selection, paint_hand
from ginrummy_cli.screens.drawing.styler import Styler
from ginrummy_rules import Card
from ginrummy_rules.seats import Pair, Seat, other
from ginrummy_rules.table import Showdown, Table

Panel = Callable[[Canvas], None]
DrawSource = Literal["stock", "pile"]

_SIDEBAR, _SIDEBAR_FROM, _WIDEST, _PANEL = 40, 128, 124, 28
_PAST = {"pass": "passed", "draw": "drew from the stock", "take": "took", "discard": "discarded"}


class _Sizes(NamedTuple):
    far: Size
    sources: Size
    near: Size
    width: int = 0  # The least that they need.

    @property
    def rows(self) -> int:
        return self.far.height + self.sources.height + self.near.height


_SIZES = (
    _Sizes(LARGE, LARGE, LARGE, 100),
    _Sizes(MEDIUM, MEDIUM, LARGE, 100),
    _Sizes(SMALL, MEDIUM, MEDIUM, 86),
    _Sizes(SMALL, SMALL, SMALL),
    _Sizes(SHORT, SMALL, SMALL),
    _Sizes(TINY, SMALL, SMALL),
    _Sizes(TINY, SHORT, SMALL),
    _Sizes(TINY, SHORT, SHORT),
)


class Section(NamedTuple):
    """A part of the sidebar. One with no rows takes what the others leave."""

    title: str
    paint: Panel
    rows: int = 0


def sidebar_width(width: int) -> int:
    return _SIDEBAR if width >= _SIDEBAR_FROM else 0


def beside_sidebar(canvas: Canvas, styler: Styler, sections: Sequence[Section]) -> Canvas:
    """Paints the sidebar if there is room for one, and gives what is left for the table."""
    width = canvas.width
    if sidebar_width(width):
        width -= _SIDEBAR
        bar = canvas.part(width, 0, _SIDEBAR, canvas.height, styler.palette.bar)
        spare, y = bar.height - 1 - sum(section.rows + 2 for section in sections), 1
        for title, paint, rows in sections:
            rows = rows or max(2, spare)
            bar.put(2, y, f"{title} ".ljust(_SIDEBAR - 4, "─"), styler.palette.muted)
            paint(bar.part(2, y + 1, _SIDEBAR - 4, rows))
            y += rows + 2
    margin = max(1, (width - _WIDEST) // 2)
    return canvas.part(margin, 0, width - 2 * margin, canvas.height)


@dataclass
class TableLayout:
    styler: Styler
    table: Table
    near: Seat
    hands: Pair[Groups]
    carried: Pair[int] | None = None
    drawn: Card | None = None
    clocks: Pair[Text] = field(default_factory=lambda: Pair(Text(), Text()))
    showdown: Showdown | None = None  # Once scored, it takes the place of the stock and the pile.
    left: Panel | None = None  # Under the knock limit.
    cover: Panel | None = None  # In place of both of those.
    right: Panel | None = None  # In place of the score.
    selection: Selection | None = None
    chosen_source: DrawSource | None = None
    on_source: Callable[[DrawSource], object] | None = None

    def paint(self, canvas: Canvas) -> None:
        palette, far = self.styler.palette, other(self.near)
        selection = None if self.showdown else self.selection
        lift = 2 if selection else 0
        # Two seats' lines, the near hand's labels, and the stock's.
        room = canvas.height - 4 - (2 if self.selection else 0)
        fits = (each for each in _SIZES if each.rows <= room and each.width <= canvas.width)
        sizes = next(fits, _SIZES[-1])
        spare = canvas.height - 4 - lift - sizes.rows
        far_rows = sizes.far.height + (spare > 0 or self.showdown is not None)
        gap = min(3, max(0, spare - 1) // 4)
        top = max(0, spare - 1 - 2 * gap) // 2
        near_rows = sizes.near.height + lift + 1
        bottom = canvas.height - 1 - top // 2
        self._seat(canvas.part(0, top, canvas.width, 1), far, far_rows == sizes.far.height)
        far_hand = canvas.part(0, top + 1, canvas.width, far_rows)
        drawn = Pair(*(self.drawn if self.table.turn == seat else None for seat in (1, 2)))
        paint_hand(far_hand, palette, self.hands.of(far), sizes.far, drawn.of(far))
        y = top + 1 + far_rows + gap
        middle = canvas.part(0, y, canvas.width, bottom - near_rows - gap - y)
        if self.showdown:
            self._showdown(middle, self.showdown)
        else:
            self._middle(middle, sizes.sources)
        near_hand = canvas.part(0, bottom - near_rows, canvas.width, near_rows)
        groups = self.hands.of(self.near)
        paint_hand(near_hand, palette, groups, sizes.near, drawn.of(self.near), selection)
        self._seat(canvas.part(0, bottom, canvas.width, 1), self.near)

    def _seat(self, canvas: Canvas, seat: Seat, with_deadwood: bool = False) -> None:
        styler, table, palette = self.styler, self.table, self.styler.palette
        to_move = table.turn == seat and not self.showdown
        line = Text.assemble(
            ("▸ " if to_move else "  ", palette.accent),
            (styler.name(seat), palette.accent if to_move else panels.BOLD),
        )
        if not self.showdown:
            line.append(" · dealer" if table.hand.dealer == seat else "", palette.muted)
            line.append("  ").append(self._latest(seat) if seat != styler.you else "")
        labels = (group.label for group in self.hands.of(seat) if with_deadwood)
        deadwood = "".join(f"{label} " for label in labels if label.startswith("deadwood"))
        clock = Text.assemble((deadwood, palette.accent), self.clocks.of(seat))
        line.truncate(canvas.width - clock.cell_len - 1, overflow="ellipsis")
        canvas.put(0, 0, line)
        canvas.right(0, clock)

    def _latest(self, seat: Seat) -> Text:
        """A seat's latest turn, in a few words."""
        history = list(self.table.history)
        while history and history[-1].seat != seat:
            history.pop()
        turn = list(takewhile(lambda play: play.seat == seat, reversed(history)))
        words = (f"{_PAST[play.action]} {play.card or ''}".strip() for play in reversed(turn))
        return self.styler.says(", ".join(words))

    def _middle(self, canvas: Canvas, size: Size) -> None:
        palette, table = self.styler.palette, self.table
        if not table.hand.number:
            return
        span = 2 * size.width + 4
        x = (canvas.width - span) // 2
        self._stock_and_pile(canvas.part(x, 0, span + 2, canvas.height), size)
        width, y = min(_PANEL, x - 2), max(0, (size.height - 5) // 2)
        margin = (x - 2 - width) // 2
        left = canvas.part(margin, y, width, canvas.height)
        if self.cover:
            self.cover(left)
        else:
            panels.paint_limit(left, palette, table)
            if self.left:
                self.left(left.part(0, 1, width, left.height))
        width = min(_PANEL - (2 if self.right or table.rules.columns > 1 else 5), x - 3)
        right = canvas.part(canvas.width - margin - width, y, width, canvas.height)
        if self.right:
            self.right(right)
            return
        panels.paint_score(right, self.styler, table, self.near, self.carried)

    def _stock_and_pile(self, canvas: Canvas, size: Size) -> None:
        palette, table, pile_x = self.styler.palette, self.table, size.width + 4
        stock, pile = canvas.part(0, 0, *size), canvas.part(pile_x, 0, *size)
        paint_back(stock, palette, size, str(table.stock_count), self.chosen_source == "stock")
        if table.pile:
            paint_card(pile, palette, table.pile[-1], size, chosen=self.chosen_source == "pile")
        else:
            paint_gap(pile, palette, size)
        sources: tuple[tuple[DrawSource, int], ...] = (("stock", 0), ("pile", pile_x))
        for source, x in sources:
            chosen = source == self.chosen_source
            label = canvas.part(x, size.height, size.width, 1)
            label.centre(
                0, f"▲{source}" if chosen else source, palette.accent if chosen else palette.muted
            )
            if self.on_source:
                canvas.click_area(
                    x, 0, size.width, size.height + 1, partial(self.on_source, source)
                )

    def _showdown(self, canvas: Canvas, showdown: Showdown) -> None:
        width = min(_PANEL - 2, canvas.width // 3) if self.table.rules.columns > 1 else 20
        margin = width + 2 if canvas.width >= 110 else 0
        words = canvas.part(margin, 0, canvas.width - margin - width - 2, canvas.height)
        panels.paint_arithmetic(words, self.styler, showdown, self.table)
        score = canvas.part(canvas.width - width, max(0, (canvas.height - 4) // 2), width, 4)
        panels.paint_score(score, self.styler, self.table, self.near, self.carried)
