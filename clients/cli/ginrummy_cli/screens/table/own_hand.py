"""What a match and an exercise draw alike: a player's cards, their choice, and the words below."""

from rich.style import Style
from rich.text import Text

from ginrummy_cli.screens.drawing.canvas import CONSOLE, Canvas
from ginrummy_cli.screens.drawing.hands import (
    Group,
    Groups,
    Order,
    Selection,
    held_groups,
    hidden_groups,
    melded_groups,
    shown_groups,
)
from ginrummy_cli.screens.drawing.table_layout import TableLayout
from ginrummy_cli.screens.drawing.theme import Palette
from ginrummy_cli.screens.table.turn import Turn
from ginrummy_rules import View
from ginrummy_rules.cards import cards_of, held_of
from ginrummy_rules.seats import Seat
from ginrummy_rules.table import Showdown

_MOST_ROWS = 5


def seat_groups(
    view: View,
    seat: Seat,
    showdown: Showdown | None,
    turn: Turn | None,
    order: Order,
    *,
    with_taken: bool = True,
) -> Groups:
    if shown := shown_groups(showdown, seat, view.rules):
        return shown
    if seat != view.seat:
        return hidden_groups(view.table, seat, with_taken)
    if not (turn and turn.showing):
        return held_groups(view.cards, view.rules, order) if view.cards else ()
    _, _, melds, layoffs = turn.showing
    laid_off, discard = tuple(card for card, _ in layoffs), (turn.card,) if turn.card else ()
    loose = cards_of(view.holding.held - held_of(sum(melds, laid_off + discard)))
    groups = melded_groups(melds, laid_off, loose, view.rules)
    return (*groups, Group(discard, "discard")) if discard else groups


def selection_of(turn: Turn | None, palette: Palette) -> Selection:
    if turn is None:
        return Selection(None, {}, lambda _: None)
    beneath = {}
    for card, deadwood in turn.leaves.items() if turn.aids and not turn.showing else ():
        if turn.can_knock_with(card):
            beneath[card] = Text(f"{deadwood}!" if deadwood else "gin", palette.good)
        else:
            beneath[card] = Text(
                str(deadwood), palette.accent if card == turn.card else palette.muted
            )
    return Selection(turn.card, beneath, turn.click_card)


def paint_above_words(
    canvas: Canvas, layout: TableLayout, words: Text, style: Style | None, least_rows: int
) -> None:
    """The cards shrink to make room for a long sentence."""
    needed = len(words.wrap(CONSOLE, canvas.width))
    rows = canvas.height - min(_MOST_ROWS, max(least_rows, needed))
    layout.paint(canvas.part(0, 0, canvas.width, rows))
    canvas.wrap(rows, words, style, centred=True)
