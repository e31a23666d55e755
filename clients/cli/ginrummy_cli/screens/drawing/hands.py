"""A hand as groups of cards, and those groups fanned out on the table."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Literal, NamedTuple

from rich.text import Text

from ginrummy_cli.screens.drawing.canvas import Canvas
from ginrummy_cli.screens.drawing.cards import Size, paint_back, paint_card
from ginrummy_cli.screens.drawing.theme import Palette
from ginrummy_rules import Card, Rules, arrange
from ginrummy_rules.cards import Cards, value_of
from ginrummy_rules.melds import Melds, is_set
from ginrummy_rules.seats import Seat
from ginrummy_rules.table import Showdown, Table

Order = Literal["melds", "rank", "suit"]
ORDERS: tuple[Order, ...] = ("melds", "rank", "suit")


class Group(NamedTuple):
    cards: tuple[Card | None, ...]  # None is a card face down.
    label: str = ""


Groups = tuple[Group, ...]


class Selection(NamedTuple):
    """A hand that its player chooses from. It has a row above to lift a card, and one below."""

    chosen: Card | None
    beneath: Mapping[Card, Text]
    on_click: Callable[[Card], object]


def held_groups(cards: Cards, rules: Rules, order: Order) -> Groups:
    melds, loose, deadwood = arrange(cards, rules)
    if order == "melds":
        return melded_groups(melds, (), loose, rules)
    ordered = _by_rank(cards) if order == "rank" else tuple(sorted(cards))
    return (Group(ordered, f"deadwood {deadwood}"),)


def melded_groups(melds: Melds, laid_off: Cards, loose: Cards, rules: Rules) -> Groups:
    groups = [Group(meld, "set" if is_set(meld) else "run") for meld in melds]
    groups.append(Group(laid_off, "laid off"))
    groups.append(Group(_by_rank(loose), f"deadwood {value_of(loose, rules)}"))
    return tuple(group for group in groups if group.cards)


def hidden_groups(table: Table, seat: Seat, with_taken: bool = True) -> Groups:
    """A hand as the room sees it: face down, but for the cards taken from the pile."""
    has_drawn = table.turn == seat and table.is_discarding
    taken = table.taken_by(seat) if with_taken else ()
    unknown = (None,) * (table.rules.hand_size + has_drawn - len(taken))
    groups = Group(unknown), Group(_by_rank(taken), "taken")
    return tuple(group for group in groups if group.cards and table.hand.number)


def shown_groups(showdown: Showdown | None, seat: Seat, rules: Rules) -> Groups:
    """What a seat has laid down, if anything."""
    if showdown and showdown.knock and showdown.knock.seat == seat:
        return melded_groups(showdown.knock.shown.melds, (), showdown.knock.shown.loose, rules)
    if showdown and showdown.defence and showdown.defence.seat == seat:
        melds, layoffs, loose, _ = showdown.defence.defence
        return melded_groups(melds, tuple(card for card, _ in layoffs), loose, rules)
    return ()


def faces(groups: Groups) -> list[Card]:
    return [card for group in groups for card in group.cards if card]


def paint_hand(
    canvas: Canvas,
    palette: Palette,
    groups: Groups,
    size: Size,
    drawn: Card | None = None,
    selection: Selection | None = None,
) -> None:
    """Paints the cards from the top of the canvas, and their labels beneath if there is room."""
    count = sum(len(group.cards) for group in groups)
    step, gap = _spacing(canvas.width, size, count, len(groups))
    spans = [size.width + step * (len(group.cards) - 1) for group in groups]
    x = max(0, (canvas.width - sum(spans) - gap * (len(groups) - 1)) // 2)
    top, free = (1 if selection else 0), 0
    to_come = faces(groups)
    for group, span in zip(groups, spans, strict=True):
        for place, card in enumerate(group.cards):
            left = x + place * step
            if card is None:
                paint_back(canvas.part(left, top, *size), palette, size)
                continue
            to_come.remove(card)
            is_last = card not in to_come  # Of two jokers, one is marked.
            chosen = bool(selection and is_last and card == selection.chosen)
            is_new, covered = is_last and card == drawn, place < len(group.cards) - 1
            area = canvas.part(left, top - chosen, *size)
            paint_card(area, palette, card, size, is_new=is_new, chosen=chosen, covered=covered)
            if selection:
                canvas.click_area(
                    left, 0, size.width, size.height + 2, partial(selection.on_click, card)
                )
                canvas.put(left + 1, top + size.height, selection.beneath.get(card, ""))
        if group.label:
            label = f" {group.label} "
            line = f"╰{label:─^{span - 2}}╯" if len(label) + 2 <= span else group.label
            start = max(free, min(x + (span - len(line)) // 2, canvas.width - len(line)))
            row = size.height + 2 * top
            free = canvas.put(start, row, line, palette.muted) + 1
            if group.label.startswith("deadwood"):
                canvas.put(start + line.index(group.label), row, group.label, palette.accent)
        x += span + gap


def _spacing(width: int, size: Size, cards: int, groups: int) -> tuple[int, int]:
    """How far apart the cards and the groups lie: as far as fits, overlapping a little."""
    for step in range(size.width - 2, 3, -1):
        for gap in (2, 1):
            if (cards - groups) * step + groups * (size.width + gap) - gap <= width:
                return step, gap
    spare = width - (cards - groups) * 4 - groups * size.width
    return 4, max(5 - size.width, spare // max(1, groups - 1))


def _by_rank(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=lambda card: (card.rank or 14, card)))
