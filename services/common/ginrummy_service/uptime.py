"""When a service was down, which its replicas work out from the times at which it was up."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from ginrummy_service.store.contract import Store
from ginrummy_service.store.entries import Listing, Write
from ginrummy_service.store.keys import notes_index

_SPANS_KEPT = 1000  # All time before them counts as one outage.


class Outage(NamedTuple):
    began: int
    ended: int


class Uptime:
    """Each replica lists the span for which it has seen a name kept alive, as `since until`."""

    def __init__(self, store: Store, name: str, gap_ms: int) -> None:
        self._store, self._name, self._gap_ms = store, name, gap_ms
        self._index = notes_index(f"up:{name.partition('}')[2]}")
        self._listed: list[Listing] = []
        self._outages: tuple[Outage, ...] = ()
        self._since: int | None = None
        self._seen_at = 0

    async def note(self) -> None:
        """Says that the service is up."""
        store = self._store
        asked = store.now()  # Not the time of the answer, which an outage may hold up.
        since = await store.keep_alive(self._name, self._gap_ms)
        listing = Listing(self._index, f"{since:014} {max(asked, since):014}")
        outdated = [each for each in self._listed if each.member[:14] == listing.member[:14]]
        self._listed = [listing]
        await store.write(Write(puts=[listing], removes=outdated))
        await self._see(since, asked)

    async def look(self) -> None:
        """Finds out whether some other replica says that it is up."""
        asked = self._store.now()
        if since := await self._store.alive_since(self._name):
            await self._see(since, asked)

    def outages(self, now: int) -> tuple[Outage, ...]:
        """Oldest first. If this replica cannot tell that the service is up, one ends just now."""
        if 0 <= now - self._seen_at < self._gap_ms:
            return self._outages
        return (*self._outages, Outage(min(self._seen_at, now), now))

    async def _see(self, since: int, asked: int) -> None:
        if since != self._since:
            spans = [(0, 0), *await self._spans_before(since), (since, since)]
            self._outages = tuple(Outage(a[1], b[0]) for a, b in pairwise(spans) if a[1] < b[0])
        self._since, self._seen_at = since, asked

    async def _spans_before(self, since: int) -> list[tuple[int, int]]:
        members = await self._store.all_members(self._index)
        # A span that begins in the future is void, since the clock must have been set back.
        horizon = f"{self._store.now() + self._gap_ms:014}"
        latest = {each[:14]: each for each in members if each[:14] <= horizon}
        kept = list(latest.values())[-_SPANS_KEPT:]
        if spent := set(members).difference(kept):
            await self._store.write(Write(removes=[Listing(self._index, each) for each in spent]))
        return [(int(each[:14]), int(each[15:])) for each in kept if int(each[:14]) < since]


def merged(outages: Iterable[Outage]) -> list[Outage]:
    """The times at which any of several services was down, in order."""
    apart: list[Outage] = []
    for each in sorted(outages):
        if apart and each.began <= apart[-1].ended:
            apart[-1] = apart[-1]._replace(ended=max(apart[-1].ended, each.ended))
        else:
            apart.append(each)
    return apart
