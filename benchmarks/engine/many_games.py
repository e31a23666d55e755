"""Thousands of slow games on one engine process."""

import asyncio
import gc
import random
import time
from contextlib import AsyncExitStack
from statistics import median
from typing import NamedTuple

from benchmarks.engine.harness import Harness, Table, megabytes
from benchmarks.engine.scripts import Script
from benchmarks.figures import p99, ratio

PACE_SECONDS, MOVES, ROUNDS = 5, 7, 3


class Run(NamedTuple):
    p99_ms: float
    megabytes: float
    cpu_us: float


async def many_games(harness: Harness) -> None:
    runs: dict[int, list[Run]] = {500: [], 5000: []}
    for number in range(ROUNDS):
        for games in sorted(runs, reverse=number % 2 == 1):
            runs[games].append(await _run(harness, f"crowd{number}-{games}", games))
    for games, each in runs.items():
        latencies, memory, cpu = zip(*each, strict=True)
        print(
            f"{games:,} live games, a move every {PACE_SECONDS} s each: "
            f"p99 {median(latencies):.1f} ms ({min(latencies):.1f} to {max(latencies):.1f}), "
            f"{max(memory):.0f} MB, {median(cpu):.0f} µs of CPU a move"
        )
    many, few = ([run.cpu_us for run in runs[games]] for games in (5000, 500))
    print(f"  CPU a move {ratio(many, few)}")


async def _run(harness: Harness, name: str, games: int) -> Run:
    scripts = [Script.of(f"{name}-{game}", MOVES) for game in range(games)]
    harness.redis.ask("FLUSHALL")
    engine, chance, latencies = await harness.engine(), random.Random(1), []

    async def play(table: Table, first: float) -> None:
        for number in range(len(table.script.moves)):
            due = first + number * PACE_SECONDS
            await asyncio.sleep(due - time.perf_counter())
            # Counted from when the move was due, so that a stall cannot hide the moves it held up.
            late = max(time.perf_counter() - due, 0)
            seconds = late + await table.move(number)
            if number:  # Until its first move a game is idle, and gets heartbeats instead.
                latencies.append(seconds)

    async with AsyncExitStack() as stack:
        tables = await harness.seat(stack, engine, scripts)
        gc.disable()  # The load's own pauses are not the server's.
        start = time.perf_counter() + 0.5
        playing = asyncio.gather(
            *(play(t, start + chance.uniform(0, PACE_SECONDS)) for t in tables)
        )
        await asyncio.sleep(start + PACE_SECONDS - time.perf_counter())
        before = harness.cpu_seconds(engine)
        await playing
        spent = harness.cpu_seconds(engine) - before
        memory = megabytes(engine)
        gc.enable()
        engine.kill()
    return Run(1000 * p99(latencies), memory, 1e6 * spent / len(latencies))
