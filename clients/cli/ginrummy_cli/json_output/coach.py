"""Exercises, practice and progress."""

from typing import Any

from ginrummy_cli.json_output.matches import instant
from ginrummy_cli.json_output.position import update_json
from ginrummy_client import Exercise, Habit, Practice, Progress, ReviewedMatch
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
        "next": exercise.next_id,
        "position": update_json(exercise.id, exercise.updates[-1]),
    }


def practice_json(practice: Practice) -> dict[str, Any]:
    next_time = practice.next_time and instant(practice.next_time)
    return {"kind": "practice", "due": practice.due, "next_time": next_time}


def progress_json(progress: Progress) -> dict[str, Any]:
    return {
        "level": progress.level,
        "level_text": progress.level_text,
        "bots": dict(progress.bots),
        "hands": progress.hands,
        "points_lost_per_hand": round(progress.lost_a_hand, 2),
        "matches": list(map(_match_json, progress.matches)),
        "habits": list(map(_habit_json, progress.habits)),
    }


def _match_json(match: ReviewedMatch) -> dict[str, Any]:
    return {
        "id": match.id,
        "time": instant(match.time),
        "hands": match.hands,
        "points_lost_per_hand": round(match.lost_a_hand, 2),
        "level": match.level,
    }


def _habit_json(habit: Habit) -> dict[str, Any]:
    return {
        "kind": habit.kind,
        "title": habit.title,
        "count": habit.count,
        "points_lost": round(habit.lost, 2),
        "lesson": habit.lesson_id,
    }
