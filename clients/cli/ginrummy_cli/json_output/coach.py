"""Exercises, practice and progress."""

from dataclasses import asdict
from typing import Any

from ginrummy_cli.json_output.position import update_json
from ginrummy_client import Exercise, Practice, Progress
from ginrummy_rules.notation.moves import spell_move


def exercise_json(exercise: Exercise) -> dict[str, Any]:
    return {
        "kind": "exercise",
        "id": exercise.id,
        "title": exercise.title,
        "text": exercise.text,
        "wrong": exercise.wrong,
        "finished": exercise.finished,
        "answers": list(map(spell_move, exercise.answers)),
        "next": exercise.next_id or None,
        "position": update_json(exercise.id, exercise.updates[-1]),
    }


def practice_json(practice: Practice) -> dict[str, Any]:
    next_time = practice.next_time and practice.next_time.isoformat()
    return {"kind": "practice", "due": practice.due, "next_time": next_time}


def progress_json(progress: Progress) -> dict[str, Any]:
    matches = [asdict(each) | {"time": each.time.isoformat()} for each in progress.matches]
    return asdict(progress) | {"matches": matches}
