"""A move's CPU and round trip, beside the last release, boardgame.io and the floor."""

import asyncio
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.engine.harness import Harness
from benchmarks.engine.scripts import Script
from benchmarks.figures import ratio
from tests.support.processes import Process, free_port

GAMES, MOVES, ROUNDS = 100, 150, 5


async def cpu(harness: Harness) -> None:
    servers = {
        "today": await harness.engine(),
        "the last release": await harness.engine(released=True),
        "the floor": harness.floor(),
    }
    peers = {
        "boardgame.io with its file store": _peer(harness, "files", harness.folder / "boardgame"),
        "boardgame.io in memory": _peer(harness, "memory"),
    }
    costs: dict[str, list[float]] = {name: [] for name in (*servers, *peers)}
    # The first round warms each server up, and is not counted.
    for number in range(ROUNDS + 1):
        scripts = [Script.of(f"cpu{number}-{game}", MOVES) for game in range(GAMES)]
        for name in reversed(costs) if number % 2 else costs:
            if name in peers:
                cost = _peer_cost(harness, *peers[name], f"round{number}")
            else:
                cost = await _cost(harness, servers[name], scripts)
            costs[name] += [cost] * (number > 0)
    ours = costs.pop("today")
    print(f"Server CPU a move, {GAMES} games at once, Redis counted: {median(ours):.0f} µs")
    for name, theirs in costs.items():
        print(f"  beside {name}, {median(theirs):.0f} µs: {ratio(ours, theirs)}")


def _peer(harness: Harness, name: str, *folder: Path) -> tuple[Process, Process]:
    """A boardgame.io server, and the process that loads it."""
    port, node = free_port(), ["env", "NODE_ENV=production", "node"]
    server = harness.run([*node, "benchmarks/boardgame/server.js", port, *folder], name)
    server.says("is ready")
    return server, harness.run([*node, "benchmarks/boardgame/load.js", port], f"{name}-load")


async def _cost(harness: Harness, server: Any, scripts: list[Script]) -> float:
    async with AsyncExitStack() as stack:
        tables = await harness.seat(stack, server, scripts)
        before = harness.cpu_seconds(server)
        await asyncio.gather(*(table.play() for table in tables))
        return (
            1e6 * (harness.cpu_seconds(server) - before) / sum(len(each.moves) for each in scripts)
        )


def _peer_cost(harness: Harness, peer: Process, load: Process, name: str) -> float:
    load.type(f"{name} {GAMES} {MOVES}")
    load.says(f"seated {name}.")
    before = harness.cpu_seconds(peer, with_redis=False)
    load.type("play")
    load.says(f"played {name}.", seconds=300)  # The file store is slow on a busy disk.
    spent = harness.cpu_seconds(peer, with_redis=False) - before
    load.type("leave")
    return 1e6 * spent / (GAMES * MOVES)


async def round_trip(harness: Harness) -> None:
    servers = [await harness.engine(), harness.floor()]
    times: list[list[float]] = [[], []]
    for number in range(3 * ROUNDS + 1):
        script = Script.of(f"trip{number}", MOVES)
        async with AsyncExitStack() as stack:
            tables = [(await harness.seat(stack, server, [script]))[0] for server in servers]
            # Move by move in turn, so that both meet the same disk.
            trips = [[await each.move(n) for each in tables] for n in range(len(script.moves))]
        for kept, seconds in zip(times, zip(*trips, strict=True), strict=True):
            kept += [1e6 * median(seconds)] * (number > 0)
    ours, floor = times
    print(f"One move's round trip on an idle server: {median(ours):.0f} µs")
    beside = f"an echo and a synced append, {median(floor):.0f} µs"
    print(f"  beside {beside}: {ratio(ours, floor)}")
