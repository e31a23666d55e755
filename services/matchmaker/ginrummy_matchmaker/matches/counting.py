"""Putting a match into its players' ratings and records, and taking it out again."""

import asyncio
from collections.abc import AsyncIterator

from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.matches.match import Match
from ginrummy_matchmaker.players.ratings import new_ratings
from ginrummy_matchmaker.players.standings import Rivalry, Standing, add_detail
from ginrummy_matchmaker.repository import Repository, Transaction
from ginrummy_rules import Sheet
from ginrummy_rules.seats import SEATS, other


async def count(
    repository: Repository, transaction: Transaction, match: Match, sheet: Sheet
) -> list[stored.Rating]:
    """Adds a match that has a winner. Gives both ratings afterwards, if it is rated."""
    players, load, now = match.made.players, repository.load_unless_lost, transaction.time_ms
    standings = await asyncio.gather(*(load(Standing, player.id) for player in players))
    rivalries = await _rivalries(repository, match)
    before = [standing.rating for standing in standings if standing]
    is_rated = match.made.terms.rated and len(before) == len(players)
    earlier = max((each.rated_today(now) for each in rivalries if each), default=0)
    ratings = new_ratings(before, match.rules, sheet, earlier) if is_rated else [None, None]
    # A forfeit that paid nothing must not make the pair's next match count for less.
    rated_at = now if all(ratings) else 0
    for seat, player, standing, rivalry, rating in zip(
        SEATS, players, standings, rivalries, ratings, strict=True
    ):
        if player.kind == "house_bot":
            continue  # It keeps no record: all its matches would contend for the one stream.
        if standing:
            transaction.add(standing, standing.counting(match.id, player, seat, sheet, rating))
        if rivalry:
            opponent, won = players[other(seat) - 1], sheet.winner == seat
            transaction.add(rivalry, rivalry.counting(match.id, opponent, won, rated_at))
    return [new or old for new, old in zip(ratings, before, strict=True)] if is_rated else []


async def uncount(repository: Repository, transaction: Transaction, match: Match) -> None:
    rivalries = await _rivalries(repository, match)
    for seat, player, rivalry in zip(SEATS, match.made.players, rivalries, strict=True):
        step = None
        async for before, latest in _steps(repository, player.id):
            if latest.totals.match_id == match.id:
                step = before, latest
            elif latest.totals.voided_id == match.id:
                step = None  # Another call has just voided it, so this write will conflict.
        if step:
            transaction.add(latest, latest.uncounting(seat, match.sheet, *step))
        if rivalry and rivalry.exists:
            transaction.add(rivalry, rivalry.uncounting(match.sheet.winner == seat))


async def count_detail(repository: Repository, transaction: Transaction, player_id: str) -> None:
    """Adds the totals that version 1.0.0 did not keep, from the matches that it counted."""
    detail, latest = stored.Detail(), Standing(player_id)
    async for before, latest in _steps(repository, player_id):
        match_id = latest.totals.match_id
        for match in await repository.load_readable(Match, [match_id] if match_id else []):
            if (seat := match.seat_of(player_id)) and not match.is_voided:
                rated = latest.totals.rated_matches > before.totals.rated_matches
                add_detail(detail, match.id, seat, match.sheet, rated, 1)
    if not latest.has_detail:
        transaction.add(latest, latest.detailing(detail))


async def _rivalries(repository: Repository, match: Match) -> list[Rivalry | None]:
    first, second = (player.id for player in match.made.players)
    ids = f"{first}-{second}", f"{second}-{first}"
    return await asyncio.gather(*(repository.load_unless_lost(Rivalry, each) for each in ids))


async def _steps(
    repository: Repository, player_id: str
) -> AsyncIterator[tuple[Standing, Standing]]:
    """A standing before and after each of its entries."""
    before = Standing(player_id)
    while piece := await repository.store.read(before.name, before.tip, limit=64):
        for entry in piece:
            yield before, (before := before.reading(*entry))
