"""Colours and glyphs: dark, light, without colour, and in ASCII."""

from dataclasses import dataclass, replace

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import BUILTIN_THEMES, Theme

from ginrummy_rules import JOKER, Card

SUITS = "♣♦♥♠"
RANKS = ("Jk", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")

# Four colours, since ♣ and ♠ are hard to tell apart in a small font. The last is the joker's.
INKS = tuple(Style(color=ink) for ink in ("#0a6b35", "#c8560a", "#c8102e", "#16161d", "#6b2fb3"))


def rank_of(card: Card) -> str:
    return RANKS[card.rank]


def suit_of(card: Card) -> str:
    return "★" if card == JOKER else SUITS[card.suit]


def name_of(card: Card) -> str:
    return "Jk" if card == JOKER else rank_of(card) + suit_of(card)


@dataclass(frozen=True)
class Palette:
    theme: Theme
    background: Style
    bar: Style
    muted: Style
    accent: Style
    good: Style
    bad: Style
    button: Style
    alarm: Style
    suits: tuple[Style, ...]  # For a card's name on the table.
    paper: str = "#fbf8ef"
    fresh: str = "#dcefff"  # The card just drawn.
    chosen: str = "#ffe58a"
    back: str = "#2a4a8c"
    outlined: bool = False  # Cards are drawn with lines, where their colour cannot shape them.


def _palette(name: str, colours: str, suits: str) -> Palette:
    background, bar, ink, muted, accent, good, bad = colours.split()
    cursor = {"block-cursor-background": accent, "block-cursor-foreground": bar}
    scrollbar = {"scrollbar": muted, "scrollbar-background": bar}
    return Palette(
        Theme(
            name,
            primary=accent,
            foreground=ink,
            background=background,
            surface=bar,
            panel=bar,
            error=bad,
            success=good,
            dark=name == "dark",
            variables=cursor | scrollbar,
        ),
        background=Style(color=ink, bgcolor=background),
        bar=Style(color=ink, bgcolor=bar),
        muted=Style(color=muted),
        accent=Style(color=accent, bold=True),
        good=Style(color=good, bold=True),
        bad=Style(color=bad, bold=True),
        button=Style(color=accent, bgcolor=bar, bold=True, reverse=True),
        alarm=Style(color="#b3122a", bgcolor="#ffffff", bold=True, reverse=True),
        suits=tuple(Style(color=each, bold=True) for each in suits.split()),
    )


DARK = _palette(
    "dark",
    "#0d422c #07241a #eef3ea #9dbfa9 #ffd75f #8ff0a4 #ff9d94",
    "#8ff0a4 #ffb870 #ff9d94 #ffffff #d7b5ff",
)
LIGHT = replace(
    _palette(
        "light",
        "#cfe3d0 #f3f7f0 #15241b #46604f #7a4300 #0a5f2f #b3122a",
        "#0a5f2f #a84500 #b3122a #16161d #6b2fb3",
    ),
    paper="#ffffff",
)
# The terminal's own two colours, whichever they are. Textual takes the others out.
COLOURLESS = replace(
    DARK,
    theme=replace(BUILTIN_THEMES["ansi-dark"], name="colourless"),
    muted=Style(),
    outlined=True,
)

_REPLACEMENTS = {
    "♣♦♥♠★": "cdhs*",
    "╭╮╰╯┌┐└┘├┤┬┴┼─│": "+++++++++++++-|",
    "╔╗╚╝═║┏┓┗┛━┃": "####=#####=#",
    "░█▉▊▋▌▍▎▏▇▆▅▄▃▂▁": ":####||||####___",
    "▲▼▸◂←→↑↓●·…±×": "^v><<>^v*-.~x",
}
_ASCII = str.maketrans("".join(_REPLACEMENTS), "".join(_REPLACEMENTS.values()))


class AsciiOnly(LineFilter):
    """Swaps each symbol for an ASCII one, Textual's own borders and scroll bars included."""

    def __init__(self, encoding: str) -> None:
        super().__init__()
        self._encoding = encoding

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [each._replace(text=self._plain(each.text)) for each in segments]

    def _plain(self, text: str) -> str:
        text = text.translate(_ASCII)
        if text.isascii():
            return text
        # A name keeps whatever letters the terminal has, and always its width.
        return "".join(c if c.encode(self._encoding, "ignore") else "?" * cell_len(c) for c in text)
