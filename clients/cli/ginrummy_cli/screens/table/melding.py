"""Changing the melds and lay-offs of a knock or a defence. The rules judge each arrangement."""

import contextlib
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations

from rich.style import Style

from ginrummy_cli.screens.base.screen import PAIRED, BaseScreen, Key
from ginrummy_cli.screens.drawing.canvas import Canvas
from ginrummy_cli.screens.drawing.styler import Styler
from ginrummy_cli.screens.drawing.theme import INKS, name_of
from ginrummy_cli.screens.table.card_input import CardInput
from ginrummy_rules import JOKER, BigGin, Card, Choice, IllegalMove, Knock, Move, Rules, Show, View
from ginrummy_rules.cards import Cards, cards_of, held_of
from ginrummy_rules.melds import checked_meld, naturals
from ginrummy_rules.notation.moves import spell_melds
from ginrummy_rules.play.legality import defence_for, knock_for
from ginrummy_rules.scoring.showdown import may_lay_off
from ginrummy_rules.seats import Pair

_LABEL, _CHIP = 12, 5


class MeldEditor(BaseScreen):
    """A row for each meld, then the lay-offs, then the deadwood. Cards move between the rows."""

    def __init__(self, view: View, best: Choice, play: Callable[[Move], None]) -> None:
        super().__init__()
        self._view, self._best, self._play = view, best, play
        self._card_input = CardInput(view.rules)
        showdown = view.table.setting.showdown
        self._against = showdown.knock if showdown and isinstance(best.move, Show) else None
        self._melds = len(view.cards) // 3
        lays_off = bool(self._against and may_lay_off(self._against.shown, view.rules))
        self._labels = [f"Meld {number + 1}" for number in range(self._melds)]
        self._labels += ["Lay off"] * lays_off + ["Deadwood"]
        self._reset()

    def heading(self) -> str:
        return "Choose what to show"

    def paint(self, canvas: Canvas) -> None:
        palette, styler = self.palette, Styler(self.palette, Pair("", ""), None)
        width = min(canvas.width, 78)
        pitch = 2 if canvas.height >= 2 * len(self._rows) + 5 else 1
        top = max(0, (canvas.height - pitch * len(self._rows) - 5) // 2)
        canvas = canvas.part((canvas.width - width) // 2, top, width, canvas.height)
        if self._against:
            about = f"Your opponent shows {spell_melds(self._against.shown.melds) or 'no melds'}."
        elif isinstance(self._best.move, Knock):
            about = f"You discard {self._best.move.card}."
            if self._view.rules.layoffs != "never":
                about += " Your opponent may lay off on your melds."
        else:
            about = "For big gin, every card must be in a meld."
        canvas.centre(0, styler.says(about))
        for row, (label, cards) in enumerate(zip(self._labels, self._rows, strict=True)):
            y = 2 + pitch * row
            canvas.put(1, y, label, palette.accent if row == self._at[0] else palette.muted)
            canvas.click_area(0, y, width, 1, partial(self._move_to, row))
            for place, card in enumerate(cards):
                self._paint_chip(canvas, _LABEL + _CHIP * place, y, card, (row, place))
        try:
            verdict, style = f"This leaves {self._deadwood()} deadwood.", palette.good
        except IllegalMove as error:
            verdict, style = str(error), palette.bad
        canvas.wrap(2 + pitch * len(self._rows), styler.says(verdict), style, centred=True)

    def main_keys(self) -> Sequence[Key]:
        has_ends = len(self._orders(self._at[0])) > 1
        return (
            Key("left", PAIRED, partial(self._step, -1)),
            Key("right", "choose", partial(self._step, 1)),
            Key("up", PAIRED, lambda: self._move_to((self._at[0] - 1) % len(self._rows))),
            Key("down", "move it", lambda: self._move_to((self._at[0] + 1) % len(self._rows))),
            Key("e", "joker's end" if has_ends else "", self._turn_joker),
            Key("enter", "show these", self._show),
        )

    def other_keys(self) -> Sequence[Key]:
        return (*super().other_keys(), Key("r", "reset to the best", self._reset))

    def press(self, key: str, character: str) -> bool:
        if not self._card_input.feed(character):
            return super().press(key, character)
        meant = self._card_input.among(card for row in self._rows for card in row)
        if len(meant) == 1:
            self._at = next(at for at in self._places() if self._rows[at[0]][at[1]] == meant[0])
        return True

    def _paint_chip(self, canvas: Canvas, x: int, y: int, card: Card, at: tuple[int, int]) -> None:
        palette, chosen = self.palette, at == self._at
        paper = Style(bgcolor=palette.chosen if chosen else palette.paper, bold=True)
        canvas.put(x, y, f"{name_of(card):>3} ", paper + INKS[card.suit])
        if chosen:
            canvas.put(x - 1, y, "[", palette.accent)
            canvas.put(x + _CHIP - 1, y, "]", palette.accent)
        canvas.click_area(x, y, _CHIP, 1, partial(setattr, self, "_at", at))

    def _reset(self) -> None:
        move, _, melds, layoffs = self._best
        laid_off = tuple(card for card, _ in layoffs)
        used = [*sum(melds, laid_off), *([move.card] if isinstance(move, Knock) else [])]
        loose = cards_of(self._view.holding.held - held_of(used))
        self._rows: list[Cards] = [*melds, *[()] * (len(self._labels) - len(melds))]
        self._rows[self._melds] = laid_off
        self._rows[-1] = tuple(sorted(loose, key=lambda card: card.rank))
        self._at = self._places()[0]

    def _places(self) -> list[tuple[int, int]]:
        return [(row, place) for row, cards in enumerate(self._rows) for place in range(len(cards))]

    def _step(self, by: int) -> None:
        places = self._places()
        self._at = places[(places.index(self._at) + by) % len(places)]

    def _move_to(self, target: int) -> None:
        (row, place), rows = self._at, self._rows
        card = rows[row][place]
        rows[row] = rows[row][:place] + rows[row][place + 1 :]
        rows[target] = tuple(sorted((*rows[target], card), key=lambda card: card.rank))
        for changed in (row, target):
            if (orders := self._orders(changed)) and rows[changed] not in orders:
                rows[changed] = orders[0]
        self._at = target, rows[target].index(card)

    def _turn_joker(self) -> None:
        row = self._at[0]
        if orders := self._orders(row):
            self._rows[row] = orders[(orders.index(self._rows[row]) + 1) % len(orders)]

    def _orders(self, row: int) -> list[Cards]:
        return _ways_to_write(self._rows[row], self._view.rules) if row < self._melds else []

    def _move(self) -> Knock | BigGin | Show:
        move, melds = self._best.move, tuple(filter(None, self._rows[: self._melds]))
        if isinstance(move, Show):
            return Show(melds, sum(self._rows[self._melds : -1], ()))
        return Knock(move.card, melds) if isinstance(move, Knock) else BigGin(melds)

    def _deadwood(self) -> int:
        move = self._move()
        if isinstance(move, Show):
            return defence_for(self._view, move).deadwood
        return knock_for(self._view, move).deadwood

    def _show(self) -> None:
        try:
            self._deadwood()
        except IllegalMove:
            self.app.bell()
        else:
            self.close()
            self._play(self._move())


def _ways_to_write(cards: Cards, rules: Rules) -> list[Cards]:
    """Each meld that these cards make. There are several where a joker fits either end."""
    plain, ways = sorted(naturals(cards), key=lambda card: card.rank), []
    for places in combinations(range(len(cards)), len(cards) - len(plain)):
        order = plain[:]
        for place in places:
            order.insert(place, JOKER)
        with contextlib.suppress(IllegalMove):
            ways.append(checked_meld(tuple(order), rules))
    return list(dict.fromkeys(ways))
