"""The invitations that a closed club registers by. Only their hashes are stored."""

import hmac
from dataclasses import dataclass, replace
from typing import Self

from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.ids import checked_id, id_from
from ginrummy_matchmaker.repository import Repository, Stream, Transaction, added_index
from ginrummy_service.refusals import forbidden
from ginrummy_service.signing import hashed
from ginrummy_service.store.entries import Listing

UNUSED = added_index("invitations")

_BY_ID = added_index("invitation-ids")
_CODE_LENGTH, _SHORT_ID_LENGTH = 16, 10


@dataclass(frozen=True)
class Invitation(Stream):
    """Its id is its code's hash."""

    KIND = "invitation"

    note: str = ""
    time_ms: int = 0
    used: bool = False
    revoked: bool = False

    def after(self, entry: stored.Entry) -> Self | None:
        match entry.WhichOneof("event"):
            case "invitation_issued":
                return replace(self, note=entry.invitation_issued.note, time_ms=entry.time_ms)
            case "invitation_used":
                return replace(self, used=True, revoked=entry.invitation_used.revoked)
        return None

    @property
    def short_id(self) -> str:
        return self.id[:_SHORT_ID_LENGTH]

    def listings(self) -> set[Listing]:
        if not self.exists:
            return set()
        unused = set() if self.used else {Listing(UNUSED, f"{self.time_ms:014} {self.id}")}
        return {Listing(_BY_ID, self.id), *unused}


def nth_code(key: bytes, number: int) -> str:
    """A retry has the same key, and so arrives at the same codes."""
    return id_from(hmac.digest(key, b"invitation %d" % number, "sha256"), _CODE_LENGTH)


async def invitation_for(repository: Repository, code: str) -> Invitation:
    return await repository.load(Invitation, hashed(code).hex())


async def find_invitation(repository: Repository, text: str) -> Invitation | None:
    """By its short id, or by its code."""
    given = checked_id(text, "an invitation's id or code")
    if len(given) != _SHORT_ID_LENGTH:
        invitation = await invitation_for(repository, given)
        return invitation if invitation.exists else None
    ids = await repository.store.members(_BY_ID, after=given, before=f"{given}~", limit=1)
    return await repository.load(Invitation, ids[0]) if ids else None


async def use_invitation(repository: Repository, transaction: Transaction, code: str) -> None:
    if not code:
        raise forbidden(
            "INVITATION_NEEDED", "This server registers by invitation; ask an organiser for one."
        )
    invitation = await invitation_for(repository, checked_id(code, "an invitation"))
    if not invitation.exists or invitation.used:
        raise forbidden("BAD_INVITATION", "That invitation is unknown, revoked, or has been used.")
    transaction.add(invitation, stored.Entry(invitation_used=stored.InvitationUsed()))
