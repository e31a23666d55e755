"""EngineControlService: what the matchmaker may ask, on the strength of the shared secret."""

import asyncio

from ginrummy.v1 import engine_control_pb2 as api
from ginrummy_engine.clocks import Clock
from ginrummy_engine.games import Games
from ginrummy_engine.positions import checked_game_id
from ginrummy_engine.timeouts import MATCHMAKER_CALLS_KEY, MATCHMAKER_GAP_MS
from ginrummy_rules.play.game import result_of
from ginrummy_service.calls import Call
from ginrummy_service.limits import check_clock
from ginrummy_service.refusals import Refusal, invalid, unauthenticated
from ginrummy_service.signing import Signer
from ginrummy_service.store.contract import Damaged
from ginrummy_wire.rules import read_rules
from ginrummy_wire.scores import write_ending, write_hand_score

MOST_RESULTS = 500


class ControlServicer:
    def __init__(self, games: Games, signer: Signer) -> None:
        self._games, self._signer = games, signer
        self._last_noted = 0

    async def create_game(
        self, request: api.CreateGameRequest, call: Call
    ) -> api.CreateGameResponse:
        self._authorise(call)
        check_clock(request.clock)
        clock = Clock(
            request.clock.move_seconds, request.clock.reserve_seconds, request.private_play
        )
        game_id, rules = checked_game_id(request.game_id), read_rules(request.rules)
        await self._games.create(game_id, request.number or 1, rules, clock)
        return api.CreateGameResponse()

    async def get_results(
        self, request: api.GetResultsRequest, call: Call
    ) -> api.GetResultsResponse:
        self._authorise(call)
        if len(request.game_ids) > MOST_RESULTS:
            raise invalid("BAD_PAGE", f"Ask about at most {MOST_RESULTS} games at a time.")
        game_ids, response = list(map(checked_game_id, request.game_ids)), api.GetResultsResponse()
        await asyncio.gather(
            self._note_matchmaker(), *(self._add_result(each, response) for each in game_ids)
        )
        return response

    async def halt_game(self, request: api.HaltGameRequest, call: Call) -> api.HaltGameResponse:
        self._authorise(call)
        if request.seat > 2:
            raise invalid("BAD_REQUEST", f"There is no seat {request.seat}.")
        await self._games.halt(checked_game_id(request.game_id), request.seat or None)
        return api.HaltGameResponse()

    async def _add_result(self, game_id: str, response: api.GetResultsResponse) -> None:
        try:
            hands, ending = result_of((await self._games.latest(game_id)).game.table)
        except Damaged:
            response.damaged_game_ids.append(game_id)
        except Refusal:
            pass  # Not created yet, which its absence says.
        else:
            response.results.add(
                game_id=game_id, hands=map(write_hand_score, hands), ending=write_ending(ending)
            )

    async def _note_matchmaker(self) -> None:
        now = self._games.store.now()
        if now - self._last_noted > MATCHMAKER_GAP_MS // 10:
            self._last_noted = now
            await self._games.store.keep_alive(MATCHMAKER_CALLS_KEY, MATCHMAKER_GAP_MS)

    def _authorise(self, call: Call) -> None:
        if self._signer.claim_of(call.token) != "control":
            raise unauthenticated(
                "BAD_TOKEN", "Only a matchmaker with the shared secret may call this."
            )
