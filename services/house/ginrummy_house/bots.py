"""The house bots. They keep nothing of a match: the engine hands out each turn as it comes."""

import asyncio
import contextlib
import logging
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor

from ginrummy.v1 import club_pb2, engine_pb2, matchmaker_pb2, moves_pb2, view_pb2
from ginrummy.v1 import engine_control_pb2 as control
from ginrummy_client import ClientError, Refused, Unreachable
from ginrummy_client.connection import Connection
from ginrummy_client.retry import RetryPolicy
from ginrummy_client.servers import Servers
from ginrummy_house.worker import BotWorker
from ginrummy_rules import Join, Resign
from ginrummy_service import metrics
from ginrummy_service.refusals import log_unexpected
from ginrummy_wire.bot_levels import LEVELS
from ginrummy_wire.methods import ENGINE
from ginrummy_wire.moves import write_move
from ginrummy_wire.transport import Address

log = logging.getLogger("ginrummy")

_TAKE = control.DESCRIPTOR.services_by_name["EngineControlService"].methods_by_name[
    "TakeHouseTurns"
]
_TURNS_AT_ONCE = 16  # The rest wait in the store, where another replica can take them.
_PATIENCE_SECONDS = 30  # After this the matchmaker is asked again where the engines are.
_REFUSED_WAIT_SECONDS = 10
_ILLEGAL = (
    "WRONG_PHASE",
    "CARD_NOT_HELD",
    "JUST_TAKEN",
    "OVER_KNOCK_LIMIT",
    "NO_BIG_GIN",
    "BAD_MELD",
    "BAD_LAYOFF",
)
_WHY_REFUSED = {
    "BAD_TOKEN": "The engine has another GINRUMMY_SECRET.",
    "WRONG_SERVICE": "What answers is not an engine of this version; upgrade it, or give --engine.",
}


class House:
    def __init__(self, control_token: str, worker: BotWorker) -> None:
        self._token, self._worker = control_token, worker
        self._turns: set[asyncio.Task[None]] = set()

    async def run(
        self, matchmakers: Sequence[Address], engines: Sequence[Address], authority: bytes | None
    ) -> None:
        """With no engines given, it uses those that a matchmaker advertises."""
        servers = Servers(engines or matchmakers, authority, RetryPolicy(_PATIENCE_SECONDS))
        servers.retry.has_connected = True  # It may start before its server does.
        servers.retry.on_trouble = lambda cause: log.warning(cause or "The house bots are back.")
        try:
            while True:
                try:
                    await self._take_turns(await _engines_of(servers, is_engine=bool(engines)))
                except Refused as refusal:
                    why = _WHY_REFUSED.get(refusal.reason, refusal)
                    log.error("The house bots cannot play. %s", why)
                    await asyncio.sleep(_REFUSED_WAIT_SECONDS)
                except Unreachable:
                    pass
        finally:
            for turn in self._turns:
                turn.cancel()
            await asyncio.gather(*self._turns, return_exceptions=True)
            await asyncio.gather(servers.close(), self._worker.close())

    async def _take_turns(self, engines: Connection) -> None:
        while True:
            while len(self._turns) >= _TURNS_AT_ONCE:
                await asyncio.wait(self._turns, return_when=asyncio.FIRST_COMPLETED)
            most = _TURNS_AT_ONCE - len(self._turns)
            request = control.TakeHouseTurnsRequest(most=most, levels=LEVELS)
            for turn in (await engines.call(_TAKE, request, self._token)).turns:
                task = asyncio.create_task(self._try_turn(engines, turn))
                self._turns.add(task)
                task.add_done_callback(self._turns.discard)

    async def _try_turn(self, engines: Connection, turn: control.HouseTurn) -> None:
        """A turn that is dropped is handed out again when its lease ends."""
        try:
            with contextlib.suppress(ClientError):
                await self._play_turn(engines, turn)
        except BrokenExecutor:
            log.error("The house bots' worker process has stopped; starting another.")
        except Exception as error:
            log_unexpected(error)

    async def _play_turn(self, engines: Connection, turn: control.HouseTurn) -> None:
        update = turn.update

        async def submit(move: moves_pb2.Move) -> view_pb2.Update:
            request = engine_pb2.SubmitMoveRequest(
                game_id=update.view.game_id, expected_version=update.version, move=move
            )
            response = await engines.call(ENGINE["SubmitMove"], request, turn.seat_token)
            metrics.HOUSE_MOVES.inc()
            return view_pb2.Update() if response.update.superseded else response.update

        if update.view.phase == view_pb2.PHASE_JOINING:
            await submit(write_move(Join(b"")))  # The house adds nothing to the shuffle.
            await self._worker.prepare(turn.level)
            return
        while update.choices:
            try:
                update = await submit(await self._worker.choose(turn.level, update.view))
            except (BrokenExecutor, Unreachable):
                raise
            except Exception as error:
                if isinstance(error, Refused) and error.reason not in _ILLEGAL:
                    raise
                log_unexpected(error)  # Never its text, which may name one of the bot's cards.
                update = await submit(write_move(Resign()))


async def _engines_of(servers: Servers, is_engine: bool) -> Connection:
    catalogue = matchmaker_pb2.GetCatalogueResponse()
    if not is_engine:
        catalogue = await servers.ask(matchmaker_pb2.GetCatalogueRequest(), "")
    return servers.engines(club_pb2.Assignment(engine_addresses=catalogue.engine_addresses))
