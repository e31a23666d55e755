"""Giving a store its archive, or refusing to go on without it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from typing import TYPE_CHECKING

from ginrummy_service.archive.binding import binding_of
from ginrummy_service.store.contract import Store
from ginrummy_service.store.errors import ArchiveUnavailable, StoreError

if TYPE_CHECKING:
    from ginrummy_service.archive.reader import Archive

SERVER_SECONDS, COMMAND_SECONDS = 4, 15  # For one read. A client gives its call ten.


@asynccontextmanager
async def archive_of(
    store: Store, url: str, only_reads: bool, read_seconds: float
) -> "AsyncIterator[Archive | None]":
    """Raises StoreError for a wrong one, or for none. One that is down may yet come back."""
    binding = await binding_of(store)
    if binding and not url:
        raise StoreError(
            f"The store {store.name} keeps its older games in an archive, first at "
            f"{binding.first_at}; name it in GINRUMMY_ARCHIVE, or give `serve` and `admin` "
            "--archive."
        )
    if not url:
        yield None
        return
    # Imported late: a store with no archive should not wait for obstore to load.
    from ginrummy_service.archive.locations import read_location
    from ginrummy_service.archive.objects import Objects
    from ginrummy_service.archive.reader import Archive, WrongArchive

    with closing(Objects(read_location(url), read_seconds)) as objects:
        store.archived = archive = Archive(store, objects)
        try:
            if binding or not only_reads:
                await archive.identify()
        except WrongArchive:
            raise
        except ArchiveUnavailable:
            pass
        yield archive
