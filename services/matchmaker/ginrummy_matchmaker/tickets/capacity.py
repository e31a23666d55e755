"""How much one player may have open. The write itself checks, so racing calls cannot pass it."""

from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.repository import index
from ginrummy_rules.errors import quoted
from ginrummy_service.limits import Limits
from ginrummy_service.refusals import over_limit
from ginrummy_service.store.contract import Store
from ginrummy_service.store.entries import Room


class Capacity:
    """Each `for_` method refuses if there is no room, and gives the condition for the write."""

    def __init__(self, store: Store, limits: Limits) -> None:
        self._store, self._limits = store, limits
        self.most_tournaments_added_to = (limits.matches + 1) // 2

    async def for_own_ticket(self, player_id: str) -> Room:
        room = Room(index("tickets", player_id), self._limits.tickets)
        why = f"You have {room.limit} offers open; withdraw one of them first."
        return await self._checked(room, "TOO_MANY_TICKETS", why)

    async def for_own_match(self, player_id: str) -> Room:
        why = f"You have {self._limits.matches} matches open; end one of them first."
        return await self._checked(self.match_room(player_id), "TOO_MANY_MATCHES", why)

    async def for_match_of(self, player: stored.Player) -> Room:
        room = self.match_room(player.id)
        why = f"Your opponent has the limit of {room.limit} matches open; try again later."
        return await self._checked(room, "TOO_MANY_MATCHES", why)

    async def for_tournament(self, own_index: str) -> Room:
        room = Room(own_index, self._limits.tournaments)
        why = f"You have {room.limit} tournaments open or running; end one of them first."
        return await self._checked(room, "TOO_MANY_TOURNAMENTS", why)

    async def for_challenge(self, sender_id: str, player: stored.Player) -> list[Room]:
        room, name = Room(index("challenges", player.id), self._limits.challenges), player.name
        # One sender must not be able to keep everyone else away from a player.
        share, indexes = (room.limit + 1) // 2, [room.index_name, index("tickets", sender_id)]
        most = max(room.limit, self._limits.tickets)
        received, sent = await self._store.members_of_each(indexes, most)
        if (left := share - len(set(received).intersection(sent))) <= 0:
            why = f"You have the limit of {share} challenges open to {quoted(name)}; wait for them."
            raise over_limit("TOO_MANY_CHALLENGES", why)
        why = f"{quoted(name)} has the limit of {room.limit} challenges waiting; try again later."
        # If the sender opens that many more tickets meanwhile, their share is counted again.
        unchanged = Room(indexes[1], len(sent) + left)
        return [await self._checked(room, "TOO_MANY_CHALLENGES", why), unchanged]

    def match_room(self, player_id: str) -> Room:
        return Room(index("playing", player_id), self._limits.matches)

    async def is_full(self, room: Room) -> bool:
        return await self._store.count(room.index_name) >= room.limit

    async def _checked(self, room: Room, reason: str, why: str) -> Room:
        if await self.is_full(room):
            raise over_limit(reason, why)
        return room
