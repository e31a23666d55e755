"""Servers inside the test's own process, reached over real gRPC."""

import asyncio
import time
from contextlib import AsyncExitStack

import grpc
import pytest

from ginrummy_app.host import ANY_PORT, hosting
from ginrummy_app.settings import PARTS, Settings
from ginrummy_bots.loading import bot_named
from ginrummy_client import Client, Refused, Terms, play_match
from ginrummy_rules import preset
from ginrummy_wire.replicas import Replicas, reason_of
from tests.support.calls import METHODS
from tests.support.processes import SECRET

# One or two hands.
SHORT = Terms(preset("house", game_target=5))


class Club(AsyncExitStack):
    """Starts replicas on one store and connects players to them; all end with the test."""

    def __init__(self, store):
        super().__init__()
        self.store, self.hosts = store, []

    async def host(self, **settings):
        settings = {"listen": ANY_PORT, "secret": SECRET} | settings
        host = await self.enter_async_context(hosting(Settings(self.store, **settings)))
        self.hosts.append(host)
        return host

    async def web_host(self, **settings):
        """A host with a gateway, whose address it keeps as `url`."""
        host = await self.host(**{"parts": PARTS, "web": ANY_PORT} | settings)
        host.url = host.urls.local
        return host

    async def client(self, host=None, token="", **options):
        host = host or (self.hosts[0] if self.hosts else await self.host())
        return await self.enter_async_context(Client(str(host.address), token, **options))

    async def player(self, name, host=None, **options):
        client = await self.client(host)
        await client.register(name, **options)
        return client

    async def admin(self, host=None):
        """The organiser's calls, as `ginrummy admin` makes them."""
        host = host or (self.hosts[0] if self.hosts else await self.host())
        return (await self.client(host, host.signer.host_token())).organiser

    async def organiser(self, name, host=None):
        player = await self.player(name, host)
        await (await self.admin(host)).set_organiser(name)
        return player

    def raw(self, host=None):
        """The bare API, with no retries."""
        replicas = Replicas([(host or self.hosts[0]).address])
        self.push_async_callback(replicas.close)
        return lambda name, request=None, token="": replicas.start(METHODS[name], request, token)


async def seated(north, south, terms=SHORT):
    """The id of a new match, with north in seat 1."""
    return (await south.accept((await north.invite(terms)).id)).match_id


async def played(match_id, *clients, level="easy"):
    """The match, once a bot has played each of these clients' seats to the end."""
    matches = await asyncio.gather(*(play_match(c, match_id, bot_named(level)) for c in clients))
    return matches[0]


async def reason(call):
    """The reason with which a client's call is refused."""
    with pytest.raises(Refused) as caught:
        await call
    return caught.value.reason


async def refusal(call):
    """The status code's name and the reason with which a bare call fails."""
    with pytest.raises(grpc.aio.AioRpcError) as caught:
        await call
    return caught.value.code().name, reason_of(caught.value)


async def read_to_the_end(stream):
    async for _ in stream:
        pass


async def eventually(condition, seconds=90):
    give_up = time.monotonic() + seconds
    while not (found := await condition()):
        assert time.monotonic() < give_up, "The condition never held."
        await asyncio.sleep(0.02)
    return found
