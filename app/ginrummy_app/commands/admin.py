"""`ginrummy admin`: looking after a store, whether or not it is being served."""

import os
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from ginrummy_cli import flags
from ginrummy_cli.errors import Failure
from ginrummy_cli.output import emit, say, warn

if TYPE_CHECKING:
    from ginrummy_app.backup import Copied
    from ginrummy_matchmaker.matchmaker import Matchmaker
    from ginrummy_service.store.contract import Store

T = TypeVar("T")

admin = typer.Typer(
    help="Accounts, backups and checks, for whoever can open the store.", no_args_is_help=True
)
Who = Annotated[str, typer.Argument(metavar="NAME")]


@admin.command()
def invite(store: flags.Store = None, as_json: flags.Json = False) -> None:
    """Print a code for one account on an invite-only server."""
    path = _missing_file(_location(store, must_exist=False))
    code = _with_matchmaker(
        store, lambda matchmaker: matchmaker.accounts.invite(), must_exist=False
    )
    if path:
        warn(f"Started a new store at {path}; the code is good only where that one is served.")
    _report(as_json, code, invitation=code)


@admin.command()
def reset_token(name: Who, store: flags.Store = None, as_json: flags.Json = False) -> None:
    """Print a new token for a player. Their other tokens and their password stop working."""
    token = _with_matchmaker(store, lambda matchmaker: matchmaker.accounts.reset_token(name))
    _report(as_json, token, name=name, token=token)


@admin.command()
def ban(name: Who, store: flags.Store = None, as_json: flags.Json = False) -> None:
    """Lock a player out. Their tickets close, and they forfeit their open matches."""
    ended = [match.id for match in _with_matchmaker(store, lambda matchmaker: matchmaker.ban(name))]
    sentence = f"{name} is banned. Matches ended: {', '.join(ended) or 'none'}."
    _report(as_json, sentence, name=name, banned=True, matches=ended)


@admin.command()
def unban(name: Who, store: flags.Store = None, as_json: flags.Json = False) -> None:
    """Let a banned player back in."""
    _with_matchmaker(store, lambda matchmaker: matchmaker.accounts.ban(name, False))
    _report(as_json, f"{name} may play again.", name=name, banned=False)


@admin.command()
def abort(
    match: Annotated[str, typer.Argument(metavar="ID")],
    store: flags.Store = None,
    as_json: flags.Json = False,
) -> None:
    """End a match with no result."""
    ended = _with_matchmaker(store, lambda matchmaker: matchmaker.abort(match))
    if ended.sheet.status != "aborted":
        raise Failure(f"Match {ended.id} was already over, so its result stands.")
    _report(as_json, f"Match {ended.id} is aborted.", id=ended.id, status="aborted")


@admin.command()
def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file.")],
    store: flags.Store = None,
    as_json: flags.Json = False,
) -> None:
    """Copy the store into one file. The copy is consistent, even while the store is served."""
    from ginrummy_app.backup import back_up

    async def copy(source: "Store") -> "tuple[Copied, str]":
        copied = await back_up(source, file)
        if source.damage and not copied.damaged:
            warn(f"{source.name} is damaged, but no entry was lost; put {file} in its place.")
        return copied, f"from {source.name} to {file}"

    _report_copy(*_in_store(store, copy), as_json)


@admin.command()
def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup, or an embedded store.")],
    store: flags.Store = None,
    as_json: flags.Json = False,
) -> None:
    """Copy a backup into an empty store of either kind."""
    from ginrummy_app import backup
    from ginrummy_service.store import open_store

    async def fill(source: "Store") -> "tuple[Copied, str]":
        async with await open_store(_location(store, must_exist=False)) as target:
            return await backup.restore(source, target), f"from {file} to {target.name}"

    _report_copy(*_in_store(str(file), fill), as_json)


