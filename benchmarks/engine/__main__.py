import sys
import tempfile
from pathlib import Path

import uvloop

from benchmarks import deadwood
from benchmarks.engine.abandoned import abandoned
from benchmarks.engine.harness import Harness
from benchmarks.engine.house_crowd import house_crowd
from benchmarks.engine.many_games import many_games
from benchmarks.engine.moves import cpu, round_trip
from benchmarks.engine.pauses import pauses
from benchmarks.engine.readers import readers
from benchmarks.engine.replays import replays
from benchmarks.engine.storage import storage
from tests.support.processes import ROOT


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
        # In the checkout, since a temporary folder may be in memory, where a sync is free.
        with tempfile.TemporaryDirectory(dir=ROOT, prefix=".bench-") as folder:
            async with Harness() as harness:
                await harness.start(Path(folder))
                await PARTS[name](harness)


if unknown := set(sys.argv[1:]) - PARTS.keys():
    sys.exit(f"There is no part {unknown.pop()}; choose from {', '.join(PARTS)}.")
uvloop.run(main(sys.argv[1:] or list(PARTS)))
