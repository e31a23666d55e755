"""Putting the parts together in one process, and taking them down in order."""

import asyncio
import os
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any

from google.protobuf.descriptor import ServiceDescriptor

from ginrummy.v1 import (
    account_pb2,
    coach_pb2,
    engine_control_pb2,
    engine_pb2,
    matchmaker_pb2,
    organiser_pb2,
    pad_pb2,
    table_pb2,
    tournament_pb2,
)
from ginrummy_app.settings import USUAL_PARTS, Settings
from ginrummy_coach.coach import Coach
from ginrummy_coach.matchmaker_client import MatchmakerClient
from ginrummy_coach.servicer import CoachServicer
from ginrummy_engine.api.admission import Admission
from ginrummy_engine.api.control_servicer import ControlServicer
from ginrummy_engine.api.servicer import EngineServicer
from ginrummy_engine.api.table_servicer import TableServicer
from ginrummy_engine.games import Games, random_secret
from ginrummy_engine.house_turns import HouseTurns
from ginrummy_engine.timeouts import TimeoutSweeper
from ginrummy_gateway.site import Urls, for_others
from ginrummy_house.bots import House
from ginrummy_house.worker import BotWorker
from ginrummy_matchmaker.api.account_servicer import AccountServicer
from ginrummy_matchmaker.api.organiser_servicer import OrganiserServicer
from ginrummy_matchmaker.api.pad_servicer import PadServicer
from ginrummy_matchmaker.api.servicer import MatchmakerServicer
from ginrummy_matchmaker.api.tournament_servicer import TournamentServicer
from ginrummy_matchmaker.ids import random_match_id
from ginrummy_matchmaker.matchmaker import ClubSettings, Matchmaker
from ginrummy_matchmaker.players.lookalikes import usual_forms
from ginrummy_matchmaker.players.names import player_id
from ginrummy_service.archive.opening import SERVER_SECONDS, archive_of
from ginrummy_service.heartbeat import BEAT_SECONDS, Heartbeat, repeat
from ginrummy_service.limits import UNLIMITED
from ginrummy_service.server import Server, check_handshake
from ginrummy_service.signing import Signer
from ginrummy_service.store import open_store
from ginrummy_service.store.contract import Store
from ginrummy_service.usage import Usage
from ginrummy_wire.methods import service_in
from ginrummy_wire.replicas import Replicas
from ginrummy_wire.transport import Address, read_authority

ANY_PORT = Address("127.0.0.1", 0)
SWEEP_SECONDS, PRIVATE_SWEEP_SECONDS = 0.5, 2.0  # A laptop should be left to idle.
_MATCH_SWEEP_SECONDS = 1  # This one calls the engine, which is most of what an idle server does.
_ARCHIVE_CHECK_SECONDS = 5
_UPGRADE_WAIT_SECONDS = 2  # A larger store is served while it is being upgraded.


