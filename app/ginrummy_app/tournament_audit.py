"""Checking tournaments against their matches."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from ginrummy_matchmaker.matches.match import Match
from ginrummy_matchmaker.tournaments.formats.rounds import Pairing, Round
from ginrummy_matchmaker.tournaments.results import Ended, result_of
from ginrummy_matchmaker.tournaments.tournament import Tournament


def tournament_faults(
    tournaments: Mapping[str, Tournament], matches: Mapping[str, Match], unreadable: Collection[str]
) -> Iterator[str]:
    """`matches` are all those that say they belong to a tournament."""
    for tournament in tournaments.values():
        yield from _pairing_faults(tournament)
        for paired in tournament.rounds:
            for pairing in paired.pairings:
                match_id = pairing.match_id
                if not match_id or match_id in unreadable:
                    continue
                if fault := _match_fault(tournament, paired, pairing, matches.get(match_id)):
                    yield f"Match {match_id} of tournament {tournament.id} {fault}."
    for match in matches.values():
        tournament_id = match.made.tournament_id
        if tournament_id not in tournaments and tournament_id not in unreadable:
            yield f"Match {match.id} is of tournament {tournament_id}, which is not in the store."
        elif (own := tournaments.get(tournament_id)) and not (
            match.is_over or match.id in own.open_matches
        ):
            yield f"Match {match.id} is open, but tournament {own.id} is not waiting for it."


def _pairing_faults(tournament: Tournament) -> Iterator[str]:
    meetings = Counter[frozenset[int]]()
    for number, paired in enumerate(tournament.rounds, 1):
        seeds = [seed for each in paired.pairings for seed in each.seeds]
        if len(seeds) > len(set(seeds)):
            yield f"Tournament {tournament.id} pairs a player twice in round {number}."
        if not paired.knockout_of:
            meetings.update(frozenset(each.seeds) for each in paired.pairings if each.seeds[1:])
    if max(meetings.values(), default=0) > 1:
        yield f"Tournament {tournament.id} has a rematch before its finals."


def _match_fault(
    tournament: Tournament, paired: Round, pairing: Pairing, match: Match | None
) -> str | None:
    if match is None or match.made.tournament_id != tournament.id:
        return "is not in the store"
    if tuple(tournament.seeds.get(each.id) for each in match.made.players) != pairing.seeds:
        return "has other players than were paired"
    is_from_play = pairing.totals and not pairing.reports
    if is_from_play and result_of(paired, pairing, Ended(match.id, match.sheet)) != pairing:
        return "has another result than was counted"
    return None
