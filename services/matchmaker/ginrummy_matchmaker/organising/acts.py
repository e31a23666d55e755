"""The log of what organisers have done. Each act is stored in the write that carries it out."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from ginrummy.v1.organiser_pb2 import ActKind
from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.ids import random_id
from ginrummy_matchmaker.players.account import Account
from ginrummy_matchmaker.repository import Stream, Transaction, index
from ginrummy_service.store.entries import Listing
from ginrummy_wire.enums import is_known

ACTS = index("acts")


@dataclass(frozen=True)
class Act(Stream):
    KIND = "act"

    done: stored.Act = field(default_factory=stored.Act)
    time_ms: int = 0

    def after(self, entry: stored.Entry) -> Self | None:
        if not is_known(ActKind, entry.act.kind):
            return None
        return replace(self, done=entry.act, time_ms=entry.time_ms)

    def listings(self) -> set[Listing]:
        return {Listing(ACTS, f"{self.time_ms:014} {self.id}")} if self.exists else set()

    def players(self) -> Iterable[stored.Player]:
        return [each for each in (self.done.organiser, *self.done.members) if each.id]


def log_act(
    transaction: Transaction,
    by: Account,
    kind: str,
    members: Iterable[stored.Player] = (),
    match_id: str = "",
    detail: str = "",
    act_id: str = "",
) -> None:
    organiser = by.player if by.id else None
    done = stored.Act(
        kind=kind, organiser=organiser, members=members, match_id=match_id, detail=detail
    )
    transaction.add(Act(act_id or random_id(16)), stored.Entry(act=done))
