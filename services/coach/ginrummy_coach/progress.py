"""A player's progress, from their reviewed matches."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import exp

from ginrummy.v1 import coach_pb2, review_pb2
from ginrummy_coach import stored_pb2 as stored
from ginrummy_wire.enums import word
from ginrummy_wire.times import write_time

LATEST_HANDS = 50
_MOST_MATCHES = 100
_SETTLED_HANDS = 20
_POINTS_FOR_A_THIRD = 1.5  # Given away at each decision, they make a level of 100 / e.

# `make bench-review ARGS=levels` measures them.
BOT_LEVELS = {"easy": 67, "medium": 77, "hard": 100}

# Each kind of mistake in plain words, and the lesson that is about it.
_HABITS = {
    "missed_gin": ("Missing gin", "first-hand"),
    "missed_knock": ("Playing on when a knock was better", "knocking"),
    "bad_knock": ("Knocking at the wrong time, or with the wrong card", "holding-back"),
    "missed_take": ("Leaving a card that was worth taking", "first-hand"),
    "bad_take": ("Taking a card when a draw was better", "outs"),
    "broken_meld": ("Breaking up a meld", "first-hand"),
    "risky_discard": ("Discarding what the opponent wants", "safe-discards"),
    "lost_outs": ("Discarding away your outs", "outs"),
    "kept_deadwood": ("Keeping too much deadwood", "knocking"),
}


def level_of(behind: float, decisions: int) -> int:
    """Small slips count too, which makes it steadier than points lost."""
    return max(1, round(100 * exp(-behind / decisions / _POINTS_FOR_A_THIRD))) if decisions else 0


def progress_of(matches: Iterable[stored.Played]) -> coach_pb2.Progress:
    judged = sorted((each for each in matches if each.decisions), key=lambda each: each.match_ms)
    latest, progress = _latest(judged), coach_pb2.Progress()
    for at in range(len(judged))[-_MOST_MATCHES:]:
        played = judged[at]
        progress.matches.add(
            match_id=played.match_id,
            time=write_time(played.match_ms),
            hands=played.hands,
            lost_a_hand=_lost_a_hand([played]),
            level=_level(_latest(judged[max(0, at - LATEST_HANDS) : at + 1])),
        )
    progress.hands, progress.level = sum(each.hands for each in latest), _level(latest)
    progress.lost_a_hand = _lost_a_hand(latest)
    mistakes = [mistake for each in latest for mistake in each.mistakes]
    for kind, count in Counter(each.kind for each in mistakes).most_common():
        title, lesson = _HABITS.get(word(review_pb2.MistakeKind, kind), ("Other mistakes", ""))
        lost = round(sum(each.loss for each in mistakes if each.kind == kind), 1)
        progress.habits.add(kind=kind, title=title, count=count, lost=lost, lesson_id=lesson)
    for name, level in BOT_LEVELS.items():
        progress.bots.add(name=name, level=level)
    progress.level_text = _level_text(progress.level, progress.hands)
    return progress


def _latest(matches: Sequence[stored.Played]) -> list[stored.Played]:
    latest: list[stored.Played] = []
    for played in reversed(matches):
        if sum(each.hands for each in latest) >= LATEST_HANDS:
            break
        latest.append(played)
    return latest


def _level(matches: Sequence[stored.Played]) -> int:
    return level_of(sum(each.behind for each in matches), sum(each.decisions for each in matches))


def _lost_a_hand(matches: Sequence[stored.Played]) -> float:
    lost = sum(mistake.loss for each in matches for mistake in each.mistakes)
    return round(lost / max(1, sum(each.hands for each in matches)), 2)


def _level_text(level: int, hands: int) -> str:
    if not level:
        return "Finish a match, and the coach can measure your level."
    bots = [(each, f"{name} ({each})") for name, each in BOT_LEVELS.items()]
    below = [name for each, name in bots if each < level][-1:]
    above = [name for each, name in bots if each >= level][:1]
    if level in BOT_LEVELS.values():
        place = f"the same as {above[0]}"
    else:
        place = f"between {below[0]} and {above[0]}" if below else f"below {above[0]}"
    rough = f" It is a rough guess until {_SETTLED_HANDS} hands have been reviewed."
    return f"Your level is {level}, {place}.{rough * (hands < _SETTLED_HANDS)}"
