"""Loading and storing the matchmaker's streams. Nothing is cached here."""

import asyncio
import contextlib
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self, TypeVar

from google.protobuf.message import DecodeError

from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_service.store.contract import Store
from ginrummy_service.store.entries import START, Append, Listing, Room, Tip, Write
from ginrummy_service.store.errors import BadObject, Conflict, Damaged, TooNew
from ginrummy_service.store.keys import notes_index

FORMAT = 1
AT_ONCE = 8  # So many streams are read in about a millisecond.

# Pairing and settling span players, so all the matchmaker's keys share one tag.
TAG = "{club}"


def index(name: str, owner: str = "") -> str:
    return f"{TAG}{name}:{owner}" if owner else f"{TAG}{name}"


def added_index(name: str, owner: str = "") -> str:
    """An index that version 1.0.0 lacks, of streams that it has. `upgrade.py` fills it in."""
    return notes_index(f"{name}:{owner}" if owner else name, TAG)


def inbox_channel(player_id: str) -> str:
    return f"inbox:{player_id}"


def read_entry(body: bytes) -> stored.Entry:
    """Empty if it means nothing to this version."""
    try:
        return stored.Entry.FromString(body)
    except DecodeError:
        return stored.Entry()


@dataclass(frozen=True)
class Stream(ABC):
    """The fold of one stream. Before its first entry it does not exist, and has only an id."""

    KIND: ClassVar[str]
    LATEST_IS_ALL: ClassVar[bool] = False  # Each entry carries running totals.

    id: str
    tip: Tip = START

    @property
    def name(self) -> str:
        return f"{TAG}{self.KIND}:{self.id}"

    @property
    def exists(self) -> bool:
        return self.tip.version > 0

    @property
    def level(self) -> int:
        """The API level that a client needs, to be shown it."""
        return 1

    @abstractmethod
    def after(self, entry: stored.Entry) -> Self | None:
        """The state after one more entry; None if it is not an entry of this kind of stream."""

    def listings(self) -> set[Listing]:
        """Its places in the indexes, which is why they can be rebuilt."""
        return set()

    def wakes(self) -> set[str]:
        return set()

    def players(self) -> Iterable[stored.Player]:
        """Whom it names, under the names that they had then."""
        return ()

    def reading(self, tip: Tip, body: bytes) -> Self:
        entry = read_entry(body)
        if entry.format > FORMAT:
            raise TooNew(self.name, tip.version, "was written by a newer version")
        if (state := self.after(entry)) is None:
            raise TooNew(self.name, tip.version, "holds something that needs a newer ginrummy")
        return replace(state, tip=tip)


S = TypeVar("S", bound=Stream)
T = TypeVar("T")


class Repository:
    def __init__(self, store: Store) -> None:
        self.store = store

    async def load(self, kind: type[S], stream_id: str) -> S:
        state = kind(stream_id)
        if kind.LATEST_IS_ALL:
            last = await self.store.last(state.name)
            return state.reading(*last) if last else state
        async for piece in self.store.pieces(state.name):
            for tip, body in piece:
                state = state.reading(tip, body)
        return state

    async def load_unless_lost(self, kind: type[S], stream_id: str) -> S | None:
        """None for a stream that no version could read, so that work need not wait for it."""
        try:
            return await self.load(kind, stream_id)
        except TooNew:
            raise
        except Damaged:
            return None

    async def load_readable(self, kind: type[S], ids: Sequence[str]) -> list[S]:
        """Several streams, less any that is damaged, so that one does not spoil a whole list."""

        async def readable(stream_id: str) -> S | None:
            try:
                return await self.load(kind, stream_id)
            except BadObject:
                raise  # Or whole weeks could be missing from a history, with no sign of it.
            except Damaged:
                return None

        found: list[S | None] = []
        for start in range(0, len(ids), AT_ONCE):
            found += await asyncio.gather(*map(readable, ids[start : start + AT_ONCE]))
        return [each for each in found if each and each.exists]

    def transaction(self, actor: str = "") -> "Transaction":
        return Transaction(self.store, actor)

    async def atomically(self, actor: str, work: "Callable[[Transaction], Awaitable[T]]") -> T:
        """Has `work` load streams and add events, again if another write gets in first."""
        while True:
            transaction = self.transaction(actor)
            result = await work(transaction)
            with contextlib.suppress(Conflict):
                await transaction.commit()
                return result


class Transaction:
    """Events for several streams, stored together or not at all."""

    def __init__(self, store: Store, actor: str) -> None:
        self._store, self._actor = store, actor
        self.time_ms = store.now()
        self.needs: list[Room] = []  # The indexes that must not be full.
        self._appends: list[Append] = []
        self._before: dict[str, Stream] = {}
        self._after: dict[str, Stream] = {}

    def add(self, state: S, entry: stored.Entry) -> S:
        """Adds an event, on condition that its stream is still as it was loaded."""
        entry.format, entry.time_ms, entry.actor = FORMAT, self.time_ms, self._actor
        append = Append.of(state.name, state.tip, entry.SerializeToString(deterministic=True))
        self._appends.append(append)
        self._before.setdefault(state.name, state)
        self._after[state.name] = after = state.reading(*append.entry)
        return after

    async def commit(self) -> None:
        """Raises Conflict if any of the streams has moved on, or an index has filled."""
        if not self._appends:
            return
        old = {each for state in self._before.values() for each in state.listings()}
        new = {each for state in self._after.values() for each in state.listings()}
        wakes = {channel for state in self._after.values() for channel in state.wakes()}
        write = Write(self._appends, new - old, old - new, wakes, counted=True, needs=self.needs)
        await self._store.write(write)
