"""Waiting for reviews on a caller's stream, and noting each in the caller's own history."""

from collections.abc import AsyncIterator, Callable

from google.protobuf.message import Message

from ginrummy.v1 import club_pb2, coach_pb2
from ginrummy_coach import stored_pb2 as stored
from ginrummy_coach.coach import Coach
from ginrummy_coach.reviews import Job, hands_in, is_over, why_not
from ginrummy_service.calls import Call
from ginrummy_service.refusals import Refusal, shutting_down
from ginrummy_service.store.errors import Damaged
from ginrummy_service.store.notifier import Wake

_LOOK_SECONDS = 0.25
_LOOKS_TO_A_HEARTBEAT = 20


class Reviewing:
    def __init__(self, coach: Coach, call: Call, response: Callable[..., Message]) -> None:
        self._coach, self._call, self._response = coach, call, response
        self._done = self._hands = 0

    def expect(self, *matches: club_pb2.Match) -> None:
        """Starts the count of the work again, with these matches to come."""
        self._done, self._hands = 0, sum(map(hands_in, matches))

    async def review(self, match: club_pb2.Match, seat: int) -> stored.Review:
        coach, call = self._coach, self._call
        started = await coach.reviews.start(match, call)
        review = await self._wait(started) if isinstance(started, Job) else started
        self._done += hands_in(match)
        if seat and is_over(match):
            played = review.seats[seat - 1]
            played.match_id, played.match_ms = match.id, match.create_time.ToMilliseconds()
            await coach.students.note_match(await coach.club.player_id(call), played, call.history)
        return review

    async def review_own(self, match: club_pb2.Match) -> None:
        """A damaged match is passed over, so that it does not keep the caller from the rest."""
        try:
            match, assignment = await self._coach.club.match(match.id, self._call)
            await self.review(match, assignment.seat)
        except (Damaged, Refusal) as error:
            if isinstance(error, Refusal) and error.reason != "DAMAGED":
                raise

    async def own_matches(self) -> AsyncIterator[club_pb2.Match]:
        """The caller's finished matches that can be reviewed, newest first."""
        seen = 0
        async for match in self._coach.club.own_matches(self._call):
            if is_over(match) and not why_not(match):
                yield match
            seen += 1
            if seen % 100 == 0:
                await self._tell(0)  # A long history is read slowly.

    async def _wait(self, job: Job) -> stored.Review:
        told, looks = None, 0
        with self._coach.store.listen("coach") as listener:
            job.task.add_done_callback(lambda _: listener.notify(Wake.OWN))
            while not job.task.done():
                if job.done != told or looks % _LOOKS_TO_A_HEARTBEAT == 0:
                    await self._tell(told := job.done)
                if await listener.wait_up_to(_LOOK_SECONDS) is Wake.CLOSING:
                    raise shutting_down()
                looks += 1
        return job.task.result()

    async def _tell(self, done: int) -> None:
        work = coach_pb2.ReviewWork(hands_done=self._done + done, hands=self._hands)
        await self._call.send(self._response(work=work))
