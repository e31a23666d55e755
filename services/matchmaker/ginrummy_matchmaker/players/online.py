"""Which members are online: those who have their inbox or a ticket open, at any replica."""

import asyncio
from collections.abc import Sequence

from ginrummy_service.connected import Connected
from ginrummy_service.store.contract import Store
from ginrummy_service.store.entries import Listing, Write
from ginrummy_service.store.keys import notes_index

ONLINE = notes_index("online")

_AT_ONCE = 500


class Online:
    def __init__(self, store: Store) -> None:
        self._store, self._connected = store, Connected(store)
        self.stream = self._connected.stream

    async def save(self) -> None:
        here, left = await self._connected.save()
        for start in range(0, len(here), _AT_ONCE):
            await self._store.write(Write(puts=_listings(here[start : start + _AT_ONCE])))
        await self.unlist(list(left))

    async def among(self, player_ids: Sequence[str]) -> set[str]:
        found = await asyncio.gather(*map(self._connected.has, player_ids))
        return {each for each, is_online in zip(player_ids, found, strict=True) if is_online}

    async def unlist(self, player_ids: Sequence[str]) -> None:
        for start in range(0, len(player_ids), _AT_ONCE):
            await self._store.write(Write(removes=_listings(player_ids[start : start + _AT_ONCE])))


def _listings(player_ids: Sequence[str]) -> list[Listing]:
    return [Listing(ONLINE, each) for each in player_ids]
