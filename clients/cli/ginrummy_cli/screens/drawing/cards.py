"""One playing card, in any of a few sizes."""

from typing import NamedTuple

from rich.style import Style

from ginrummy_cli.screens.drawing.canvas import Canvas
from ginrummy_cli.screens.drawing.theme import INKS, Palette, name_of, rank_of, suit_of
from ginrummy_rules import JOKER, Card


class Size(NamedTuple):
    width: int
    height: int


TINY, SHORT, SMALL, MEDIUM, LARGE = Size(7, 3), Size(7, 4), Size(7, 5), Size(9, 7), Size(11, 9)

# A large card's five rows of pips: one in the middle, or two at the sides.
_PIPS = ("00100", "10001", "10101", "20002", "20102", "20202", "21202", "21212", "22122", "22222")
_BOLD = Style(bold=True)
_EDGE = Style(color="#8d8a80")


def paint_card(
    canvas: Canvas,
    palette: Palette,
    card: Card,
    size: Size,
    *,
    is_new: bool = False,
    chosen: bool = False,
    covered: bool = False,
) -> None:
    paper = palette.chosen if chosen else palette.fresh if is_new else palette.paper
    face = _blank(canvas, palette, size, paper, _EDGE, doubled=chosen)
    ink, suit, last = INKS[card.suit], suit_of(card), face.height - 1
    face.put(0, 0, name_of(card), ink + _BOLD)
    if size == LARGE and 1 <= card.rank <= 10:
        for row, pips in enumerate(_PIPS[card.rank - 1], 1):
            face.centre(row, ("", suit, f"{suit}   {suit}")[int(pips)], ink)
    elif size == LARGE:
        letter = "★" if card == JOKER else rank_of(card)
        court = ("┌───┐", f"│{suit}  │", f"│ {letter} │", f"│  {suit}│", "└───┘")
        for row, line in enumerate(court, 1):
            face.centre(row, line, ink)
    elif face.height > 2:
        face.centre(face.height // 2, suit, ink)
    if last and not covered and not (is_new and face.width < 7):
        face.right(last, rank_of(card) if face.width < 7 else name_of(card), ink + _BOLD)
    if is_new and last:
        face.put(0, last, "new", Style(color="#14508f", bold=True))


def paint_back(
    canvas: Canvas, palette: Palette, size: Size, words: str = "", chosen: bool = False
) -> None:
    pattern = Style(color=palette.chosen if chosen else "#8fa9dc")
    face = _blank(canvas, palette, size, palette.back, pattern, doubled=chosen)
    for row in range(face.height):
        face.put(0, row, "░" * face.width, pattern)
    if words:
        face.centre(face.height // 2, words.center(face.width), Style(color="#ffffff", bold=True))


def paint_gap(canvas: Canvas, palette: Palette, size: Size) -> None:
    """Where a card would lie."""
    _outline(canvas, size, "╭─╮│╰╯", palette.muted)


def _blank(
    canvas: Canvas, palette: Palette, size: Size, paper: str, edge: Style, doubled: bool
) -> Canvas:
    """Paints a card's shape, and gives the part of it that can be printed on."""
    width, height = size
    ground = Style(bgcolor=paper)
    if palette.outlined:
        lines = "╔═╗║╚╝" if doubled else "╭─╮│╰╯"
        _outline(canvas, size, lines, palette.accent if doubled else palette.muted)
    else:
        seam = "" if canvas.is_bare(0, 1) else "▏"  # Against the card that it lies on.
        canvas.half(0, "▄", paper)
        canvas.half(height - 1, "▀", paper)
        for row in range(1, height - 1):
            canvas.put(0, row, seam.ljust(width), ground + edge)
    return canvas.part(1, 1, width - 2, height - 2, ground)


def _outline(canvas: Canvas, size: Size, lines: str, style: Style) -> None:
    top_left, across, top_right, down, bottom_left, bottom_right = list(lines)
    inside = size.width - 2
    canvas.put(0, 0, top_left + across * inside + top_right, style)
    for row in range(1, size.height - 1):
        canvas.put(0, row, down + " " * inside + down, style)
    canvas.put(0, size.height - 1, bottom_left + across * inside + bottom_right, style)
