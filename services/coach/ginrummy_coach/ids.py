"""The ids of the exercises that are someone's mistakes."""

import re

_MISTAKE = re.compile(r"mistake-([a-z0-9]{1,40})-[0-9]{1,9}-[0-9]{1,9}")


def mistake_id(match_id: str, game: int, event: int) -> str:
    return f"mistake-{match_id}-{game}-{event}"


def match_of(exercise_id: str) -> str | None:
    """The match in which the mistake was made; None for any other kind of exercise."""
    found = _MISTAKE.fullmatch(exercise_id)
    return found[1] if found else None
