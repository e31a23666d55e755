"""Entering a tournament, and withdrawing from it."""

from collections.abc import Sequence

from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.tournaments.setup import FORMATS, check_size
from ginrummy_matchmaker.tournaments.tournament import Tournament, changing, entering, withdrawing
from ginrummy_service.refusals import not_now, try_again


def require_not_over(tournament: Tournament) -> None:
    if tournament.is_over:
        why = "has finished" if tournament.status == "finished" else "was cancelled"
        raise not_now("TOURNAMENT_OVER", f"That tournament {why}.")


def is_in(tournament: Tournament, player_id: str) -> bool:
    return player_id in tournament.entrants and tournament.entrants[player_id].status == "in"


def enter(tournament: Tournament, players: Sequence[stored.Player]) -> list[stored.Entry]:
    """Those who come back keep their record, so missing a round earns nothing."""
    require_not_over(tournament)
    players = [each for each in players if not is_in(tournament, each.id)]
    if _is_leaving_a_match(tournament, players):
        raise try_again("ENGINE_UNAVAILABLE", "The forfeited match is still open; try again.")
    new = sum(each.id not in tournament.entrants for each in players)
    format = tournament.made.format
    if new and not tournament.takes_entries:
        when = "after half its rounds" if format == "swiss" else "once it has started"
        raise not_now("ENTRIES_CLOSED", f"{FORMATS[format].title} takes no new players {when}.")
    check_size(format, len(tournament.entrants) + new)
    return [entering(*players)] if players else []


def _is_leaving_a_match(tournament: Tournament, players: Sequence[stored.Player]) -> bool:
    """Coming back before it is halted would turn the forfeit into an abort."""
    ids = {each.id for each in players}
    return bool(overruled := tournament.overruled) and any(
        each.match_id in overruled and tournament.by_seed[seed].player.id in ids
        for each in tournament.rounds[-1].pairings
        for seed in each.seeds
    )


def withdraw(tournament: Tournament, player_id: str, status: str) -> list[stored.Entry]:
    require_not_over(tournament)
    entrant = tournament.entrants.get(player_id)
    if entrant is None or entrant.status in (status, "removed"):
        return []
    seed, rounds = tournament.seeds[player_id], tournament.rounds
    forfeits = [
        rounds[-1].with_result(each, each.opponent_of(seed))
        for each in tournament.waiting
        if seed in each.seeds
    ]
    return [withdrawing(player_id, status), *(changing(len(rounds), [each]) for each in forfeits)]
