"""The commands for a tournament's organiser."""

import re
from typing import TYPE_CHECKING, Annotated

import typer

from ginrummy_cli import flags
from ginrummy_cli.commands.tournament.changing import TournamentId, change
from ginrummy_cli.commands.tournament.creating import Finals, Rounds
from ginrummy_cli.errors import Failure, WrongUsage
from ginrummy_cli.flag_groups import with_flag_groups

if TYPE_CHECKING:
    from ginrummy_cli.session import Session
    from ginrummy_client import Tournament

Player = Annotated[str, typer.Argument(metavar="NAME")]
Points = Annotated[str, typer.Argument(metavar="POINTS", help="Their total, or - for a forfeit.")]


@with_flag_groups
def add(
    common: flags.Common,
    tournament: TournamentId,
    players: Annotated[list[str], typer.Argument(metavar="NAME...")],
) -> None:
    """Add players. Online, they are members, or easy, medium or hard."""
    from ginrummy_rules.notation.counts import counted

    async def act(session: "Session", found: "Tournament") -> list[str]:
        in_already = await session.client.tournaments.add(found.id, *players)
        added = f"Added {counted(len(players) - len(in_already), 'player')}."
        if found.status == "running":
            played = any(p.is_decided and p.table for p in found.rounds[-1].pairings)
            sooner = ", or from this one if you run `pair-again`" * (found.at_table and not played)
            added += f" They play from the next round{sooner}."
        lines = [added, *(f"{each} was in already." for each in in_already)]
        if found.at_table and not session.is_private:
            # So that a member's mistyped name is noticed.
            known = {each.player.name for each in found.standings}
            now = (await session.client.tournaments.get(found.id)).standings
            if guests := [e.player.name for e in now if e.is_guest and e.player.name not in known]:
                lines.append(f"As guests, with no account: {', '.join(guests)}.")
        return lines

    change(common, tournament, act)


@with_flag_groups
def remove(common: flags.Common, tournament: TournamentId, player: Player) -> None:
    """Remove a player. They forfeit any match that they are paired for."""

    async def act(session: "Session", found: "Tournament") -> list[str]:
        await session.client.tournaments.remove(found.id, player)
        return [f"{player} is removed."]

    change(common, tournament, act)


@with_flag_groups
def start(
    common: flags.Common, tournament: TournamentId, rounds: Rounds = None, finals: Finals = None
) -> None:
    """Pair the first round. The flags replace those that it was made with."""
    from ginrummy_cli.intents import command_line

    async def act(session: "Session", found: "Tournament") -> list[str]:
        await session.client.tournaments.start(found.id, rounds=rounds, finals=finals)
        if found.status != "open":  # The server takes a second call for a retry.
            raise Failure("That tournament has started already.")
        plays = not found.at_table and any(e.player.name == session.name for e in found.standings)
        to_play = command_line(session, "tournament", "play", found.id)
        return [f"{found.title} has started.", *[f"You are in it, so type: {to_play}"] * plays]

    change(common, tournament, act)


@with_flag_groups
def cancel(common: flags.Common, tournament: TournamentId) -> None:
    """Call a tournament off, and abort its open matches."""

    async def act(session: "Session", found: "Tournament") -> list[str]:
        await session.client.tournaments.cancel(found.id)
        return [f"{found.title} is cancelled."]

    change(common, tournament, act)


@with_flag_groups
def report(
    common: flags.Common,
    tournament: TournamentId,
    winner: Player,
    won: Points,
    loser: Player,
    lost: Points,
    number: Annotated[
        int | None,
        typer.Option("--round", min=1, metavar="N", help="Default: the latest in which they met."),
    ] = None,
    both_lose: Annotated[
        bool, typer.Option("--both-lose", help="Neither turned up. Give - for both totals.")
    ] = False,
) -> None:
    """Enter or correct a match's totals, the winner first."""
    totals = _read_totals(won, lost)
    if both_lose and totals:
        raise WrongUsage("With --both-lose there are no totals; give - for both.")

    async def act(session: "Session", found: "Tournament") -> list[str]:
        reported = await session.client.tournaments.report(
            found.id, winner, loser, totals, both_lose=both_lose, round=number or 0
        )
        how = "{} to {}".format(*totals) if totals else "by forfeit"
        result = (
            f"neither {winner} nor {loser} turned up"
            if both_lose
            else f"{winner} beat {loser}, {how}"
        )
        if both_lose and any(r.knockout_of for r in found.rounds[: reported.round]):
            result += ", so the higher seed goes on"
        again = f"Round {reported.round + 1} is paired again."
        return [f"Round {reported.round}: {result}.", *[again] * reported.paired_again]

    change(common, tournament, act)


@with_flag_groups
def pair_again(common: flags.Common, tournament: TournamentId) -> None:
    """With real cards, pair the round again. It must have no result yet."""

    async def act(session: "Session", found: "Tournament") -> list[str]:
        await session.client.tournaments.pair_again(found.id)
        return [f"Round {found.round} is paired for those who are in now."]

    change(common, tournament, act)


def _read_totals(*typed: str) -> tuple[int, int] | None:
    from ginrummy_rules.errors import quoted

    if all(each.strip() == "-" for each in typed):
        return None
    for each in typed:
        if not re.fullmatch(r"\s*(\d{1,9}|\d{1,3},\d{3})\s*", each):
            raise WrongUsage(f"Give NAME POINTS NAME POINTS; {quoted(each)} is not a total.")
    won, lost = (int(each.replace(",", "")) for each in typed)
    return won, lost
