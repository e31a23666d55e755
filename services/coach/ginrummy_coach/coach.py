"""The coach's parts, put together."""

import os

from ginrummy_coach.matchmaker_client import MatchmakerClient
from ginrummy_coach.reviews import Reviews
from ginrummy_coach.students import Students
from ginrummy_coach.workers import Workers
from ginrummy_service.limits import Limits
from ginrummy_service.store.contract import Store
from ginrummy_service.worker import Worker

_MOST_REVIEWERS = 4
# A reviewer gets a tenth of a core that play also wants. Any lower, and a busy machine starves it.
NICENESS = 10


class Coach:
    """Each length of work has its own workers, so that the short never waits behind the long."""

    def __init__(self, store: Store, club: MatchmakerClient, limits: Limits, private: bool) -> None:
        self.store, self.club = store, club
        niceness = 0 if private else NICENESS  # A player who is alone is waiting for it.
        self.quick = Workers([Worker(not private)])  # Hints, lessons, puzzles: milliseconds.
        self.tutors = Workers([Worker(not private, niceness // 2)])  # One move's rollouts.
        count = min(os.cpu_count() or 1, _MOST_REVIEWERS)
        self._reviewers = Workers([Worker(True, niceness) for _ in range(count)])
        self.reviews = Reviews(store, club, self._reviewers, limits)
        self.students = Students(store)

    async def close(self) -> None:
        await self.reviews.close()
        for workers in (self.quick, self.tutors, self._reviewers):
            await workers.close()
