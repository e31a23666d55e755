"""Ending games whose time has run out. Every replica does it, by the normal path of a command."""

import asyncio

from ginrummy_engine.games import Games
from ginrummy_engine.positions import TAGS, due_index
from ginrummy_service.refusals import Refusal
from ginrummy_service.store.contract import Damaged, Listing, TooNew, Write

# Kept alive by the matchmaker's calls. Without a matchmaker nobody can get a seat token to join.
MATCHMAKER_CALLS_KEY = "{pulse}matchmaker-calls"
MATCHMAKER_GAP_MS = 5000


class TimeoutSweeper:
    def __init__(self, games: Games) -> None:
        self._games, self._store = games, games.store
        self._left_to_others: set[str] = set()

    async def sweep(self) -> None:
        await asyncio.gather(*(self._sweep(due_index(tag)) for tag in TAGS))

    async def _sweep(self, index: str) -> None:
        now = self._store.now()
        async for members in self._store.every_member(index, before=f"{now // 1000 + 1:011}"):
            for member in members:
                _, allowance, game_id = member.split()
                # After an outage many games are listed as due, and need not be loaded to be spared.
                is_spared = self._games.heartbeat.up_since(now) + int(allowance) * 1000 > now
                if is_spared or game_id in self._left_to_others:
                    continue
                try:
                    await self._time_out(game_id)
                except TooNew:
                    self._left_to_others.add(game_id)
                except (Damaged, Refusal):
                    # It cannot be played either. `admin check --repair` lists it again.
                    await self._store.write(Write(removes=[Listing(index, member)]))

    async def _time_out(self, game_id: str) -> None:
        games, store = self._games, self._store
        position = await games.latest(game_id)
        if games.private and not position.clock_state.clock.private_play:
            return  # Its players cannot reach this replica, so their server may be down.
        matchmaker_since = 0
        if position.game.table.phase == "joining":
            matchmaker_since = await store.alive_since(MATCHMAKER_CALLS_KEY) or store.now()
        now = store.now()
        deadline = position.clock_state.deadline(
            max(games.heartbeat.up_since(now), matchmaker_since)
        )
        if deadline is not None and deadline <= now:
            await games.time_out(game_id, position)
