"""Calling a gateway as a program would."""

import json
from contextlib import asynccontextmanager
from urllib.request import ProxyHandler, Request, build_opener

import aiohttp
from google.protobuf.message_factory import GetMessageClass

from ginrummy_wire.methods import path_of
from tests.support.calls import METHODS, request_for


def address_of(url, name):
    return url.rstrip("/") + path_of(METHODS[name])


def get(request):
    with build_opener(ProxyHandler({})).open(request) as response:
        return response.read()


def post(url, name, body):
    headers = {"Content-Type": "application/json"}
    return json.loads(get(Request(address_of(url, name), json.dumps(body).encode(), headers)))


class Caller:
    def __init__(self, http, url):
        self.http, self.url = http, url

    async def answer(self, name, body=None, token="", headers=(), **options):
        """The HTTP status and the JSON."""
        headers = dict(headers) | ({"Authorization": f"Bearer {token}"} if token else {})
        options = options if "data" in options else {"json": body or {}} | options
        async with self.http.post(address_of(self.url, name), headers=headers, **options) as answer:
            return answer.status, await answer.json()

    async def call(self, name, body=None, token="", **options):
        status, answer = await self.answer(name, body, token, **options)
        assert status == 200, answer
        return answer

    async def reason(self, name, body=None, token="", **options):
        _, answer = await self.answer(name, body, token, **options)
        return answer["details"][0]["debug"]["reason"] if "code" in answer else "OK"

    @asynccontextmanager
    async def stream(self, name, token="", /, **fields):
        async with self.http.ws_connect(address_of(self.url, name)) as socket:
            await socket.send_json({"Authorization": f"Bearer {token}"})
            await socket.send_bytes(request_for(name, **fields).SerializeToString())
            yield socket


async def next_frame(socket, name):
    """A message, or the status as a dict."""
    frame = await socket.receive(60)
    if frame.type is aiohttp.WSMsgType.TEXT:
        return frame.json()
    return GetMessageClass(METHODS[name].output_type).FromString(frame.data)
