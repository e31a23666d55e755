"""Ordinary players, who use the client library and note how long each thing takes."""

import asyncio
import secrets
import time
from collections import defaultdict

from ginrummy_bots.easy import easy
from ginrummy_client import Client, Sitting, Terms, Update
from ginrummy_rules import Resign, preset

KINDS = ("moves", "resumes", "new deals")
Times = dict[str, list[float]]  # In milliseconds, by kind.

_TERMS = Terms(preset("house", knock_limit=0))
_PAIRS, _MOVES, _PAUSE_SECONDS = 3, 4, 0.04


async def play_for(server: str, seconds: float) -> Times:
    times: Times = defaultdict(list)
    stop = time.monotonic() + seconds

    async def pair() -> None:
        async with Client(server) as north, Client(server) as south:
            for client in (north, south):
                await client.register(f"player{secrets.token_hex(6)}")
            while time.monotonic() < stop:
                await _short_match(server, north, south, times)

    await asyncio.gather(*(pair() for _ in range(_PAIRS)))
    return times


async def dealt(sitting: Sitting, after: int = 0) -> Update:
    """The next update that shows a hand."""
    async for news in sitting:
        if isinstance(news, Update) and news.view.cards and news.version > after:
            return news
    raise AssertionError("The match ended early.")


async def _short_match(server: str, north: Client, south: Client, times: Times) -> None:
    async def note(kind: str, started: float) -> None:
        times[kind].append(1000 * (time.perf_counter() - started))
        await asyncio.sleep(_PAUSE_SECONDS)

    invite, started = await north.invite(_TERMS), time.perf_counter()
    match_id = (await south.accept(invite)).match_id
    assert match_id
    async with north.sit(match_id) as first, south.sit(match_id) as second:
        sittings = [first, second]
        updates = await asyncio.gather(*map(dealt, sittings))
        await note("new deals", started)
        for _ in range(_MOVES):
            mover = 0 if updates[0].choices else 1
            move, started = easy(updates[mover].view), time.perf_counter()
            await sittings[mover].move(move)
            updates = await asyncio.gather(*(dealt(s, updates[0].version) for s in sittings))
            await note("moves", started)
        started = time.perf_counter()
        async with Client(server, north.token) as again, again.sit(match_id) as resumed:
            await dealt(resumed)
            await note("resumes", started)
        await first.move(Resign())
        async for _ in first:
            pass
