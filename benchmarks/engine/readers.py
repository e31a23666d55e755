"""Ordinary play, beside one caller at the same address who reads all that it can."""

import asyncio
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from benchmarks.engine import bystanders
from benchmarks.engine.harness import Harness, megabytes
from benchmarks.engine.scripts import Script
from benchmarks.figures import p99
from ginrummy_rules import preset
from ginrummy_service.store import open_store

ROUNDS, ONSET_SECONDS, SECONDS = 3, 2, 12
_LOADS = {"pages": "500 ListUpdates in flight", "streams": "200 WatchGame streams from version 0"}


async def readers(harness: Harness) -> None:
    script = Script.of("finished", rules=preset("house", game_target=1000))
    for name, location in (("Redis", harness.redis.url), ("SQLite", str(harness.folder / "db"))):
        async with await open_store(location) as store:
            await script.store_commands(store, script.commands)
        server = harness.server(location, name)
        print(f"Others' p99 on {name}, beside a reader of {len(script.commands):,} entries:")
        await _compare(harness, server, script.game_id)
        server.kill()


@dataclass
class Findings:
    times: bystanders.Times = field(default_factory=lambda: defaultdict(list))
    worst_at_onset: float = 0  # While the reader's calls all arrive together.
    megabytes: float = 0
    messages: int = 0


async def _compare(harness: Harness, server: Any, game_id: str) -> None:
    await bystanders.play_for(server.address, 3)  # To warm up.
    before, found = megabytes(server), {load: Findings() for load in ("quiet", *_LOADS)}
    for _ in range(ROUNDS):
        for load, findings in found.items():
            measuring = asyncio.create_task(_round(harness, server, game_id, load, findings))
            while not (await asyncio.wait([measuring], timeout=0.5))[0]:
                findings.megabytes = max(findings.megabytes, megabytes(server) - before)
            measuring.result()
    quiet = {kind: p99(found["quiet"].times[kind]) for kind in bystanders.KINDS}
    print("  quiet: " + ", ".join(f"{kind} {ms:.0f} ms" for kind, ms in quiet.items()))
    for load, about in _LOADS.items():
        findings = found[load]
        loaded = {kind: p99(findings.times[kind]) for kind in quiet}
        figures = [f"{kind} {ms:.0f} ms ({ms / quiet[kind]:.1f}x)" for kind, ms in loaded.items()]
        rate = findings.messages / ROUNDS / (ONSET_SECONDS + SECONDS)
        print(f"  {about}: {', '.join(figures)}; memory up {findings.megabytes:.0f} MB")
        print(f"    the longest wait as it began: {findings.worst_at_onset:.0f} ms")
        print(f"    the reader got {rate:,.0f} messages a second")


async def _round(harness: Harness, server: Any, game_id: str, load: str, found: Findings) -> None:
    if load in _LOADS:
        words = ("tests.support.floods", load, server.address, game_id, ONSET_SECONDS + SECONDS)
        flood = harness.run([sys.executable, "-m", *words], load)
    onset = await bystanders.play_for(server.address, ONSET_SECONDS)
    found.worst_at_onset = max(found.worst_at_onset, *map(max, onset.values()))
    for kind, times in (await bystanders.play_for(server.address, SECONDS)).items():
        found.times[kind] += times
    if load in _LOADS:
        await asyncio.to_thread(flood.wait)
        found.messages += flood.lines[0]["messages"]
