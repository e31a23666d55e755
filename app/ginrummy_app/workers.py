"""Several engine processes on one port. Each is a replica; the kernel deals out connections."""

import asyncio
import contextlib
import logging
import multiprocessing
import os
import signal
import socket
import threading
from dataclasses import replace
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from ginrummy_app.logs import log_as_json
from ginrummy_app.process import Listening, Ready, serve, stop_signal
from ginrummy_app.settings import Misconfigured, Settings
from ginrummy_service.server import CannotListen, check_free
from ginrummy_service.store.errors import StoreError
from ginrummy_wire.transport import Address

log = logging.getLogger("ginrummy")

_RESTART_SECONDS = 1


def serve_with_workers(
    settings: Settings, count: int, metrics: Address | None, ready: Ready
) -> None:
    """Worker N serves its metrics on the given port plus N, from 0."""
    log_as_json()
    check_free(settings.listen)
    listen = settings.listen._replace(port=settings.listen.port or _free_port())
    shared = replace(settings, listen=listen, share_port=True)
    ports = [metrics and metrics._replace(port=metrics.port + n) for n in range(count)]
    asyncio.run(_supervise([_Worker(shared, each) for each in ports], ready))


class _Worker:
    def __init__(self, settings: Settings, metrics: Address | None) -> None:
        self._arguments = settings, metrics
        self.process: BaseProcess | None = None

    async def start(self) -> Listening | str:
        """Gives the address that it serves, or why it cannot."""
        context = multiprocessing.get_context("spawn")  # gRPC does not survive a fork.
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=_work, args=(*self._arguments, theirs))
        self.process.start()
        theirs.close()
        try:
            outcome: Listening | str = await asyncio.to_thread(self._pipe.recv)
        except EOFError:
            return "A worker died as it started."
        return outcome


async def _supervise(workers: list[_Worker], ready: Ready) -> None:
    stop = stop_signal()
    try:
        for outcome in await asyncio.gather(*(worker.start() for worker in workers)):
            if isinstance(outcome, str):
                raise Misconfigured(outcome)
        assert isinstance(outcome, Listening)
        ready(outcome)
        while not stop.is_set():
            for worker in workers:
                if worker.process and not worker.process.is_alive():
                    log.error("Worker %s has stopped; starting another.", worker.process.pid)
                    if isinstance(outcome := await worker.start(), str):
                        log.error("%s", outcome)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), _RESTART_SECONDS)
    finally:
        processes = [worker.process for worker in workers if worker.process]
        for process in processes:
            process.terminate()
        for process in processes:
            process.join()


def _work(settings: Settings, metrics: Address | None, pipe: Connection) -> None:
    def follow_parent() -> None:
        # The pipe closes when the parent dies, even by SIGKILL.
        with contextlib.suppress(EOFError, OSError):
            pipe.recv()
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=follow_parent, daemon=True).start()
    try:
        serve(settings, metrics, pipe.send)
    except (CannotListen, StoreError) as error:
        pipe.send(str(error))


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])
