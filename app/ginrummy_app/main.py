"""The `ginrummy` command: a player's commands and a host's, and the process around them."""

import gc
import io
import os
import sys
from pathlib import Path

import ginrummy_wire  # noqa: F401  It sets gRPC's defaults, which must come before gRPC loads.
from ginrummy_app.commands.admin import admin
from ginrummy_app.commands.serve import serve
from ginrummy_app.commands.web import web
from ginrummy_app.private_server import private_server
from ginrummy_cli.errors import Failure
from ginrummy_cli.main import app
from ginrummy_cli.output import warn

app.command()(web)
app.command()(serve)
app.add_typer(admin, name="admin")


def _read_secret_files() -> None:
    """Containers and service managers hand out secrets as files."""
    for variable in ("GINRUMMY_SECRET", "GINRUMMY_STORE", "GINRUMMY_ARCHIVE", "GINRUMMY_TOKEN"):
        if (path := os.environ.get(f"{variable}_FILE")) and variable not in os.environ:
            try:
                os.environ[variable] = Path(path).read_text().strip()
            except (OSError, ValueError) as error:
                why = getattr(error, "strerror", "it is not text")
                # Without its path, which by a slip may be the secret itself.
                raise Failure(f"Cannot read the file named by {variable}_FILE: {why}.") from None


def run() -> None:
    gc.set_threshold(50_000)  # Collecting during the imports would cost a tenth of start-up.
    # gRPC's own complaints would bury the one sentence that says what is wrong.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # Closed, and the next file opened would take its number.
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
            os.set_inheritable(getattr(sys, name).fileno(), True)  # Worker processes need it too.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        _read_secret_files()
        app(prog_name="ginrummy", obj=private_server)
    except Failure as failure:
        warn(failure)
        sys.exit(failure.status)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Or the exit would try to write again.
        warn(f"Cannot read or write {error.filename or 'a stream'}: {error.strerror}.")
        sys.exit(1)
    except Exception as error:
        from ginrummy_client import ClientError
        from ginrummy_rules import RulesError

        if not isinstance(error, ClientError | RulesError):
            raise
        warn(error)
        sys.exit(1)
