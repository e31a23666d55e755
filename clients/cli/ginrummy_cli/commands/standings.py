"""`ginrummy history`, `leaderboard` and `profile`: what has been played, and how well."""

from typing import TYPE_CHECKING, Annotated

import typer

from ginrummy_cli import flags
from ginrummy_cli.output import emit, say

if TYPE_CHECKING:
    from ginrummy_client import HeadToHead, Match, Profile

Whose = Annotated[str, typer.Argument(metavar="[NAME]", help="A player. Default: you.")]


def history(
    context: typer.Context,
    player: Whose = "",
    limit: flags.Limit = 50,
    server: flags.Server = None,
    name: flags.Name = None,
    ca: flags.Authority = None,
    plain: flags.Plain = False,
    as_json: flags.Json = False,
) -> None:
    """List a player's matches, newest first."""
    from ginrummy_cli.json_output.matches import match_json
    from ginrummy_cli.session import opened, run
    from ginrummy_cli.text.columns import columns
    from ginrummy_cli.text.matches import outcome_phrase, short_terms
    from ginrummy_rules.seats import other
    from ginrummy_wire.names import name_key

    async def fetch() -> "tuple[str, str, list[Match]]":
        async with opened(flags.ServerChoice(context.obj, server, name, ca)) as session:
            if player:
                return player, session.where, await session.client.history(player, limit + 1)
            matches = await session.own_matches(limit + 1)
            return session.name, session.where, matches

    whose, where, matches = run(fetch())
    rows = []
    for match in matches[:limit]:
        if as_json:
            emit(match_json(match))
            continue
        seat = 1 if name_key(match.names.first) == name_key(whose) else 2
        day, opponent = f"{match.started.astimezone():%Y-%m-%d %H:%M}", match.labels.of(other(seat))
        outcome = outcome_phrase(match, seat)
        rows.append((match.id, day, opponent, outcome, short_terms(match.terms)))
    if not as_json:
        say(*columns(rows) or [f"{whose} has played no match {where}."])
        if len(matches) > limit:
            say(f"There are older ones; --limit {2 * limit} shows more.")


def leaderboard(
    context: typer.Context,
    limit: flags.Limit = 20,
    server: flags.Server = None,
    name: flags.Name = None,
    ca: flags.Authority = None,
    plain: flags.Plain = False,
    as_json: flags.Json = False,
) -> None:
    """List the best players, by rating less twice its uncertainty."""
    from ginrummy_cli.json_output.matches import profile_json
    from ginrummy_cli.session import opened, run
    from ginrummy_cli.text.columns import columns
    from ginrummy_cli.text.matches import rating_phrase

    async def fetch() -> "list[Profile]":
        async with opened(flags.ServerChoice(context.obj, server, name, ca)) as session:
            return await session.client.leaders(limit)

    leaders = list(enumerate(run(fetch()), 1))
    if as_json:
        for rank, leader in leaders:
            emit({"rank": rank} | profile_json(leader))
    elif leaders:
        rows = [
            (rank, each.player.label, rating_phrase(each.player.rating), each.wins, each.losses)
            for rank, each in leaders
        ]
        say(*columns([("", "Player", "Rating", "Won", "Lost"), *rows]))
        say("Ranked by rating less twice its uncertainty.")
    else:
        say("Nobody has finished a rated match yet; `ginrummy play --queue --rated` starts one.")


def profile(
    context: typer.Context,
    player: Whose = "",
    limit: flags.Limit = 20,
    server: flags.Server = None,
    name: flags.Name = None,
    ca: flags.Authority = None,
    plain: flags.Plain = False,
    as_json: flags.Json = False,
) -> None:
    """Show a player's rating, totals and head-to-head records."""
    from ginrummy_cli.json_output.matches import player_json, profile_json
    from ginrummy_cli.session import opened, run
    from ginrummy_cli.text.profile import profile_lines

    async def fetch() -> "tuple[Profile, list[HeadToHead]]":
        async with opened(flags.ServerChoice(context.obj, server, name, ca)) as session:
            await session.recognise()
            whose, client = player or session.name, session.client
            return await client.profile(whose), await client.head_to_head(whose, limit)

    standing, rivals = run(fetch())
    if as_json:
        records = [player_json(r.opponent) | {"wins": r.wins, "losses": r.losses} for r in rivals]
        emit(profile_json(standing) | {"head_to_head": records})
    else:
        say(*profile_lines(standing, rivals))
