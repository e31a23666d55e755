"""Which seat a house bot has in a game that version 1.0.0 made, whose entries do not say."""

from ginrummy_engine.codec import HouseSeat
from ginrummy_engine.notices import Notices
from ginrummy_engine.positions import Position
from ginrummy_service.store.contract import Store
from ginrummy_service.store.entries import Listing, Write
from ginrummy_service.store.keys import notes_index

_INDEX = notes_index("house-seats")


class HouseSeats:
    def __init__(self, store: Store, notices: Notices) -> None:
        self._store, self._notices = store, notices

    async def completed(self, position: Position) -> Position:
        """The position with its house seat, if that is known. If not, the matchmaker is asked."""
        if position.house is None and not position.game.is_over:
            position = position._replace(house=await self._noted(position.game_id))
            if position.house is None:
                self._notices.add(position.game_id)
        return position

    async def confirm(self, position: Position, house: HouseSeat) -> bool:
        """Takes the matchmaker's word. Says whether a house bot's turn had gone unlisted.

        That also happens after a restore, and when a replica of version 1.0.0 stores a move.
        """
        store, game_id = self._store, position.game_id
        if position.game.is_over:
            return False
        if position.house is None and not await self._noted(game_id):
            await store.write(
                Write(puts=[Listing(_INDEX, f"{game_id} {house.seat} {house.level}")])
            )
        listing = position._replace(house=position.house or house).house_listing()
        if listing is None or listing.member in await self._starting(*listing):
            return False
        await store.write(Write(puts=[listing], wakes=[listing.index_name]))
        return True

    async def _noted(self, game_id: str) -> HouseSeat | None:
        for member in await self._starting(_INDEX, f"{game_id} "):
            _, seat, level = member.split(" ")
            return HouseSeat(int(seat), level)
        return None

    async def _starting(self, index: str, start: str) -> list[str]:
        """The first member that starts with some text, if there is one."""
        just_before = f"{start[:-1]}{chr(ord(start[-1]) - 1)}~"
        return await self._store.members(index, after=just_before, before=f"{start}~", limit=1)
