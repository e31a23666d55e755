"""Practice and progress, each of which may first wait for matches to be reviewed."""

from functools import partial

from textual.screen import Screen

from ginrummy_cli.screens.base.pages import Page
from ginrummy_cli.screens.base.screen import BaseScreen
from ginrummy_cli.screens.coach.exercise import ExerciseScreen
from ginrummy_cli.screens.drawing.canvas import Canvas
from ginrummy_cli.screens.drawing.lines import lines_text
from ginrummy_cli.screens.drawing.panels import working_bar
from ginrummy_cli.text.coach import nothing_due_sentence, progress_lines
from ginrummy_cli.text.lines import Line
from ginrummy_client import ClientError


class Reviewing(BaseScreen):
    """It gives way to the page that it was waiting for."""

    _done: float | None = None

    async def page(self) -> Screen[None]:
        raise NotImplementedError

    def working(self, done: int, hands: int) -> None:
        self._done = done / max(1, hands)
        self.redraw()

    def on_mount(self) -> None:
        async def wait() -> None:
            try:
                await self.online.sign_in()
                page = await self.page()
            except ClientError as error:
                page = Page(self.heading(), partial(lines_text, [Line(str(error))]))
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
        practice = await online.client.coach.practice(self.working)
        if not practice.exercise_id:
            return Page("Practice", partial(lines_text, [Line(nothing_due_sentence(practice))]))
        exercise = await online.client.coach.exercise(practice.exercise_id)
        return ExerciseScreen(exercise, lambda: online.switch_screen(Practising()))


class Measuring(Reviewing):
    def heading(self) -> str:
        return "Progress"

    async def page(self) -> Screen[None]:
        progress = await self.online.client.coach.progress(self.working)
        return Page("Progress", partial(lines_text, progress_lines(progress)))
