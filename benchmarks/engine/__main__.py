import sys

import uvloop

from benchmarks import deadwood
from benchmarks.engine.abandoned import abandoned
from benchmarks.engine.harness import Harness, with_harness
from benchmarks.engine.house_crowd import house_crowd
from benchmarks.engine.many_games import many_games
from benchmarks.engine.moves import cpu, round_trip
from benchmarks.engine.pauses import pauses
from benchmarks.engine.readers import readers
from benchmarks.engine.replays import replays
from benchmarks.engine.storage import storage


async def solver(_: Harness) -> None:
    print(deadwood.compare())


PARTS = {
    "cpu": cpu,
    "deadwood": solver,
    "trip": round_trip,
    "games": many_games,
    "storage": storage,
    "readers": readers,
    "abandoned": abandoned,
    "house": house_crowd,
    "replays": replays,
    "pauses": pauses,
}


async def main(names: list[str]) -> None:
    for name in names:
        await with_harness(PARTS[name])


if unknown := set(sys.argv[1:]) - PARTS.keys():
    sys.exit(f"There is no part {unknown.pop()}; choose from {', '.join(PARTS)}.")
uvloop.run(main(sys.argv[1:] or list(PARTS)))
