"""Archiving in tests, and looking at what it leaves."""

from contextlib import asynccontextmanager

from obstore.store import LocalStore

from ginrummy_app.archiving.archiver import Archiver
from ginrummy_service.archive.opening import COMMAND_SECONDS, archive_of
from ginrummy_service.store import open_store
from ginrummy_service.store.keys import parts_of_name


@asynccontextmanager
async def archived_store(location, url):
    """Gives the archive, whose `store` reads through to it."""
    async with (
        await open_store(str(location)) as store,
        archive_of(store, str(url), False, COMMAND_SECONDS) as archive,
    ):
        yield archive


async def archive_now(location, url, age_seconds=0):
    async with archived_store(location, url) as archive:
        return await Archiver(archive, age_seconds).run()


async def archived_names(store):
    """The kind and the id of each stream that is only a stub."""
    every, kept = [{n async for n in store.names(kind)} for kind in ("stream", "unarchived")]
    return set(map(parts_of_name, every - kept))


def batches_in(objects):
    """The names of the batches in a folder, or in a bucket as obstore has it open."""
    objects = objects if hasattr(objects, "list") else LocalStore(objects)
    return sorted(each["path"] for each in objects.list().collect() if ".batch" in each["path"])
