"""What the coach knows of each player: their reviewed matches, and when each mistake is due."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache

from ginrummy.v1 import coach_pb2
from ginrummy_coach import stored_pb2 as stored
from ginrummy_coach.streams import append, read_entry, stream_of
from ginrummy_service.lanes import Reader
from ginrummy_service.store.contract import Store
from ginrummy_service.store.entries import START, Entry, Tip
from ginrummy_service.store.errors import Conflict
from ginrummy_wire.times import DAY_MS, write_time

_MINUTE_MS = 60_000
# The wait after a miss, and after each right answer in a row. Past the last, it is learned.
_WAITS_MS = (10 * _MINUTE_MS, DAY_MS, 7 * DAY_MS, 30 * DAY_MS)
_ENTRIES_A_TURN = 50


class Due(NamedTuple):
    """Of those that are due, the least comes first: one that is coming back, or else the newest."""

    is_new: bool
    age: int  # Its match's time, negated.
    worth: float  # Its loss, which is negative.
    time_ms: int = 0
    step: int = 1  # In the waits. One that is solved at first sight is spared the shortest.


@dataclass
class Student:
    stream: str
    tip: Tip = START
    matches: dict[str, stored.Played] = field(default_factory=dict)
    mistakes: dict[str, Due] = field(default_factory=dict)  # Not yet learned, by exercise id.

    def due(self, now_ms: int) -> list[str]:
        return [key for key, each in self.mistakes.items() if each.time_ms <= now_ms]

    def practice(self, now_ms: int) -> coach_pb2.Practice:
        due = self.due(now_ms)
        later = [each.time_ms for each in self.mistakes.values() if each.time_ms > now_ms]
        return coach_pb2.Practice(
            exercise_id=min(due, key=self.mistakes.__getitem__, default=""),
            due=len(due),
            next_time=write_time(min(later)) if later else None,
        )

    def read(self, entries: list[Entry]) -> bool:
        """Takes in some more of the stream, and says whether there may be more still."""
        for entry in entries:
            if entry.tip.version > self.tip.version:  # Two calls may read the same piece.
                self._apply(read_entry(self.stream, entry))
                self.tip = entry.tip
        return len(entries) == _ENTRIES_A_TURN

    def _apply(self, entry: stored.Entry) -> None:
        if entry.HasField("played"):
            played = self.matches[entry.played.match_id] = entry.played
            for each in played.mistakes:
                self.mistakes[each.exercise_id] = Due(True, -played.match_ms, -each.loss)
        elif before := self.mistakes.pop(entry.answered.exercise_id, None):
            step = before.step + 1 if entry.answered.right else 0
            if step < len(_WAITS_MS):
                self.mistakes[entry.answered.exercise_id] = before._replace(
                    is_new=False, time_ms=entry.time_ms + _WAITS_MS[step], step=step
                )


class Students:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._cache: LRUCache[str, Student] = LRUCache(200)

    async def load(self, player_id: str, reader: Reader) -> Student:
        student = self._cache.setdefault(player_id, Student(stream_of("student", player_id)))
        read = partial(self._store.read, student.stream, limit=_ENTRIES_A_TURN)
        try:
            while await reader.turn(lambda: read(student.tip), student.read):
                pass
        except Conflict:  # A failover has taken back the stream's end.
            self._cache.pop(player_id, None)
            return await self.load(player_id, reader)
        return student

    async def note_match(self, player_id: str, played: stored.Played, reader: Reader) -> None:
        while played.match_id not in (student := await self.load(player_id, reader)).matches:
            await self._try_adding(student, stored.Entry(played=played))

    async def note_answer(self, player_id: str, answered: stored.Answered, reader: Reader) -> None:
        """It counts only while the mistake is due, so a second try or a retry changes nothing."""
        while True:
            student = await self.load(player_id, reader)
            due = student.mistakes.get(answered.exercise_id)
            if due is None or due.time_ms > self._store.now():
                return
            await self._try_adding(student, stored.Entry(answered=answered))

    async def _try_adding(self, student: Student, entry: stored.Entry) -> None:
        with suppress(Conflict):
            await append(self._store, student.stream, student.tip, entry)
