"""Practice and progress, each of which may first wait for matches to be reviewed."""

from collections.abc import Sequence
from functools import partial

from textual.screen import Screen

from ginrummy_cli.screens.base.pages import Page
from ginrummy_cli.screens.base.screen import BaseScreen, Key
from ginrummy_cli.screens.coach.exercise import ExerciseScreen
from ginrummy_cli.screens.drawing.canvas import Canvas
from ginrummy_cli.screens.drawing.lines import lines_text
from ginrummy_cli.screens.drawing.panels import working_bar
from ginrummy_cli.text.coach import nothing_due_sentence, progress_lines
from ginrummy_cli.text.layout.lines import Line
from ginrummy_client import ClientError


class Finding(Page):
    """What the coach has found, and what to do next."""

    def __init__(self, title: str, lines: Sequence[Line], onward: Key) -> None:
        super().__init__(title, partial(lines_text, lines))
        self._onward = onward

    def main_keys(self) -> Sequence[Key]:
        return (self._onward,)

    def other_keys(self) -> Sequence[Key]:
        return (self.back_or_to_lobby(), *self.scroll_keys())


class Reviewing(BaseScreen):
    """It gives way to the page that it was waiting for."""

    _done: float | None = None

    async def page(self) -> Screen[None]:
        raise NotImplementedError

    def ending(self, lines: Sequence[Line]) -> Finding:
        return Finding(self.heading(), lines, Key("enter", "play a match", self.online.to_lobby))

    def working(self, done: int, hands: int) -> None:
        self._done = done / max(1, hands)
        self.redraw()

    def on_mount(self) -> None:
        async def wait() -> None:
            try:
                await self.online.sign_in()
                page = await self.page()
            except ClientError as error:
                page = self.ending([Line(str(error))])
            if self.is_active:
                self.app.switch_screen(page)

        self.run_worker(wait())

    def paint(self, canvas: Canvas) -> None:
        if self._done is not None:
            canvas.centre(canvas.height // 2, working_bar(self.palette, self._done))


class Practising(Reviewing):
    def heading(self) -> str:
        return "Practice"

    async def page(self) -> Screen[None]:
        online = self.online
        practice = await online.client.coach.practice(on_progress=self.working)
        if not practice.exercise_id:
            return self.ending([Line(nothing_due_sentence(practice))])
        exercise = await online.client.coach.exercise(practice.exercise_id)
        return ExerciseScreen(exercise, lambda: online.switch_screen(Practising()))


class Measuring(Reviewing):
    def heading(self) -> str:
        return "Progress"

    async def page(self) -> Screen[None]:
        progress = await self.online.client.coach.progress(on_progress=self.working)
        if not progress.habits:
            return self.ending(progress_lines(progress))
        switch = self.app.switch_screen
        practise = Key("enter", "practise", lambda: switch(Practising()))
        return Finding("Progress", progress_lines(progress), practise)
