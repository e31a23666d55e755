"""A lesson, a puzzle or a mistake, played on the table."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from rich.text import Text

from ginrummy_cli.flags import FIRST_LESSON
from ginrummy_cli.screens.base.help import EXERCISE_KEYS, help_page
from ginrummy_cli.screens.base.screen import BaseScreen, Key
from ginrummy_cli.screens.drawing import panels
from ginrummy_cli.screens.drawing.canvas import Canvas
from ginrummy_cli.screens.drawing.hands import Groups, faces
from ginrummy_cli.screens.drawing.styler import Styler
from ginrummy_cli.screens.drawing.table_layout import (
    Section,
    TableLayout,
    beside_sidebar,
    sidebar_width,
)
from ginrummy_cli.screens.table.melding import MeldEditor
from ginrummy_cli.screens.table.own_hand import paint_above_words, seat_groups, selection_of
from ginrummy_cli.screens.table.turn import Turn
from ginrummy_cli.text.hints import move_words
from ginrummy_client import Exercise, Update
from ginrummy_rules import Choice, Discard, Knock, Move
from ginrummy_rules.seats import SEATS, Pair, Seat
from ginrummy_rules.table import Showdown

_NAMES = Pair("Opponent", "Opponent")
_ROWS_OF_WORDS = 4


class ExerciseScreen(BaseScreen):
    """`onward` is what follows it, where that is not the exercise that it names as the next."""

    def __init__(self, exercise: Exercise, onward: Callable[[], object] | None = None) -> None:
        super().__init__()
        self._onward, self._is_asking = onward, False
        self._begin(exercise)

    def heading(self) -> str:
        return self._exercise.title

    def sidebar(self) -> int:
        return sidebar_width(self.size.width)

    def paint(self, canvas: Canvas) -> None:
        view, turn, exercise = self._shown.view, self._turn, self._exercise
        styler, showdown = Styler(self.palette, _NAMES, view.seat), self._showdown
        seen = partial(panels.paint_seen, palette=self.palette, view=view)
        aim = partial(panels.paint_aim, styler=styler, table=view.table)
        selection = selection_of(turn, self.palette)
        if exercise.finished and exercise.answers:
            best = exercise.answers[0]
            selection = selection._replace(
                chosen=best.card if isinstance(best, Discard | Knock) else None
            )
        layout = TableLayout(
            styler,
            view.table,
            near=view.seat or 1,
            hands=Pair(*map(self._groups, SEATS)),
            drawn=view.drawn,
            showdown=showdown if showdown and showdown.score else None,
            left=aim if self.sidebar() or exercise.id == FIRST_LESSON else seen,
            selection=selection,
            chosen_source=turn.source if turn else None,
            on_source=turn.click_source if turn else None,
        )
        moves = Section("Moves", partial(panels.paint_moves, styler=styler, table=view.table))
        canvas = beside_sidebar(canvas, styler, [moves, Section("Cards seen", seen, 5)])
        paint_above_words(canvas, layout, self._words(styler), None, _ROWS_OF_WORDS)

    def main_keys(self) -> Sequence[Key]:
        if self._turn:
            return self._turn.keys()
        if self._is_asking:
            return ()
        if self._onward or self._exercise.next_id:
            return (Key("enter", "next", self._onward or self._next),)
        return (Key("enter", "play a match", self.online.to_lobby),)

    def other_keys(self) -> Sequence[Key]:
        page = partial(help_page, EXERCISE_KEYS, self._shown.view.rules)
        answer = partial(self._ask, partial(self.online.client.coach.show_answer, self._exercise))
        return (
            Key("question_mark", "help", lambda: self.app.push_screen(page())),
            Key("o", "sort", self.base_app.reorder),
            *[Key("i", "show the answer", answer)] * bool(self._turn),
            self.back_or_to_lobby(),
            Key("ctrl+c", "quit", self.app.exit),
        )

    def press(self, key: str, character: str) -> bool:
        return bool(self._turn and self._turn.takes(character)) or super().press(key, character)

    @property
    def _showdown(self) -> Showdown | None:
        """This hand's. A mistake's view still has that of the hand before."""
        table = self._shown.view.table
        latest = table.setting.showdown
        return latest if latest and latest.hand_number == table.hand.number else None

    def _begin(self, exercise: Exercise) -> None:
        self._exercise, self._shown = exercise, exercise.updates[-1]
        self._turn = self._turn_at(self._shown) if self._shown.choices else None
        if self._turn and exercise.answers:
            move = exercise.answers[0]
            self._turn.suggest(move, f"The move is to {move_words(move, self._shown.view)}.")

    def _turn_at(self, update: Update) -> Turn:
        def change_melds(best: Choice) -> None:
            self.app.push_screen(MeldEditor(update.view, best, self._play))

        seat = update.view.seat or 1
        return Turn(update, lambda: faces(self._groups(seat)), self._play, change_melds, aids=True)

    def _groups(self, seat: Seat) -> Groups:
        order = self.base_app.preferences.order
        return seat_groups(self._shown.view, seat, self._showdown, self._turn, order)

    def _words(self, styler: Styler) -> Text:
        exercise, turn, palette = self._exercise, self._turn, self.palette
        if self._shown is not exercise.updates[-1]:
            return Text()
        words = styler.says(exercise.text)
        words.stylize_before(palette.bad if exercise.wrong else palette.accent)
        if not (turn and (turn.card or turn.remark or turn.showing)):
            return words
        prompt = styler.says(turn.prompt())
        # Above a knock that is yet to be tried, the verdict on the last try would mislead.
        return prompt if exercise.wrong and turn.showing else Text("\n").join([words, prompt])

    def _play(self, move: Move) -> None:
        self._ask(partial(self.online.client.coach.play, self._exercise, move))

    def _next(self) -> None:
        if next_id := self._exercise.next_id:
            self._ask(partial(self.online.client.coach.exercise, next_id))

    def _ask(self, request: Callable[[], Awaitable[Exercise]]) -> None:
        async def ask() -> None:
            exercise = self._exercise
            try:
                exercise = await request()
                for update in exercise.updates[:-1]:
                    self._shown = update
                    self.redraw()
                    await asyncio.sleep(2 * self.online.pace)
            finally:
                self._is_asking = False
                self._begin(exercise)
                self.redraw()

        if not self._is_asking:
            self._is_asking, self._turn = True, None
            self.online.run_in_background(ask(), self)
