"""What all exercises share: a position as an update, and one move in it to be found."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ginrummy.v1 import coach_pb2, view_pb2
from ginrummy_rules import (
    BigGin,
    Discard,
    Event,
    IllegalMove,
    Join,
    Knock,
    Move,
    Rules,
    Show,
    View,
    choices,
)
from ginrummy_rules.notation.advice import words_for
from ginrummy_rules.play.commands import Play
from ginrummy_rules.play.decide import create
from ginrummy_rules.play.legality import check_discard, check_turn, defence_for, knock_for
from ginrummy_rules.play.projection import project
from ginrummy_rules.record.hands import GameBuilder, read_hand
from ginrummy_rules.seats import SEATS
from ginrummy_wire.events import write_event
from ginrummy_wire.moves import read_move, write_choice, write_move
from ginrummy_wire.views import write_view


class Question(NamedTuple):
    """A position with one move to find."""

    title: str
    view: View
    prompt: str
    answers: Sequence[Move]  # The best first.
    explanation: str
    next_id: str = ""


def played_hand(exercise_id: str, rules: Rules, hand: Mapping[str, Any]) -> GameBuilder:
    """A game of one hand, which is given as in a record."""
    builder = GameBuilder(create(exercise_id, rules, b"", 1))
    for seat in SEATS:
        builder.do(Play(seat, Join()))
    read_hand(builder, {key: hand[key] for key in ("dealer", "deal", "upcard", "moves")})
    return builder


def update_of(view: View, events: Iterable[Event] = (), is_open: bool = True) -> view_pb2.Update:
    table = view.table
    if table.phase == "dealing":  # Which the API has no word for, and no other hand follows.
        view = view._replace(table=table._replace(phase="over"))
    return view_pb2.Update(
        version=len(table.history) + 1 + (table.setting.showdown is not None) + (not table.turn),
        events=[write_event(project(event, view.seat)) for event in events],
        view=write_view(view),
        choices=map(write_choice, choices(view) if is_open else ()),
    )


def legal(view: View, move: Move) -> Move:
    """The move as `choices` has it, without any melds. Raises why, if it is not allowed."""
    check_turn(view, move)
    if isinstance(move, Discard):
        check_discard(view, move.card)
    elif isinstance(move, Knock | BigGin):
        knock_for(view, move)
        return replace(move, melds=None)
    elif isinstance(move, Show) and defence_for(view, move).deadwood == choices(view)[0].deadwood:
        return Show()
    return move


def ask(
    request: coach_pb2.PlayExerciseRequest, question: Question, fault_in: Callable[[Move], str]
) -> coach_pb2.PlayExerciseResponse:
    """`fault_in` says what is wrong with a move that is not among the answers, if anything is."""
    view, answers = question.view, question.answers
    response = coach_pb2.PlayExerciseResponse(
        exercise_id=request.exercise_id, title=question.title, next_exercise_id=question.next_id
    )
    if len(request.moves) > 1:
        raise IllegalMove("GAME_OVER", "This exercise has only one move.")
    move = legal(view, read_move(request.moves[0])) if request.moves else None
    if move and move not in answers and (fault := fault_in(move)):
        response.wrong, response.text = True, f"{fault} Try again."
    elif move or request.show_answer:
        response.finished = True
        response.answers.extend(map(write_move, dict.fromkeys([*answers, move or answers[0]])))
        answer = words_for(answers[0], view)
        best = f"The best move is to {answer}."
        as_good = f"Right: that is as good as the coach's move, to {answer}."
        lead = best if not move else "Right." if move == answers[0] else as_good
        response.text = f"{lead} {question.explanation}"
    else:
        response.text = question.prompt
    response.updates.append(update_of(view, is_open=not response.finished))
    return response
