"""Reading and writing an archive's objects: each call has a time limit, and is counted."""

import asyncio
import atexit
import logging
import os
import re
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from obstore.exceptions import BaseError
from obstore.store import ObjectStore

from ginrummy_service import metrics
from ginrummy_service.archive.locations import Location
from ginrummy_service.lanes import step_aside
from ginrummy_service.store.errors import ArchiveUnavailable

T = TypeVar("T")

log = logging.getLogger("ginrummy.archive")
log.addHandler(logging.NullHandler())  # A command reports a failure itself.

# The thread that hands over obstore's last answer aborts the process if Python ends under it,
# and there is no way to wait for that thread (pyo3-async-runtimes #40).
atexit.register(time.sleep, 0.1)

TRANSFER_SECONDS = 60  # For a whole batch.
SLOW_SECONDS = 1
_AT_ONCE = 64
_CAUSES = {
    "NoSuchBucket": "there is no such bucket",
    "InvalidAccessKeyId|SignatureDoesNotMatch|ExpiredToken": "it refuses the keys",
    "403 Forbidden|401 Unauthorized": "the keys do not allow this",
    "redirect without LOCATION|AuthorizationHeaderMalformed": "it is in another region",
    "ConnectionRefused": "nothing is listening there",
    "dns error": "there is no such host",
    "InvalidCertificate": "its certificate is not trusted",
    "InvalidMessage": "it does not use TLS",
}


class Objects:
    def __init__(self, location: Location, read_seconds: float) -> None:
        self._location, self._read_seconds, self.name = location, read_seconds, location.name
        self._opened: ObjectStore | None = None
        # A folder on the network can hang, and must then take no thread that others use.
        self._thread = ThreadPoolExecutor(1, "archive")
        self._calls = asyncio.Semaphore(_AT_ONCE)
        self._trouble, self._is_slow = "", False

    async def prepare(self) -> None:
        """Makes a folder that is missing, and tries a bucket."""
        async with self._call("read", self._read_seconds):
            await self._in_thread(self._location.make)
            await (await self._open()).list_with_delimiter_async("stores")

    async def read(self, name: str, start: int, size: int) -> bytes | None:
        """None if there is no such object, and fewer bytes if it ends too soon."""
        async with self._call("read", self._read_seconds):
            try:
                opened = await self._open()
                return bytes(await opened.get_range_async(name, start=start, length=size))
            except FileNotFoundError:
                return None
            except BaseError as error:
                if re.search("416 Range|InvalidRange", str(error)):
                    return b""
                raise

    async def write(self, name: str, content: bytes) -> None:
        async with self._call("write", TRANSFER_SECONDS):
            await (await self._open()).put_async(name, content, use_multipart=False)

    async def read_back(self, name: str) -> bytes | None:
        """A whole object, once it is durable. None if there is no such object."""
        async with self._call("read_back", TRANSFER_SECONDS):
            with suppress(FileNotFoundError):
                await self._in_thread(lambda: self._location.settle(name))
                return bytes(await (await (await self._open()).get_async(name)).bytes_async())
        return None

    def note(self, trouble: str) -> None:
        """Logs a change between working and not."""
        if trouble and trouble != self._trouble:
            log.error("%s", trouble)
        elif self._trouble and not trouble:
            log.info("The archive is back.")
        self._trouble = trouble
        metrics.ARCHIVE_UP.labels(type(self._location).__name__.lower()).set(not trouble)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    async def _open(self) -> ObjectStore:
        if self._opened is None:
            opened: ObjectStore = await self._in_thread(self._location.open)
            self._opened = opened
        return self._opened

    async def _in_thread(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    @asynccontextmanager
    async def _call(self, operation: str, seconds: float) -> AsyncIterator[None]:
        step_aside()
        started = time.monotonic()
        try:
            async with asyncio.timeout(seconds), self._calls:
                yield
        except (BaseError, OSError) as error:
            metrics.ARCHIVE_FAILURES.labels(operation).inc()
            self.note(trouble := f"Cannot use the archive {self.name}: {_cause_of(error)}.")
            raise ArchiveUnavailable(trouble) from None
        finally:
            took = time.monotonic() - started
            metrics.ARCHIVE_SECONDS.labels(operation).observe(took)
        if operation == "read":
            if took > SLOW_SECONDS and not self._is_slow:
                log.warning("The archive %s is slow: a read took %.1f seconds.", self.name, took)
            self._is_slow = took > SLOW_SECONDS


def _cause_of(error: Exception) -> str:
    """Never the error's own words: a bucket's refusal can quote the keys that it was sent."""
    if isinstance(error, TimeoutError):
        return "it did not answer in time"
    if isinstance(error, FileExistsError):
        return "it is a file, and not a folder"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    text = str(error)
    if known := next((cause for sign, cause in _CAUSES.items() if re.search(sign, text)), None):
        return known
    if status := re.search(r"status code: (\d{3})", text):
        return f"it answered with the HTTP status {status[1]}"
    if number := re.search(r"os error (\d{1,4})|Os \{\s+code: (\d{1,4})", text):
        return os.strerror(int(number[1] or number[2])).lower()
    return "the connection failed"
