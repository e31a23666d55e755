"""A player's commands. Call `app` with `obj` set to a way to start the private server."""

from typing import Annotated

import typer

from ginrummy_cli import flags
from ginrummy_cli.commands.account import close_account, rename
from ginrummy_cli.commands.coach import learn, practice, progress, puzzle
from ginrummy_cli.commands.devices import devices, password
from ginrummy_cli.commands.export import export
from ginrummy_cli.commands.lobby import decline, lobby
from ginrummy_cli.commands.login import login
from ginrummy_cli.commands.members import members
from ginrummy_cli.commands.offline.arena import arena
from ginrummy_cli.commands.offline.melds import melds
from ginrummy_cli.commands.offline.rules import rules
from ginrummy_cli.commands.offline.score import UnquotedCards, score
from ginrummy_cli.commands.pad import pad
from ginrummy_cli.commands.play import accept, play, resume, watch
from ginrummy_cli.commands.replay import replay
from ginrummy_cli.commands.reports import import_record, reports
from ginrummy_cli.commands.review import review
from ginrummy_cli.commands.standings import history, leaderboard, profile
from ginrummy_cli.commands.tournament.group import tournament
from ginrummy_cli.commands.verify import verify
from ginrummy_cli.errors import WrongUsage
from ginrummy_cli.flag_groups import with_flag_groups
from ginrummy_cli.output import say, wants_screen

app = typer.Typer(
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"ginrummy {version('ginrummy')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
@with_flag_groups
def root(
    common: flags.Common,
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Gin rummy: play, replay, and host. With no command, it opens the lobby."""
    if command := common.context.invoked_subcommand:
        # They would be silently ignored, and the match played somewhere else.
        for flag in ("server", "name", "ca", "plain", "json"):
            source = common.context.get_parameter_source("as_json" if flag == "json" else flag)
            if source and source.name == "COMMANDLINE":
                raise WrongUsage(f"Put --{flag} after the command: ginrummy {command} --{flag} ...")
    elif wants_screen(common.plain, common.as_json):
        from ginrummy_cli.intents import Intent
        from ginrummy_cli.launch import launch

        launch(Intent("lobby"), common)
    else:
        lobby(**common._asdict())


for command in (play, resume, lobby, accept, decline, watch, login, history, leaderboard, profile):
    app.command()(command)
app.command()(members)
app.command()(devices)
app.command()(password)
app.command()(rename)
app.command()(close_account)
app.command()(replay)
app.command()(export)
app.command()(verify)
app.command()(rules)
app.command()(melds)
app.command(cls=UnquotedCards)(score)
app.command()(pad)
app.command("import")(import_record)
app.command()(reports)
app.command()(learn)
app.command()(puzzle)
app.command()(review)
app.command()(practice)
app.command()(progress)
app.command()(arena)
app.add_typer(tournament, name="tournament")


@app.command("help", hidden=True)
def usage(
    context: typer.Context, words: Annotated[list[str] | None, typer.Argument()] = None
) -> None:
    root = context.find_root()
    root.command.main([*(words or ()), "--help"], root.info_name, obj=root.obj)
