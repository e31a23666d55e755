"""What the commands that change a tournament share."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from ginrummy_cli import flags
from ginrummy_cli.output import emit, say
from ginrummy_cli.text.layout.lines import Line

if TYPE_CHECKING:
    from ginrummy_cli.session import Session
    from ginrummy_client import Tournament

TournamentId = Annotated[
    str,
    typer.Argument(
        metavar="ID",
        help="Its id, its link, its title, or `last`.",
        callback=lambda typed: typed.rpartition("/")[2] if "#/" in typed else typed,
    ),
]


def change(
    common: flags.Common,
    tournament_id: str,
    act: "Callable[[Session, Tournament], Awaitable[Sequence[str]]]",
    registers: bool = False,
) -> None:
    """Has `act` change a tournament and say what it did. Then tells what has followed from it."""
    from ginrummy_cli.json_output.tournaments import tournament_json
    from ginrummy_cli.running import run
    from ginrummy_cli.session import opened, signed_in

    async def work() -> None:
        choice = common.choice
        async with opened(choice) if registers else signed_in(choice, private_too=True) as session:
            await session.recognise()
            before = await session.tournament(tournament_id)
            await session.sign_in()
            sentences = await act(session, before)
            after = await session.client.tournaments.get(before.id)
        if common.as_json:
            emit(tournament_json(after))
        else:
            say(*map(Line, sentences), *_what_followed(before, after))

    run(work())


def _what_followed(before: "Tournament", after: "Tournament") -> list[Line]:
    from ginrummy_cli.text.club.tournaments import heading_lines, round_lines, standings_lines
    from ginrummy_cli.text.layout.lines import BLANK, row

    if after.status == "finished":
        return [BLANK, *heading_lines(after), *map(row, standings_lines(after))]
    old, new = ([[p.players for p in r.pairings] for r in each.rounds] for each in (before, after))
    return [BLANK, *round_lines(after, after.round)] if old != new and new else []
