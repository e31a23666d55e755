"""The lessons and the puzzles."""

import json
import re

import numpy as np
import pytest

from ginrummy.v1.coach_pb2 import PlayExerciseRequest
from ginrummy_bots.learned.policy import policy_for
from ginrummy_bots.review.judging import judge
from ginrummy_bots.review.rollouts import compare
from ginrummy_client import Refused
from ginrummy_client.models.coach import read_exercise
from ginrummy_coach.exercises import lesson, puzzle
from ginrummy_rules import Show, legal_moves
from ginrummy_wire.moves import write_move
from tests.support.cards import cards
from tests.support.club import reason
from tests.support.coaching import move

ENDS = {
    "first-hand": ("knock", [43, 0]),
    "outs": ("knock", [55, 0]),
    "knocking": ("knock", [61, 0]),
    "holding-back": ("gin", [26, 0]),
    "lay-offs": ("undercut", [29, 0]),
}


def after(kind, exercise_id, moves):
    request = PlayExerciseRequest(exercise_id=exercise_id, moves=map(write_move, moves))
    return read_exercise(kind.play(request), tuple(moves))


@pytest.mark.parametrize("lesson_id", lesson.ORDER)
def test_a_lesson_teaches_no_mistake_takes_no_other_move_and_hides_the_other_hand(lesson_id):
    script, moves = lesson.script_of(lesson_id), []
    for step in script["steps"]:
        now = after(lesson, lesson_id, moves)
        view, right = now.updates[-1].view, [move(each) for each in step["right"]]
        assert (now.text, now.finished) == (step["say"], False)
        assert len(now.text) <= 225  # Three lines of the smallest terminal.
        for each in legal_moves(view):
            tried = after(lesson, lesson_id, [*moves, each])
            assert tried.wrong == (each not in right)
            assert not tried.wrong or tried.updates[-1].view == view
        moves.append(next(each for each in right if each in legal_moves(view)))
        assert moves[-1] == Show() or judge(view, moves[-1]).mistake is None
        if view.phase != "defence":
            seen = {*view.cards, *view.table.pile, *view.table.taken_by(2)}
            assert not {e.card for u in now.updates for e in u.events} - {*seen, None}
    end = after(lesson, lesson_id, moves)
    assert (end.text, end.finished, end.updates[-1].choices) == (script["end"], True, ())
    scored = [(hand.end, list(hand.points)) for hand in end.updates[-1].view.table.score.hands]
    assert scored == ([ENDS[lesson_id]] if lesson_id in ENDS else [])


@pytest.mark.parametrize(
    ("lesson_id", "wrong"), [("knocking", "discard Qd"), ("holding-back", "knock Ks")]
)
def test_the_move_that_a_lesson_warns_of_is_a_mistake(lesson_id, wrong):
    assert judge(after(lesson, lesson_id, []).updates[-1].view, move(wrong)).mistake


async def test_a_visitor_takes_a_lesson_with_a_slip_and_some_help(club):
    coach = (await club.client()).coach
    first, second, *_ = await coach.lessons()
    hand = await coach.exercise(f" {first.id.upper()}")
    hand = await coach.play(hand, move("pass"))
    assert (hand.wrong, hand.moves) == (True, ()) and "makes a set" in hand.text
    assert await reason(coach.play(hand, move("draw"))) == "WRONG_PHASE"
    hand = await coach.play(await coach.play(hand, move("take")), move("discard Ks"))
    assert [[each.action for each in u.events] for u in hand.updates] == [
        ["discard"],
        ["draw"],
        ["discard"],
    ]
    assert [bool(each.choices) for each in hand.updates] == [False, False, True]
    while not hand.finished:
        hand = await coach.play(hand, (await coach.show_answer(hand)).answers[0])
    assert (len(hand.moves), hand.next_id) == (6, second.id)
    assert await reason(coach.play(hand, move("draw"))) == "GAME_OVER"
    with pytest.raises(Refused, match="The lessons are first-hand, outs"):
        await coach.exercise("../puzzles")


def test_a_defence_that_lays_off_too_little_is_not_right():
    thrown, melds = move("discard Ks"), (cards("2s 3s 4s"), cards("Jc Jd Jh"))
    assert after(lesson, "lay-offs", [thrown, Show(melds, cards("8h"))]).wrong
    assert after(lesson, "lay-offs", [thrown, Show(melds, cards("8h 9c"))]).finished


@pytest.fixture(scope="module")
def questions():
    return [puzzle.question_of(f"puzzle-{n + 1}") for n in range(puzzle.count())]


def test_there_is_a_puzzle_for_every_day_of_a_year_and_none_is_another(questions):
    assert len({(each.view.holding, each.view.table.pile) for each in questions}) == 366
    day = 86_400_000
    assert len({puzzle.of_the_day(n * day) for n in range(20_000, 20_366)}) == 366
    assert puzzle.of_the_day(20_000 * day) == puzzle.of_the_day(20_001 * day - 1)
    for each in questions:
        assert set(each.answers) < set(legal_moves(each.view))
        assert float(re.search(r"loses ([\d.]+) points", each.explanation)[1]) >= 2.5


def test_every_move_that_is_as_good_counts_as_right_and_no_other(questions):
    number, question = next((n, q) for n, q in enumerate(questions, 1) if len(q.answers) > 1)
    for each in legal_moves(question.view):
        answered = after(puzzle, f"puzzle-{number}", [each])
        assert answered.finished == (not answered.wrong) == (each in question.answers)
        assert set(answered.answers) == set(question.answers if answered.finished else ())


def test_new_long_rollouts_agree_with_a_sample_of_the_puzzles(questions):
    lines, leads = list(map(json.loads, puzzle._lines().values())), []
    for question, line in list(zip(questions, lines, strict=True))[::61]:
        moves, rng = (question.answers[0], move(line["tempting"])), np.random.default_rng(7)
        best, other = compare(policy_for(question.view.rules), question.view, moves, 600, None, rng)
        leads.append((best.worth - other.worth).mean())
    assert np.mean(leads) > 3 and sorted(leads)[1] > 0  # So few samples can be wrong about one.


async def test_todays_puzzle_is_the_same_for_everyone_and_gives_nothing_away(club):
    visitor, member = await club.client(), await club.player("ann", await club.host())
    today = await visitor.coach.exercise("puzzle-today")
    assert today == await member.coach.exercise("puzzle-today")
    assert (today.text, today.answers) == ("Find the best move.", ())
    shown = await member.coach.show_answer(today)
    assert shown.finished and shown.text.startswith("The best move is to ")
    assert (await visitor.coach.play(today, shown.answers[0])).text.startswith("Right. ")
    assert (await visitor.coach.exercise("puzzle-366")).next_id == "puzzle-1"
    for number in (0, 367, "٣", "01"):
        with pytest.raises(Refused, match="The puzzles go from 1 to 366"):
            await visitor.coach.exercise(f"puzzle-{number}")
