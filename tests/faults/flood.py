"""Playing a game on an engine while a caller at the same address floods it with reads."""

import time

import grpc

from ginrummy.v1 import engine_pb2
from ginrummy_rules import Join, Resign
from ginrummy_service.signing import Signer
from ginrummy_wire.moves import write_move
from ginrummy_wire.replicas import Replicas, is_transient
from ginrummy_wire.transport import Address
from tests.faults.history import Flood
from tests.support.calls import METHODS, request_for
from tests.support.club import eventually
from tests.support.floods import flooding
from tests.support.processes import SECRET


async def play_through_flood(address, history):
    """Counts who overtakes whom, and not time, so that a slow machine changes nothing."""
    engine, signer = Replicas([Address.parse(address)]), Signer(SECRET)
    game_id, overtaken_by = f"flooded{len(history.floods)}", {}
    first, second = (signer.seat_token(game_id, seat, int(time.time() * 1000)) for seat in (1, 2))

    def call(name, token, **fields):
        return engine.start(METHODS[name], request_for(name, game_id=game_id, **fields), token)

    async def resume():
        stream = engine.start(METHODS["Play"], None, first)
        await stream.write(engine_pb2.PlayRequest(start={"game_id": game_id, "after_version": 0}))
        await stream.read()
        stream.cancel()

    steps = {
        "a new game": lambda: call("CreateGame", signer.control_token()),
        "a join": lambda: call("SubmitMove", first, move=write_move(Join())),
        "a deal": lambda: call("SubmitMove", second, move=write_move(Join())),
        "a resume": resume,
        "a move": lambda: call("SubmitMove", first, move=write_move(Resign())),
    }
    async with flooding("pages", address, history.latest_game()) as counts:

        async def is_under_way():
            return counts["OK"] > 1

        await eventually(is_under_way, 600)
        for name, step in steps.items():

            async def is_done(name=name, step=step):
                before = counts["OK"]
                try:
                    await step()
                except grpc.aio.AioRpcError as error:
                    # Another fault may have Redis down. The last step may then have landed.
                    assert is_transient(error) or name == "a move", error
                    return not is_transient(error)
                overtaken_by[name] = counts["OK"] - before
                return True

            await eventually(is_done, 600)
    await engine.close()
    return Flood(counts, overtaken_by)
