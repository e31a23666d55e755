"""Giving a store from version 1.0.0 the indexes and totals that it lacks, while it is served."""

import asyncio
from functools import partial

from ginrummy_matchmaker.matches.counting import count_detail
from ginrummy_matchmaker.matches.match import Match
from ginrummy_matchmaker.players.account import Account
from ginrummy_matchmaker.players.invitations import Invitation
from ginrummy_matchmaker.players.standings import Standing
from ginrummy_matchmaker.repository import AT_ONCE, TAG, Repository, Stream
from ginrummy_service.store.contract import Store
from ginrummy_service.store.entries import Listing, Write
from ginrummy_service.store.errors import Damaged
from ginrummy_service.store.keys import holds_notes, notes_index

UPGRADED = Listing(notes_index("upgrades"), "2")

_KINDS: dict[str, type[Stream]] = {
    f"{TAG}{kind.KIND}": kind for kind in (Account, Invitation, Match, Standing)
}


async def is_upgraded(store: Store) -> bool:
    return UPGRADED.member in await store.members(UPGRADED.index_name, limit=100)


class Upgrade:
    """Any number of replicas may run it at once, and be stopped at any point."""

    def __init__(self, repository: Repository) -> None:
        self._repository, self._store = repository, repository.store
        self.done = asyncio.Event()

    async def run_if_due(self) -> None:
        if not (self.done.is_set() or await is_upgraded(self._store)):
            await self.run()
        self.done.set()

    async def run(self) -> None:
        names = [name.partition(":") async for name in self._store.names("stream")]
        for prefix, kind in _KINDS.items():  # Accounts first, since registering looks at them.
            ids = [stream_id for start, _, stream_id in names if start == prefix]
            for start in range(0, len(ids), AT_ONCE):
                await asyncio.gather(
                    *(self._upgrade(kind, i) for i in ids[start : start + AT_ONCE])
                )
        await self._store.write(Write(puts=[UPGRADED]))

    async def _upgrade(self, kind: type[Stream], stream_id: str) -> None:
        repository, listed = self._repository, set[Listing]()
        try:
            # Until nothing has changed it between loading it and listing it.
            while (due := _added(state := await repository.load(kind, stream_id))) != listed:
                await self._store.write(Write(puts=due, removes=listed - due))
                listed = due
            if isinstance(state, Standing) and not state.has_detail:
                await repository.atomically(
                    "", partial(count_detail, repository, player_id=state.id)
                )
        except Damaged:
            pass  # `admin check` names it.


def _added(state: Stream) -> set[Listing]:
    return {each for each in state.listings() if holds_notes(each.index_name)}
