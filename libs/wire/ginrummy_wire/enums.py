"""The rules name things with words, and the API with enums: END_BIG_GIN is "big_gin"."""

from functools import cache
from typing import Any, Protocol

from google.protobuf.descriptor import EnumDescriptor

UNKNOWN = "unknown"  # The word for a value that a newer version added.


class _Enum(Protocol):
    DESCRIPTOR: Any


@cache
def words_of(enum: EnumDescriptor) -> dict[int, Any]:
    prefix = enum.values_by_number[0].name.removesuffix("UNSPECIFIED")
    return {each.number: each.name.removeprefix(prefix).lower() for each in enum.values[1:]}


@cache
def numbers_of(enum: EnumDescriptor) -> dict[str, Any]:
    return {word: number for number, word in words_of(enum).items()}


def word(enum: _Enum, number: int) -> Any:
    """The word for an enum's number; None if it is unspecified."""
    return words_of(enum.DESCRIPTOR).get(number, UNKNOWN) if number else None


def is_known(enum: _Enum, name: str) -> bool:
    return name in numbers_of(enum.DESCRIPTOR)


def number(enum: _Enum, name: str | None) -> Any:
    return numbers_of(enum.DESCRIPTOR)[name] if name else 0
