"""Building messages from parts that are already encoded.

An encoded message is its encoded fields, one after another. Most of an update is the same as in
the one before, or the same for both seats, so each part is encoded once and the bytes are joined.
"""

from collections.abc import Callable
from functools import lru_cache

from google.protobuf.message import Message


def nesting(message: type[Message], name: str) -> Callable[[bytes], bytes]:
    """A function that encodes bytes as the named field: a message, or packed small numbers."""
    tag = _varint(message.DESCRIPTOR.fields_by_name[name].number << 3 | 2)
    heads = [tag + _varint(length) for length in range(256)]

    def nest(payload: bytes) -> bytes:
        length = len(payload)
        return (heads[length] if length < 256 else tag + _varint(length)) + payload

    return nest


def counting(message: type[Message], name: str) -> Callable[[int], bytes]:
    """A function that encodes a number, from 0 up, as the named field."""
    tag = _varint(message.DESCRIPTOR.fields_by_name[name].number << 3)
    return lru_cache(4096)(lambda number: tag + _varint(number))


_CONTINUED = [bytes([low | 128]) for low in range(128)]


@lru_cache(8192)
def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else _CONTINUED[number & 127] + _varint(number >> 7)
