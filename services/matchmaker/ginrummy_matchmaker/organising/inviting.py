"""Making and revoking invitations."""

import asyncio

from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.organising.acts import log_act
from ginrummy_matchmaker.players.account import Account
from ginrummy_matchmaker.players.invitations import (
    Invitation,
    find_invitation,
    invitation_for,
    nth_code,
)
from ginrummy_matchmaker.players.names import short_note
from ginrummy_matchmaker.players.tokens import new_token
from ginrummy_matchmaker.repository import Repository, Transaction
from ginrummy_service.refusals import invalid, not_found, not_now

MOST_AT_ONCE = 100


async def invite(
    repository: Repository, by: Account, count: int = 1, note: str = "", request_id: str = ""
) -> dict[str, Invitation]:
    """New invitations, by their codes."""
    if count > MOST_AT_ONCE:
        raise invalid("BAD_REQUEST", f"Make at most {MOST_AT_ONCE} invitations at a time.")
    issued = stored.InvitationIssued(note=short_note(note, "A note"))
    key = new_token(by.id, by.salt, request_id).encode()
    codes = [nth_code(key, number) for number in range(count)]

    async def work(transaction: Transaction) -> dict[str, Invitation]:
        found = await asyncio.gather(*(invitation_for(repository, code) for code in codes))
        if new := sum(not each.exists for each in found):
            log_act(transaction, by, "invited", detail=str(new))
        entry = stored.Entry(invitation_issued=issued)
        made = (each if each.exists else transaction.add(each, entry) for each in found)
        return dict(zip(codes, made, strict=True))

    return await repository.atomically(by.id, work)


async def revoke(repository: Repository, by: Account, id_or_code: str) -> None:
    async def work(transaction: Transaction) -> None:
        invitation = await find_invitation(repository, id_or_code)
        if invitation is None:
            raise not_found("NO_SUCH_INVITATION", "No invitation has that id or code.")
        if invitation.revoked:
            return
        if invitation.used:
            raise not_now("BAD_INVITATION", "That invitation has been used already.")
        used = stored.InvitationUsed(revoked=True)
        transaction.add(invitation, stored.Entry(invitation_used=used))
        log_act(transaction, by, "invitation_revoked", detail=invitation.short_id)

    await repository.atomically(by.id, work)
