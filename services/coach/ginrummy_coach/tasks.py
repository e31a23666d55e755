"""What the workers are asked to do. Messages cross to them encoded.

The bots are imported late, so that only a worker loads numpy and the nets.
"""

from collections.abc import Sequence

from ginrummy.v1 import coach_pb2, moves_pb2, view_pb2
from ginrummy_rules import View
from ginrummy_wire.moves import read_move
from ginrummy_wire.reviews import write_hint
from ginrummy_wire.views import read_view


def hint(view: bytes) -> bytes:
    from ginrummy_bots.review.hints import hint_for

    return write_hint(hint_for(_view(view))).SerializeToString()


def check(view: bytes, move: bytes) -> bytes:
    from ginrummy_coach.judging import worth_stopping

    mistake = worth_stopping(_view(view), read_move(moves_pb2.Move.FromString(move)))
    return coach_pb2.CheckMoveResponse(mistake=mistake).SerializeToString()


def review_hand(record: str, game: int, hand: int) -> bytes:
    from ginrummy_coach.judging import reviewed_hand

    return reviewed_hand(record, game, hand).SerializeToString()


def conclude(record: str, hands: Sequence[bytes]) -> bytes:
    from ginrummy_coach.judging import concluded

    return concluded(record, hands).SerializeToString()


def play_shipped(request: bytes) -> bytes:
    from ginrummy_coach.exercises import lesson, puzzle

    asked = coach_pb2.PlayExerciseRequest.FromString(request)
    play = lesson.play if asked.exercise_id in lesson.ORDER else puzzle.play
    return play(asked).SerializeToString()


def play_mistake(request: bytes, decision: bytes) -> bytes:
    from ginrummy_coach.exercises import mistake

    return mistake.play(
        coach_pb2.PlayExerciseRequest.FromString(request), decision
    ).SerializeToString()


def _view(encoded: bytes) -> View:
    return read_view(view_pb2.View.FromString(encoded))
