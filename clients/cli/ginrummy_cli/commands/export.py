"""`ginrummy export`: a match as a record that anyone can read."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ginrummy_cli import flags
from ginrummy_cli.errors import Failure, WrongUsage
from ginrummy_cli.flag_groups import with_flag_groups
from ginrummy_cli.output import emit, report, warn
from ginrummy_cli.saving import save


@with_flag_groups
def export(
    common: flags.Common,
    match: Annotated[str, typer.Argument(metavar="[ID]", help="A match's id, or `last`.")] = "",
    everything: Annotated[
        bool, typer.Option("--all", help="All your matches, as a zip file of records.")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FILE", help="Default: standard output."),
    ] = None,
) -> None:
    """Write a match's record. `replay`, `verify` and `review` read it without a server."""
    from ginrummy_cli.match_source import load_match
    from ginrummy_rules.record import write_record

    if everything == bool(match):
        raise WrongUsage("Give a match's ID, or `last`, or --all.")
    if everything:
        return _export_all(common.choice, output, common.as_json)
    source = load_match(match, common.choice)
    if source.in_progress:
        if not source.record.games:
            raise Failure(
                f"No game of {source.title} is over yet, and its cards are hidden until then."
            )
        warn("The game still being played is left out: its cards are hidden until it is over.")
    text = write_record(source.record)
    if output and str(output) != "-":
        save(text.encode(), output)
        if common.as_json:
            emit({"id": source.record.id, "file": str(output)})
    elif common.as_json:
        emit({"id": source.record.id, "record": text})
    else:
        sys.stdout.buffer.write(text.encode())
    return None


def _export_all(choice: flags.ServerChoice, output: Path | None, as_json: bool) -> None:
    import io
    import zipfile

    from ginrummy_cli.running import run
    from ginrummy_cli.session import signed_in
    from ginrummy_client import Refused
    from ginrummy_rules.notation.counts import counted

    path, archive = output or Path("ginrummy-records.zip"), io.BytesIO()
    if path.is_dir():
        path /= "ginrummy-records.zip"

    async def fetch() -> int:
        async with signed_in(choice, private_too=True) as session:
            with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as records:
                for match in await session.own_matches(sys.maxsize):
                    try:
                        text = await session.client.record_text(match.id)
                    except Refused as refusal:
                        if refusal.reason not in ("MATCH_NOT_OVER", "DAMAGED"):
                            raise
                        warn(f"Match {match.id} is left out. {refusal}")
                    else:
                        records.writestr(f"{match.started:%Y-%m-%d}-{match.id}.gin.toml", text)
                return len(records.namelist())

    count = run(fetch())
    save(archive.getvalue(), path)
    report(as_json, f"Saved {counted(count, 'record')} in {path}.", file=str(path), records=count)
