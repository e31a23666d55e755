"""The `ginrummy` command."""

import gc
import io
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from ginrummy_app.commands.admin import admin
from ginrummy_app.commands.serve import serve
from ginrummy_cli import flags
from ginrummy_cli.commands.arena import arena
from ginrummy_cli.commands.export import export
from ginrummy_cli.commands.lobby import decline, lobby
from ginrummy_cli.commands.login import login
from ginrummy_cli.commands.melds import melds
from ginrummy_cli.commands.play import accept, play, resume, watch
from ginrummy_cli.commands.replay import replay
from ginrummy_cli.commands.review import review
from ginrummy_cli.commands.rules import rules
from ginrummy_cli.commands.score import UnquotedCards, score
from ginrummy_cli.commands.standings import history, leaderboard, profile
from ginrummy_cli.commands.verify import verify
from ginrummy_cli.output import Failure, WrongUsage, say, wants_screen, warn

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
def root(
    context: typer.Context,
    server: flags.Server = None,
    name: flags.Name = None,
    ca: flags.Authority = None,
    plain: flags.Plain = False,
    as_json: flags.Json = False,
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Gin rummy: play, replay, and host. With no command, it opens the lobby."""
    if command := context.invoked_subcommand:
        # They would be silently ignored, and the match played somewhere else.
        for flag in ("server", "name", "ca", "plain", "json"):
            source = context.get_parameter_source("as_json" if flag == "json" else flag)
            if source and source.name == "COMMANDLINE":
                raise WrongUsage(f"Put --{flag} after the command: ginrummy {command} --{flag} ...")
    elif wants_screen(plain, as_json):
        from ginrummy_cli.intents import Intent
        from ginrummy_cli.launch import launch

        launch(Intent("lobby"), flags.ServerChoice(server, name, ca), plain, as_json=False)
    else:
        lobby(server=server, name=name, ca=ca, as_json=as_json)


for command in (play, resume, lobby, accept, decline, watch, login, history, leaderboard, profile):
    app.command()(command)
app.command()(replay)
app.command()(export)
app.command()(verify)
app.command()(rules)
app.command()(melds)
app.command(cls=UnquotedCards)(score)
app.command()(review)
app.command()(arena)
app.command()(serve)
app.add_typer(admin, name="admin")


@app.command("help", hidden=True)
def usage(context: typer.Context) -> None:
    say(context.find_root().get_help())


def _read_secret_files() -> None:
    """Containers and service managers hand out secrets as files."""
    for variable in ("GINRUMMY_SECRET", "GINRUMMY_STORE", "GINRUMMY_TOKEN"):
        if (path := os.environ.get(f"{variable}_FILE")) and variable not in os.environ:
            try:
                os.environ[variable] = Path(path).read_text().strip()
            except (OSError, ValueError) as error:
                why = getattr(error, "strerror", "it is not text")
                raise Failure(f"Cannot read {path}, named by {variable}_FILE: {why}.") from None


def run() -> None:
    gc.set_threshold(50_000)  # Collecting during the imports would cost a tenth of start-up.
    # gRPC's own complaints would bury the one sentence that says what is wrong.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # Closed, and the next file opened would take its number.
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        _read_secret_files()
        app(prog_name="ginrummy")
    except Failure as failure:
        warn(failure)
        sys.exit(failure.status)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Or the exit would try to write again.
        warn(f"Cannot read or write {error.filename or 'a stream'}: {error.strerror}.")
        sys.exit(1)
    except Exception as error:
        from ginrummy_rules import RulesError

        if not isinstance(error, RulesError):
            raise
        warn(error)
        sys.exit(1)
