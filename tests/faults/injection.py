"""The faults, and the seeded order in which they come."""

import asyncio
import signal
from contextlib import asynccontextmanager
from typing import NamedTuple

from ginrummy_engine.positions import stream_of
from ginrummy_matchmaker.repository import TAG
from tests.faults.flood import play_through_flood
from tests.support.club import eventually

_SERVICES = ("engine", "matchmaker")
_ROLES = (*_SERVICES, "gateway", "bots", "redis", "archive")
_ON_ONE_REDIS = [
    *((kind, role) for kind in ("kill", "pause") for role in _ROLES),
    *(
        (kind, role)
        for kind in ("cut_callers", "cut_redis", "drop_reply", "drop_redis_reply")
        for role in _SERVICES
    ),
    ("cut_callers", "gateway"),
    ("flush_scripts", "redis"),
    ("flood", "engine"),
]
KINDS = {
    "single": _ON_ONE_REDIS,
    "one_address": [("failover", "redis"), ("kill", "engine")],
    "sentinel": [("sentinel_failover", "redis"), ("kill", "engine")],
    "cluster": [("move_club_slot", "redis"), ("move_game_slot", "redis"), ("kill", "engine")],
}


class Fault(NamedTuple):
    kind: str
    role: str
    replica: int
    seconds: float  # Of a pause, or for which a slot stays half moved.


def plan(rng, setup, count, pauses):
    """Every kind once in a shuffled order, and so on until there are enough."""
    kinds = []
    while len(kinds) < count:
        kinds += rng.sample(KINDS[setup], len(KINDS[setup]))
    return [Fault(*kind, rng.randrange(2), rng.choice(pauses)) for kind in kinds[:count]]


async def strike(deployment, history, fault, tasks):
    """Returns once the fault has struck. It mends in `tasks`, so that faults overlap."""
    replicas = deployment.parts[fault.role]
    part = replicas[fault.replica % len(replicas)]
    match fault.kind:
        case "kill":
            async with _harming(part, tasks, part.start):
                await asyncio.to_thread(part.process.kill)
        case "pause":
            async with _harming(part, tasks, lambda: _resume(part, fault.seconds)):
                part.process.signal(signal.SIGSTOP)
        case "cut_callers" | "cut_redis":
            relay = part.front if fault.kind == "cut_callers" else part.back

            async def in_use():
                return relay.in_use

            await eventually(in_use, 600)
            relay.cut()
        case "drop_reply" | "drop_redis_reply":
            relay = await _deafen_after_write(replicas, fault.kind == "drop_reply")
            await asyncio.sleep(0.2)
            relay.cut()
        case "flush_scripts":
            async with part.harmed:
                await asyncio.to_thread(deployment.redis.ask, "SCRIPT", "FLUSH")
        case "flood":
            async with part.harmed:
                history.floods.append(await play_through_flood(part.front.address, history))
        case "failover" | "sentinel_failover":
            await asyncio.to_thread(deployment.redis.fail_over)
            deployment.lead_to_primary()
        case "move_club_slot" | "move_game_slot":
            key = TAG if fault.kind == "move_club_slot" else stream_of(history.latest_game())
            async with part.harmed:
                finish = await asyncio.to_thread(deployment.redis.begin_moving, key)
                await asyncio.sleep(fault.seconds)
                await asyncio.to_thread(finish)


@asynccontextmanager
async def _harming(part, tasks, mend):
    async def mended():
        await mend()
        part.harmed.release()

    await part.harmed.acquire()
    yield
    tasks.create_task(mended())


async def _resume(part, seconds):
    await asyncio.sleep(seconds)
    part.process.signal(signal.SIGCONT)


async def _deafen_after_write(replicas, to_callers):
    """Waits for either replica to write, and loses its answer, or Redis's answer to it."""
    deafened = asyncio.get_running_loop().create_future()

    def deafen(relay):
        relay.deaf = True
        deafened.set_result(relay)
        for each in replicas:
            each.back.after_write = None

    for part in replicas:
        part.back.after_write = lambda part=part: deafen(part.front if to_callers else part.back)
    return await deafened
