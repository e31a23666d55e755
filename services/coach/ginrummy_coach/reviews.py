"""Reviews: each is computed once, a hand at a time, and then read from the store."""

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import blake2b

from ginrummy.v1 import club_pb2, review_pb2, score_pb2
from ginrummy_coach import stored_pb2 as stored
from ginrummy_coach import tasks
from ginrummy_coach.matchmaker_client import MatchmakerClient
from ginrummy_coach.streams import append, read_entry, stream_of
from ginrummy_coach.workers import Workers, too_busy
from ginrummy_service.calls import Call
from ginrummy_service.limits import Limits
from ginrummy_service.refusals import Refusal, not_now, over_limit
from ginrummy_service.store.contract import Store
from ginrummy_service.store.entries import START, Tip
from ginrummy_service.store.errors import Conflict

MOST_HANDS = 300  # In a match.


@dataclass
class Job:
    """A review under way. It goes on if its callers leave, so that coming back loses nothing."""

    caller: str
    done: int = 0
    task: asyncio.Task[stored.Review] = field(init=False)


def is_over(match: club_pb2.Match) -> bool:
    return match.sheet.status != score_pb2.MATCH_STATUS_UNFINISHED


def hands_in(match: club_pb2.Match) -> int:
    return sum(len(game.hands) for game in _finished(match))


def why_not(match: club_pb2.Match) -> Refusal | None:
    """Why a match cannot be reviewed, if it cannot."""
    if not _finished(match) and not is_over(match):
        return not_now(
            "MATCH_NOT_OVER", "The game is still being played; review it when it is over."
        )
    if not hands_in(match):
        return not_now("NOTHING_TO_REVIEW", "The match ended before any hand was played.")
    if hands_in(match) > MOST_HANDS:
        return over_limit(
            "MATCH_TOO_LONG",
            f"The coach reviews matches of up to {MOST_HANDS} hands; export this one, and give its "
            "file to `ginrummy review`.",
        )
    return None


class Reviews:
    def __init__(
        self, store: Store, club: MatchmakerClient, workers: Workers, limits: Limits
    ) -> None:
        self._store, self._club, self._workers, self._limits = store, club, workers, limits
        self._jobs: dict[tuple[str, int], Job] = {}  # By the match, and its finished games.

    async def saved(self, match_id: str) -> stored.Review:
        """Empty if there is none."""
        return (await self._latest(match_id))[1]

    async def start(self, match: club_pb2.Match, call: Call) -> stored.Review | Job:
        """The review of a match's finished games if it is stored, or else the job that makes it."""
        if refusal := why_not(match):
            raise refusal
        key = match.id, len(_finished(match))
        if key not in self._jobs:
            review = await self.saved(match.id)
            if review.games == _digests(match):
                return review
        if key not in self._jobs:
            self._check_room(call.caller.key)
            job = self._jobs[key] = Job(call.caller.key)
            job.task = asyncio.create_task(self._make(job, match, call))
            job.task.add_done_callback(lambda _: self._forget(key))
        return self._jobs[key]

    async def close(self) -> None:
        running = [job.task for job in self._jobs.values()]
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)

    def _check_room(self, caller: str) -> None:
        limits = self._limits
        if Counter(job.caller for job in self._jobs.values())[caller] >= limits.reviews:
            raise over_limit("TOO_MANY_REVIEWS", f"You have {limits.reviews} reviews waiting.")
        if len(self._jobs) >= limits.all_reviews:
            raise too_busy()

    def _forget(self, key: tuple[str, int]) -> None:
        task = self._jobs.pop(key).task
        if not task.cancelled():
            task.exception()  # Or asyncio would log one that nobody was left to hear of.

    async def _make(self, job: Job, match: club_pb2.Match, call: Call) -> stored.Review:
        (tip, earlier), digests = await self._latest(match.id), _digests(match)
        same = [
            n for n, (a, b) in enumerate(zip(earlier.games, digests, strict=False), 1) if a == b
        ]
        hands = {
            (hand.game, hand.hand): hand.SerializeToString()
            for hand in review_pb2.Review.FromString(earlier.review).hands
            if hand.game in same
        }
        places = [
            (number, hand + 1)
            for number, game in enumerate(_finished(match), 1)
            for hand in range(len(game.hands))
        ]
        record = await self._club.record(match.id, call)
        waiting = iter([place for place in places if place not in hands])

        async def work() -> None:
            for place in waiting:
                hands[place] = await self._workers.run(
                    job.caller, tasks.review_hand, record, *place
                )
                job.done = len(hands)

        try:
            async with asyncio.TaskGroup() as group:
                for _ in range(len(self._workers)):
                    group.create_task(work())
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None
        in_order = [hands[place] for place in places]
        encoded = await self._workers.run(job.caller, tasks.conclude, record, in_order)
        review = stored.Review.FromString(encoded)
        review.games.extend(digests)
        with suppress(Conflict):  # Another replica has stored one meanwhile.
            await append(
                self._store, stream_of("review", match.id), tip, stored.Entry(review=review)
            )
        return review

    async def _latest(self, match_id: str) -> tuple[Tip, stored.Review]:
        stream = stream_of("review", match_id)
        entry = await self._store.last(stream)
        return (entry.tip, read_entry(stream, entry).review) if entry else (START, stored.Review())


def _finished(match: club_pb2.Match) -> list[score_pb2.GameSheet]:
    return [game for game in match.sheet.games if game.HasField("ending")]


def _digests(match: club_pb2.Match) -> list[bytes]:
    games = (score_pb2.GameSheet(hands=game.hands) for game in _finished(match))
    return [blake2b(game.SerializeToString(), digest_size=8).digest() for game in games]
