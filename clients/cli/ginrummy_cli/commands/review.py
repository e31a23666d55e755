"""`ginrummy review`: what was luck in a match, and what was a mistake."""

from typing import Annotated

import typer

from ginrummy_cli import flags
from ginrummy_cli.errors import Failure
from ginrummy_cli.output import emit, say, warn

Match = Annotated[
    str, typer.Argument(metavar="ID|FILE", help="A match's id, `last`, or a record's file.")
]
OneSeat = Annotated[
    int | None, typer.Option(min=1, max=2, metavar="N", help="Judge only this seat's moves.")
]
OneGame = Annotated[int | None, typer.Option(min=1, metavar="N", help="Review only this game.")]
OneHand = Annotated[int | None, typer.Option(min=1, metavar="N", help="Review only this hand.")]


def review(
    context: typer.Context,
    match: Match,
    seat: OneSeat = None,
    game: OneGame = None,
    hand: OneHand = None,
    jobs: flags.Jobs = None,
    server: flags.Server = None,
    name: flags.Name = None,
    ca: flags.Authority = None,
    plain: flags.Plain = False,
    as_json: flags.Json = False,
) -> None:
    """Find the mistakes in a match, and how much of it was luck."""
    from ginrummy_bots.review import review_match
    from ginrummy_cli.json_output.review import review_json
    from ginrummy_cli.loading import load_match
    from ginrummy_cli.progress import progress_bar
    from ginrummy_cli.text.review import review_lines

    source = load_match(match, flags.ServerChoice(context.obj, server, name, ca))
    if source.in_progress:
        if not source.record.games:
            raise Failure(f"{match} is still being played; review it when the game is over.")
        warn("The game still being played is left out.")
    with progress_bar("Reviewing", hidden=plain) as progress:
        found = review_match(
            source.record, seat=seat, game=game, hand=hand, jobs=jobs, progress=progress
        )
    if not found.hands:
        part = " of ".join(f"{what} {n}" for what, n in (("hand", hand), ("game", game)) if n)
        raise Failure(f"{match} has no {part or 'hands'} to review.")
    if as_json:
        emit(review_json(found, source.record))
    else:
        say(*review_lines(found, source.record, source.names))
