"""Games that the matchmaker should look at, so that it need not keep looking at them all.

A notice can be lost. The matchmaker's slow sweep of every open match then finds the game.
"""

from ginrummy_service.store.contract import Store
from ginrummy_service.store.entries import Listing, Write
from ginrummy_service.store.keys import notes_index

_INDEX = notes_index("notices")
_AT_ONCE = 100


class Notices:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._unsaved: set[str] = set()

    def add(self, game_id: str) -> None:
        self._unsaved.add(game_id)

    async def save(self) -> None:
        """The matchmaker may ask another replica. Saving later keeps it off the path of a move."""
        unsaved, self._unsaved = self._unsaved, set()
        if unsaved:
            await self._store.write(Write(puts=[Listing(_INDEX, each) for each in unsaved]))

    async def take(self) -> list[str]:
        await self.save()
        if game_ids := await self._store.members(_INDEX, limit=_AT_ONCE):
            await self._store.write(Write(removes=[Listing(_INDEX, each) for each in game_ids]))
        return game_ids
