"""Matches, tickets, players and profiles."""

from datetime import datetime
from typing import Any

from ginrummy_cli.json_output.sheet import sheet_json
from ginrummy_client import (
    Act,
    Clock,
    Match,
    Member,
    Player,
    Profile,
    Report,
    Terms,
    Ticket,
)
from ginrummy_rules.presets import nearest_preset


def match_json(match: Match) -> dict[str, Any]:
    return sheet_json(match.sheet, match.id, match.names) | {
        "bots": [player.is_bot for player in match.players],
        "rated": match.terms.rated,
        "started": instant(match.started),
        "voided": match.voided,
        "at_table": match.at_table,
        "tournament": match.tournament_id,
    }


def ticket_json(ticket: Ticket) -> dict[str, Any]:
    return {
        "id": ticket.id,
        "kind": ticket.kind,
        "status": ticket.status,
        "owner": player_json(ticket.owner),
        "challenged": player_json(ticket.challenged) if ticket.challenged else None,
        **terms_json(ticket.terms),
        "expires": instant(ticket.expires),
    }


def terms_json(terms: Terms) -> dict[str, Any]:
    preset, changes = nearest_preset(terms.rules)
    return {
        "rules": preset,
        "set": dict(changes),
        "clock": list(terms.clock or Clock()),
        "rated": terms.rated,
        "from_memory": terms.from_memory,
    }


def player_json(player: Player) -> dict[str, Any]:
    value, deviation = (round(each, 1) for each in player.rating) if player.rating else (None, None)
    return {
        "name": player.name,
        "bot": player.is_bot,
        "rating": value,
        "deviation": deviation,
        "provisional": player.is_provisional,
    }


def profile_json(profile: Profile) -> dict[str, Any]:
    counts = {key: value for key, value in vars(profile).items() if key != "player"}
    return player_json(profile.player) | counts


def member_json(member: Member) -> dict[str, Any]:
    more = {"online": member.online, "organiser": member.organiser}
    return player_json(member.player) | more | {"joined": instant(member.joined)}


def report_json(report: Report) -> dict[str, Any]:
    return match_json(report.match) | {"reporter": report.reporter.name, "report": report.status}


def act_json(act: Act) -> dict[str, Any]:
    return {
        "time": instant(act.time),
        "organiser": act.organiser.name if act.organiser else None,
        "kind": act.kind,
        "members": [each.name for each in act.members],
        "match": act.match_id,
        "detail": act.detail,
    }


def instant(time: datetime) -> str:
    return time.isoformat(timespec="seconds").replace("+00:00", "Z")
