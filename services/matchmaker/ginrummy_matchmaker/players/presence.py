"""Whether a player is still there. A queue ticket lasts only while its owner is."""

from ginrummy_service.heartbeat import Heartbeat
from ginrummy_service.store.contract import Store

RENEW_SECONDS = 5.0
PRESENCE_MS = 15_000


class Presence:
    def __init__(self, store: Store, heartbeat: Heartbeat) -> None:
        self._store, self._heartbeat = store, heartbeat

    async def renew(self, player_id: str) -> None:
        await self._store.keep_alive(_name(player_id), PRESENCE_MS)

    async def is_here(self, player_id: str) -> bool:
        return await self._store.alive_since(_name(player_id)) is not None

    def had_time_to_return(self) -> bool:
        """False just after an outage, when everyone looks absent."""
        now = self._store.now()
        return now - self._heartbeat.outages(now)[-1].ended >= PRESENCE_MS


def _name(player_id: str) -> str:
    return f"{{player{player_id[:2]}}}{player_id}"
