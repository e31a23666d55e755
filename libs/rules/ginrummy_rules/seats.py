"""The two seats, and a value for each."""

from collections.abc import Collection
from typing import Generic, NamedTuple, TypeVar

Seat = int
SEATS: tuple[Seat, Seat] = (1, 2)

T = TypeVar("T")


def other(seat: Seat) -> Seat:
    return 3 - seat


class Pair(NamedTuple, Generic[T]):
    """One value for seat 1 and one for seat 2."""

    first: T
    second: T

    def of(self, seat: Seat) -> T:
        return self[seat - 1]

    def put(self, seat: Seat, value: T) -> "Pair[T]":
        return Pair(value, self.second) if seat == 1 else Pair(self.first, value)


def added(pairs: Collection[Pair[int]]) -> Pair[int]:
    return Pair(sum(each.first for each in pairs), sum(each.second for each in pairs))
