"""Telling a player what is open for them, and then what changes."""

import asyncio
from collections.abc import AsyncGenerator

from ginrummy_matchmaker.players.presence import RENEW_SECONDS, Presence
from ginrummy_matchmaker.repository import Repository, inbox_channel, index
from ginrummy_service.refusals import shutting_down
from ginrummy_service.store.notifier import Wake


class Inbox:
    def __init__(self, repository: Repository, presence: Presence, player_id: str) -> None:
        self._repository, self._presence, self._player_id = repository, presence, player_id
        self._tickets: set[str] = set()
        self._matches: set[str] = set()

    async def wakeups(self) -> AsyncGenerator[None]:
        """Yields now, whenever something of the player's changes, and every few seconds."""
        with self._repository.store.listen(inbox_channel(self._player_id)) as listener:
            while True:
                yield
                listener.busy = True
                if await listener.wait_up_to(RENEW_SECONDS) is Wake.CLOSING:
                    raise shutting_down()

    async def changes(self) -> tuple[list[str], list[str]]:
        """The tickets and matches that have opened, closed or moved on since the last look."""
        own, challenges, matches = await asyncio.gather(
            *map(self._listed, ("tickets", "challenges", "playing"))
        )
        if own & self._tickets:  # A single look, as for a listing, keeps nothing alive.
            await self._presence.renew(self._player_id)
        ticket_ids = self._tickets ^ (own | challenges)
        match_ids = {member.split()[0] for member in self._matches ^ matches}
        self._tickets, self._matches = own | challenges, matches
        return sorted(ticket_ids), sorted(match_ids)

    async def _listed(self, name: str) -> set[str]:
        return set(await self._repository.store.all_members(index(name, self._player_id)))
