"""Opening the store, and its archive, for an `admin` command."""

import os
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from ginrummy_cli.errors import Failure
from ginrummy_cli.flags import ServerChoice
from ginrummy_cli.output import warn

if TYPE_CHECKING:
    from ginrummy_app.host import Host
    from ginrummy_service.archive.reader import Archive
    from ginrummy_service.store.contract import Store

T = TypeVar("T")

ArchiveUrl = Annotated[
    str | None,
    typer.Option(
        "--archive",
        metavar="s3://...|FOLDER",
        envvar="GINRUMMY_ARCHIVE",
        help="Where older games are kept, outside the store.",
    ),
]
ArchiveAfter = Annotated[
    str | None,
    typer.Option(
        "--archive-after",
        metavar="AGE",
        envvar="GINRUMMY_ARCHIVE_AFTER",
        help="The age at which they move there, such as 12h. Default: 7d.",
    ),
]


def location_of(store: str | None, must_exist: bool) -> str:
    from ginrummy_app.private_server import embedded_store

    location = store or embedded_store()
    if must_exist and (path := missing_file(location)):
        raise Failure(f"There is no store or backup at {path}; Redis is redis://HOST:PORT.")
    return location


def missing_file(location: str) -> Path | None:
    from ginrummy_service.store import path_of

    path = path_of(location)
    return None if path and os.path.isfile(path) and path.stat().st_size else path  # noqa: PTH113


def in_store(
    store: str | None, work: "Callable[[Store], Awaitable[T]]", read_only: bool = True
) -> T:
    from ginrummy_service.store import open_store

    async def run() -> T:
        async with await open_store(location_of(store, must_exist=True), read_only) as opened:
            return await work(opened)

    return _run(store, run)


def with_archive(
    store: "Store", url: str | None, only_reads: bool = True, is_optional: bool = False
) -> "AbstractAsyncContextManager[Archive | None]":
    from ginrummy_service.archive.opening import COMMAND_SECONDS, archive_of

    if is_optional and not url:
        return nullcontext()
    return archive_of(store, url or "", only_reads, COMMAND_SECONDS)


def with_host(
    store: str | None,
    archive: str | None,
    work: "Callable[[Host], Awaitable[T]]",
    must_exist: bool = True,
) -> T:
    """Works as one more replica of both services, so it needs neither them nor their secret."""
    from dataclasses import replace

    from ginrummy_app.host import hosting, private_settings

    async def run() -> T:
        settings = private_settings(location_of(store, must_exist), archive=archive)
        async with hosting(replace(settings, runs_periodic_tasks=False)) as host:
            await host.matchmaker.upgrade.run_if_due()
            return await work(host)

    return _run(store, run)


def _run(store: str | None, work: Callable[[], Awaitable[T]]) -> T:
    from ginrummy_cli.running import run
    from ginrummy_service.refusals import Refusal
    from ginrummy_service.store.errors import StoreError

    async def guarded() -> T:
        try:
            return await work()
        except (Refusal, StoreError) as error:
            raise Failure(error) from None

    if not store:
        _warn_if_logged_in()
    return run(guarded())


def _warn_if_logged_in() -> None:
    """Every other command goes to that server, so people expect these to."""
    from ginrummy_app.private_server import private_server
    from ginrummy_cli.saved_login import resolved
    from ginrummy_client.keyring import LOCAL

    if (server := resolved(ServerChoice(private_server)).server) != LOCAL:
        warn(
            f"This works on the store for private play, though you are signed in at {server}. "
            "For another, its host gives --store, and an organiser gives --server."
        )