@admin.command()
def check(
    repair: Annotated[bool, typer.Option("--repair", help="Rebuild wrong indexes.")] = False,
    store: flags.Store = None,
    as_json: flags.Json = False,
) -> None:
    """Check the whole store. Verifies digests, decides every game again, and compares indexes."""
    from ginrummy_app import audit
    from ginrummy_cli.text.phrases import counted

    async def examine(opened: "Store") -> "tuple[audit.Audit, str]":
        found = await audit.audit(opened)
        if repair:
            await audit.repair(opened, found)
        return found, opened.name

    found, where = _in_store(store, examine, read_only=not repair)
    wrong = len(found.missing) + len(found.stray)
    counts = {key: getattr(found, key) for key in ("streams", "entries", "games", "matches")}
    summary = ", ".join(f"{key} {count:,}" for key, count in counts.items())
    indexes = f"Repaired {counted(wrong, 'listing')}." if repair else "The indexes agree."
    lines = [
        f"Checked {where}: {summary}.",
        *found.faults,
        *[indexes] * (repair or not (wrong or found.faults)),
    ]
    _report(as_json, "\n".join(lines), **counts, faults=found.faults, wrong_listings=wrong)
    if found.faults:
        raise Failure(f"The store has {counted(len(found.faults), 'fault')}. {found.faults[0]}")
    if wrong and not repair:
        raise Failure(f"The indexes are wrong in {counted(wrong, 'place')}; add --repair.")


@admin.command()
def health(
    server: Annotated[str, typer.Argument(metavar="[HOST:PORT]")] = flags.USUAL_ADDRESS,
    ca: flags.Authority = None,
    as_json: flags.Json = False,
) -> None:
    """Exit with 0 if a server answers and can write to its store."""
    from ginrummy_cli.session import run
    from ginrummy_client.health import is_healthy

    if not run(is_healthy(server, ca)):
        raise Failure(f"The server at {server} is draining, or cannot use its store.")
    _report(as_json, f"The server at {server} is healthy.", healthy=True)


def _report(as_json: bool, words: str, **fields: Any) -> None:
    emit(fields) if as_json else say(words)


def _report_copy(copied: "Copied", where: str, as_json: bool) -> None:
    from ginrummy_cli.text.phrases import counted

    words = f"Copied {counted(copied.streams, 'stream')} {where}."
    _report(as_json, words, **copied._asdict())
    for sentence in copied.damaged:
        warn(sentence)
    if copied.damaged:
        raise Failure("The copy is whole apart from what is damaged, which stays refused in it.")


def _location(store: str | None, must_exist: bool) -> str:
    from ginrummy_app.private_server import embedded_store

    location = store or embedded_store()
    if must_exist and (path := _missing_file(location)):
        raise Failure(f"There is no store or backup at {path}; Redis is redis://HOST:PORT.")
    return location


def _missing_file(location: str) -> Path | None:
    from ginrummy_service.store import path_of

    path = path_of(location)
    return None if path and os.path.isfile(path) and path.stat().st_size else path  # noqa: PTH113


def _in_store(
    store: str | None, work: "Callable[[Store], Awaitable[T]]", read_only: bool = True
) -> T:
    from ginrummy_service.store import open_store

    async def run() -> T:
        async with await open_store(_location(store, must_exist=True), read_only) as opened:
            return await work(opened)

    return _run(run)


def _with_matchmaker(
    store: str | None, work: "Callable[[Matchmaker], Awaitable[T]]", must_exist: bool = True
) -> T:
    """Works as one more replica of both services, so it needs neither them nor their secret."""
    from dataclasses import replace

    from ginrummy_app.host import hosting, private_settings

    async def run() -> T:
        settings = replace(
            private_settings(_location(store, must_exist)), runs_periodic_tasks=False
        )
        async with hosting(settings) as host:
            return await work(host.matchmaker)

    return _run(run)


def _run(work: Callable[[], Awaitable[T]]) -> T:
    from ginrummy_cli.session import run
    from ginrummy_service.refusals import Refusal
    from ginrummy_service.store.contract import StoreError

    async def guarded() -> T:
        try:
            return await work()
        except (Refusal, StoreError) as error:
            raise Failure(error) from None

    return run(guarded())
