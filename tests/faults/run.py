"""Plays matches through faults, and checks every guarantee. `make faults` is the long run."""

import argparse
import asyncio
import json
import os
import sys
import tempfile
import time
from collections import Counter
from functools import partial
from pathlib import Path
from random import Random

from ginrummy_app.process import run_fast
from tests.faults.deployment import Deployment
from tests.faults.guarantees import breaches
from tests.faults.history import read_logs
from tests.faults.injection import KINDS, plan, strike
from tests.faults.players import PATIENCE_SECONDS, Players
from tests.faults.tournament import swiss_through_kills
from tests.support.club import eventually

# Seconds: a hiccup, then past the heartbeat's gap, Redis's timeout, and the clients' keepalive.
PAUSES = (0.3, 3, 6, 18)
MOVES_BETWEEN_FAULTS = 10
MATCHES = {"single": 1000, "one_address": 150, "sentinel": 150, "cluster": 150}
ROUNDS = 12  # Of every kind of fault.


class Run:
    """Play goes on until there have been enough matches and every fault has struck."""

    def __init__(
        self, folder, setup, seed, matches, faults, tables, pauses=PAUSES, tell=id, s3=None
    ):
        self._deployment, self._seed, self._tell = Deployment(folder, setup, s3), seed, tell
        self._matches, self._tables = matches, tables
        self._plan = plan(Random(seed), setup, faults, pauses)
        self._begun, self._struck = 0, []

    async def report(self):
        async with self._deployment as deployment:
            await deployment.start()
            addresses = map(deployment.addresses, ("matchmaker", "engine", "gateway"))
            players = Players(*addresses, self._seed)
            await players.register(max(self._tables, 2))
            started = time.monotonic()
            with players.listening():
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._harm(players, tasks))
                    for _ in range(self._tables):
                        tasks.create_task(self._keep_playing(players))
            seconds = time.monotonic() - started
            await players.note_records()
            archived = await deployment.count_archived()
            logs = await read_logs(deployment.redis.url, deployment.archive, deployment.output())
        client_logs = players.history.client_logs
        overtaken = [n for flood in players.history.floods for n in flood.overtaken_by.values()]
        return {
            "seed": self._seed,
            "seconds": round(seconds),
            "matches": len(logs.matches),
            "games": len(logs.games),
            "entries": sum(map(len, logs.games.values())),
            "streams_archived": archived,
            "updates_seen": sum(len(each.updates) for each in client_logs),
            "moves_sent": players.moves,
            "moves_sent_by_gateway": players.moves_by_gateway,
            "moves_sent_twice": sum(bool(s.answers) for each in client_logs for s in each.sent),
            "faults": len(self._struck),
            "faults_by_kind": Counter(fault.kind for fault in self._struck),
            "most_overtaken_in_a_flood": max(overtaken, default=None),
            "breaches": breaches(players.history, logs),
        }

    async def _keep_playing(self, players):
        while self._begun < self._matches or len(self._struck) < len(self._plan):
            self._begun += 1
            async with asyncio.timeout(PATIENCE_SECONDS):
                await players.play(self._begun)

    async def _harm(self, players, tasks):
        for fault in self._plan:
            moves = players.moves + MOVES_BETWEEN_FAULTS
            matches = len(self._struck) * self._matches // len(self._plan)

            async def is_due(moves=moves, matches=matches):
                return players.moves >= moves and self._begun >= matches

            await eventually(is_due, PATIENCE_SECONDS)
            await strike(self._deployment, players.history, fault, tasks)
            self._struck.append(fault)
            self._tell(f"match {self._begun}, fault {len(self._struck)}: {fault.kind} {fault.role}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--redis", choices=list(KINDS), help="how it is run; default: each in turn")
    parser.add_argument("--matches", type=int)
    parser.add_argument("--faults", type=int)
    parser.add_argument("--tables", type=int, default=16, help="matches at a time")
    parser.add_argument("--tournament", action="store_true", help="only the Swiss of 64 bots")
    asked, is_breached = parser.parse_args(), False
    folder = Path(tempfile.mkdtemp(prefix="ginrummy-faults-"))
    os.environ["GINRUMMY_HOME"] = str(folder / "home")
    tell = partial(print, file=sys.stderr)
    tell(f"The servers' logs and Redis's data stay in {folder}.")
    if not asked.redis:
        report = run_fast(swiss_through_kills(folder / "tournament", asked.seed))
        print(json.dumps(report, indent=2), flush=True)
        is_breached = bool(report["breaches"])
    for setup in [asked.redis] if asked.redis else () if asked.tournament else KINDS:
        sizes = asked.matches or MATCHES[setup], asked.faults or ROUNDS * len(KINDS[setup])
        run = Run(folder / setup, setup, asked.seed, *sizes, asked.tables, tell=tell)
        report = {"redis": setup} | run_fast(run.report())
        print(json.dumps(report, indent=2), flush=True)
        is_breached |= any(report["breaches"].values())
    return is_breached


if __name__ == "__main__":
    sys.exit(main())
