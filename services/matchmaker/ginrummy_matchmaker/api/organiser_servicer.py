"""OrganiserService: translates calls, and decides nothing."""

from ginrummy.v1 import organiser_pb2 as api
from ginrummy_matchmaker.api.base_servicer import BaseServicer
from ginrummy_matchmaker.api.messages import Messages
from ginrummy_matchmaker.api.paging import page_of
from ginrummy_matchmaker.organising.acts import ACTS, Act
from ginrummy_matchmaker.organising.inviting import invite, revoke
from ginrummy_matchmaker.players.account import BANNED, Account
from ginrummy_matchmaker.players.invitations import UNUSED, Invitation
from ginrummy_service.calls import Call, reads_history
from ginrummy_service.refusals import forbidden
from ginrummy_wire.times import write_time


class OrganiserServicer(BaseServicer):
    async def set_organiser(
        self, request: api.SetOrganiserRequest, call: Call
    ) -> api.SetOrganiserResponse:
        by = await self._organiser(call)
        account = await self._matchmaker.members.set_organiser(by, request.name, request.organiser)
        return api.SetOrganiserResponse(player=await self._shown(account))

    @reads_history
    async def list_bans(self, request: api.ListBansRequest, call: Call) -> api.ListBansResponse:
        await self._organiser(call)
        ids, token = await page_of(self._matchmaker.store, BANNED, request)
        members = await self._lister(call).members(ids, online=())
        return api.ListBansResponse(members=members, next_page_token=token)

    async def set_ban(self, request: api.SetBanRequest, call: Call) -> api.SetBanResponse:
        by = await self._organiser(call)
        if not request.banned:
            await self._matchmaker.members.set_ban(by, request.name, False)
            return api.SetBanResponse()
        ended = await self._matchmaker.ban(by, request.name)
        return api.SetBanResponse(match_ids=[match.id for match in ended])

    async def rename_member(
        self, request: api.RenameMemberRequest, call: Call
    ) -> api.RenameMemberResponse:
        by = await self._organiser(call)
        account = await self._matchmaker.members.rename(by, request.name, request.new_name)
        return api.RenameMemberResponse(player=await self._shown(account))

    async def issue_sign_in_code(
        self, request: api.IssueSignInCodeRequest, call: Call
    ) -> api.IssueSignInCodeResponse:
        by = await self._organiser(call)
        code, expires_ms = await self._matchmaker.members.issue_code(by, request.name)
        return api.IssueSignInCodeResponse(code=code, expire_time=write_time(expires_ms))

    async def create_invitations(
        self, request: api.CreateInvitationsRequest, call: Call
    ) -> api.CreateInvitationsResponse:
        by = await self._organiser(call)
        made = await invite(
            self._repository, by, request.count or 1, request.note, request.request_id
        )
        invitations = [Messages({}).invitation(each, code) for code, each in made.items()]
        return api.CreateInvitationsResponse(invitations=invitations)

    @reads_history
    async def list_invitations(
        self, request: api.ListInvitationsRequest, call: Call
    ) -> api.ListInvitationsResponse:
        await self._organiser(call)
        ids, token = await page_of(self._matchmaker.store, UNUSED, request, newest_first=True)
        invitations = await self._lister(call).messages(Invitation, ids, Messages.invitation)
        return api.ListInvitationsResponse(invitations=invitations, next_page_token=token)

    async def revoke_invitation(
        self, request: api.RevokeInvitationRequest, call: Call
    ) -> api.RevokeInvitationResponse:
        await revoke(self._repository, await self._organiser(call), request.invitation)
        return api.RevokeInvitationResponse()

    async def abort_match(
        self, request: api.AbortMatchRequest, call: Call
    ) -> api.AbortMatchResponse:
        match = await self._matchmaker.rulings.abort(await self._organiser(call), request.match_id)
        return api.AbortMatchResponse(match=(await self._messages(match)).match(match))

    async def void_result(
        self, request: api.VoidResultRequest, call: Call
    ) -> api.VoidResultResponse:
        match = await self._matchmaker.rulings.void(await self._organiser(call), request.match_id)
        return api.VoidResultResponse(match=(await self._messages(match)).match(match))

    @reads_history
    async def list_acts(self, request: api.ListActsRequest, call: Call) -> api.ListActsResponse:
        await self._organiser(call)
        ids, token = await page_of(self._matchmaker.store, ACTS, request, newest_first=True)
        acts = await self._lister(call).messages(Act, ids, Messages.act)
        return api.ListActsResponse(acts=acts, next_page_token=token)

    async def _organiser(self, call: Call) -> Account:
        caller = await self._player_or_host(call)
        if not caller.is_organiser:
            raise forbidden("NOT_AN_ORGANISER", "Only an organiser of this club can do that.")
        return caller
