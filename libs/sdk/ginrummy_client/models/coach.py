"""What the coach says of lessons, exercises, practice and progress."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from ginrummy.v1 import coach_pb2, review_pb2
from ginrummy_client.models.news import Update, read_update
from ginrummy_rules import Move
from ginrummy_wire.enums import word
from ginrummy_wire.moves import read_move


@dataclass(frozen=True, kw_only=True)
class Lesson:
    id: str
    title: str
    about: str


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """A lesson, a puzzle or a mistake, as it stands."""

    id: str
    title: str
    moves: tuple[Move, ...]  # Yours that were right so far.
    updates: tuple[Update, ...]  # Since your last move. The last is the present position.
    text: str
    wrong: bool  # Your last move was not right, and was not played.
    finished: bool
    answers: tuple[Move, ...]  # The right moves, once you have found one or asked.
    next_id: str | None


@dataclass(frozen=True, kw_only=True)
class Practice:
    exercise_id: str | None  # None if nothing is due.
    due: int
    next_time: datetime | None  # When the next mistake that is not due now will be.


@dataclass(frozen=True, kw_only=True)
class ReviewedMatch:
    id: str
    time: datetime
    hands: int
    lost_a_hand: float
    level: int


@dataclass(frozen=True, kw_only=True)
class Habit:
    """A kind of mistake, and how much of it there was."""

    kind: str
    title: str
    count: int
    lost: float
    lesson_id: str


@dataclass(frozen=True, kw_only=True)
class Progress:
    """All but `matches` is over the latest `hands`."""

    matches: tuple[ReviewedMatch, ...]  # Oldest first.
    hands: int
    lost_a_hand: float
    habits: tuple[Habit, ...]  # Commonest first.
    level: int | None  # From 1 to 100.
    bots: Mapping[str, int]  # The house bots' levels.
    level_text: str  # The level in a sentence.


def read_exercise(message: coach_pb2.PlayExerciseResponse, sent: tuple[Move, ...]) -> Exercise:
    return Exercise(
        id=message.exercise_id,
        title=message.title,
        moves=sent[:-1] if message.wrong else sent,
        updates=tuple(map(read_update, message.updates)),
        text=message.text,
        wrong=message.wrong,
        finished=message.finished,
        answers=tuple(map(read_move, message.answers)),
        next_id=message.next_exercise_id or None,
    )


def read_practice(message: coach_pb2.Practice) -> Practice:
    next_time = message.next_time.ToDatetime(UTC) if message.HasField("next_time") else None
    return Practice(exercise_id=message.exercise_id or None, due=message.due, next_time=next_time)


def read_progress(message: coach_pb2.Progress) -> Progress:
    return Progress(
        matches=tuple(map(_read_reviewed_match, message.matches)),
        hands=message.hands,
        lost_a_hand=message.lost_a_hand,
        habits=tuple(map(_read_habit, message.habits)),
        level=message.level or None,
        bots={each.name: each.level for each in message.bots},
        level_text=message.level_text,
    )


def _read_reviewed_match(message: coach_pb2.Progress.ReviewedMatch) -> ReviewedMatch:
    return ReviewedMatch(
        id=message.match_id,
        time=message.time.ToDatetime(UTC),
        hands=message.hands,
        lost_a_hand=message.lost_a_hand,
        level=message.level,
    )


def _read_habit(message: coach_pb2.Progress.Habit) -> Habit:
    return Habit(
        kind=word(review_pb2.MistakeKind, message.kind),
        title=message.title,
        count=message.count,
        lost=message.lost,
        lesson_id=message.lesson_id,
    )
