"""What a stored game costs: the time to rebuild it, and Redis's memory."""

import time
from statistics import mean, median

from benchmarks.engine.harness import Harness
from benchmarks.engine.scripts import Script
from benchmarks.figures import ratio
from ginrummy_engine.games import Games, random_secret
from ginrummy_engine.positions import stream_of
from ginrummy_rules import preset
from tests.support.redis_servers import RedisServer

GAMES = 100


async def storage(harness: Harness) -> None:
    short = [Script.of(f"short{n}") for n in range(GAMES)]
    long = [Script.of(f"long{n}", rules=preset("house", game_target=1000)) for n in range(GAMES)]
    for script in (*short, *long):
        await script.store_commands(harness.store, script.commands)

    async def rebuild_ms(script: Script) -> float:
        started = time.perf_counter()
        await Games(harness.store, random_secret, private=False).latest(script.game_id)
        return 1000 * (time.perf_counter() - started)

    times = [[await rebuild_ms(each) for each in pair] for pair in zip(short, long, strict=True)]
    few, many = zip(*times, strict=True)
    an_entry = [
        [ms / len(script.commands) for ms, script in zip(each, scripts, strict=True)]
        for each, scripts in ((many, long), (few, short))
    ]
    entries = mean(len(script.commands) for script in short)
    print(f"Rebuilding a game to 100, of {entries:.0f} entries, cold: {median(few):.1f} ms")
    longer = f"a game to 1,000, of {mean(len(script.commands) for script in long):.0f} entries"
    print(f"  each entry of {longer}: {ratio(*an_entry)}")
    keys = [f"ginrummy:stream:{stream_of(script.game_id)}" for script in short]
    size = kilobytes_freed(harness.redis, keys) / GAMES
    print(f"Redis memory for a finished game to 100: {size:.1f} kB")


def kilobytes_freed(redis: RedisServer, keys: list[str]) -> float:
    """Deletes the keys. MEMORY USAGE would leave out the 4 kB that each stream keeps spare."""
    before = redis.ask("INFO", "memory")["used_memory"]
    assert redis.ask("DEL", *keys) == len(keys)
    return float(before - redis.ask("INFO", "memory")["used_memory"]) / 1000
