"""What the coach says of lessons, exercises, practice and progress."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from ginrummy.v1 import coach_pb2, review_pb2
from ginrummy_client.news import Update, read_update
from ginrummy_rules import Move
from ginrummy_wire.enums import word
from ginrummy_wire.moves import read_move


@dataclass(frozen=True)
class Lesson:
    id: str
    title: str
    about: str


@dataclass(frozen=True)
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
    next_id: str


@dataclass(frozen=True)
class Practice:
    exercise_id: str  # Empty if nothing is due.
    due: int
    next_time: datetime | None  # When the next mistake that is not due now will be.


@dataclass(frozen=True)
class ReviewedMatch:
    id: str
    time: datetime
    hands: int
    lost_a_hand: float
    level: int


@dataclass(frozen=True)
class Habit:
    """A kind of mistake, and how much of it there was."""

    kind: str
    title: str
    count: int
    lost: float
    lesson_id: str


@dataclass(frozen=True)
class Progress:
    """All but `matches` is over the latest `hands`."""

    matches: tuple[ReviewedMatch, ...]  # Oldest first.
    hands: int
    lost_a_hand: float
    habits: tuple[Habit, ...]  # Commonest first.
    level: int | None  # From 1 to 100.
    bots: Mapping[str, int]  # The house bots' levels.
    standing: str


def read_exercise(message: coach_pb2.PlayExerciseResponse, sent: tuple[Move, ...]) -> Exercise:
    return Exercise(
        message.exercise_id,
        message.title,
        sent[:-1] if message.wrong else sent,
        tuple(map(read_update, message.updates)),
        message.text,
        message.wrong,
        message.finished,
        tuple(map(read_move, message.answers)),
        message.next_id,
    )


def read_practice(message: coach_pb2.Practice) -> Practice:
    next_time = message.next_time.ToDatetime(UTC) if message.HasField("next_time") else None
    return Practice(message.exercise_id, message.due, next_time)


def read_progress(message: coach_pb2.Progress) -> Progress:
    return Progress(
        tuple(
            ReviewedMatch(m.match_id, m.time.ToDatetime(UTC), m.hands, m.lost_a_hand, m.level)
            for m in message.matches
        ),
        message.hands,
        message.lost_a_hand,
        tuple(
            Habit(word(review_pb2.MistakeKind, h.kind), h.title, h.count, h.lost, h.lesson_id)
            for h in message.habits
        ),
        message.level or None,
        {each.name: each.level for each in message.bots},
        message.standing,
    )
