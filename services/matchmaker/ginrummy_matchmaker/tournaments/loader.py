"""Loading tournaments. Their streams can be long, so each is read on from where it last was."""

from cachetools import LRUCache

from ginrummy_matchmaker.ids import checked_id
from ginrummy_matchmaker.tournaments.tournament import Tournament
from ginrummy_rules.errors import quoted
from ginrummy_service.lanes import Semaphores
from ginrummy_service.refusals import not_found
from ginrummy_service.store.contract import Store
from ginrummy_service.store.errors import Conflict

_ENTRIES_AT_ONCE = 20
_MOST_KEPT = 200_000  # Players times rounds.


class TournamentLoader:
    def __init__(self, store: Store) -> None:
        self._store, self._reading = store, Semaphores(1)
        self._kept = LRUCache[str, Tournament](_MOST_KEPT, _size)

    async def existing(self, typed_id: str) -> Tournament:
        tournament = await self.latest(checked_id(typed_id, "a tournament's id"))
        if not tournament.exists:
            typed = quoted(typed_id.strip())
            raise not_found("NO_SUCH_TOURNAMENT", f"There is no tournament {typed}.")
        return tournament

    async def latest(self, tournament_id: str) -> Tournament:
        async with self._reading.holding(tournament_id):
            try:
                return await self._read_on(self._kept.get(tournament_id, Tournament(tournament_id)))
            except Conflict:  # A failover has taken entries back.
                self._kept.pop(tournament_id, None)
                return await self._read_on(Tournament(tournament_id))

    async def _read_on(self, tournament: Tournament) -> Tournament:
        while True:
            piece = await self._store.read(tournament.name, tournament.tip, limit=_ENTRIES_AT_ONCE)
            for entry in piece:
                tournament = self._kept[tournament.id] = tournament.reading(*entry)
            if len(piece) < _ENTRIES_AT_ONCE:
                return tournament


def _size(tournament: Tournament) -> int:
    return (len(tournament.entrants) + 1) * (len(tournament.rounds) + 1)
