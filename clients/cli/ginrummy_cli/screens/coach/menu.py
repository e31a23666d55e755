"""All that the coach offers, as a list."""

from functools import partial

from ginrummy_cli.screens.base.menus import Entry
from ginrummy_cli.screens.coach.exercise import ExerciseScreen
from ginrummy_cli.screens.coach.reviewing import Measuring, Practising
from ginrummy_cli.screens.drawing.canvas import Action
from ginrummy_cli.screens.standings.lists import ListScreen


class CoachMenu(ListScreen):
    def heading(self) -> str:
        return "Learn"

    async def entries(self, limit: int) -> list[Entry]:
        push = self.app.push_screen
        lessons = [
            _entry(each.title, each.about, partial(self._open, each.id))
            for each in await self.online.client.coach.lessons()
        ]
        return [
            Entry("Lessons"),
            *lessons,
            Entry(""),
            Entry("Improve"),
            _entry("Today's puzzle", "Find the best move.", partial(self._open, "puzzle-today")),
            _entry("Practice", "Try your own mistakes again.", lambda: push(Practising())),
            _entry("Progress", "Your level, and what to work on.", lambda: push(Measuring())),
        ]

    def _open(self, exercise_id: str) -> None:
        async def fetch() -> None:
            exercise = await self.online.client.coach.exercise(exercise_id)
            if self.is_active:
                self.app.push_screen(ExerciseScreen(exercise))

        self.online.run_in_background(fetch(), self)


def _entry(title: str, about: str, action: Action) -> Entry:
    return Entry(f" {title:<24}{about}", action)
