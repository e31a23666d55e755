"""Running a club."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from ginrummy.v1 import organiser_pb2 as api
from ginrummy_client.calls.base import new_request_id
from ginrummy_client.models.club import Match, Member, Player, read_match, read_member, read_player
from ginrummy_wire.enums import word


@dataclass(frozen=True, kw_only=True)
class Invitation:
    id: str
    code: str | None  # Known only when it is made.
    note: str
    created: datetime


@dataclass(frozen=True, kw_only=True)
class Act:
    time: datetime
    organiser: Player | None  # None for the host.
    kind: str  # An ActKind, such as `banned`.
    members: tuple[Player, ...]
    match_id: str | None
    detail: str


class Organiser:
    def __init__(
        self,
        ask: Callable[[Any], Awaitable[Any]],
        pages: Callable[[Any, str, int], Awaitable[list[Any]]],
    ) -> None:
        self._ask, self._pages = ask, pages

    async def set_organiser(self, name: str, organiser: bool = True) -> Player:
        """Only the host can."""
        request = api.SetOrganiserRequest(name=name, organiser=organiser)
        return read_player((await self._ask(request)).player)

    async def bans(self, limit: int = 20) -> list[Member]:
        return list(map(read_member, await self._pages(api.ListBansRequest(), "members", limit)))

    async def ban(self, name: str) -> list[str]:
        """Gives the ids of the matches that it ended."""
        return list((await self._ask(api.SetBanRequest(name=name, banned=True))).match_ids)

    async def unban(self, name: str) -> None:
        await self._ask(api.SetBanRequest(name=name, banned=False))

    async def rename(self, name: str, new_name: str) -> Player:
        request = api.RenameMemberRequest(name=name, new_name=new_name)
        return read_player((await self._ask(request)).player)

    async def create_sign_in_code(self, name: str) -> str:
        """A code that signs a member in, within a day."""
        return str((await self._ask(api.IssueSignInCodeRequest(name=name))).code)

    async def create_invitations(self, count: int = 1, *, note: str = "") -> list[Invitation]:
        request = api.CreateInvitationsRequest(count=count, note=note, request_id=new_request_id())
        return list(map(_read_invitation, (await self._ask(request)).invitations))

    async def invitations(self, limit: int = 20) -> list[Invitation]:
        found = await self._pages(api.ListInvitationsRequest(), "invitations", limit)
        return list(map(_read_invitation, found))

    async def revoke(self, id_or_code: str) -> None:
        await self._ask(api.RevokeInvitationRequest(invitation=id_or_code))

    async def abort(self, match_id: str) -> Match:
        return read_match((await self._ask(api.AbortMatchRequest(match_id=match_id))).match)

    async def void(self, match_id: str) -> Match:
        return read_match((await self._ask(api.VoidResultRequest(match_id=match_id))).match)

    async def acts(self, limit: int = 20) -> list[Act]:
        return list(map(_read_act, await self._pages(api.ListActsRequest(), "acts", limit)))


def _read_invitation(message: api.Invitation) -> Invitation:
    return Invitation(
        id=message.id,
        code=message.code or None,
        note=message.note,
        created=message.create_time.ToDatetime(UTC),
    )


def _read_act(message: api.Act) -> Act:
    return Act(
        time=message.time.ToDatetime(UTC),
        organiser=read_player(message.organiser) if message.HasField("organiser") else None,
        kind=word(api.ActKind, message.kind),
        members=tuple(map(read_player, message.members)),
        match_id=message.match_id or None,
        detail=message.detail,
    )
