"""Ending games whose time has run out. Every replica does it, by the normal path of a command."""

import asyncio

from ginrummy_engine.games import Games
from ginrummy_engine.positions import TAGS, due_index
from ginrummy_service.refusals import Refusal
from ginrummy_service.store.contract import Damaged, Listing, Write

# Kept alive by the matchmaker's calls. Without a matchmaker nobody can get a seat token to join.
MATCHMAKER_PULSE = "{pulse}matchmaker-calls"
MATCHMAKER_GAP_MS = 5000


async def time_out_due_games(games: Games) -> None:
    await asyncio.gather(*(_sweep(games, due_index(tag)) for tag in TAGS))


async def _sweep(games: Games, index: str) -> None:
    now = games.store.now()
    async for members in games.store.every_member(index, before=f"{now // 1000 + 1:011}"):
        for member in members:
            _, allowance, game_id = member.split()
            # After an outage many games are listed as due, and need not be loaded to be spared.
            if games.heartbeat.up_since(now) + int(allowance) * 1000 <= now:
                try:
                    await _time_out(games, game_id)
                except (Damaged, Refusal):
                    # It cannot be played either. `admin check --repair` lists it again.
                    await games.store.write(Write(removes=[Listing(index, member)]))


async def _time_out(games: Games, game_id: str) -> None:
    position = await games.latest(game_id)
    if games.private and not position.timing.clock.private_play:
        return  # Its players cannot reach this replica, so their server may be down.
    matchmaker_since = 0
    if position.game.table.phase == "joining":
        matchmaker_since = await games.store.alive_since(MATCHMAKER_PULSE) or games.store.now()
    now = games.store.now()
    deadline = position.timing.deadline(max(games.heartbeat.up_since(now), matchmaker_since))
    if deadline is not None and deadline <= now:
        await games.time_out(game_id, position)
