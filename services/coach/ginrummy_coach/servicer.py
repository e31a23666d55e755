"""CoachService: decides who may ask for what, and hands the thinking to the workers."""

from functools import partial

from ginrummy.v1 import club_pb2, review_pb2, view_pb2
from ginrummy.v1 import coach_pb2 as api
from ginrummy_coach import stored_pb2 as stored
from ginrummy_coach import tasks
from ginrummy_coach.coach import Coach
from ginrummy_coach.exercises import lesson, puzzle
from ginrummy_coach.ids import match_of
from ginrummy_coach.progress import LATEST_HANDS, progress_of
from ginrummy_coach.reviewing import Reviewing
from ginrummy_coach.reviews import hands_in
from ginrummy_rules.errors import quoted
from ginrummy_service.calls import Call
from ginrummy_service.refusals import Refusal, forbidden, invalid, not_found, not_now

_MOST_MOVES = 100


class CoachServicer:
    def __init__(self, coach: Coach) -> None:
        self._coach, self._club = coach, coach.club

    async def review_match(self, request: api.ReviewMatchRequest, call: Call) -> None:
        match, assignment = await self._club.match(request.match_id, call)
        reviewing = Reviewing(self._coach, call, api.ReviewMatchResponse)
        with call.counted_stream():
            reviewing.expect(match)
            review = await reviewing.review(match, assignment.seat)
            answer = await call.history.compute(
                partial(review_pb2.Review.FromString, review.review)
            )
            await call.send(api.ReviewMatchResponse(answer=answer))

    async def get_hint(self, request: api.GetHintRequest, call: Call) -> api.GetHintResponse:
        _, update = await self._own_turn(request.match_id, call)
        hint = await self._coach.quick.run(
            call.caller.key, tasks.hint, update.view.SerializeToString()
        )
        response = api.GetHintResponse.FromString(hint)
        response.version = update.version
        return response

    async def check_move(self, request: api.CheckMoveRequest, call: Call) -> bytes:
        match, update = await self._own_turn(request.match_id, call)
        if all(each.kind != club_pb2.PLAYER_KIND_HOUSE_BOT for each in match.players):
            raise not_now("NO_TUTOR", "The tutor helps only against a house bot.")
        view, move = update.view.SerializeToString(), request.move.SerializeToString()
        return await self._coach.tutors.run(call.caller.key, tasks.check, view, move)

    async def list_lessons(self, _: api.ListLessonsRequest, call: Call) -> api.ListLessonsResponse:
        await self._club.check_token(call)
        return api.ListLessonsResponse(lessons=lesson.listed(), puzzle_count=puzzle.count())

    async def play_exercise(self, request: api.PlayExerciseRequest, call: Call) -> bytes:
        await self._club.check_token(call)
        if len(request.moves) > _MOST_MOVES:
            raise invalid("BAD_REQUEST", f"No exercise has more than {_MOST_MOVES} moves.")
        request.exercise_id = request.exercise_id.strip().lower()
        if match_id := match_of(request.exercise_id):
            return await self._play_mistake(match_id, request, call)
        if request.exercise_id == puzzle.TODAY:
            request.exercise_id = puzzle.of_the_day(self._coach.store.now())
        if not (request.exercise_id in lesson.ORDER or puzzle.exists(request.exercise_id)):
            raise _no_such_exercise(request.exercise_id)
        encoded = request.SerializeToString()
        return await self._coach.quick.run(call.caller.key, tasks.play_shipped, encoded)

    async def find_practice(self, _: api.FindPracticeRequest, call: Call) -> None:
        coach, player_id = self._coach, await self._club.player_id(call)
        reviewing = Reviewing(coach, call, api.FindPracticeResponse)
        with call.counted_stream():
            student = await coach.students.load(player_id, call.history)
            if not student.due(coach.store.now()):
                async for match in reviewing.own_matches():
                    if match.id not in student.matches:
                        reviewing.expect(match)
                        await reviewing.review_own(match)
                        student = await coach.students.load(player_id, call.history)
                        if student.due(coach.store.now()):
                            break
            practice = student.practice(coach.store.now())
            await call.send(api.FindPracticeResponse(answer=practice))

    async def measure_progress(self, _: api.MeasureProgressRequest, call: Call) -> None:
        coach, player_id = self._coach, await self._club.player_id(call)
        reviewing = Reviewing(coach, call, api.MeasureProgressResponse)
        with call.counted_stream():
            latest: list[club_pb2.Match] = []
            async for match in reviewing.own_matches():
                latest.append(match)
                if sum(map(hands_in, latest)) >= LATEST_HANDS:
                    break
            student = await coach.students.load(player_id, call.history)
            unreviewed = [match for match in latest if match.id not in student.matches]
            reviewing.expect(*unreviewed)
            for match in unreviewed:
                await reviewing.review_own(match)
            student = await coach.students.load(player_id, call.history)
            answer = await call.history.compute(partial(progress_of, student.matches.values()))
            await call.send(api.MeasureProgressResponse(answer=answer))

    async def _own_turn(self, match_id: str, call: Call) -> tuple[club_pb2.Match, view_pb2.Update]:
        """The caller's view of a match in which they may be helped, and are to move."""
        await self._club.player_id(call)
        match, assignment = await self._club.match(match_id, call)
        if not assignment.seat:
            raise forbidden("NOT_YOURS", "You are not playing in that match.")
        if why := _why_no_hints(match):
            raise not_now("NO_HINTS", why)
        if not assignment.game_id:
            raise not_now("GAME_OVER", "The match is over.")
        update = await self._club.latest_update(assignment)
        if update.view.turn != assignment.seat:
            raise not_now("NOT_YOUR_TURN", "It is not your turn.")
        return match, update

    async def _play_mistake(
        self, match_id: str, request: api.PlayExerciseRequest, call: Call
    ) -> bytes:
        coach, (_, assignment) = self._coach, await self._club.match(match_id, call)
        review = await coach.reviews.saved(match_id)
        decision = await call.history.compute(partial(_decision_in, review, request.exercise_id))
        encoded = await coach.tutors.run(
            call.caller.key, tasks.play_mistake, request.SerializeToString(), decision
        )
        if assignment.seat and (request.moves or request.show_answer):
            wrong = request.show_answer or api.PlayExerciseResponse.FromString(encoded).wrong
            answered = stored.Answered(exercise_id=request.exercise_id, right=not wrong)
            await coach.students.note_answer(call.caller.key, answered, call.history)
        return encoded


def _decision_in(review: stored.Review, exercise_id: str) -> bytes:
    for hand in review_pb2.Review.FromString(review.review).hands:
        for decision in hand.decisions:
            if decision.mistake.exercise_id == exercise_id:
                return decision.SerializeToString()
    raise _no_such_exercise(exercise_id)


def _no_such_exercise(exercise_id: str) -> Refusal:
    if exercise_id.startswith(puzzle.PREFIX):
        return not_found("NO_SUCH_EXERCISE", f"The puzzles go from 1 to {puzzle.count()}.")
    if exercise_id.startswith("mistake-"):
        return not_found("NO_SUCH_EXERCISE", "No review has that mistake; take the id from one.")
    known = f"The lessons are {', '.join(lesson.ORDER)}."
    return not_found("NO_SUCH_EXERCISE", f"There is no exercise {quoted(exercise_id)}. {known}")


def _why_no_hints(match: club_pb2.Match) -> str:
    kinds = {
        "tournament": match.tournament_id,
        "rated match": match.terms.rated,
        "match from memory": match.terms.from_memory,
    }
    return next((f"There are no hints in a {kind}." for kind, is_so in kinds.items() if is_so), "")
