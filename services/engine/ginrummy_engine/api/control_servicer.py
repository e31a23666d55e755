"""EngineControlService: what the server's other parts may ask, with the shared secret."""

import asyncio
import re

from ginrummy.v1 import engine_control_pb2 as api
from ginrummy_engine.clocks import Clock
from ginrummy_engine.codec import HouseSeat
from ginrummy_engine.games import Games
from ginrummy_engine.house_turns import HouseTurns
from ginrummy_engine.positions import Position, checked_game_id
from ginrummy_engine.timeouts import MATCHMAKER_GAP_MS, matchmaker_calls
from ginrummy_engine.update_encoder import encode_update, field
from ginrummy_rules.options import level_of
from ginrummy_rules.play.game import result_of
from ginrummy_service.calls import Call
from ginrummy_service.limits import check_clock, page_size
from ginrummy_service.refusals import Refusal, invalid, unauthenticated
from ginrummy_service.signing import Signer
from ginrummy_service.store.errors import Damaged
from ginrummy_wire.rules import read_rules
from ginrummy_wire.scores import write_ending, write_hand_score

MOST_RESULTS = 500
MOST_HOUSE_TURNS = 100


class ControlServicer:
    def __init__(self, games: Games, turns: HouseTurns, signer: Signer) -> None:
        self._games, self._turns, self._signer = games, turns, signer
        self._matchmaker = matchmaker_calls(games.store)
        self._last_noted = 0

    async def create_game(
        self, request: api.CreateGameRequest, call: Call
    ) -> api.CreateGameResponse:
        self._authorise(call)
        check_clock(request.clock)
        seconds = request.clock.move_seconds, request.clock.reserve_seconds
        clock = Clock(*seconds, request.private_play, request.join_seconds)
        game_id, rules = checked_game_id(request.game_id), read_rules(request.rules)
        house = _house_seat(request.house) if request.HasField("house") else None
        await self._games.create(game_id, request.number or 1, rules, clock, house)
        return api.CreateGameResponse()

    async def get_results(
        self, request: api.GetResultsRequest, call: Call
    ) -> api.GetResultsResponse:
        self._authorise(call)
        if len(request.game_ids) > MOST_RESULTS:
            raise invalid("BAD_PAGE", f"Ask about at most {MOST_RESULTS} games at a time.")
        game_ids, response = list(map(checked_game_id, request.game_ids)), api.GetResultsResponse()
        houses = dict(zip(game_ids, map(_house_seat, request.houses), strict=False))
        results = [self._add_result(i, houses.get(i), request.sweeping, response) for i in game_ids]
        await asyncio.gather(self._note_matchmaker(), *results)
        if request.sweeping:
            response.noticed_game_ids.extend(await self._games.notices.take())
        return response

    async def halt_game(self, request: api.HaltGameRequest, call: Call) -> api.HaltGameResponse:
        self._authorise(call)
        if request.seat > 2:
            raise invalid("BAD_REQUEST", f"There is no seat {request.seat}.")
        await self._games.halt(checked_game_id(request.game_id), request.seat or None)
        return api.HaltGameResponse()

    async def take_house_turns(self, request: api.TakeHouseTurnsRequest, call: Call) -> bytes:
        self._authorise(call)
        games, response = self._games, b""

        def can_play(position: Position) -> bool:
            bot, level = position.house_turn(), level_of(position.game.table.rules)
            return bot is not None and bot.level in request.levels and call.knows(level)

        for position in await self._turns.take(
            page_size(request.most, 1, MOST_HOUSE_TURNS), can_play
        ):
            bot, now = position.house_turn(), games.store.now()
            assert bot
            seat, level, _ = bot
            token = self._signer.seat_token(position.game_id, seat, now)
            update = encode_update(position, seat, now, games.heartbeat.outages(now), False)
            turn = api.HouseTurn(level=level, seat_token=token).SerializeToString()
            response += field(
                api.TakeHouseTurnsResponse, "turns", turn + field(api.HouseTurn, "update", update)
            )
        return response

    async def _add_result(
        self,
        game_id: str,
        house: HouseSeat | None,
        sweeping: bool,
        response: api.GetResultsResponse,
    ) -> None:
        games, was_in_use = self._games, self._games.cached(game_id) is not None
        try:
            position = await games.latest(game_id)
        except Damaged:
            response.damaged_game_ids.append(game_id)
            return
        except Refusal:
            return  # Not created yet, which its absence says.
        if sweeping and not was_in_use:
            games.loader.cache.set_aside(position)
        hands, ending = result_of(position.game.table)
        result = response.results.add(
            game_id=game_id,
            hands=map(write_hand_score, hands),
            ending=write_ending(ending),
            left_by=position.left_by(),
        )
        if house:
            result.house_was_unlisted = await games.house_seats.confirm(position, house)

    async def _note_matchmaker(self) -> None:
        now = self._games.store.now()
        if abs(now - self._last_noted) >= MATCHMAKER_GAP_MS // 5:
            self._last_noted = now
            await self._matchmaker.note()

    def _authorise(self, call: Call) -> None:
        if self._signer.claim_of(call.token) != "control":
            raise unauthenticated("BAD_TOKEN", "Only a part with the shared secret may call this.")


def _house_seat(message: api.HouseSeat) -> HouseSeat:
    levels = message.level, message.opponent
    if message.seat > 2 or not all(re.fullmatch(r"[a-z0-9-]{0,40}", each) for each in levels):
        raise invalid("BAD_REQUEST", "A house bot has seat 1 or 2, and the name of a level.")
    return HouseSeat(message.seat, *levels)
