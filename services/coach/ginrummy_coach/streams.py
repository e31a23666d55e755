"""The coach's streams: one for each reviewed match, and one for each player."""

from typing import Literal

from google.protobuf.message import DecodeError

from ginrummy_coach import stored_pb2 as stored
from ginrummy_service.store.contract import Store
from ginrummy_service.store.entries import Append, Entry, Tip, Write
from ginrummy_service.store.errors import TooNew

Kind = Literal["review", "student"]
KINDS: tuple[Kind, ...] = ("review", "student")


def stream_of(kind: Kind, owner_id: str) -> str:
    return f"{{coach}}{kind}:{owner_id}"


def read_entry(stream: str, entry: Entry) -> stored.Entry:
    try:
        read = stored.Entry.FromString(entry.body)
    except DecodeError:
        read = stored.Entry()
    if not read.WhichOneof("kind"):
        raise TooNew(stream, entry.tip.version, "holds something that needs a newer ginrummy")
    return read


async def append(store: Store, stream: str, expected: Tip, entry: stored.Entry) -> None:
    """Raises Conflict if the stream has moved on."""
    entry.time_ms = store.now()
    await store.write(Write([Append.of(stream, expected, entry.SerializeToString())]))
