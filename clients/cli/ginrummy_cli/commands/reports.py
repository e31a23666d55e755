"""`ginrummy import` and `reports`: putting a match played with real cards into the history."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from ginrummy_cli import flags
from ginrummy_cli.errors import Failure, WrongUsage
from ginrummy_cli.flag_groups import with_flag_groups
from ginrummy_cli.output import emit, say

if TYPE_CHECKING:
    from ginrummy_client import Report
    from ginrummy_rules.record import Record


@with_flag_groups
def import_record(
    scoring: flags.ScoringChoice,
    common: flags.Common,
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A finished match's record or CSV file, or -.")
    ],
    players: Annotated[
        tuple[str, str] | None,
        typer.Option(
            metavar="NAME NAME", help="The members who played, if it calls them otherwise."
        ),
    ] = None,
) -> None:
    """Offer a match with real cards for the club's history."""
    from ginrummy_cli.match_source import read_file
    from ginrummy_rules.seats import Pair

    record = read_file(file, scoring)
    record = replace(record, players=Pair(*players or record.players))
    send(record, common.choice, common.as_json)


@with_flag_groups
def reports(
    common: flags.Common,
    confirm: Annotated[
        str | None, typer.Option(metavar="ID", help="Put it into both players' history.")
    ] = None,
    decline: Annotated[
        str | None, typer.Option(metavar="ID", help="Turn it down, or withdraw your own.")
    ] = None,
    limit: flags.Limit = 50,
) -> None:
    """List, confirm or turn down matches played with real cards."""
    from ginrummy_cli.json_output.matches import report_json
    from ginrummy_cli.running import run
    from ginrummy_cli.session import signed_in
    from ginrummy_cli.text.matches import report_sentence
    from ginrummy_cli.text.phrases import more_lines

    if confirm is not None and decline is not None:
        raise WrongUsage("Choose one of --confirm and --decline.")
    answered = decline if confirm is None else confirm

    async def work() -> "list[Report]":
        async with signed_in(common.choice, private_too=True) as session:
            if answered is None:
                return await session.client.reports(limit + 1)
            return [await session.client.answer_report(answered, confirm=confirm is not None)]

    found = run(work())
    if common.as_json:
        for each in found[:limit]:
            emit(report_json(each))
    elif answered is not None:
        say(f"{found[0].status.capitalize()}: {report_sentence(found[0])}.")
    else:
        lines = [f"{each.match.id}  {report_sentence(each)}" for each in found[:limit]]
        say(*lines or ["No match waits to be confirmed."], *more_lines(found, limit))


def send(record: "Record", choice: flags.ServerChoice, as_json: bool) -> None:
    from ginrummy_cli.json_output.matches import report_json
    from ginrummy_cli.running import run
    from ginrummy_cli.session import signed_in
    from ginrummy_cli.text.matches import report_sentence
    from ginrummy_client import Refused

    if record.started and record.started.year > 1970:  # A time with no zone is this machine's.
        record = replace(record, started=record.started.astimezone())

    async def work() -> "Report":
        async with signed_in(choice, private_too=True) as session:
            try:
                return await session.client.report(record)
            except Refused as refusal:
                if refusal.reason != "NO_SUCH_PLAYER":
                    raise
                way_out = "Give the members' names with: ginrummy import FILE --players NAME NAME"
                raise Failure(f"{refusal} {way_out}") from None

    report = run(work())
    if as_json:
        emit(report_json(report))
    elif report.status == "confirmed":
        say(f"That match is in the history already, as {report.match.id}.")
    else:
        command = f"ginrummy reports --confirm {report.match.id}"
        say(f"{report_sentence(report)}.")
        say(f"It counts once the opponent or an organiser confirms it, as with: {command}")
