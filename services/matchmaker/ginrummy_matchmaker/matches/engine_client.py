"""The matchmaker's calls to the engine. Each is safe to repeat, on any replica."""

import logging
from collections.abc import Sequence
from typing import Any, NamedTuple

import grpc
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import Message

from ginrummy.v1 import engine_control_pb2 as api
from ginrummy.v1 import engine_pb2
from ginrummy_matchmaker.matches.match import Match
from ginrummy_matchmaker.terms import public_terms
from ginrummy_rules.scoring.settlement import GameResult
from ginrummy_rules.seats import Seat
from ginrummy_service.refusals import Refusal, try_again
from ginrummy_wire.enums import UNKNOWN
from ginrummy_wire.methods import ENGINE
from ginrummy_wire.replicas import ARCHIVE_UNAVAILABLE, Replicas, is_transient, reason_of
from ginrummy_wire.scores import read_ending, read_hand_score

log = logging.getLogger("ginrummy")

_JOIN_SECONDS = 300  # With no clock, a whole round would otherwise wait two weeks for one player.
_METHODS = api.DESCRIPTOR.services_by_name["EngineControlService"].methods_by_name


class Results(NamedTuple):
    by_game: dict[str, GameResult | None]  # Those that exist; None for one that cannot be read.
    woke_house: bool  # Asking brought to light a turn that was waiting for a house bot.
    noticed: Sequence[str]  # Other games that the engine says need a look.
    left_by: dict[str, Sequence[Seat]]  # Who aborted each game before its first deal.


class EngineClient:
    def __init__(self, replicas: Replicas, control_token: str, members_only: bool) -> None:
        self._replicas, self._token = replicas, control_token
        # An engine of version 1.0.0 would take the control token for a wrong seat's.
        self._reading_token = control_token if members_only else ""
        self._last_warning = ""

    async def create_game(self, match: Match) -> None:
        terms = public_terms(match.made.terms)
        request = api.CreateGameRequest(
            game_id=match.game_ids[-1],
            number=len(match.game_ids),
            rules=terms.rules,
            clock=terms.clock,
            private_play=match.made.private_play,
            house=_house_seat(match),
            join_seconds=_JOIN_SECONDS if match.made.tournament_id else 0,
        )
        await self._call("CreateGame", request)

    async def results(self, matches: Sequence[Match], sweeping: bool = False) -> Results:
        """How each match's current game stands."""
        game_ids, houses = [each.game_ids[-1] for each in matches], map(_house_seat, matches)
        request = api.GetResultsRequest(game_ids=game_ids, houses=houses, sweeping=sweeping)
        response = await self._call("GetResults", request)
        results: dict[str, GameResult | None] = dict.fromkeys(response.damaged_game_ids)
        for each in response.results:
            hands, ending = tuple(map(read_hand_score, each.hands)), read_ending(each.ending)
            words = [hand.end for hand in hands] + [ending and ending.cause]
            results[each.game_id] = None if UNKNOWN in words else GameResult(hands, ending)
        woke_house = any(each.house_was_unlisted for each in response.results)
        left_by = {each.game_id: each.left_by for each in response.results}
        return Results(results, woke_house, response.noticed_game_ids, left_by)

    async def halt(self, game_id: str, seat: Seat | None) -> None:
        await self._call("HaltGame", api.HaltGameRequest(game_id=game_id, seat=seat or 0))

    async def open_events(self, game_id: str, after_version: int) -> engine_pb2.ListUpdatesResponse:
        """A page of a finished game."""
        request = engine_pb2.ListUpdatesRequest(
            game_id=game_id,
            after_version=after_version,
            perspective=engine_pb2.PERSPECTIVE_OPEN,
            events_only=True,
        )
        page: engine_pb2.ListUpdatesResponse = await self._send(
            ENGINE["ListUpdates"], request, self._reading_token
        )
        return page

    async def _call(self, method: str, request: Message) -> Any:
        return await self._send(_METHODS[method], request, self._token)

    async def _send(self, method: MethodDescriptor, request: Message, token: str) -> Any:
        transient = None
        for _ in self._replicas.addresses:
            address = self._replicas.current
            try:
                response = await self._replicas.start(method, request, token)
            except grpc.aio.AioRpcError as error:
                reason = reason_of(error)
                if reason == "BAD_TOKEN":
                    self._warn_once(f"The engine at {address} has another GINRUMMY_SECRET.")
                    raise Refusal(
                        grpc.StatusCode.FAILED_PRECONDITION,
                        "MISCONFIGURED",
                        "This server's matchmaker and engine do not share a secret; tell its host.",
                    ) from None
                if reason == ARCHIVE_UNAVAILABLE or (reason and not is_transient(error)):
                    raise Refusal(error.code(), reason, error.details() or "") from None
                if reason == "STORE_UNAVAILABLE":
                    transient = try_again(reason, error.details() or "")
                self._replicas.failed(address)
            else:
                self._last_warning = ""
                return response
        if transient:
            raise transient
        self._warn_once(f"No engine answers at {', '.join(map(str, self._replicas.addresses))}.")
        raise try_again("ENGINE_UNAVAILABLE", "The server cannot reach its engine; try again.")

    def _warn_once(self, warning: str) -> None:
        if warning != self._last_warning:
            log.warning("%s", warning)
        self._last_warning = warning


def _house_seat(match: Match) -> api.HouseSeat:
    first, second = (each.name if each.kind == "house_bot" else "" for each in match.made.players)
    if first:
        return api.HouseSeat(seat=1, level=first, opponent=second)
    return api.HouseSeat(seat=2 if second else 0, level=second)
