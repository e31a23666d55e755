"""The puzzles that ship with the coach. `make puzzles` finds them."""

import json
from functools import cache
from importlib.resources import files

from ginrummy.v1 import coach_pb2
from ginrummy_coach.exercises.position import Question, ask, played_hand
from ginrummy_rules import Discard, Knock, preset
from ginrummy_rules.notation.advice import words_for
from ginrummy_rules.notation.moves import parse_move
from ginrummy_wire.times import DAY_MS

PREFIX, TODAY = "puzzle-", "puzzle-today"


@cache
def _lines() -> dict[str, str]:
    lines = files(__package__).joinpath("puzzles.jsonl").read_text("utf-8").splitlines()
    return {f"{PREFIX}{number}": line for number, line in enumerate(lines, 1)}


def count() -> int:
    return len(_lines())


def of_the_day(now_ms: int) -> str:
    return f"{PREFIX}{now_ms // DAY_MS % count() + 1}"


def exists(exercise_id: str) -> bool:
    return exercise_id in _lines()


def question_of(exercise_id: str) -> Question:
    puzzle, number = json.loads(_lines()[exercise_id]), int(exercise_id.removeprefix(PREFIX))
    game = played_hand(exercise_id, preset("house"), puzzle).game
    view, tempting = game.view(game.table.turn), parse_move(puzzle["tempting"]).move
    answers = [parse_move(each).move for each in puzzle["right"]]
    plays_on = isinstance(answers[0], Knock) and isinstance(tempting, Discard)
    instead = words_for(tempting, view) + " and play on" * plays_on
    cost = f"It is tempting to {instead}, but that loses {puzzle['loss']} points."
    return Question(
        f"Puzzle {number}",
        view,
        "Find the best move.",
        answers,
        f"{cost} {puzzle['reason']}",
        f"{PREFIX}{number % count() + 1}",
    )


def play(request: coach_pb2.PlayExerciseRequest) -> coach_pb2.PlayExerciseResponse:
    return ask(request, question_of(request.exercise_id), lambda _: "There is a better move.")
