"""Bots that meet in every way there is and play through the client library, noting all they see."""

import asyncio
import contextlib
import time
from contextvars import ContextVar
from random import Random
from unittest.mock import patch

from ginrummy.v1 import engine_pb2
from ginrummy_bots.easy import easy
from ginrummy_client import Client, Clock, Refused, Terms, Unreachable, Update, game_stream
from ginrummy_client.connection import Connection
from ginrummy_client.retry import RetryPolicy
from ginrummy_rules import preset
from ginrummy_service.signing import Signer
from ginrummy_wire.methods import ENGINE
from ginrummy_wire.moves import write_move
from ginrummy_wire.transport import Address
from tests.faults.history import ClientLog, History, Sent
from tests.faults.over_http import Gateways, through_gateways
from tests.support.processes import SECRET
from tests.support.s3_server import KEY_ID, SECRET_KEY

PATIENCE_SECONDS = 600
_MEETINGS = ("queue", "invite", "challenge", "house")
_ONE_GAME = preset("house", game_target=5)
_SEVERAL_GAMES = preset("house", game_target=5, match_target=300)
_client_log = ContextVar("client_log")


class Players:
    def __init__(self, matchmakers, engines, gateways, seed):
        self._matchmakers, self._engines, self._gateways = matchmakers, engines, gateways
        self._seed = seed
        self._tokens = {}
        self.history = History(secrets=[SECRET, KEY_ID, SECRET_KEY])
        self.moves = self.moves_by_gateway = 0

    def listening(self):
        """Notes each update before the library reads it, since reading could drop a leak."""
        read = game_stream.read_update

        def noted(update):
            _client_log.get().updates.append(update)
            return read(update)

        return patch.object(game_stream, "read_update", noted)

    async def register(self, count):
        for number in range(count):
            async with self._client(Random(number)) as client:
                await client.register(name := f"player{number}", bot=True)
                self._tokens[name] = client.token
        self.history.secrets += self._tokens.values()

    async def note_records(self):
        async with self._client(Random(0)) as client:
            for name in self._tokens:
                profile = await client.profile(name)
                self.history.records[name] = profile.wins, profile.losses

    async def play(self, number):
        """One match. Players are in several at once, so settlements contend for their records."""
        rng = Random(f"{self._seed} {number}")
        meeting, names = _MEETINGS[number % 4], rng.sample(sorted(self._tokens), 2)
        terms = Terms(
            _SEVERAL_GAMES if number % 7 == 1 else _ONE_GAME,
            Clock(60, 180 + number),  # Its own clock, so that the queue pairs just these two.
            rated=meeting != "house",
        )
        # Neither seat, one, the other or both, over every kind of meeting.
        by_gateway = [bool(number // 4 % 4 & bit) for bit in (1, 2)]
        async with (
            self._client(rng, names[0], by_gateway[0]) as north,
            self._client(rng, names[1], by_gateway[1]) as south,
        ):
            match_id = await self._meet(meeting, north, south, names[1], terms)
            sittings = [
                self._sit(north.sit(match_id), match_id, by_gateway[0], by_calls=number % 3 == 0)
            ]
            if meeting != "house":
                sittings.append(self._sit(south.sit(match_id), match_id, by_gateway[1]))
            if number % 5 == 1:
                sittings.append(self._sit(south.watch(match_id), match_id, by_gateway[1]))
            await asyncio.gather(*sittings)

    @contextlib.asynccontextmanager
    async def _client(self, rng, name=None, by_gateway=False):
        # New for each match: clients that lasted would all end up on whichever replica survived.
        servers = self._gateways if by_gateway else self._matchmakers
        server = ",".join(rng.sample(servers, len(servers)))
        async with Client(server, self._tokens.get(name, ""), patience=PATIENCE_SECONDS) as client:
            if by_gateway:
                through_gateways(client)
            # A client has little patience with a server that it has never heard from.
            while True:
                with contextlib.suppress(Unreachable):
                    await client.open_tickets(limit=1)
                    break
            yield client

    async def _meet(self, meeting, north, south, rival, terms):
        if meeting == "queue":
            return (await asyncio.gather(self._queue(north, terms), self._queue(south, terms)))[0]
        if meeting == "house":
            return self._note(await north.challenge("easy", terms))
        offer = north.invite(terms) if meeting == "invite" else north.challenge(rival, terms)
        return self._note(await south.accept((await offer).id))

    async def _queue(self, client, terms):
        # A ticket lapses if its owner is cut off for long.
        while not (match_id := self._note(await client.wait_for(await client.queue(terms)))):
            pass
        return match_id

    def _note(self, ticket):
        self.history.tickets[ticket.id] = ticket.match_id
        return ticket.match_id

    async def _sit(self, sitting, match_id, by_gateway, by_calls=False):
        client_log = ClientLog(match_id)
        _client_log.set(client_log)
        self.history.client_logs.append(client_log)
        async with sitting, self._routes(by_gateway) as routes:
            client_log.seat = sitting.seat
            async for news in sitting:
                assert not getattr(news, "fault", None) and not hasattr(news, "reason"), news
                if isinstance(news, Update) and news.choices:
                    sent = Sent(news.view.table.setting.game_id, news.version, easy(news.view), [])
                    client_log.sent.append(sent)
                    self.moves += 1
                    self.moves_by_gateway += by_gateway
                    if by_calls:  # A retry at its worst: on both engines, or gateways, at once.
                        await asyncio.gather(*(_submit(r, sent, client_log.seat) for r in routes))
                    else:
                        await sitting.move(sent.move, news)
            client_log.sheet = sitting.match.sheet

    @contextlib.asynccontextmanager
    async def _routes(self, by_gateway):
        patience = RetryPolicy(PATIENCE_SECONDS)
        servers = list(map(Address.parse, self._gateways if by_gateway else self._engines))
        patience.has_connected = True
        routes = [Connection(servers[::step], None, patience) for step in (1, -1)]
        for route in routes if by_gateway else ():
            route.replicas = Gateways(route.replicas.addresses)
        try:
            yield routes
        finally:
            for route in routes:
                await route.replicas.close()


async def _submit(route, sent, seat):
    token = Signer(SECRET).seat_token(sent.game_id, seat, int(time.time() * 1000))
    request = engine_pb2.SubmitMoveRequest(
        game_id=sent.game_id, expected_version=sent.version, move=write_move(sent.move)
    )
    try:
        sent.answers.append((await route.call(ENGINE["SubmitMove"], request, token)).update)
    except Refused as refusal:
        sent.answers.append(refusal.reason)
