"""The commands under `ginrummy tournament`."""

import typer

from ginrummy_cli.commands.tournament import creating, organising, playing

tournament = typer.Typer(
    help="Make, join and run tournaments, online or with real cards.",
    no_args_is_help=True,
    rich_markup_mode=None,
)
tournament.command()(creating.create)
tournament.command("list")(playing.list_tournaments)
for command in (
    playing.show,
    playing.join,
    playing.leave,
    playing.play,
    organising.add,
    organising.remove,
    organising.start,
    organising.report,
    organising.pair_again,
    organising.cancel,
):
    tournament.command()(command)
