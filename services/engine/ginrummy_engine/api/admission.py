"""Who may read a game, and in which seat. The seat comes from the token and nowhere else."""

from cachetools import LRUCache

from ginrummy_engine.api.game_reader import GameReader
from ginrummy_engine.games import Games
from ginrummy_engine.positions import checked_game_id
from ginrummy_rules.options import level_of
from ginrummy_rules.seats import Seat
from ginrummy_service.calls import Call
from ginrummy_service.refusals import members_only, unauthenticated
from ginrummy_service.signing import Signer
from ginrummy_wire.api_level import API_LEVEL


class Admission:
    def __init__(self, games: Games, signer: Signer, is_members_only: bool) -> None:
        self._games, self._signer, self._is_members_only = games, signer, is_members_only
        # Version 1.0.0 checks a game's deals with no token, on the connection that played it.
        self._played: LRUCache[tuple[str, str, str], bool] = LRUCache(50_000)

    async def admit(self, game_id: str, call: Call) -> GameReader:
        game_id, token = checked_game_id(game_id), call.token
        seat = self._signer.seat_in(game_id, token, self._games.store.now()) if token else None
        if self._is_members_only:
            played = call.address, call.caller.connection, game_id
            if not token and played not in self._played:
                raise members_only(call.api_level)
            if seat and call.api_level == 1:
                self._played[played] = True
        reading = GameReader(self._games, game_id, seat, call)
        if call.api_level < API_LEVEL:
            position = self._games.cached(game_id) or await reading.latest()
            call.require_knows(level_of(position.game.table.rules))
        return reading


def seated(seat: Seat | None) -> Seat:
    if seat is None:
        raise unauthenticated("NO_TOKEN", "This needs a seat token; ask the matchmaker for one.")
    return seat
