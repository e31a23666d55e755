"""The tournament commands that anyone can use: `list`, `show`, `join`, `leave` and `play`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from ginrummy_cli import flags
from ginrummy_cli.commands.tournament.changing import TournamentId, change
from ginrummy_cli.errors import Failure, WrongUsage
from ginrummy_cli.flag_groups import with_flag_groups
from ginrummy_cli.output import emit, say

if TYPE_CHECKING:
    from ginrummy_cli.session import Session
    from ginrummy_client import Entrant, Tournament, TournamentSummary


@with_flag_groups
def list_tournaments(common: flags.Common, limit: flags.Limit = 50) -> None:
    """List the open and running tournaments, and then past ones."""
    from ginrummy_cli.json_output.tournaments import listed_json
    from ginrummy_cli.running import run
    from ginrummy_cli.session import opened
    from ginrummy_cli.text.club.tournaments import list_lines
    from ginrummy_cli.text.phrases import more_lines

    async def fetch() -> "tuple[str, list[tuple[TournamentSummary, Entrant | None]]]":
        async with opened(common.choice) as session:
            await session.recognise()
            found = await session.client.tournaments.find(limit + 1)
            found += await session.client.tournaments.find(limit + 1 - len(found), past=True)
            return session.where, found

    where, found = run(fetch())
    if common.as_json:
        for each in found[:limit]:
            emit(listed_json(*each))
    elif found:
        say(*list_lines(found[:limit]), *more_lines(found, limit))
    else:
        say(f"There is no tournament {where}; `ginrummy tournament create` makes one.")


@with_flag_groups
def show(
    common: flags.Common,
    tournament: TournamentId,
    as_csv: Annotated[
        bool, typer.Option("--csv", help="The standings, for a spreadsheet.")
    ] = False,
) -> None:
    """Show a tournament's rounds and standings."""
    from ginrummy_cli.json_output.tournaments import tournament_json
    from ginrummy_cli.running import run
    from ginrummy_cli.session import opened
    from ginrummy_cli.text.club.spreadsheet import standings_csv
    from ginrummy_cli.text.club.tournaments import tournament_lines

    async def fetch() -> "Tournament":
        async with opened(common.choice) as session:
            await session.recognise()
            return await session.tournament(tournament)

    if as_csv and common.as_json:
        raise WrongUsage("Choose one of --csv and --json.")
    found = run(fetch())
    if as_csv:
        sys.stdout.buffer.write(standings_csv(found).encode())
    elif common.as_json:
        emit(tournament_json(found))
    else:
        say(*tournament_lines(found))


@with_flag_groups
def join(common: flags.Common, tournament: TournamentId) -> None:
    """Join a tournament, or come back to it."""
    from ginrummy_cli.intents import command_line

    async def act(session: "Session", found: "Tournament") -> list[str]:
        await session.client.tournaments.join(found.id)
        to_play = f"To play it: {command_line(session, 'tournament', 'play', found.id)}"
        return [f"{session.name} is in {found.title}.", *[to_play] * (not found.at_table)]

    change(common, tournament, act, registers=True)


@with_flag_groups
def leave(common: flags.Common, tournament: TournamentId) -> None:
    """Leave a tournament. You forfeit any match that you are paired for."""

    async def act(session: "Session", found: "Tournament") -> list[str]:
        if all(each.player.name != session.name or each.is_guest for each in found.standings):
            raise Failure(f"{session.name} is not in that tournament.")
        await session.client.tournaments.leave(found.id)
        return [f"{session.name} has left {found.title}."]

    change(common, tournament, act)


@with_flag_groups
def play(common: flags.Common, tournament: TournamentId, autoplay: flags.Autoplay = None) -> None:
    """Play each of your rounds as it comes, to the end."""
    from ginrummy_cli.intents import Intent
    from ginrummy_cli.launch import launch

    launch(Intent("tournament", tournament), common, autoplay)
