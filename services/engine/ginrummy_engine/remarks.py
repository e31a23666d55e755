"""The phrases said at a game. They have their own stream, so that none makes a move stale."""

import contextlib

from google.protobuf.message import DecodeError

from ginrummy_engine import stored_pb2 as stored
from ginrummy_engine.positions import stream_of
from ginrummy_rules.seats import Seat
from ginrummy_service.refusals import over_limit
from ginrummy_service.store.contract import Store
from ginrummy_service.store.entries import START, Append, Entry, Write
from ginrummy_service.store.errors import Conflict, TooNew

KIND = "remarks"
MOST_REMARKS = 20  # By one seat in a game.


def remarks_stream(game_id: str) -> str:
    return stream_of(game_id).replace("game:", f"{KIND}:", 1)


def read_remark(stream: str, entry: Entry) -> stored.Remark:
    try:
        return stored.Remark.FromString(entry.body)
    except DecodeError:
        raise TooNew(stream, entry.tip.version, "is not an entry that this version knows") from None


async def remarks_at(store: Store, game_id: str) -> list[stored.Remark]:
    stream = remarks_stream(game_id)
    return [read_remark(stream, entry) for entry in await store.read(stream)]


async def say(store: Store, game_id: str, seat: Seat, phrase: int, request: bytes) -> None:
    stream = remarks_stream(game_id)
    while True:
        entries = await store.read(stream)
        said = [read_remark(stream, entry) for entry in entries]
        requests = [each.request for each in said if each.seat == seat]
        if request in requests:
            return None
        if len(requests) >= MOST_REMARKS:
            raise over_limit("TOO_MANY_PHRASES", f"You can say {MOST_REMARKS} phrases in a game.")
        remark = stored.Remark(time_ms=store.now(), seat=seat, phrase=phrase, request=request)
        append = Append.of(
            stream, entries[-1].tip if entries else START, remark.SerializeToString()
        )
        with contextlib.suppress(Conflict):
            return await store.write(Write([append], wakes=[stream]))
