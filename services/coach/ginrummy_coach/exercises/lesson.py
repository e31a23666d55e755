"""The lessons. Each is one hand on a fixed deal, with the learner in seat 1.

A lesson's file has the deal as a record writes it, any `moves` that lead up to the lesson, and its
`steps`. A step has what to `say`, the `right` moves, what to say after a `wrong` one (or after one
of those in `instead`), and the opponent's `replies`. After the last step comes the `end`.
"""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from ginrummy.v1 import coach_pb2, view_pb2
from ginrummy_coach.exercises.position import legal, played_hand, update_of
from ginrummy_rules import Defended, Event, IllegalMove, Knocked, Played, legal_moves, preset
from ginrummy_rules.notation.moves import parse_move, spell_move
from ginrummy_rules.play.game import replay
from ginrummy_rules.record.hands import GameBuilder
from ginrummy_wire.moves import read_move, write_move

ORDER = ("first-hand", "outs", "safe-discards", "knocking", "holding-back", "lay-offs")


@cache
def script_of(lesson_id: str) -> dict[str, Any]:
    file = files(__package__).joinpath("lessons", f"{lesson_id}.toml")
    return tomllib.loads(file.read_text("utf-8"))


def listed() -> list[coach_pb2.ListLessonsResponse.Lesson]:
    scripts = {each: script_of(each) for each in ORDER}
    return [
        coach_pb2.ListLessonsResponse.Lesson(exercise_id=key, title=s["title"], about=s["about"])
        for key, s in scripts.items()
    ]


def play(request: coach_pb2.PlayExerciseRequest) -> coach_pb2.PlayExerciseResponse:
    lesson_id, script = request.exercise_id, script_of(request.exercise_id)
    response = coach_pb2.PlayExerciseResponse(exercise_id=lesson_id, title=script["title"])
    response.next_exercise_id = (*ORDER, "")[ORDER.index(lesson_id) + 1]
    steps, moves = list(script["steps"]), list(script.get("moves", ()))

    def played() -> GameBuilder:
        rules = preset("house", **script.get("rules", {}))
        return played_hand(lesson_id, rules, script | {"moves": moves})

    hand = played()
    shown = len(hand.events)
    for message in request.moves:
        if response.wrong or not steps:
            raise IllegalMove("GAME_OVER", "No move can follow a wrong one, or the lesson's end.")
        shown, move = len(hand.events), legal(hand.game.view(1), read_move(message))
        if right := [each for each in steps[0]["right"] if parse_move(each).move == move]:
            moves += [f"1 {right[0]}", *(f"2 {each}" for each in steps.pop(0).get("replies", ()))]
            hand = played()
        else:
            response.wrong = True
            response.text = steps[0].get("instead", {}).get(spell_move(move), steps[0]["wrong"])
    response.finished = not steps
    response.text = response.text or (steps[0]["say"] if steps else script["end"])
    if steps and request.show_answer:
        answers = [parse_move(each).move for each in steps[0]["right"]]
        open_ = legal_moves(hand.game.view(1))
        response.answers.extend(write_move(each) for each in answers if each in open_)
    response.updates.extend(_updates(hand.events, shown, response.finished))
    return response


def _updates(events: list[Event], shown: int, finished: bool) -> list[view_pb2.Update]:
    """One for each move since the event last shown, or else one for the position as it is."""
    is_manual = replay(events).table.rules.defence == "manual"
    kinds = (Played, Knocked, Defended) if is_manual else (Played, Knocked)
    starts = [at for at in range(shown, len(events)) if isinstance(events[at], kinds)] or [shown]
    return [
        update_of(
            replay(events[:end]).view(1), events[start:end], end == len(events) and not finished
        )
        for start, end in zip(starts, [*starts[1:], len(events)], strict=True)
    ]
