"""A caller that opens too much, sends nothing, or never reads."""

import asyncio
import contextlib
import socket
from urllib.parse import urlsplit

import pytest

from ginrummy_gateway import connections, unary
from ginrummy_service import metrics
from ginrummy_service.limits import Limits
from ginrummy_wire.methods import path_of
from tests.support.bare_game import BareGame
from tests.support.calls import METHODS, request_for
from tests.support.club import eventually
from tests.support.gateway import next_frame
from tests.support.long_games import store_long_game


@contextlib.contextmanager
def connected(web, sent=b""):
    """A connection that reads nothing unless the test does, and has little room for it."""
    with socket.socket() as own:
        own.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        own.connect(("127.0.0.1", urlsplit(web.url).port))
        own.sendall(sent)
        own.setblocking(False)
        yield own


async def is_dropped(own):
    with contextlib.suppress(ConnectionError):
        async with asyncio.timeout(60):
            while await asyncio.get_running_loop().sock_recv(own, 2**16):
                pass
    return True


def head(name, *headers, verb="POST"):
    return "\r\n".join(
        [f"{verb} {path_of(METHODS[name])} HTTP/1.1", "Host: localhost", *headers, "", ""]
    ).encode()


def upgrade(name):
    key = "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA=="
    headers = "Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13", key
    return head(name, *headers, verb="GET")


def frame(kind, payload):
    return bytes([0x80 | kind, 0x80 | len(payload), 0, 0, 0, 0]) + payload


@pytest.fixture
def small_buffers(monkeypatch):
    """The system would otherwise take megabytes off the gateway's hands. Gives the transports."""
    made, transports = connections.Connections.connection_made, []

    def connection_made(self, handler, transport):
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        transports.append(transport)
        made(self, handler, transport)

    monkeypatch.setattr(connections.Connections, "connection_made", connection_made)
    return transports


@pytest.mark.parametrize("limit", ["sockets", "all_sockets"])
async def test_a_socket_past_the_limit_is_closed_and_its_place_comes_back(gateway, limit):
    web = await gateway(limits=Limits(**{limit: 2}))
    before = metrics.SOCKETS._value.get()
    with connected(web), connected(web), connected(web) as third:
        assert await is_dropped(third)
        assert metrics.SOCKETS._value.get() == before + 2

    async def are_closed():
        return metrics.SOCKETS._value.get() == before

    await eventually(are_closed)
    assert await web.reason("ListLeaders") == "OK"


async def test_an_idle_connection_is_dropped(gateway, monkeypatch):
    monkeypatch.setattr(connections, "IDLE_SECONDS", 1)
    web = await gateway()
    unfinished = head("Register", "Content-Type: application/json", "Content-Length: 9") + b"{"
    with contextlib.ExitStack() as stack:
        starts = b"", b"GET / HT", unfinished, upgrade("WatchGame")
        idle = [stack.enter_context(connected(web, sent)) for sent in starts]
        assert all([await is_dropped(own) for own in idle])


async def test_a_message_that_is_sent_counts_as_progress(gateway, club, monkeypatch):
    noted = []
    monkeypatch.setattr(connections.Connections, "note_progress", lambda *_: noted.append(1))
    web = await gateway()
    game = await BareGame.made(club)
    async with web.stream("WatchGame", game_id=game.id, after_version=0) as stream:
        for _ in range(3):
            await next_frame(stream, "WatchGame")
    assert len(noted) == 1 + 3


async def test_a_stream_that_is_never_read_holds_little_and_is_dropped(
    gateway, club, small_buffers, monkeypatch
):
    web = await gateway()
    await store_long_game(club.hosts[0].store, "long-1", 3000)  # Well over a megabyte of updates.
    request = request_for("WatchGame", game_id="long-1", after_version=0).SerializeToString()
    held = []

    async def is_filling():
        return small_buffers and small_buffers[0].get_write_buffer_size()

    async def is_closed():
        held.extend(each.get_write_buffer_size() for each in small_buffers)
        return small_buffers and small_buffers[0].is_closing()

    with connected(web, upgrade("WatchGame") + frame(1, b"{}") + frame(2, request)):
        # A busy engine may take longer over its first update than this limit allows.
        await eventually(is_filling)
        monkeypatch.setattr(connections, "IDLE_SECONDS", 2)
        await eventually(is_closed)
    assert 0 < max(held) < 400_000


async def test_answers_that_are_never_read_are_limited(gateway, club, small_buffers, monkeypatch):
    monkeypatch.setattr(unary, "WAITING_BYTES", 100_000)
    web = await gateway()
    await store_long_game(club.hosts[0].store, "long-1", 500)
    request = request_for("ListUpdates", game_id="long-1", page_size=500).SerializeToString()
    sent = head("ListUpdates", "Content-Type: application/proto", f"Content-Length: {len(request)}")

    async def page_is(reason):
        return await web.reason("ListUpdates", {"gameId": "long-1", "pageSize": 30}) == reason

    with connected(web, sent + request):
        await eventually(lambda: page_is("TOO_MANY_CALLS"))
        assert await web.reason("GetUpdate", {"gameId": "long-1"}) == "OK"
    await eventually(lambda: page_is("OK"))
