"""What reading a long game costs the server: a page at each depth, and the whole of it."""

import asyncio
import time
from statistics import median

from benchmarks.engine.harness import Harness
from benchmarks.engine.scripts import Script
from benchmarks.figures import ratio
from ginrummy.v1 import engine_pb2
from ginrummy_wire.methods import ENGINE
from ginrummy_wire.replicas import Replicas
from ginrummy_wire.transport import Address
from tests.support.long_games import never_knocks

SHORT, LONG, PAGE, ROUNDS = 2000, 20_000, 500, 3


async def replays(harness: Harness) -> None:
    server = await harness.engine()
    replicas = Replicas([Address.parse(server.address)])
    harness.push_async_callback(replicas.close)

    def cpu() -> float:
        return harness.cpu_seconds(server, with_redis=False)

    async def cost(game_id: str, afters: range | list[int], events_only: bool) -> float:
        """The server's CPU in milliseconds, less what it would have spent idle."""
        before, started = cpu(), time.monotonic()
        for after in afters:
            request = engine_pb2.ListUpdatesRequest(
                game_id=game_id, after_version=after, page_size=PAGE, events_only=events_only
            )
            assert len((await replicas.start(ENGINE["ListUpdates"], request)).updates) == PAGE
        return 1000 * (cpu() - before - idle * (time.monotonic() - started))

    before = cpu()
    await asyncio.sleep(5)
    idle = (cpu() - before) / 5
    for events_only, what in ((True, "events"), (False, "whole updates")):
        whole: dict[int, list[float]] = {SHORT: [], LONG: []}
        pages: dict[int, list[float]] = {0: [], LONG // 2: [], LONG - PAGE: []}
        for number in range(ROUNDS):
            for entries, costs in whole.items():
                # A new game each time, so that the server has nothing of it cached.
                script = Script.of(f"{what[0]}{entries}-{number}", entries, bot=never_knocks)
                await script.store_commands(server.store, script.commands)
                costs.append(await cost(script.game_id, range(0, entries, PAGE), events_only))
            for after, costs in pages.items():
                costs.append(await cost(script.game_id, [after] * 10, events_only) / 10)
        print(
            f"Server CPU to replay {LONG:,} entries as {what}, cold: {median(whole[LONG]):,.0f} ms"
            f"; beside {SHORT:,} entries {ratio(whole[LONG], whole[SHORT])}"
        )
        first = pages.pop(0)
        print(f"  its first page of {PAGE}: {median(first):.0f} ms")
        for after, costs in pages.items():
            print(f"  the page after entry {after:,}: {ratio(costs, first)}")
