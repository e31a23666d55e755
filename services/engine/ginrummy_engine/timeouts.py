"""Ending games whose time has run out. Every replica does it, by the normal path of a command."""

from ginrummy_engine.clocks import deadline_after
from ginrummy_engine.games import Games
from ginrummy_engine.positions import TAGS, due_index
from ginrummy_service.refusals import Refusal
from ginrummy_service.store.contract import Store
from ginrummy_service.store.entries import Listing, Write
from ginrummy_service.store.errors import Damaged, TooNew
from ginrummy_service.uptime import Uptime, merged

MATCHMAKER_GAP_MS = 5000

_INDEXES = list(map(due_index, TAGS))
_RECENT_MS = 60_000
_LONGEST_WAIT_MS = 300_000  # `admin check --repair` can list a game that is long overdue.


def matchmaker_calls(store: Store) -> Uptime:
    """Kept alive by the matchmaker's calls. Without one, nobody can get a seat token to join."""
    return Uptime(store, "{pulse}matchmaker-calls", MATCHMAKER_GAP_MS)


class TimeoutSweeper:
    """After a long outage, many games stay listed as due for days while their clocks run on.

    So a sweep reads only what has just fallen due, until one of the others can have run out.
    """

    def __init__(self, games: Games) -> None:
        self._games, self._store = games, games.store
        self._matchmaker = matchmaker_calls(games.store)
        self._left_to_others: set[str] = set()
        self._read_all_at = dict.fromkeys(_INDEXES, 0)
        self._swept_at = 0

    async def sweep(self) -> None:
        now = self._store.now()
        recent, end = _second(min(self._swept_at, now) - _RECENT_MS), _second(now + 1000)
        firsts = await self._store.members_of_each(_INDEXES, 1, recent, end)
        for index, has_recent in zip(_INDEXES, firsts, strict=True):
            if not now < self._read_all_at[index] <= now + _LONGEST_WAIT_MS:
                self._read_all_at[index] = await self._sweep(index, "", end, now + _LONGEST_WAIT_MS)
            elif has_recent:
                soonest = await self._sweep(index, recent, end, self._read_all_at[index])
                self._read_all_at[index] = soonest
        self._swept_at = now

    async def _sweep(self, index: str, after: str, before: str, soonest: int) -> int:
        """Gives the soonest time at which a game that it spared can run out."""
        async for members in self._store.every_member(index, after, before):
            now = self._store.now()
            outages = self._games.heartbeat.outages(now)
            for member in members:
                second, seconds, game_id = member.split()
                allowance = int(seconds) * 1000
                # No later than the true deadline, and known without loading the game.
                listed = deadline_after(outages, int(second) * 1000 - allowance, allowance)
                deadline = listed if listed > now else await self._time_out(index, member, game_id)
                soonest = min(soonest, deadline or soonest)
        return soonest

    async def _time_out(self, index: str, member: str, game_id: str) -> int | None:
        """Gives the game's deadline if that is still to come."""
        games = self._games
        if game_id in self._left_to_others:
            return None
        try:
            position = await games.latest(game_id)
        except TooNew:
            self._left_to_others.add(game_id)
            return None
        except (Damaged, Refusal):
            # It cannot be played either. `admin check --repair` lists it again.
            await self._store.write(Write(removes=[Listing(index, member)]))
            return None
        if games.private and not position.clock_state.clock.private_play:
            return None  # Its players cannot reach this replica, so their server may be down.
        if is_joining := position.game.table.phase == "joining":
            await self._matchmaker.look()
        now = self._store.now()
        outages = games.heartbeat.outages(now) + self._matchmaker.outages(now) * is_joining
        deadline = position.clock_state.deadline(merged(outages))
        if deadline is None or deadline > now:
            return deadline
        await games.time_out(position)
        return None


def _second(time_ms: int) -> str:
    return f"{max(time_ms, 0) // 1000:011}"