class Host:
    """Each attribute is there once the part that it belongs to has started."""

    address: Address
    store: Store
    games: Games
    matchmaker: Matchmaker
    coach: Coach
    urls: Urls | None = None

    def __init__(self, settings: Settings) -> None:
        self._settings, self.signer = settings, Signer(settings.secret)
        self.usage = Usage(settings.limits, self.signer)
        self._services: dict[ServiceDescriptor, object] = {}
        self._heartbeats: list[Heartbeat] = []
        self._periodic: dict[Callable[[], Awaitable[object]], float] = {}
        self._tasks: list[asyncio.Task[None]] = []

    def token_for(self, name: str) -> str:
        return self.signer.player_token(player_id(name))

    async def start(self, stack: AsyncExitStack) -> None:
        settings = self._settings
        matchmakers, engines = settings.matchmakers, settings.engines
        if settings.listens:
            inside = await self._serve(stack)
            matchmakers = [inside] if "matchmaker" in settings.parts else matchmakers
            engines = [inside] if "engine" in settings.parts else engines
        elif settings.web:
            await self._serve_page(stack, settings.web, matchmakers, engines)
        stack.push_async_callback(self._end_tasks)
        if "bots" in settings.parts:
            house = House(self.signer.control_token(), BotWorker(own_process=not settings.private))
            self._spawn(house.run(matchmakers, engines, read_authority(settings.ca)))

    async def _serve(self, stack: AsyncExitStack) -> Address:
        """Starts the services, and gives the address at which this process calls itself."""
        settings = self._settings
        self.store = await stack.enter_async_context(await open_store(settings.store))
        await self._add_archive(stack)
        if settings.identity:
            await check_handshake(settings.identity)
        servers = [Server(settings.listen, self.usage, settings.identity, settings.share_port)]
        self.address = servers[0].address
        if len(settings.parts) > 1 and not settings.private:
            # The parts reach each other on a second, loopback port, with no TLS and no limits.
            servers.append(Server(ANY_PORT, Usage(UNLIMITED, self.signer)))
        inside = servers[-1].address
        if settings.web:
            # The gateway's port has no TLS either, but browsers share the limits of the first.
            servers.insert(1, Server(ANY_PORT, self.usage))
            door = [servers[1].address]
            await self._serve_page(stack, settings.web, door, door)
        if "engine" in settings.parts:
            self._add_engine()
        if "matchmaker" in settings.parts:
            engines = [inside] if "engine" in settings.parts else settings.engines
            replicas = Replicas(engines, read_authority(settings.ca))
            stack.push_async_callback(replicas.close)
            self._add_coach(MatchmakerClient(self._add_matchmaker(replicas), replicas))
            stack.push_async_callback(self.coach.close)
        if settings.runs_periodic_tasks:
            await self._beat(servers=[])
        stack.push_async_callback(self._drain, servers)
        for server in reversed(servers):
            await server.start(self._services)
        if settings.runs_periodic_tasks:
            self._spawn(repeat(lambda: self._beat(servers), BEAT_SECONDS))
            for task, seconds in self._periodic.items():
                self._spawn(repeat(task, PRIVATE_SWEEP_SECONDS if settings.private else seconds))
            if "matchmaker" in settings.parts:
                with suppress(TimeoutError):
                    async with asyncio.timeout(_UPGRADE_WAIT_SECONDS):
                        await self.matchmaker.upgrade.done.wait()
        return inside

    async def _serve_page(
        self,
        stack: AsyncExitStack,
        web: Address,
        matchmakers: Sequence[Address],
        engines: Sequence[Address],
    ) -> None:
        # Imported late, so that a server with no page loads no web server.
        from ginrummy_gateway.gateway import serving
        from ginrummy_gateway.upstream import Servers
        from ginrummy_web import FILES

        settings = self._settings
        servers = Servers(matchmakers, engines, read_authority(settings.ca))
        gateway = serving(settings.site(web), servers, self.signer, settings.limits, FILES)
        self.urls = await stack.enter_async_context(gateway)

    async def _add_archive(self, stack: AsyncExitStack) -> None:
        settings = self._settings
        opening = archive_of(self.store, settings.archive, settings.private, SERVER_SECONDS)
        if (archive := await stack.enter_async_context(opening)) and not settings.private:
            from ginrummy_app.archiving.archiver import Archiver  # Late, as obstore is.

            self._periodic[archive.check] = _ARCHIVE_CHECK_SECONDS
            if "matchmaker" in settings.parts:
                archiver = Archiver(archive, settings.archive_after_seconds)
                self._periodic[archiver.run_if_due] = SWEEP_SECONDS

    def _add_engine(self) -> None:
        games = self.games = Games(self.store, random_secret, self._settings.private)
        admission = Admission(games, self.signer, self._settings.members_only)
        self._services |= {
            service_in(engine_pb2): EngineServicer(games, admission),
            service_in(table_pb2): TableServicer(games, admission),
            service_in(engine_control_pb2): ControlServicer(games, HouseTurns(games), self.signer),
        }
        self._heartbeats.append(games.heartbeat)
        self._periodic |= {
            TimeoutSweeper(games).sweep: SWEEP_SECONDS,
            games.notices.save: SWEEP_SECONDS,
            games.connected.save: SWEEP_SECONDS,
        }

    def _add_matchmaker(self, engines: Replicas) -> MatchmakerServicer:
        settings = self._settings
        advertised = list(map(str, settings.advertised or settings.engines))
        club_settings = ClubSettings(
            settings.limits,
            advertised,
            settings.invite_only,
            settings.private,
            settings.public_address(self.address),
            self.urls.public if self.urls else for_others(settings.public_url),
            settings.members_only,
        )
        matchmaker = self.matchmaker = Matchmaker(
            self.store, self.signer, engines, club_settings, random_match_id
        )
        servicer = MatchmakerServicer(matchmaker)
        self._services |= {
            service_in(matchmaker_pb2): servicer,
            service_in(account_pb2): AccountServicer(matchmaker),
            service_in(organiser_pb2): OrganiserServicer(matchmaker),
            service_in(pad_pb2): PadServicer(matchmaker),
            service_in(tournament_pb2): TournamentServicer(matchmaker),
        }
        if not settings.private:
            usual_forms()  # Now, or loading them would hold up everyone at the first registration.
        self._heartbeats.append(matchmaker.heartbeat)
        self._periodic[matchmaker.queue.sweep] = SWEEP_SECONDS
        self._periodic[matchmaker.sweeper.sweep] = _MATCH_SWEEP_SECONDS
        self._periodic[matchmaker.tournament_runner.sweep] = SWEEP_SECONDS
        self._periodic[matchmaker.online.save] = SWEEP_SECONDS
        self._periodic[matchmaker.upgrade.run_if_due] = _MATCH_SWEEP_SECONDS
        return servicer

    def _add_coach(self, club: MatchmakerClient) -> None:
        self.coach = Coach(self.store, club, self._settings.limits, self._settings.private)
        self._services[service_in(coach_pb2)] = CoachServicer(self.coach)

    async def _beat(self, servers: list[Server]) -> None:
        await asyncio.gather(*(heartbeat.beat() for heartbeat in self._heartbeats))
        for server in servers:
            await server.report_health(all(each.healthy for each in self._heartbeats))

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.append(asyncio.create_task(work))

    async def _end_tasks(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _drain(self, servers: list[Server]) -> None:
        self.store.notifier.close()  # Each stream ends, telling its client to go elsewhere.
        for server in servers:
            await server.stop()


@asynccontextmanager
async def hosting(settings: Settings) -> AsyncIterator[Host]:
    async with AsyncExitStack() as stack:
        host = Host(settings)
        await host.start(stack)
        yield host


def private_settings(store: str, bots: bool = False, archive: str | None = None) -> Settings:
    """For one person's own use: any free port, no limits, and games that wait for ever."""
    parts = [part for part in USUAL_PARTS if bots or part != "bots"]
    archive = archive or os.environ.get("GINRUMMY_ARCHIVE", "")  # `play` has no such flag.
    return Settings(store, parts, ANY_PORT, limits=UNLIMITED, private=True, archive=archive)
