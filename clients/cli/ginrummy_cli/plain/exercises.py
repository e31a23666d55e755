"""Lessons, puzzles and practice, line by line."""

import sys
from functools import partial

from ginrummy_cli.intents import Intent, command_line, require_player
from ginrummy_cli.json_output.coach import exercise_json, practice_json
from ginrummy_cli.output import emit, say, warn
from ginrummy_cli.plain.keyboard import Keyboard
from ginrummy_cli.plain.parsing import parse_line
from ginrummy_cli.plain.position import choice_lines, position_lines
from ginrummy_cli.progress import progress_bar
from ginrummy_cli.session import Session
from ginrummy_cli.text.coach import nothing_due_sentence
from ginrummy_cli.text.hints import move_words
from ginrummy_cli.text.layout.lines import Line
from ginrummy_cli.text.narration import narrate
from ginrummy_cli.text.phrases import SeatNames
from ginrummy_client import Exercise, Refused
from ginrummy_rules import Pair, RulesError
from ginrummy_rules.cards import spell

_HELP = Line(
    "Type a move: draw, take, pass, discard Kd, knock Kd, gin or show. You can also type hint, "
    "which shows the answer, look, pile or quit. "
    "In a card's name, T is a ten, and c, d, h and s are the suits."
)
_OPPONENT = Pair("Your opponent", "Your opponent")


class PlainExercises:
    def __init__(self, session: Session, as_json: bool) -> None:
        self._session, self._coach, self._as_json = session, session.client.coach, as_json
        self._keyboard = Keyboard()

    async def run(self, intent: Intent) -> None:
        if intent.kind == "practice":
            return await self._practise()
        await self._session.recognise()
        exercise_id = intent.target
        while finished := await self._play(exercise_id, with_help=exercise_id == intent.target):
            exercise_id = finished.next_id or ""
            if not (exercise_id and await self._goes_on()):
                return self._point_onward(exercise_id)
        return None

    async def _practise(self) -> None:
        await require_player(self._session)
        is_first = True
        while True:
            with progress_bar("Reviewing your matches") as working:
                practice = await self._coach.practice(on_progress=working)
            if self._as_json:
                emit(practice_json(practice))
            elif practice.exercise_id:
                say(*[""] * (not is_first), f"Mistakes due: {practice.due}.")
            else:
                say(Line(nothing_due_sentence(practice)))
            if not (practice.exercise_id and await self._play(practice.exercise_id, is_first)):
                return
            is_first = False

    async def _play(self, exercise_id: str, with_help: bool) -> Exercise | None:
        """None if the player leaves before its end."""
        exercise = await self._coach.exercise(exercise_id)
        if not self._as_json:
            say(exercise.title, *[_HELP] * with_help)
        self._tell(exercise)
        while not exercise.finished:
            if (line := await self._ask("> ")) is None:
                return None
            try:
                if (answered := await self._act_on(line, exercise)) is None:
                    return None
                exercise = answered
            except (RulesError, Refused) as error:
                warn(error)
        return exercise

    async def _act_on(self, line: str, exercise: Exercise) -> Exercise | None:
        view = exercise.updates[-1].view
        match meant := parse_line(line, view):
            case "quit":
                return None
            case "hint":
                exercise = await self._coach.show_answer(exercise)
            case str() if self._as_json:
                pass
            case "look":
                self._show_position(exercise)
                return exercise
            case "pile":
                say(Line(f"Pile, top last: {spell(view.table.pile) or 'none'}."))
                return exercise
            case str():
                say(_HELP)
                return exercise
            case _:
                exercise = await self._coach.play(exercise, meant)
        self._tell(exercise)
        return exercise

    def _tell(self, exercise: Exercise) -> None:
        if self._as_json:
            return emit(exercise_json(exercise))
        view = exercise.updates[-1].view
        if exercise.answers and not exercise.finished:
            return say(f"The move is to {move_words(exercise.answers[0], view)}.")
        for update in exercise.updates:
            for event in update.events:
                say(*narrate(event, update.view.table, _OPPONENT, view.seat))
        say(*[""] * (not exercise.wrong), Line(exercise.text))
        if not (exercise.wrong or exercise.finished):
            self._show_position(exercise)
        return None

    def _show_position(self, exercise: Exercise) -> None:
        update = exercise.updates[-1]
        view = update.view
        say(*position_lines(view, SeatNames(_OPPONENT, view.seat), aids=True))
        if len(view.table.pile) > 1:
            say(Line(f"  Pile, top last: {spell(view.table.pile)}.", "  "))
        say(*choice_lines(update, aids=True))

    def _point_onward(self, next_id: str) -> None:
        is_puzzle, number = next_id.startswith("puzzle-"), next_id.removeprefix("puzzle-")
        command = partial(command_line, self._session)
        if next_id and not self._as_json:
            say("", f"The next one: {command('puzzle' if is_puzzle else 'learn', number)}")
        if not (is_puzzle or self._as_json):
            say(f"To play a match: {command('play', '--bot', 'easy', '--tutor')}")

    async def _goes_on(self) -> bool:
        line = await self._ask("\nPress Enter for the next, or type quit: ")
        return line is not None and line.lower() in ("", "y", "yes", "next")

    async def _ask(self, prompt: str) -> str | None:
        if self._keyboard.is_terminal and sys.stdout.isatty() and not self._as_json:
            print(prompt, end="", flush=True)
        return await self._keyboard.line()
