import json

import aiohttp
import pytest
from google.protobuf import json_format

from ginrummy.v1 import engine_pb2
from ginrummy_gateway.upstream import METHODS as RELAYED
from ginrummy_wire.methods import path_of
from ginrummy_wire.transport import Address
from tests.support.bare_game import BareGame
from tests.support.calls import METHODS, request_for
from tests.support.club import Club
from tests.support.gateway import address_of, next_frame
from tests.support.long_games import store_long_game
from tests.support.processes import free_port

JSON = {"Content-Type": "application/json"}


async def test_a_call_is_made_in_json_or_in_binary(gateway):
    web = await gateway()
    token = (await web.call("Register", {"name": "Zoë", "request_id": "r" * 20}))["token"]
    headers = {"Content-Type": "application/proto", "Authorization": f"Bearer {token}"}
    async with web.http.post(address_of(web.url, "GetAccount"), headers=headers) as answer:
        assert answer.headers["Cache-Control"] == "no-store"
        assert "Zoë".encode() in await answer.read()


async def test_every_public_call_is_relayed_and_no_other(gateway):
    web = await gateway()
    for name, method in METHODS.items():
        is_public = method.containing_service.name != "EngineControlService"
        assert (path_of(method) in RELAYED) == is_public
        assert (await web.reason(name) == "NO_SUCH_METHOD") == (not is_public), name


async def test_a_long_page_in_json_is_the_same_as_in_binary(gateway, club):
    web = await gateway()
    await store_long_game(club.hosts[0].store, "long-1", 40)
    page = await club.raw()("ListUpdates", request_for("ListUpdates", game_id="long-1"))
    assert page.ByteSize() > 10_000
    assert await web.call("ListUpdates", {"gameId": "long-1"}) == json_format.MessageToDict(page)


async def chunks():
    for _ in range(70):
        yield b" " * 1024


async def test_a_bad_request_gets_a_connect_error_that_names_the_cause(gateway):
    web = await gateway()
    for data, headers, status, code, words in (
        (b'{"name": ', JSON, 400, "invalid_argument", "line 1"),
        (b'{"nmae": "x"}', JSON, 400, "invalid_argument", "nmae"),
        (b'{"bot": "perhaps"}', JSON, 400, "invalid_argument", "bot"),
        (b"[]", JSON, 400, "invalid_argument", "object"),
        (b'{"name": "\xff"}', JSON, 400, "invalid_argument", "utf-8"),
        (b'{"name": "\\ud800"}', JSON, 400, "invalid_argument", "surrogate"),
        (b'{"name":' + b"[" * 60_000, JSON, 400, "invalid_argument", "JSON"),
        (
            b"\xff\xff",
            {"Content-Type": "application/proto"},
            400,
            "invalid_argument",
            "not a valid",
        ),
        (b"{}", {"Content-Type": "text/plain"}, 415, "invalid_argument", "Content-Type"),
        (b"{}", JSON | {"Content-Encoding": "gzip"}, 415, "invalid_argument", "compression"),
        (b"{}", JSON | {"Authorization": "Bearer é"}, 400, "invalid_argument", "ASCII"),
        (b" " * 70_000, JSON, 429, "resource_exhausted", "64 KiB"),
        (chunks(), JSON, 429, "resource_exhausted", "64 KiB"),
        (b'{"name": "easy"}', JSON, 409, "already_exists", "is taken"),
    ):
        found, error = await web.answer("Register", data=data, headers=headers)
        assert (found, error["code"]) == (status, code), error
        assert words in error["message"]
    assert await web.reason("WatchInbox") == "BAD_HTTP_METHOD"


async def test_a_stream_gives_its_messages_and_then_its_status(gateway, club):
    web = await gateway()
    game = await BareGame.made(club)
    async with web.stream("Play", game.tokens[1], start={"game_id": game.id}) as socket:
        assert (await next_frame(socket, "Play")).update.view.seat == 1
        resign = engine_pb2.PlayRequest(submit={"move": {"resign": {}}})
        await socket.send_bytes(resign.SerializeToString())
        assert (await next_frame(socket, "Play")).update.last
        assert await next_frame(socket, "Play") == {}
    async with web.stream("WatchInbox", "wrong") as socket:
        status = await next_frame(socket, "WatchInbox")
        assert status["error"]["code"] == "unauthenticated"
        assert status["metadata"] == {"ginrummy-reason": ["BAD_TOKEN"]}


@pytest.mark.parametrize(
    ("frames", "words"),
    [
        ([b"binary"], "its headers"),
        (["[1]"], "its headers"),
        (['{"authorization": 1}'], "its headers"),
        (["{}", "text"], "in binary"),
        (["{}", b"x" * 70_000], "64 KiB"),
    ],
)
async def test_a_stream_that_is_misused_says_how(gateway, frames, words):
    web = await gateway()
    async with web.http.ws_connect(address_of(web.url, "WatchGame")) as socket:
        for frame in frames:
            await (socket.send_str if isinstance(frame, str) else socket.send_bytes)(frame)
        assert words in (await next_frame(socket, "WatchGame"))["error"]["message"]
        assert (await socket.receive()).type is aiohttp.WSMsgType.CLOSE


async def test_a_separate_gateway_passes_over_a_dead_replica_and_never_names_it(gateway, club):
    dead = Address("127.0.0.1", free_port())
    engine = await club.host(parts=["engine"])
    advertised = [dead, engine.address]
    matchmaker = await club.host(
        parts=["matchmaker"], engines=advertised[1:], advertised=advertised
    )
    web = await gateway(parts=["gateway"], matchmakers=[dead, matchmaker.address])
    for name, answered in (("ListLeaders", "OK"), ("GetUpdate", "NO_SUCH_GAME")):
        body = {"gameId": "none-1"} if name == "GetUpdate" else {}
        status, error = await web.answer(name, body)
        assert status == 503 and str(dead.port) not in json.dumps(error)
        assert await web.reason(name, body) == answered


async def test_a_gateway_that_stops_tells_its_streams_to_reconnect(gateway, club):
    matchmaker, web = await club.host(), await gateway()
    token = (await club.player("ann")).token
    async with Club(club.store) as part:
        web.url = (await part.web_host(parts=["gateway"], matchmakers=[matchmaker.address])).url
        socket = await club.enter_async_context(web.stream("WatchInbox", token))
        await next_frame(socket, "WatchInbox")
    status = await next_frame(socket, "WatchInbox")
    assert status["metadata"] == {"ginrummy-reason": ["SHUTTING_DOWN"]}


async def test_a_refused_stream_keeps_its_reason_though_moves_follow_at_once(gateway):
    web, move = await gateway(), request_for("Play", submit={}).SerializeToString()
    for _ in range(10):
        async with web.stream("Play", "wrong", start={"game_id": "any-1"}) as socket:
            for _ in range(5):
                await socket.send_bytes(move)
            status = await next_frame(socket, "Play")
            assert status["metadata"] == {"ginrummy-reason": ["BAD_SEAT_TOKEN"]}


async def test_odd_http_is_answered_and_never_quoted(gateway):
    web = await gateway()
    assert await web.reason("ListLeaders", expect100=True) == "OK"
    status, error = await web.answer("GetAccount", token="secret" * 2000)
    assert (status, error["code"]) == (400, "invalid_argument")
    assert "secret" not in json.dumps(error)
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    headers = upgrade | {"Sec-WebSocket-Key": "é"}
    async with web.http.get(address_of(web.url, "WatchGame"), headers=headers) as answer:
        assert answer.headers["ginrummy-reason"] == "BAD_HTTP_METHOD"
