"""Tournaments as JSON."""

from typing import Any

from ginrummy_cli.json_output.matches import instant, terms_json
from ginrummy_client import Entrant, Pairing, Tournament, TournamentSummary


def summary_json(tournament: TournamentSummary) -> dict[str, Any]:
    return {
        "id": tournament.id,
        "title": tournament.title,
        "format": tournament.format,
        "status": tournament.status,
        "organiser": tournament.organiser.name,
        "at_table": tournament.at_table,
        "planned_rounds": tournament.planned_rounds or None,
        "finals": tournament.finals or None,
        "entrants": tournament.entrant_count,
        "starts": instant(tournament.starts) if tournament.starts else None,
        "winners": [each.name for each in tournament.winners],
        "note": tournament.note or None,
        **terms_json(tournament.terms),
    }


def listed_json(tournament: TournamentSummary, entrant: Entrant | None) -> dict[str, Any]:
    return summary_json(tournament) | {"entrant": _entrant_json(entrant) if entrant else None}


def tournament_json(tournament: Tournament) -> dict[str, Any]:
    return summary_json(tournament) | {
        "rounds": [list(map(_pairing_json, each.pairings)) for each in tournament.rounds],
        "standings": list(map(_entrant_json, tournament.standings)),
    }


def _pairing_json(pairing: Pairing) -> dict[str, Any]:
    return {
        "players": [each.name for each in pairing.players],
        "winner": pairing.winner.name if pairing.winner else None,
        "totals": pairing.totals,
        "match": pairing.match_id,
        "table": pairing.table,
        "decided": pairing.is_decided,
    }


def _entrant_json(entrant: Entrant) -> dict[str, Any]:
    return {
        "rank": entrant.rank,
        "name": entrant.player.name,
        "wins": entrant.wins,
        "losses": entrant.losses,
        "spread": entrant.spread,
        "tie_break": entrant.tie_break,
        "status": entrant.status,
    }
