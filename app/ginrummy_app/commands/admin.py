"""`ginrummy admin`: looking after a store, whether or not it is being served."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ginrummy_app.commands import organising
from ginrummy_app.commands.stores import (
    ArchiveAfter,
    ArchiveUrl,
    in_store,
    location_of,
    with_archive,
)
from ginrummy_cli import flags
from ginrummy_cli.errors import Failure, WrongUsage
from ginrummy_cli.output import report, warn

if TYPE_CHECKING:
    from ginrummy_app.archiving.archiver import Moved
    from ginrummy_app.backup import Copied
    from ginrummy_service.store.contract import Store


admin = typer.Typer(help="Run a club: its members, backups and checks.", no_args_is_help=True)
for command in organising.COMMANDS:
    admin.command()(command)


@admin.command()
def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file.")],
    without_archived: Annotated[
        bool,
        typer.Option(
            "--without-archived", help="Leave out what is archived; keep the archive too."
        ),
    ] = False,
    store: flags.Store = None,
    archive: ArchiveUrl = None,
    as_json: flags.Json = False,
) -> None:
    """Copy the store into one file. The copy is consistent, even while the store is served."""
    from ginrummy_app.backup import back_up

    async def copy(source: "Store") -> "tuple[Copied, str]":
        async with with_archive(source, archive, is_optional=without_archived):
            copied = await back_up(source, file, without_archived)
        if source.damage and not copied.damaged:
            warn(f"{source.name} is damaged, but no entry was lost; put {file} in its place.")
        return copied, f"from {source.name} to {file}"

    _report_copy(*in_store(store, copy), as_json)


@admin.command()
def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup, or an embedded store.")],
    store: flags.Store = None,
    archive: ArchiveUrl = None,
    as_json: flags.Json = False,
) -> None:
    """Copy a backup into an empty store of either kind."""
    from ginrummy_app import backup
    from ginrummy_service.store import open_store

    async def fill(source: "Store") -> "tuple[Copied, str]":
        async with (
            with_archive(source, archive, is_optional=True),  # A wrong one is refused now.
            await open_store(location_of(store, must_exist=False)) as target,
        ):
            return await backup.restore(source, target), f"from {file} to {target.name}"

    _report_copy(*in_store(str(file), fill), as_json)


@admin.command()
def check(
    repair: Annotated[bool, typer.Option("--repair", help="Rebuild wrong indexes.")] = False,
    store: flags.Store = None,
    archive: ArchiveUrl = None,
    as_json: flags.Json = False,
) -> None:
    """Check the store and its archive. Verifies digests and indexes, and decides each game."""
    from ginrummy_app import audit
    from ginrummy_rules.notation.counts import counted

    async def examine(opened: "Store") -> "tuple[audit.Audit, str]":
        async with with_archive(opened, archive) as used:
            found = await audit.audit(opened)
            if repair:
                await audit.repair(opened, found)
        return found, opened.name + (f" and its archive {used.objects.name}" if used else "")

    found, where = in_store(store, examine, read_only=not repair)
    wrong = len(found.missing) + len(found.stray)
    kinds = "streams", "entries", "games", "matches", "tournaments"
    counts = {key: getattr(found, key) for key in kinds}
    summary = ", ".join(f"{key} {count:,}" for key, count in counts.items())
    indexes = f"Repaired {counted(wrong, 'listing')}." if repair else "The indexes agree."
    lines = [
        f"Checked {where}: {summary}.",
        *found.faults,
        *[indexes] * (repair or not (wrong or found.faults)),
    ]
    report(as_json, "\n".join(lines), **counts, faults=found.faults, wrong_listings=wrong)
    if found.faults:
        raise Failure(f"The store has {counted(len(found.faults), 'fault')}. {found.faults[0]}")
    if wrong and not repair:
        raise Failure(f"The indexes are wrong in {counted(wrong, 'place')}; add --repair.")


@admin.command()
def archive(
    store: flags.Store = None,
    archive: ArchiveUrl = None,
    archive_after: ArchiveAfter = None,
    as_json: flags.Json = False,
) -> None:
    """Move what is old enough to the archive now. The store may be in use."""
    from rich.filesize import decimal

    from ginrummy_app.archiving.ages import age_seconds
    from ginrummy_app.archiving.archiver import Archiver
    from ginrummy_cli.progress import progress_bar
    from ginrummy_rules.notation.counts import counted

    async def move(opened: "Store") -> "tuple[Moved, str]":
        async with with_archive(opened, archive, only_reads=False) as used:
            assert used
            with progress_bar("Archiving", hidden=as_json) as progress:
                return await Archiver(used, age).run(progress), used.objects.name

    if not archive:
        raise WrongUsage("Name a folder or a bucket with --archive, or with GINRUMMY_ARCHIVE.")
    age = age_seconds(archive_after)
    moved, where = in_store(store, move, read_only=False)
    words = f"Moved {counted(moved.streams, 'stream')} to {where}, in {decimal(moved.bytes)}."
    nothing = "Nothing that can move is as old as --archive-after, so nothing was moved."
    report(as_json, words if moved.streams else nothing, **moved._asdict())
    for sentence in moved.damaged:
        warn(sentence)
    if moved.damaged:
        raise Failure("What is damaged stays in the store.")


@admin.command()
def health(
    server: Annotated[str, typer.Argument(metavar="[HOST:PORT]")] = flags.USUAL_ADDRESS,
    ca: flags.Authority = None,
    as_json: flags.Json = False,
) -> None:
    """Exit with 0 if a server answers and can write to its store."""
    from ginrummy_cli.running import run
    from ginrummy_client.health import is_healthy

    if not run(is_healthy(server, ca)):
        raise Failure(f"The server at {server} is draining, or cannot use its store.")
    report(as_json, f"The server at {server} is healthy.", healthy=True)


def _report_copy(copied: "Copied", where: str, as_json: bool) -> None:
    from ginrummy_rules.notation.counts import counted

    kinds = "account", "match", "tournament"
    accounts, matches, tournaments = (counted(copied.by_kind[kind], kind) for kind in kinds)
    words = f"Copied {accounts}, {matches} and {tournaments} {where}."
    report(as_json, words, streams=copied.streams, entries=copied.entries, damaged=copied.damaged)
    for sentence in copied.damaged:
        warn(sentence)
    if copied.damaged:
        raise Failure("The copy is whole apart from what is damaged, which stays refused in it.")
