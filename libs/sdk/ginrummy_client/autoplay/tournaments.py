"""Playing each round of a tournament as it comes."""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing

from ginrummy_client.autoplay.matches import play_match
from ginrummy_client.client import Client
from ginrummy_client.errors import BotFailed, Refused
from ginrummy_client.models.club import Match
from ginrummy_client.models.tournaments import Entrant, TournamentSummary
from ginrummy_rules.view import Bot

Tell = Callable[[TournamentSummary, Entrant], object]


async def own_matches(
    client: Client, tournament_id: str, tell: Tell = lambda *_: None
) -> AsyncGenerator[str]:
    """The id of each of your matches as it is seated, until the tournament is over.

    It brings you back after a match that you missed. `tell` hears how things stand meanwhile.
    """
    played, is_first = set[str](), True
    while True:
        # Opened again after each match, since what came during one is stale.
        async with aclosing(client.tournaments.follow(tournament_id)) as news:
            async for tournament, own in news:
                if (
                    own is None
                    or own.status == "removed"
                    or (own.status == "left" and not is_first)
                ):
                    raise Refused("NOT_ENTERED", "You are not in that tournament.")
                if tournament.is_over:
                    return
                if tournament.at_table:
                    raise Refused("AT_TABLE", "That tournament is played with real cards.")
                is_first = False
                if own.status != "in":
                    await _come_back(client, tournament_id)
                    break
                if own.match_id and own.match_id not in played:
                    break
                if not own.match_id:  # Until then, their last result is not in.
                    tell(tournament, own)
        if own and own.match_id:
            played.add(own.match_id)
            yield own.match_id


async def _come_back(client: Client, tournament_id: str) -> None:
    try:
        await client.tournaments.join(tournament_id)
    except Refused as refusal:
        if refusal.reason != "TOURNAMENT_OVER":
            raise


async def play_tournament(
    client: Client,
    tournament_id: str,
    bot: Bot,
    on_failure: Callable[[BotFailed], None] | None = None,
) -> list[Match]:
    """Plays a tournament that you have entered to its end, each match as `play_match` does."""
    async with aclosing(own_matches(client, tournament_id)) as match_ids:
        return [await play_match(client, each, bot, on_failure) async for each in match_ids]
