"""A server's life as a process: start, say that it is ready, and drain on a signal."""

import asyncio
import logging
import signal
import sys
from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple, TypeVar

from prometheus_client import start_http_server

from ginrummy_app.garbage import collect_in_short_pauses
from ginrummy_app.host import hosting
from ginrummy_app.logs import log_as_json
from ginrummy_app.open_files import watch_open_files
from ginrummy_app.settings import Settings
from ginrummy_cli.signals import STOP_SIGNALS, on_stop
from ginrummy_gateway.site import Urls
from ginrummy_service.server import CannotListen
from ginrummy_wire.transport import Address

T = TypeVar("T")


class Listening(NamedTuple):
    address: Address | None
    urls: Urls | None


Ready = Callable[[Listening], None]

log = logging.getLogger("ginrummy")


def run_fast(work: Coroutine[Any, Any, T]) -> T:
    try:
        from uvloop import run
    except ImportError:
        return asyncio.run(work)
    return run(work)


def serve(settings: Settings, metrics: Address | None, ready: Ready) -> None:
    log_as_json()
    # After a kill, a worker pool's helper would write about semaphores in the middle of the log.
    sys.warnoptions.append("ignore:resource_tracker")
    run_fast(_serve(settings, metrics, ready))


def stop_signal() -> asyncio.Event:
    stop = asyncio.Event()
    on_stop(lambda _: stop.set(), [*STOP_SIGNALS, signal.SIGINT])
    return stop


async def _serve(settings: Settings, metrics: Address | None, ready: Ready) -> None:
    stop = stop_signal()
    if metrics:
        try:
            start_http_server(metrics.port, metrics.host)
        except OSError as error:
            raise CannotListen(
                f"Cannot serve metrics on {metrics}: {error.strerror}. Change --metrics."
            ) from None
    async with hosting(settings) as host:
        for warning in await host.store.warnings() if settings.listens else []:
            log.warning("%s", warning)
        upkeep = asyncio.gather(watch_open_files(), collect_in_short_pauses())
        await asyncio.sleep(0)  # Both take effect before the first caller comes.
        ready(Listening(host.address if settings.listens else None, host.urls))
        await stop.wait()
        log.info("Draining.")
        upkeep.cancel()
        await asyncio.gather(upkeep, return_exceptions=True)
