"""The archive's format. A batch is one object with parts of many streams, each read on its own."""

import secrets
import time
import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from google.protobuf.message import DecodeError

from ginrummy_service.store.entries import DIGEST_BYTES, Row, tip_of
from ginrummy_service.store.errors import Damaged, TooNew
from ginrummy_service.stored_pb2 import Part, Stub

FORMAT = 1
_SIZE_BYTES = _TIME_BYTES = 4


class BadPart(Exception):
    pass


class Unpacked(NamedTuple):
    stream: str
    stub: Stub
    previous: Stub | None
    rows: list[Row]


def object_name(batch_id: bytes) -> str:
    made = time.gmtime(int.from_bytes(batch_id[:_TIME_BYTES]))
    return time.strftime(f"%Y/%m/%d/{batch_id.hex()}.batch", made)


class Batch:
    """One that is being filled. Its id is new, so no object is ever written twice."""

    def __init__(self, now_ms: int) -> None:
        self.id = (now_ms // 1000).to_bytes(_TIME_BYTES) + secrets.token_bytes(6)
        self.content = bytearray()

    def add(
        self, stream: str, previous: Stub | None, rows: Sequence[Row], keeps_last: bool
    ) -> Stub:
        """Raises Damaged unless the rows are what follows the previous part."""
        part = Part(
            format=FORMAT,
            stream=stream,
            previous=previous,
            bodies=[value[DIGEST_BYTES:] for _, value, _, _ in rows],
            marks=[mark for _, _, mark, _ in rows],
            digest=rows[-1][1][:DIGEST_BYTES],
            keeps_last=keeps_last,
        )
        packed = zlib.compress(part.SerializeToString())
        unpacked = _unpacked(part, self.id, len(self.content) + _SIZE_BYTES, len(packed))
        if unpacked.rows != rows:
            raise Damaged(stream, rows[0][0])
        self.content += len(packed).to_bytes(_SIZE_BYTES) + packed
        return unpacked.stub


def unpack(batch_id: bytes, offset: int, packed: bytes) -> Unpacked:
    """One part, with its digests checked."""
    try:
        part = Part.FromString(zlib.decompress(packed))
    except (zlib.error, DecodeError):
        raise BadPart from None
    if part.format > FORMAT:
        raise TooNew(part.stream, part.previous.version + 1, "was archived by a newer version")
    if not 0 < len(part.bodies) == len(part.marks):
        raise BadPart
    unpacked = _unpacked(part, batch_id, offset, len(packed))
    if unpacked.stub.digest != part.digest:
        raise BadPart
    return unpacked


def parts_of(batch_id: bytes, content: bytes) -> Iterator[Unpacked]:
    end = 0
    while end < len(content):
        offset = end + _SIZE_BYTES
        end = offset + int.from_bytes(content[end:offset])
        yield unpack(batch_id, offset, content[offset:end])


def _unpacked(part: Part, batch_id: bytes, offset: int, size: int) -> Unpacked:
    previous = part.previous if part.HasField("previous") else None
    stream, rows = part.stream, list[Row]()
    before = tip = tip_of(previous)
    for body, mark in zip(part.bodies, part.marks, strict=True):
        before, tip = tip, tip.after(stream, body)
        rows.append((tip.version, tip.digest + body, mark, False))
    stub = Stub(**tip._asdict(), mark=part.marks[-1], batch=batch_id, offset=offset, size=size)
    if part.keeps_last:
        stub.last, stub.digest_before = part.bodies[-1], before.digest
    return Unpacked(stream, stub, previous, rows)
