"""`ginrummy tournament create`."""

import contextlib
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Annotated, cast, get_args

import typer

from ginrummy_cli import flags
from ginrummy_cli.errors import WrongUsage
from ginrummy_cli.flag_groups import with_flag_groups
from ginrummy_cli.output import emit, say

if TYPE_CHECKING:
    from ginrummy_client.models.tournaments import Format

Rounds = Annotated[
    int | None, typer.Option(metavar="N", help="For a Swiss. Default: enough for one winner.")
]
Finals = Annotated[
    int | None, typer.Option(metavar="2|4|8", help="End with a knockout of so many leaders.")
]


@with_flag_groups
def create(
    asked: flags.TermsChoice,
    common: flags.Common,
    title: Annotated[str, typer.Argument(metavar="TITLE")],
    format: Annotated[str, typer.Option(metavar="F", help="round-robin, swiss or knockout.")],
    rounds: Rounds = None,
    finals: Finals = None,
    at_table: Annotated[
        bool, typer.Option("--at-table", help="With real cards; you enter the results.")
    ] = False,
    starts: Annotated[
        str | None,
        typer.Option(metavar="TIME", help="Start by itself, as in 19:30 or '2027-01-08 19:30'."),
    ] = None,
    break_seconds: Annotated[
        int | None,
        typer.Option("--break", metavar="SECONDS", help="Online, between rounds. Default: 10."),
    ] = None,
) -> None:
    """Make a tournament. You are its organiser, and play only if you join it."""
    from ginrummy_cli.directions import to_enter
    from ginrummy_cli.intents import command_line
    from ginrummy_cli.json_output.tournaments import tournament_json
    from ginrummy_cli.running import run
    from ginrummy_cli.session import opened
    from ginrummy_cli.text.club.tournaments import heading_lines

    terms = asked.terms()
    chosen, start = _read_format(format), None if starts is None else _read_time(starts)

    async def work() -> None:
        async with opened(common.choice) as session:
            await session.sign_in()
            made = await session.client.tournaments.create(
                title,
                chosen,
                terms,
                rounds=rounds,
                finals=finals or 0,
                at_table=at_table,
                starts=start,
                break_seconds=break_seconds,
            )
            way = await to_enter(session, made.id)
            if common.as_json:
                whole = await session.client.tournaments.get(made.id)
                emit(tournament_json(whole) | {"link": way.link or None})
                return
            say(*heading_lines(made), "")
            if not session.is_private:
                say("Send this to the players.", *way.lines(), "")
            say(f"To add players: {command_line(session, 'tournament', 'add', made.id, 'NAME')}")
            say(f"To start it: {command_line(session, 'tournament', 'start', made.id)}")

    run(work())


def _read_format(text: str) -> "Format":
    from ginrummy_client.models.tournaments import Format
    from ginrummy_rules.errors import quoted

    letters = "".join(filter(str.isalpha, text.lower()))
    for each in get_args(Format):
        if letters == each.replace("-", ""):
            return cast(Format, each)
    raise WrongUsage(f"There is no format {quoted(text)}; choose {', '.join(get_args(Format))}.")


def _read_time(text: str) -> datetime:
    """In this machine's time zone, unless it names another. A time with no day is the next such."""
    from ginrummy_rules.errors import quoted

    now, typed = datetime.now(), text.strip().upper()
    for form in ("%H:%M", "%H:%M:%S", "%I:%M%p", "%I%p"):
        with contextlib.suppress(ValueError):
            start = datetime.combine(now, datetime.strptime(typed.replace(" ", ""), form).time())
            return (start + timedelta(days=start < now - timedelta(minutes=1))).astimezone()
    with contextlib.suppress(ValueError, OverflowError):
        if ":" in typed:
            return datetime.fromisoformat(typed.replace("/", "-")).astimezone()
    raise WrongUsage(
        f"--starts takes a time, as in 19:30 or '2027-01-08 19:30', not {quoted(text)}."
    )
