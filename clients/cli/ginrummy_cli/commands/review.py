"""`ginrummy review`: what was luck in a match, and what was a mistake."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from ginrummy_cli import flags
from ginrummy_cli.errors import Failure
from ginrummy_cli.flag_groups import with_flag_groups
from ginrummy_cli.output import emit, say, warn

if TYPE_CHECKING:
    from ginrummy_cli.match_source import LoadedMatch
    from ginrummy_cli.session import Session
    from ginrummy_rules.findings import Review

Match = Annotated[
    str, typer.Argument(metavar="ID|FILE", help="A match's id, `last`, or a record's file.")
]
OneSeat = Annotated[
    int | None, typer.Option(min=1, max=2, metavar="N", help="Judge only this seat's moves.")
]
OneGame = Annotated[int | None, typer.Option(min=1, metavar="N", help="Review only this game.")]
OneHand = Annotated[int | None, typer.Option(min=1, metavar="N", help="Review only this hand.")]


@with_flag_groups
def review(
    common: flags.Common,
    match: Match,
    seat: OneSeat = None,
    game: OneGame = None,
    hand: OneHand = None,
    jobs: flags.Jobs = None,
) -> None:
    """Find the mistakes in a match, and how much of it was luck."""
    from ginrummy_cli.json_output.review import review_json
    from ginrummy_cli.match_source import is_on_a_server, load_match
    from ginrummy_cli.progress import progress_bar
    from ginrummy_cli.text.review import review_lines

    found = None
    with progress_bar("Reviewing", hidden=common.plain) as progress:
        if is_on_a_server(match) and not (jobs or game or hand):
            source, found = _from_the_coach(match, common.choice, progress)
        else:
            source = load_match(match, common.choice)
        if source.in_progress and not source.record.games:
            raise Failure(f"The game is still being played in {source.title}; review it later.")
        if found:
            found = found.of_seat(seat) if seat else found
        else:
            from ginrummy_bots.review import review_match

            found = review_match(
                source.record, seat=seat, game=game, hand=hand, jobs=jobs, progress=progress
            )
    if source.in_progress:
        warn("The game still being played is left out.")
    if not found.hands:
        part = " of ".join(f"{what} {n}" for what, n in (("hand", hand), ("game", game)) if n)
        raise Failure(f"{match} has no {part or 'hands'} to review.")
    if common.as_json:
        emit(review_json(found, source.record))
    else:
        say(*review_lines(found, source.record, source.names))


def _from_the_coach(
    match: str, choice: flags.ServerChoice, progress: Callable[[int, int], None]
) -> "tuple[LoadedMatch, Review | None]":
    from ginrummy_cli.match_source import coach_review, fetch_match
    from ginrummy_cli.running import run
    from ginrummy_cli.session import opened

    async def fetch() -> "tuple[LoadedMatch, Review | None]":
        async with opened(choice) as session:
            source = await fetch_match(session, await _to_review(session, match))
            if not source.record.games:
                return source, None
            return source, await coach_review(session.client.coach, source, progress)

    return run(fetch())


async def _to_review(session: "Session", argument: str) -> str:
    """`last` passes over any match that has only just begun."""
    latest = await session.own_matches(20) if argument.strip().lower() == "last" else []
    played = next((each for each in latest if each.sheet.games), None)
    if played is None:
        return argument
    if played is not latest[0]:
        warn(f"Match {latest[0].id} has no finished game, so this is match {played.id}.")
    return played.id
