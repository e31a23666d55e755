"""Lists of streams as the API's messages, made a few at a time so that others' calls go on."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from ginrummy_matchmaker.matches.match import Match
from ginrummy_matchmaker.repository import AT_ONCE, Repository, Stream
from ginrummy_matchmaker.tickets.ticket import Ticket
from ginrummy_service.calls import Call
from ginrummy_service.lanes import Reader

S = TypeVar("S", bound=Stream)
M = TypeVar("M")


class Lister:
    """Leaves out what is damaged, and what the caller's client would not know."""

    def __init__(self, repository: Repository, call: Call, reader: Reader) -> None:
        self._repository, self._call, self._reader = repository, call, reader

    async def messages(self, kind: type[S], ids: Sequence[str], write: Callable[[S], M]) -> list[M]:
        def written(streams: list[S]) -> list[M]:
            return [write(each) for each in streams if self._is_known(each)]

        found = []
        for start in range(0, len(ids), AT_ONCE):
            load = partial(self._repository.load_readable, kind, ids[start : start + AT_ONCE])
            found += await self._reader.turn(load, written)
        return found

    def _is_known(self, stream: Stream) -> bool:
        return not isinstance(stream, Ticket | Match) or self._call.knows(stream.rules)
