"""A mistake from a review, to be tried again."""

from ginrummy.v1 import coach_pb2, review_pb2
from ginrummy_bots.review.judging import SUSPECT, judge
from ginrummy_coach.exercises.position import Question, ask
from ginrummy_rules import Move
from ginrummy_rules.notation.advice import words_for
from ginrummy_wire.moves import read_move
from ginrummy_wire.reviews import read_mistake
from ginrummy_wire.views import read_view


def play(request: coach_pb2.PlayExerciseRequest, encoded: bytes) -> coach_pb2.PlayExerciseResponse:
    decision = review_pb2.Decision.FromString(encoded)
    view, played = read_view(decision.mistake.view), read_move(decision.played)
    better, loss, reason = read_mistake(decision.mistake)
    cost = f"{loss.points:.1f} points"

    def fault_in(move: Move) -> str:
        if move == played:
            return f"That is the move from the match, and it loses {cost}."
        alternatives, mistake = judge(view, move)
        behind = next(each.behind for each in alternatives if each.move == move)
        is_worse = mistake or behind >= SUSPECT
        return f"That loses {behind:.1f} points on average." if is_worse else ""

    question = Question(
        f"Hand {view.table.hand.number}, turn {decision.turn}",
        view,
        "The move that was made here was a mistake. Find a better one.",
        [better],
        f"The move in the match was to {words_for(played, view)}, which loses {cost}. {reason}",
    )
    return ask(request, question, fault_in)
