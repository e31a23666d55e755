"""Who is in a club, what they have played, and how well."""

from datetime import UTC, datetime

from ginrummy.v1 import club_pb2
from ginrummy.v1 import matchmaker_pb2 as api
from ginrummy_client.calls.base import BaseCalls
from ginrummy_client.compatibility import read_each
from ginrummy_client.models.club import (
    HeadToHead,
    Match,
    Member,
    Profile,
    read_head_to_head,
    read_match,
    read_member,
    read_profile,
)
from ginrummy_wire.api_level import CLUB_LEVEL
from ginrummy_wire.times import write_time


class StandingsCalls(BaseCalls):
    async def members(
        self, limit: int = 20, *, online: bool = False, starting_with: str = ""
    ) -> list[Member]:
        request = api.ListMembersRequest(online=online, starting_with=starting_with)
        return list(map(read_member, await self._pages(request, "members", limit)))

    async def history(
        self,
        name: str = "",
        limit: int = 20,
        *,
        opponent: str = "",
        since: datetime | None = None,
        before: datetime | None = None,
    ) -> list[Match]:
        """A player's matches, newest first. With no name, your own."""
        if opponent or since or before:
            await self._require_level(CLUB_LEVEL, "BAD_REQUEST", "Narrowing a history needs")
        created_since, created_before = (
            write_time(int(each.timestamp() * 1000)) if each else None for each in (since, before)
        )
        request = api.ListMatchesRequest(
            name=name, opponent=opponent, created_since=created_since, created_before=created_before
        )
        return read_each(read_match, await self._pages(request, "matches", limit))

    async def leaders(self, limit: int = 20, *, bots: bool | None = None) -> list[Profile]:
        """The best bots, the best people, or by default both in one list."""
        request = api.ListLeadersRequest()
        if bots is not None:
            request.kind = club_pb2.PLAYER_KIND_BOT if bots else club_pb2.PLAYER_KIND_PERSON
        found = map(read_profile, await self._pages(request, "leaders", limit))
        # A server of version 1.0.0 gives both kinds, whichever is asked for.
        return [each for each in found if bots in (None, each.player.is_bot)]

    async def profile(self, name: str = "") -> Profile:
        request = api.GetProfileRequest(name=name, page_size=1)
        return read_profile((await self._ask(request)).profile)

    async def ratings(self, name: str = "") -> list[tuple[datetime, float]]:
        """A player's rating over their last 100 rated matches, oldest first."""
        points = (await self._ask(api.GetProfileRequest(name=name, page_size=1))).ratings
        return [(each.time.ToDatetime(UTC), each.value) for each in points]

    async def head_to_head(self, name: str = "", limit: int = 20) -> list[HeadToHead]:
        found = await self._pages(api.GetProfileRequest(name=name), "head_to_head", limit)
        return list(map(read_head_to_head, found))
