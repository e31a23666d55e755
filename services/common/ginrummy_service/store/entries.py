"""What is written to a store and read from it, and the digests that chain a stream's entries."""

from collections.abc import Collection, Sequence
from hashlib import blake2b
from typing import NamedTuple

from google.protobuf.message import DecodeError

from ginrummy_service.store.errors import Damaged
from ginrummy_service.stored_pb2 import Stub

DIGEST_BYTES = 8


class Tip(NamedTuple):
    """A place in a stream. The digest matters, since a failover can reuse a version."""

    version: int = 0
    digest: bytes = b""

    def after(self, stream: str, body: bytes) -> "Tip":
        # The chain starts from the name, so that no stream can pass for another.
        chained = (self.digest or stream.encode()) + body
        return Tip(self.version + 1, blake2b(chained, digest_size=DIGEST_BYTES).digest())


START = Tip()


class Entry(NamedTuple):
    tip: Tip
    body: bytes


class Append(NamedTuple):
    stream: str
    expected: Tip
    entry: Entry

    @staticmethod
    def of(stream: str, expected: Tip, body: bytes) -> "Append":
        return Append(stream, expected, Entry(expected.after(stream, body), body))


class Listing(NamedTuple):
    """A member of an index. Members are ASCII and sort as text."""

    index_name: str
    member: str


class Room(NamedTuple):
    """The condition that an index has fewer members than a limit."""

    index_name: str
    limit: int


class Write(NamedTuple):
    appends: Sequence[Append] = ()
    puts: Collection[Listing] = ()
    removes: Collection[Listing] = ()  # Applied before the puts.
    wakes: Collection[str] = ()
    counted: bool = False  # Whether `mark` can place this write.
    needs: Collection[Room] = ()


# An entry as stored, not yet checked: its version, its digest and body together, its mark, and
# whether the body is a stub, which stands for this entry and all before it.
Row = tuple[int, bytes, int, bool]


def tip_of(stub: Stub | None) -> Tip:
    return Tip(stub.version, stub.digest) if stub else START


def kept_entry(stream: str, stub: Stub) -> Entry | None:
    """The last archived entry, if the stub has it."""
    if not stub.HasField("last"):
        return None
    before = Tip(stub.version - 1, stub.digest_before)
    return checked(stream, before, Entry(tip_of(stub), stub.last))


def checked(stream: str, before: Tip, entry: Entry) -> Entry:
    if before.after(stream, entry.body) != entry.tip:
        raise Damaged(stream, entry.tip.version)
    return entry


def claimed_tip(row: Row) -> Tip:
    return Tip(row[0], row[1][:DIGEST_BYTES])


def starts_with_stub(rows: Sequence[Row]) -> bool:
    return bool(rows and rows[0][3])


def stub_in(stream: str, rows: Sequence[Row]) -> Stub | None:
    if not starts_with_stub(rows):
        return None
    try:
        stub = Stub.FromString(rows[0][1][DIGEST_BYTES:])
    except DecodeError:
        raise Damaged(stream, rows[0][0], "is archived, and the note of where is damaged") from None
    stub.version, stub.digest = claimed_tip(rows[0])
    return stub
