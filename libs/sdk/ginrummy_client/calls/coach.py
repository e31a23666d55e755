"""The coach: reviews, hints, lessons, puzzles, practice and progress."""

from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from typing import Any

from ginrummy.v1 import coach_pb2 as api
from ginrummy_client.compatibility import reading_from_server
from ginrummy_client.models.coach import (
    Exercise,
    Lesson,
    Practice,
    Progress,
    read_exercise,
    read_practice,
    read_progress,
)
from ginrummy_rules import Move
from ginrummy_rules.findings import Hint, Mistake, Review
from ginrummy_wire.moves import write_move
from ginrummy_wire.reviews import read_hint, read_mistake, read_review

# Told the hands reviewed so far, and the hands in all.
OnProgress = Callable[[int, int], None]


class Coach:
    def __init__(
        self,
        ask: Callable[[Any], Awaitable[Any]],
        follow: Callable[[Any], AsyncGenerator[tuple[Any, bool]]],
    ) -> None:
        self._ask, self._follow = ask, follow

    async def review(self, match_id: str, *, on_progress: OnProgress | None = None) -> Review:
        """The review of a match's finished games, which the server computes once."""
        answer = await self._answer(api.ReviewMatchRequest(match_id=match_id), on_progress)
        with reading_from_server():
            return read_review(answer)

    async def hint(self, match_id: str) -> Hint:
        return read_hint(await self._ask(api.GetHintRequest(match_id=match_id)))

    async def check(self, match_id: str, move: Move) -> Mistake | None:
        """What is wrong with a move that you have not yet made, against a house bot."""
        response = await self._ask(api.CheckMoveRequest(match_id=match_id, move=write_move(move)))
        return read_mistake(response.mistake) if response.HasField("mistake") else None

    async def lessons(self) -> list[Lesson]:
        listed = (await self._ask(api.ListLessonsRequest())).lessons
        return [Lesson(id=each.exercise_id, title=each.title, about=each.about) for each in listed]

    async def exercise(self, exercise_id: str) -> Exercise:
        """The start of a lesson, of `puzzle-today` or `puzzle-7`, or of a mistake to practise."""
        return await self._play(exercise_id, ())

    async def play(self, exercise: Exercise, move: Move) -> Exercise:
        return await self._play(exercise.id, (*exercise.moves, move))

    async def show_answer(self, exercise: Exercise) -> Exercise:
        return await self._play(exercise.id, exercise.moves, show_answer=True)

    async def practice(self, *, on_progress: OnProgress | None = None) -> Practice:
        """The next of your own mistakes to try again."""
        return read_practice(await self._answer(api.FindPracticeRequest(), on_progress))

    async def progress(self, *, on_progress: OnProgress | None = None) -> Progress:
        return read_progress(await self._answer(api.MeasureProgressRequest(), on_progress))

    async def _play(
        self, exercise_id: str, moves: tuple[Move, ...], show_answer: bool = False
    ) -> Exercise:
        request = api.PlayExerciseRequest(
            exercise_id=exercise_id, moves=map(write_move, moves), show_answer=show_answer
        )
        return read_exercise(await self._ask(request), moves)

    async def _answer(self, request: Any, on_progress: OnProgress | None) -> Any:
        async with aclosing(self._follow(request)) as stream:
            while not (message := (await anext(stream))[0]).HasField("answer"):
                if on_progress and message.HasField("work"):
                    on_progress(message.work.hands_done, message.work.hands)
        return message.answer
