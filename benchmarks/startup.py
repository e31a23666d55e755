"""How soon `ginrummy --help` answers, and how soon a solo game shows its first hand.

    python -m benchmarks.startup

Each run is a new process on a pseudo-terminal, and each game has a new, empty home. Python with
only its libraries imported is timed in the same rounds, as the floor that this machine sets.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from statistics import median
from typing import NamedTuple

from tests.support.processes import environment
from tests.support.terminal import Terminal

ROUNDS = 11


class StartupTime(NamedTuple):
    elapsed: float
    processor: float  # Which other work on the machine disturbs far less.


def until(words: list[str], shown: str) -> StartupTime:
    with tempfile.TemporaryDirectory() as home:
        started, used = time.perf_counter(), children_seconds()
        with Terminal(words, environment(home)) as terminal:
            terminal.read_until(shown)
            elapsed = time.perf_counter() - started
        return StartupTime(elapsed, children_seconds() - used)


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def importing(modules: str) -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, "-c", f"import os, {modules}; os._exit(0)"], check=True)
    return time.perf_counter() - started


# What is timed, the libraries that it cannot do without, and the timing.
CASES: list[tuple[str, str, Callable[[], StartupTime]]] = [
    ("--help", "typer", lambda: until(["--help"], "Commands:")),
    ("First hand", "typer, grpc.aio, textual.app", lambda: until(["play"], "Knock limit")),
]


def main() -> None:
    for name, libraries, timed in CASES:
        timed()  # Warms the disk's cache.
        runs, floors = zip(*((timed(), importing(libraries)) for _ in range(ROUNDS)), strict=True)
        ours, processor = zip(*runs, strict=True)
        print(
            f"{name}: median {1000 * median(ours):.0f} ms ({1000 * min(ours):.0f} to "
            f"{1000 * max(ours):.0f}), {median(ours) / median(floors):.2f}x the time to import "
            f"{libraries}; {1000 * median(processor):.0f} ms of processor time. "
            f"The load average is {os.getloadavg()[0]:.1f}."
        )


if __name__ == "__main__":
    main()
