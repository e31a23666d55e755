"""Moving on the matches whose players have both gone, at little cost however many are open."""

import asyncio
from collections.abc import Sequence

from ginrummy_matchmaker.matches.engine_client import EngineClient
from ginrummy_matchmaker.matches.match import LIVE, Match
from ginrummy_matchmaker.matches.match_runner import MatchRunner
from ginrummy_matchmaker.repository import Repository
from ginrummy_service.refusals import Refusal
from ginrummy_service.store.errors import Damaged
from ginrummy_wire.names import match_id_of

_FEWEST, _MOST = 2, 100


class MatchSweeper:
    """The engine says which games have ended. In case it fails to, all matches are visited too.

    That goes slowly, newest first, and speeds up for as long as it finds something to do.
    """

    def __init__(self, repository: Repository, engines: EngineClient, runner: MatchRunner) -> None:
        self._repository, self._engines, self._runner = repository, engines, runner
        self._swept_to, self._size = "", _FEWEST
        self._noticed: Sequence[str] = ()

    async def sweep(self) -> None:
        store = self._repository.store
        members = await store.members(LIVE, before=self._swept_to, limit=self._size, reverse=True)
        ids = {member.split()[1] for member in members}
        noticed = [Match(match_id_of(game_id)) for game_id in self._noticed]
        # In a quiet club a notice can outlast its match, and the sweep must not need the archive.
        archived = await asyncio.gather(*(store.is_archived(match.name) for match in noticed))
        ids.update(
            match.id for match, is_gone in zip(noticed, archived, strict=True) if not is_gone
        )
        found_work = await self._visit(await self._repository.load_readable(Match, sorted(ids)))
        self._swept_to = members[-1] if len(members) == self._size else ""
        self._size = min(self._size * 2, _MOST) if found_work else max(self._size // 2, _FEWEST)

    async def _visit(self, matches: list[Match]) -> bool:
        matches = [match for match in matches if not match.is_over]
        if not matches:
            self._noticed = ()
            return False
        results, found_work, self._noticed, _ = await self._engines.results(matches, sweeping=True)
        for match in matches:
            result = results.get(game_id := match.game_ids[-1])
            if game_id not in results or (result and result.ending):
                found_work |= await self._advance(match)
        return found_work

    async def _advance(self, match: Match) -> bool:
        """One match that this replica or its engine cannot read must not hold up the others."""
        try:
            await self._runner.advance(match)
        except Damaged:
            return False
        except Refusal as refusal:
            if refusal.reason not in ("DAMAGED", "BAD_RULES"):
                raise
            return False
        return True
