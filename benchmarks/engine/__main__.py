import sys
import tempfile
from pathlib import Path

import uvloop

from benchmarks import deadwood
from benchmarks.engine.harness import Harness
from benchmarks.engine.many_games import many_games
from benchmarks.engine.moves import cpu, round_trip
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
