"""The flags that several commands share."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from ginrummy_cli.errors import WrongUsage, as_wrong_usage
from ginrummy_cli.private_server import StartPrivateServer

if TYPE_CHECKING:
    from ginrummy_client import Clock, Terms
    from ginrummy_rules import Rules

FIRST_LESSON = "first-hand"
USUAL_ADDRESS = "127.0.0.1:7470"

Preset = Annotated[
    str | None,
    typer.Option("--rules", metavar="PRESET", help="A preset; `ginrummy rules` lists them."),
]
Changes = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="OPTION=VALUE", help="Change one option. Repeatable."),
]
RunningTotals = Annotated[
    bool | None,
    typer.Option(
        "--running-totals/--hand-scores",
        help="What a spreadsheet's figures are, where they could be either.",
        show_default=False,
    ),
]
ClockText = Annotated[
    str | None,
    typer.Option(
        "--clock",
        metavar="MOVE[+RESERVE]",
        help="Seconds a move and in reserve, or none. Default: 60+180; none for `play --bot`.",
    ),
]
Rated = Annotated[bool, typer.Option("--rated", help="Count for the rating.")]
Tutor = Annotated[
    bool, typer.Option("--tutor", help="Against a house bot: stop a bad move before it is sent.")
]
FromMemory = Annotated[
    bool, typer.Option("--from-memory", help="No aids for either player, as with real cards.")
]
Autoplay = Annotated[
    str | None,
    typer.Option(metavar="LEVEL", help="A bot plays your seat: a level, or module:function."),
]
Json = Annotated[bool, typer.Option("--json", help="Machine output only, one object a line.")]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, max=256, metavar="N", help="How many cores to use; all by default."),
]
Plain = Annotated[
    bool, typer.Option("--plain", help="Line by line; the default when not at a terminal.")
]
Server = Annotated[
    str | None,
    typer.Option(
        "--server",
        metavar="HOST:PORT",
        envvar="GINRUMMY_SERVER",
        help="The server (tls://HOST:PORT for TLS), or `local` to play on this machine.",
    ),
]
Name = Annotated[
    str | None,
    typer.Option(
        "--name",
        metavar="NAME",
        envvar="GINRUMMY_NAME",
        help="Who you are. A free name is registered on first use.",
    ),
]
Authority = Annotated[
    Path | None,
    typer.Option(
        "--ca", metavar="FILE", envvar="GINRUMMY_CA", help="For TLS: a private authority to trust."
    ),
]
Store = Annotated[
    str | None,
    typer.Option(
        "--store",
        metavar="redis://...|PATH",
        envvar="GINRUMMY_STORE",
        help="Where games are kept. Default: the embedded store.",
    ),
]
Engines = Annotated[
    str | None,
    typer.Option(
        "--engine",
        metavar="ADDRESSES",
        envvar="GINRUMMY_ENGINE",
        help="Where a separate part reaches the engines.",
    ),
]
Limit = Annotated[int, typer.Option(min=1, metavar="N", help="List at most this many.")]
TicketId = Annotated[str, typer.Argument(metavar="ID", help="`ginrummy lobby` lists them.")]


class ServerChoice(NamedTuple):
    """Where to play, and as whom, so far as the flags say."""

    start_private: StartPrivateServer
    server: str | None = None
    name: str | None = None
    ca: Path | None = None


class Common(NamedTuple):
    """The flags of every command that can use a server."""

    context: typer.Context
    server: Server = None
    name: Name = None
    ca: Authority = None
    plain: Plain = False
    as_json: Json = False

    @property
    def choice(self) -> ServerChoice:
        return ServerChoice(self.context.obj, self.server, self.name, self.ca)


class ScoringChoice(NamedTuple):
    """How to score a file, so far as the flags say."""

    preset: Preset = None
    changes: Changes = None
    running_totals: RunningTotals = None


class TermsChoice(NamedTuple):
    """What to play under, so far as the flags say."""

    preset: Preset = None
    changes: Changes = None
    clock: ClockText = None
    rated: Rated = False
    from_memory: FromMemory = False

    def terms(self) -> "Terms":
        from ginrummy_client import Terms

        rules = chosen_rules(self.preset, self.changes)
        return Terms(rules, chosen_clock(self.clock), self.rated, self.from_memory)


def chosen_rules(
    name: str | None, changes: list[str] | None, otherwise: "Rules | None" = None
) -> "Rules":
    """The rules that --rules and --set name. Without --rules, `otherwise` or the default."""
    from ginrummy_rules import preset
    from ginrummy_rules.errors import quoted

    options = {}
    for change in changes or []:
        option, equals, given = change.partition("=")
        if not equals:
            raise WrongUsage(
                f"--set takes OPTION=VALUE, as in game_target=50, not {quoted(change)}."
            )
        options[option] = given
    with as_wrong_usage():
        return (preset(name) if name else otherwise or preset()).changed(options)


def chosen_clock(text: str | None) -> "Clock | None":
    from ginrummy_client import Clock
    from ginrummy_rules.errors import quoted

    if text is None:
        return None
    if text.strip().lower() in ("none", "off", "untimed"):
        return Clock()
    found = re.fullmatch(r"\s*(\d{1,9})s?\s*(?:\+\s*(\d{1,9})s?\s*)?", text)
    clock = Clock(int(found[1]), int(found[2] or 0)) if found else Clock()
    if not clock.move_seconds:
        raise WrongUsage(f"--clock takes seconds, as in 30 or 60+180, or none; not {quoted(text)}.")
    return clock
