"""The longest that a server with many open streams keeps a caller waiting."""

import asyncio
import gc
import time
from contextlib import AsyncExitStack
from itertools import cycle

from benchmarks.engine.harness import Harness, Table, megabytes
from benchmarks.engine.http2 import Connection
from benchmarks.engine.scripts import Script
from ginrummy.v1 import engine_pb2
from ginrummy_service.signing import Signer
from ginrummy_wire.transport import Address
from tests.support.processes import SECRET

# Python's own collector, as version 1.0.0 sets it, runs about once in 100,000 calls.
CALLS, MOVES = 130_000, 4


async def pauses(harness: Harness) -> None:
    print(f"The longest wait among {CALLS:,} calls, one after another, while games are played:")
    for games, released in ((50, False), (5000, False), (5000, True)):
        scripts = [Script.of(f"pause{games}-{number}", MOVES) for number in range(games)]
        harness.redis.ask("FLUSHALL")
        engine = await harness.engine(released)
        async with AsyncExitStack() as stack:
            tables = await harness.seat(stack, engine, scripts)
            gc.disable()  # The load's own pauses are not the server's.
            longest = await _longest_wait(harness, stack, engine.address, tables)
            gc.enable()
            who = "the last release" if released else "today"
            memory = megabytes(engine)
            print(f"  {2 * games:,} streams, {who}: {1000 * longest:.0f} ms, {memory:.0f} MB")
        engine.kill()


async def _longest_wait(
    harness: Harness, stack: AsyncExitStack, address: str, tables: list[Table]
) -> float:
    host, port, _ = Address.parse(address)
    socket, link = await asyncio.get_running_loop().create_connection(Connection, host, port)
    stack.callback(socket.close)
    moves = [(table, number) for number in range(MOVES) for table in tables][::-1]
    longest, every = 0.0, CALLS // len(moves)
    for count, table in zip(range(CALLS), cycle(tables)):
        game_id = table.script.game_id
        token = Signer(SECRET).seat_token(game_id, 1, harness.store.now())
        started = time.perf_counter()
        stream = link.open("/ginrummy.v1.EngineService/GetUpdate", token)
        stream.write(engine_pb2.GetUpdateRequest(game_id=game_id).SerializeToString(), last=True)
        await stream.read()
        if moves and count % every == 0:
            moving, number = moves.pop()
            await moving.move(number)
        longest = max(longest, time.perf_counter() - started)
    return longest
