"""`ginrummy history`, `leaderboard` and `profile`: what has been played, and how well."""

from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ginrummy_cli import flags
from ginrummy_cli.errors import WrongUsage
from ginrummy_cli.flag_groups import with_flag_groups
from ginrummy_cli.output import emit, say

if TYPE_CHECKING:
    from ginrummy_client import Match, Profile

Whose = Annotated[str, typer.Argument(metavar="[NAME]", help="A player. Default: you.")]


@with_flag_groups
def history(
    common: flags.Common,
    player: Whose = "",
    against: Annotated[
        str,
        typer.Option("--against", "--opponent", metavar="NAME", help="Only with this opponent."),
    ] = "",
    since: Annotated[str | None, typer.Option(metavar="DATE", help="From this day on.")] = None,
    until: Annotated[str | None, typer.Option(metavar="DATE", help="Up to and with it.")] = None,
    limit: flags.Limit = 50,
) -> None:
    """List a player's matches, newest first."""
    from ginrummy_cli.json_output.matches import match_json
    from ginrummy_cli.running import run
    from ginrummy_cli.session import opened
    from ginrummy_cli.text.layout.columns import columns
    from ginrummy_cli.text.matches import outcome_phrase, played_under
    from ginrummy_cli.text.phrases import when
    from ginrummy_rules.seats import other
    from ginrummy_wire.names import name_key

    start, end = _midnight("--since", since, 0), _midnight("--until", until, 1)
    if start and end and start >= end:
        raise WrongUsage("--since is after --until.")
    narrowed: dict[str, Any] = {"opponent": against, "since": start, "before": end}

    async def fetch() -> "tuple[str, bool, str, list[Match]]":
        async with opened(common.choice) as session:
            await session.recognise()
            if not player:
                matches = await session.own_matches(limit + 1, **narrowed)
                return session.name, False, session.where, matches
            # As the server spells it, since what was typed may have a label.
            found = (await session.client.profile(player)).player
            matches = await session.client.history(found.name, limit + 1, **narrowed)
            return found.name, found.kind == "house_bot", session.where, matches

    whose, is_house, where, matches = run(fetch())
    rows = []
    for match in matches[:limit]:
        if common.as_json:
            emit(match_json(match))
            continue
        seat = 1 if name_key(match.names.first) == name_key(whose) else 2
        opponent, outcome = match.labels.of(other(seat)), outcome_phrase(match, seat)
        rows.append((match.id, when(match.started), opponent, outcome, played_under(match)))
    if not common.as_json:
        such = "such " * any(narrowed.values())
        none = f"{whose} has played no {such}match {where}."
        say(*columns(rows) or [_house_bot_notice(whose) if is_house else none])
        if len(matches) > limit:
            say(f"There are older ones; --limit {2 * limit} shows more.")


@with_flag_groups
def leaderboard(
    common: flags.Common,
    bots: Annotated[
        bool | None, typer.Option("--bots/--people", help="Default: people, and then bots.")
    ] = None,
    limit: flags.Limit = 20,
) -> None:
    """List the best people and bots, by their rated matches."""
    from ginrummy_cli.json_output.matches import profile_json
    from ginrummy_cli.running import run
    from ginrummy_cli.session import opened
    from ginrummy_cli.text.club.profile import ABOUT_LEADERS, leader_lines

    async def fetch() -> "dict[str, list[Profile]]":
        async with opened(common.choice) as session:
            await session.recognise()
            return {
                title: await session.client.leaders(limit, bots=are_bots)
                for title, are_bots in (("Player", False), ("Bot", True))
                if bots in (None, are_bots)
            }

    boards = {title: leaders for title, leaders in run(fetch()).items() if leaders}
    if common.as_json:
        ranked = [each for leaders in boards.values() for each in enumerate(leaders, 1)]
        for rank, leader in ranked[:limit]:
            emit({"rank": rank} | profile_json(leader))
    elif boards:
        for title, leaders in boards.items():
            say(*leader_lines(leaders, title), "")
        say(ABOUT_LEADERS)
    else:
        say("Nobody has finished a rated match yet; `ginrummy play --queue --rated` starts one.")


@with_flag_groups
def profile(common: flags.Common, player: Whose = "", limit: flags.Limit = 20) -> None:
    """Show a player's rating, form, totals and head to head."""
    from ginrummy_cli.json_output.matches import instant, player_json, profile_json
    from ginrummy_cli.json_output.tournaments import listed_json
    from ginrummy_cli.running import run
    from ginrummy_cli.session import opened
    from ginrummy_cli.text.club.profile import profile_lines

    async def show() -> None:
        async with opened(common.choice) as session:
            await session.recognise()
            whose, client = player or session.name, session.client
            standing, rivals = await client.profile(whose), await client.head_to_head(whose, limit)
            ratings, played = (
                await client.ratings(whose),
                await session.tournaments_of(whose, limit),
            )
        if common.as_json:
            more = {
                "head_to_head": [
                    player_json(r.opponent) | {"wins": r.wins, "losses": r.losses} for r in rivals
                ],
                "ratings": [
                    {"time": instant(time), "rating": round(value, 1)} for time, value in ratings
                ],
                "tournaments": [listed_json(*each) for each in played],
            }
            emit(profile_json(standing) | more)
        elif standing.player.kind == "house_bot":
            say(_house_bot_notice(standing.player.name))
        else:
            say(*profile_lines(standing, rivals, ratings, played))

    run(show())


def _house_bot_notice(name: str) -> str:
    yours = f"`ginrummy history --against {name}` lists your matches with it"
    return f"A house bot keeps no history or totals; {yours}."


def _midnight(flag: str, day: str | None, days_on: int) -> datetime | None:
    from ginrummy_rules.errors import quoted

    if day is None:
        return None
    try:
        written = datetime.strptime(day.strip().replace("/", "-"), "%Y-%m-%d")
        return (written + timedelta(days_on)).astimezone()
    except (OverflowError, ValueError):
        raise WrongUsage(f"{flag} takes a day, as in 2026-03-31, not {quoted(day)}.") from None
