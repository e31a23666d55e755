"""The least that a durable move can cost: a bare stream, and a pipelined, synced append.

No authentication, rules, protobuf or views. A request's bytes go to each seat of its game.
"""

import asyncio
import sys
from collections import defaultdict
from typing import Any

import grpc
import uvloop
from redis.asyncio import Redis

_APPEND = """
if redis.call('XLEN', KEYS[1]) ~= tonumber(ARGV[1]) then return 0 end
redis.call('XADD', KEYS[1], (ARGV[1] + 1) .. '-0', 'v', ARGV[2])
return 1
"""


async def serve(address: str, redis_url: str) -> None:
    redis = Redis.from_url(redis_url)
    script = await redis.script_load(_APPEND)
    seats: dict[bytes, list[asyncio.Queue[bytes]]] = defaultdict(list)
    versions: dict[bytes, int] = defaultdict(int)
    moves: asyncio.Queue[tuple[bytes, bytes]] = asyncio.Queue()

    async def play(_: object, context: Any) -> None:
        game, updates = await context.read(), asyncio.Queue[bytes]()
        seats[game].append(updates)

        async def take_moves() -> None:
            while (move := await context.read()) is not grpc.aio.EOF:
                moves.put_nowait((game, move))

        reader = asyncio.create_task(take_moves())
        try:
            await context.write(b"seated")
            while True:
                await context.write(await updates.get())
        finally:
            reader.cancel()

    server = grpc.aio.server()
    methods = {"Play": grpc.stream_stream_rpc_method_handler(play)}
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler("Floor", methods)])
    server.add_insecure_port(address)
    await server.start()
    print("is ready", flush=True)
    while batch := [await moves.get(), *(moves.get_nowait() for _ in range(moves.qsize()))]:
        pipeline = redis.pipeline(transaction=False)
        for game, move in batch:
            pipeline.evalsha(script, 1, game, versions[game], move)
            versions[game] += 1
        assert all(await pipeline.execute())
        for game, move in batch:
            for updates in seats[game]:
                updates.put_nowait(move)


if __name__ == "__main__":
    uvloop.run(serve(*sys.argv[1:]))
