"""`ginrummy export`: a match as a record that anyone can read."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ginrummy_cli import flags
from ginrummy_cli.errors import Failure
from ginrummy_cli.output import emit, warn


def export(
    context: typer.Context,
    match: Annotated[str, typer.Argument(metavar="ID", help="A match's id, or `last`.")],
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FILE", help="Default: standard output."),
    ] = None,
    server: flags.Server = None,
    name: flags.Name = None,
    ca: flags.Authority = None,
    plain: flags.Plain = False,
    as_json: flags.Json = False,
) -> None:
    """Write a match's record. `replay`, `verify` and `review` read it without a server."""
    from ginrummy_cli.loading import load_match
    from ginrummy_rules.record import write_record

    source = load_match(match, flags.ServerChoice(context.obj, server, name, ca))
    if source.in_progress:
        if not source.record.games:
            raise Failure(
                f"No game of {source.title} is over yet, and its cards are hidden until then."
            )
        warn("The game still being played is left out: its cards are hidden until it is over.")
    text = write_record(source.record)
    if output and str(output) != "-":
        _save(text.encode(), output)
        if as_json:
            emit({"id": source.record.id, "file": str(output)})
    elif as_json:
        emit({"id": source.record.id, "record": text})
    else:
        sys.stdout.buffer.write(text.encode())


def _save(content: bytes, path: Path) -> None:
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)
            return
        # By way of a draft, so that a full disk cannot cost what the file held before.
        target = path.resolve()
        draft = target.with_name(f".{target.name}.draft")
        try:
            draft.write_bytes(content)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Failure(f"Cannot write {path}: {error.strerror}.") from None
