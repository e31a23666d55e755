"""The event store: one contract, kept by Redis streams and by SQLite."""

import os
import re
from pathlib import Path

from ginrummy_service.store.contract import Store
from ginrummy_service.store.errors import StoreError

# What a mistyped URL looks like. As a file's name, its password would reach the disk and the log.
_MEANT_AS_URL = re.compile(r"(?i)://|^rediss?(\+sentinel)?(:|//)|:[^/\\]*@")


def path_of(location: str) -> Path | None:
    """The file that a location names, unless it is meant as a URL."""
    return None if _MEANT_AS_URL.search(location) else Path(os.path.expanduser(location))


async def open_store(location: str, read_only: bool = False) -> Store:
    """Opens a Redis URL, or the path of an embedded store. Only a file is opened `read_only`."""
    if path := path_of(location):
        from ginrummy_service.store.sqlite import SqliteStore

        return await SqliteStore.open(path, read_only)
    location = location.strip()
    if not re.match(r"(?i)rediss?(\+sentinel)?://", location):
        raise StoreError(
            "A store is redis://HOST:PORT, rediss://HOST:PORT, redis+sentinel://HOST:PORT/NAME "
            "or the path of a file."
        )
    # Imported late: solo play should not wait for the Redis client to load.
    from ginrummy_service.store.redis import RedisStore

    return await RedisStore.open(location)
