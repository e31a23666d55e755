"""A move's CPU beside boardgame.io and the floor, and its round trip beside the floor."""

import asyncio
from contextlib import AsyncExitStack
from statistics import median
from typing import Any

from benchmarks.engine.harness import Harness
from benchmarks.engine.scripts import Script
from benchmarks.figures import ratio
from tests.support.processes import Process, free_port

GAMES, MOVES, ROUNDS = 100, 150, 5


async def cpu(harness: Harness) -> None:
    port, engine, floor = free_port(), harness.engine(), harness.floor()
    peer = harness.run(
        ["env", "NODE_ENV=production", "node", "benchmarks/boardgame/server.js", port], "peer"
    )
    peer.says("is ready")
    load = harness.run(["node", "benchmarks/boardgame/load.js", port], "load")
    costs: dict[str, list[float]] = {"engine": [], "floor": [], "peer": []}
    # The first round warms each server up, and is not counted.
    for number in range(ROUNDS + 1):
        scripts = [Script.of(f"cpu{number}-{game}", MOVES) for game in range(GAMES)]
        for name in sorted(costs, reverse=number % 2 == 1):
            if name == "peer":
                cost = _peer_cost(harness, peer, load, f"round{number}")
            else:
                cost = await _cost(harness, engine if name == "engine" else floor, scripts)
            costs[name] += [cost] * (number > 0)
    ours = costs["engine"]
    print(f"Server CPU a move, {GAMES} games at once, Redis counted: {median(ours):.0f} µs")
    for name, label, target in (("peer", "boardgame.io", 0.8), ("floor", "the floor", 1.5)):
        beside = f"{label}, {median(costs[name]):.0f} µs"
        print(f"  beside {beside}: {ratio(ours, costs[name])}; target at most {target}x")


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
    load.says(f"played {name}.")
    spent = harness.cpu_seconds(peer, with_redis=False) - before
    load.type("leave")
    return 1e6 * spent / (GAMES * MOVES)


async def round_trip(harness: Harness) -> None:
    servers = [harness.engine(), harness.floor()]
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
    print(f"  beside {beside}: {ratio(ours, floor)}; target at most 1.5x")
