"""The part of MatchmakerService that looks back: members, histories, profiles and leaders."""

from functools import partial

from google.protobuf.timestamp_pb2 import Timestamp

from ginrummy.v1 import club_pb2
from ginrummy.v1 import matchmaker_pb2 as api
from ginrummy_matchmaker.api.base_servicer import BaseServicer
from ginrummy_matchmaker.api.messages import Messages, profile_message
from ginrummy_matchmaker.api.paging import page_of
from ginrummy_matchmaker.matches.match import Match, history_index, meetings_index, ratings_index
from ginrummy_matchmaker.players.account import MEMBERS, Account, sorting_key
from ginrummy_matchmaker.players.online import ONLINE
from ginrummy_matchmaker.players.ratings import FIRST_RATING
from ginrummy_matchmaker.players.standings import Rivalry, Standing, leaders_index
from ginrummy_matchmaker.repository import index
from ginrummy_service.calls import Call, reads_history
from ginrummy_service.refusals import invalid
from ginrummy_wire.enums import word
from ginrummy_wire.names import name_key
from ginrummy_wire.times import write_time

_MOST_POINTS = 100


class StandingsServicer(BaseServicer):
    @reads_history
    async def list_members(
        self, request: api.ListMembersRequest, call: Call
    ) -> api.ListMembersResponse:
        await self._player_or_host(call)
        store, online = self._matchmaker.store, self._matchmaker.online
        start = sorting_key(request.starting_with[:200])
        if request.online:
            listed, token = await page_of(store, ONLINE, request, id_at=0)
        else:
            listed, token = await page_of(store, MEMBERS, request, after=start, before=f"{start}~")
        here = await online.among(listed)
        if request.online:
            await online.unlist([each for each in listed if each not in here])  # A replica died.
        members = await self._lister(call).members(list(here) if request.online else listed, here)
        members = [each for each in members if sorting_key(each.player.name).startswith(start)]
        members.sort(key=lambda each: name_key(each.player.name))
        return api.ListMembersResponse(members=members, next_page_token=token)

    @reads_history
    async def list_matches(
        self, request: api.ListMatchesRequest, call: Call
    ) -> api.ListMatchesResponse:
        player_id = (await self._subject(request.name, call)).id
        history = history_index(player_id)
        if request.opponent:
            opponent = await self._matchmaker.accounts.named(request.opponent)
            history = meetings_index(player_id, opponent.id)
        after = _bound(request.created_since)
        before = _bound(request.created_before) if request.HasField("created_before") else ""
        ids, token = await page_of(
            self._matchmaker.store, history, request, newest_first=True, after=after, before=before
        )
        matches = await self._lister(call).messages(Match, ids, Messages.match)
        return api.ListMatchesResponse(matches=matches, next_page_token=token)

    @reads_history
    async def get_profile(
        self, request: api.GetProfileRequest, call: Call
    ) -> api.GetProfileResponse:
        account = await self._subject(request.name, call)
        ids, token = await page_of(self._matchmaker.store, index("rivals", account.id), request)
        standing = await self._repository.load(Standing, account.id)
        return api.GetProfileResponse(
            profile=profile_message(account.player, standing, call.api_level),
            head_to_head=await self._lister(call).messages(Rivalry, ids, Messages.head_to_head),
            next_page_token=token,
            ratings=() if request.page_token else await self._ratings(account, standing),
        )

    @reads_history
    async def list_leaders(
        self, request: api.ListLeadersRequest, call: Call
    ) -> api.ListLeadersResponse:
        await self._reader(call)
        if request.kind not in club_pb2.PlayerKind.values():
            raise invalid("BAD_REQUEST", f"There is no kind of player numbered {request.kind}.")
        listed = leaders_index(word(club_pb2.PlayerKind, request.kind))
        ids, token = await page_of(self._matchmaker.store, listed, request)
        leader = partial(Messages.leader, level=call.api_level)
        leaders = await self._lister(call).messages(Standing, ids, leader)
        return api.ListLeadersResponse(leaders=leaders, next_page_token=token)

    async def _ratings(self, account: Account, standing: Standing) -> list[club_pb2.RatingPoint]:
        if not standing.totals.rated_matches:
            return []
        members = await self._matchmaker.store.members(
            ratings_index(account.id), limit=_MOST_POINTS + 1, reverse=True
        )
        points = [(int(time), float(value)) for time, _, value in map(str.split, members[::-1])]
        if len(points) <= _MOST_POINTS:
            points.insert(0, (account.time_ms, FIRST_RATING.value))
        if abs(points[-1][1] - standing.rating.value) > 0.1:  # An earlier result was voided.
            points.append((standing.time_ms, standing.rating.value))
        return [club_pb2.RatingPoint(time=write_time(time), value=value) for time, value in points]

    async def _subject(self, name: str, call: Call) -> Account:
        if not name:
            return await self._player(call)
        await self._reader(call)
        return await self._matchmaker.accounts.named(name)


def _bound(time: Timestamp) -> str:
    return f"{min(max(time.seconds * 1000 + time.nanos // 10**6, 0), 10**14 - 1):014}"
