"""One caller with no token who reads as much as it can, and retries at once when refused.

python -m tests.support.floods pages|streams HOST:PORT GAME SECONDS
"""

import asyncio
import json
import sys
from collections import Counter
from contextlib import asynccontextmanager

import grpc

from ginrummy.v1 import engine_pb2
from ginrummy_wire.transport import Address, open_channel

_CALLS = {
    "pages": ("ListUpdates", 500, engine_pb2.ListUpdatesRequest(page_size=500)),
    "streams": ("WatchGame", 200, engine_pb2.WatchGameRequest(after_version=0)),
}


@asynccontextmanager
async def flooding(kind, address, game_id):
    """Gives a running count of the messages received, and of the calls by how they ended."""
    method, at_once, request = _CALLS[kind]
    encoded = request.SerializeToString() + type(request)(game_id=game_id).SerializeToString()
    counts = Counter()

    async def keep_asking(start):
        while True:
            call = start(encoded)
            try:
                while await call.read() is not grpc.aio.EOF:
                    counts["messages"] += 1
                counts["OK"] += 1
            except grpc.aio.AioRpcError as error:
                counts[error.code().name] += 1
                await asyncio.sleep(0.5 * (error.code() is grpc.StatusCode.UNAVAILABLE))
            finally:
                call.cancel()

    async with open_channel(Address.parse(address)) as channel:
        start = channel.unary_stream(f"/ginrummy.v1.EngineService/{method}")
        callers = [asyncio.create_task(keep_asking(start)) for _ in range(at_once)]
        try:
            yield counts
        finally:
            for caller in callers:
                caller.cancel()
            await asyncio.gather(*callers, return_exceptions=True)


async def flood(kind, address, game_id, seconds):
    async with flooding(kind, address, game_id) as counts:
        await asyncio.sleep(seconds)
    return counts


if __name__ == "__main__":
    print(json.dumps(asyncio.run(flood(*sys.argv[1:4], float(sys.argv[4])))))
