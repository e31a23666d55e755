"""Lists of streams as the API's messages, made a few at a time so that others' calls go on."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence
from functools import partial
from typing import TypeVar

from ginrummy.v1 import club_pb2
from ginrummy_matchmaker.api.messages import Messages, member_message, messages_for
from ginrummy_matchmaker.players.account import Account
from ginrummy_matchmaker.players.standings import Standing
from ginrummy_matchmaker.repository import AT_ONCE, Repository, Stream
from ginrummy_service.calls import Call
from ginrummy_service.lanes import Reader

S = TypeVar("S", bound=Stream)
L = TypeVar("L")
M = TypeVar("M")


class Lister:
    """Leaves out what is damaged, and what the caller's client would not know."""

    def __init__(self, repository: Repository, call: Call, reader: Reader) -> None:
        self._repository, self._call, self._reader = repository, call, reader

    async def messages(
        self, kind: type[S], ids: Sequence[str], write: Callable[[Messages, S], M]
    ) -> list[M]:
        async def load(ids: Sequence[str]) -> tuple[Messages, list[S]]:
            streams = await self._repository.load_readable(kind, ids)
            return await messages_for(self._repository, streams), streams

        def written(loaded: tuple[Messages, list[S]]) -> list[M]:
            messages, streams = loaded
            return [write(messages, each) for each in streams if self._call.knows(each.level)]

        return await self._in_turns(ids, load, written)

    async def members(self, ids: Sequence[str], online: Collection[str]) -> list[club_pb2.Member]:
        async def load(ids: Sequence[str]) -> tuple[list[Account], list[Standing]]:
            readable = self._repository.load_readable
            return await asyncio.gather(readable(Account, ids), readable(Standing, ids))

        def written(loaded: tuple[list[Account], list[Standing]]) -> list[club_pb2.Member]:
            standings = {each.id: each for each in loaded[1]}
            return [
                member_message(each, standings.get(each.id, Standing("")), each.id in online)
                for each in loaded[0]
                if not each.is_closed
            ]

        return await self._in_turns(ids, load, written)

    async def _in_turns(
        self,
        ids: Sequence[str],
        load: Callable[[Sequence[str]], Awaitable[L]],
        written: Callable[[L], list[M]],
    ) -> list[M]:
        found = []
        for start in range(0, len(ids), AT_ONCE):
            found += await self._reader.turn(partial(load, ids[start : start + AT_ONCE]), written)
        return found
