"""Line charts and the timeline of a replay. Each has one value for each of the match's moments."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

from rich.style import Style

from ginrummy_cli.screens.drawing.canvas import Canvas
from ginrummy_cli.screens.drawing.theme import Palette

# Lines differ in weight as well as in colour.
THIN, THICK = "─│╭╮╰╯", "━┃┏┓┗┛"


class Line(NamedTuple):
    values: Sequence[float]
    style: Style
    glyphs: str


def paint_chart(
    canvas: Canvas,
    palette: Palette,
    lines: Sequence[Line],
    top: float,
    at: int,
    go: Callable[[int], object],
) -> None:
    """The scale runs from 0 to `top`. A click goes to that moment."""
    rows, count = canvas.height - 1, len(lines[0].values)
    margin = len(f"{top:.0f}") + 1
    plot = canvas.part(margin, 0, canvas.width - margin, canvas.height)
    if rows < 1 or plot.width < 2:
        return
    for y in range(rows + 1):
        is_tick = y in (0, rows) or 2 * y == rows
        tick = f"{top * (rows - y) / rows:.0f}┤" if is_tick else "│"
        canvas.put(margin - len(tick), y, tick, palette.muted)
        plot.put(_column(at, count, plot.width), y, "·", palette.muted)
    moments = [_moment(x, count, plot.width) for x in range(plot.width)]
    for values, style, glyphs in lines:
        flat, upright, rise_end, fall, fall_end, rise = list(glyphs)
        heights = [rows - round(rows * values[moment] / top) for moment in moments]
        for x, (before, y) in enumerate(zip([heights[0], *heights], heights, strict=False)):
            for between in range(min(before, y) + 1, max(before, y)):
                plot.put(x, between, upright, style)
            plot.put(x, before, rise if y < before else fall, style)
            plot.put(x, y, flat if y == before else rise_end if y < before else fall_end, style)
    for x, moment in enumerate(moments):
        plot.click_area(x, 0, 1, plot.height, partial(go, moment))


def paint_timeline(
    canvas: Canvas,
    palette: Palette,
    count: int,
    at: int,
    deals: Collection[int],
    mistakes: Collection[int],
    go: Callable[[int], object],
) -> None:
    width, here = canvas.width, _column(at, count, canvas.width)
    canvas.put(canvas.put(0, 0, "━" * here, palette.accent), 0, "─" * (width - here), palette.muted)
    for x in range(width):
        canvas.click_area(x, 0, 1, 1, partial(go, _moment(x, count, width)))
    for places, glyph, style in ((deals, "┼", palette.muted), (mistakes, "?", palette.bad)):
        for moment in places:
            canvas.put(_column(moment, count, width), 0, glyph, style)
            canvas.click_area(_column(moment, count, width), 0, 1, 1, partial(go, moment))
    canvas.put(here, 0, "●", palette.accent)


def _column(moment: int, count: int, width: int) -> int:
    return round(moment * (width - 1) / max(1, count - 1))


def _moment(column: int, count: int, width: int) -> int:
    return round(column * (count - 1) / max(1, width - 1))
