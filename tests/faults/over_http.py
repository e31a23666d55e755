"""Has the client library call gateways as a browser does, by POST and WebSocket, and not gRPC."""

import asyncio
import base64
from contextlib import contextmanager

import aiohttp
import grpc
from google.protobuf.message_factory import GetMessageClass
from google.rpc import status_pb2

from ginrummy_wire.api_level import API_LEVEL, LEVEL_KEY
from ginrummy_wire.methods import path_of
from ginrummy_wire.replicas import CALL_SECONDS, Replicas


def through_gateways(client):
    """For a client that was given the gateways' addresses. Each serves every call."""
    servers = client._servers
    servers.matchmaker.replicas = Gateways(servers.addresses)
    servers.engines = lambda _: servers.matchmaker


class Gateways(Replicas):
    def __init__(self, addresses):
        super().__init__(addresses)
        self._http = aiohttp.ClientSession()

    def start(self, method, request, token=""):
        url, answer = f"http://{self.current}{path_of(method)}", GetMessageClass(method.output_type)
        headers = {LEVEL_KEY: str(API_LEVEL)} | (
            {"authorization": f"Bearer {token}"} if token else {}
        )
        if method.server_streaming:
            return _Stream(self._http, url, headers, request, answer)
        return self._post(url, headers | {"content-type": "application/proto"}, request, answer)

    async def close(self):
        await self._http.close()

    async def _post(self, url, headers, request, answer):
        with _lost_as_grpc():
            async with (
                asyncio.timeout(CALL_SECONDS),
                self._http.post(url, data=request.SerializeToString(), headers=headers) as response,
            ):
                if not response.ok:
                    raise _refusal(await response.json())
                return answer.FromString(await response.read())


class _Stream:
    """As much of a gRPC call as the library uses."""

    def __init__(self, http, url, headers, request, answer):
        self._requests, self._answers = asyncio.Queue(), asyncio.Queue()
        if request is not None:
            self._requests.put_nowait(request)
        self._task = asyncio.create_task(self._run(http, url, headers, answer))
        self.done, self.cancel, self.write = self._task.done, self._task.cancel, self._requests.put

    async def read(self):
        if isinstance(found := await self._answers.get(), Exception):
            raise found
        return found

    async def _run(self, http, url, headers, answer):
        try:
            with _lost_as_grpc():
                async with http.ws_connect(url) as socket:
                    await socket.send_json(headers)
                    sending = asyncio.create_task(self._send(socket))
                    try:
                        await self._receive(socket, answer)
                    finally:
                        sending.cancel()
                        await asyncio.gather(sending, return_exceptions=True)
        except Exception as error:
            self._answers.put_nowait(error)

    async def _send(self, socket):
        while True:
            await socket.send_bytes((await self._requests.get()).SerializeToString())

    async def _receive(self, socket, answer):
        while (frame := await socket.receive()).type is aiohttp.WSMsgType.BINARY:
            self._answers.put_nowait(answer.FromString(frame.data))
        if frame.type is not aiohttp.WSMsgType.TEXT:
            raise ConnectionResetError
        error = frame.json().get("error")
        self._answers.put_nowait(_refusal(error) if error else grpc.aio.EOF)


@contextmanager
def _lost_as_grpc():
    try:
        yield
    except (aiohttp.ClientError, OSError):
        nothing = grpc.aio.Metadata()
        raise grpc.aio.AioRpcError(grpc.StatusCode.UNAVAILABLE, nothing, nothing, "") from None


def _refusal(error):
    code, (detail,) = grpc.StatusCode[error["code"].upper()], error["details"]
    status = status_pb2.Status(code=code.value[0], message=error["message"])
    status.details.add(
        type_url=f"/{detail['type']}", value=base64.b64decode(detail["value"] + "==")
    )
    trailers = grpc.aio.Metadata(("grpc-status-details-bin", status.SerializeToString()))
    return grpc.aio.AioRpcError(code, grpc.aio.Metadata(), trailers, error["message"])
