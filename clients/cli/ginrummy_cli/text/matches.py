"""Terms, tickets, matches and standings, in words and in JSON."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from rich.cells import cell_len, set_cell_size

from ginrummy_cli.output import as_text
from ginrummy_cli.text.phrases import counted, wrapped
from ginrummy_cli.text.sheet import BONUS_NAMES, sheet_json
from ginrummy_client import (
    Clock,
    DealCheck,
    HeadToHead,
    Match,
    Player,
    Profile,
    Rating,
    Terms,
    Ticket,
)
from ginrummy_rules.presets import nearest_preset, rules_title
from ginrummy_rules.seats import Seat, other


def clock_phrase(clock: Clock | None) -> str:
    if not (clock and clock.move_seconds):
        return "untimed"
    reserve = f" plus {clock.reserve_seconds} s in reserve" if clock.reserve_seconds else ""
    return f"{clock.move_seconds} s a move{reserve}"


def terms_phrase(terms: Terms) -> str:
    rated = "rated" if terms.rated else "casual"
    return f"Rules: {rules_title(terms.rules)}; {clock_phrase(terms.clock)}; {rated}"


def short_terms(terms: Terms) -> str:
    """For a list: `oklahoma, 60+180, rated`."""
    move, reserve = terms.clock or Clock()
    clock = f"{move}+{reserve}" if move else "untimed"
    return f"{rules_title(terms.rules)}, {clock}{', rated' if terms.rated else ''}"


def rating_phrase(rating: Rating | None) -> str:
    return f"{rating.value:.0f} ±{rating.deviation:.0f}" if rating else "unrated"


def offer_lines(ticket: Ticket) -> list[str]:
    what = "a rematch" if ticket.rematch_of else "a match"
    owner = f"{ticket.owner.label} ({rating_phrase(ticket.owner.rating)})"
    return wrapped(f"{owner} offers {what}. {terms_phrase(ticket.terms)}.")


def waiting_sentence(ticket: Ticket) -> str:
    if ticket.challenged:
        return f"Waiting for {ticket.challenged.label} to accept challenge {ticket.id}."
    return f"Waiting for {'your friend' if ticket.kind == 'invite' else 'an opponent'}."


def closed_sentence(ticket: Ticket) -> str:
    """Why a ticket led to no match."""
    if ticket.status == "declined" and ticket.challenged:
        return f"{ticket.challenged.label} declined the challenge."
    how = "was withdrawn" if ticket.status == "cancelled" else "expired"
    return f"The offer {how} before anyone took it."


def deal_check_sentence(check: DealCheck) -> str:
    if check.fault:
        return f"UNFAIR DEAL in game {check.game}! {check.fault}"
    if check.doubt:
        return f"The deals match the server's secret. {check.doubt}"
    seen = "that you saw before the first" if check.remembered else "that came with the game"
    return f"Fair deal: {counted(check.hands, 'hand')} verified against the commitment {seen}."


def rating_lines(match: Match) -> list[str]:
    return [
        f"{player.label} is now rated {rating_phrase(new)} ({new.value - old.value:+.0f})."
        for player, new in zip(match.players, match.new_ratings or (), strict=False)
        if (old := player.rating)
    ]


def outcome_phrase(match: Match, seat: Seat) -> str:
    """How a match went for one seat: `won 351-0`."""
    status, totals, winner = match.sheet.status, match.sheet.totals, match.sheet.winner
    if not (winner and totals):
        return status
    how = " by forfeit" if status == "forfeited" else ""
    return f"{'won' if winner == seat else 'lost'} {totals.of(seat)}-{totals.of(other(seat))}{how}"


def profile_lines(profile: Profile, rivals: Sequence[HeadToHead]) -> list[str]:
    rated = f"{rating_phrase(profile.player.rating)} after {profile.rated_matches} rated"
    rows: list[tuple[str, object]] = [
        ("Rating", rated if profile.rated_matches else "none yet"),
        ("Matches", f"{profile.wins} won, {profile.losses} lost"),
        ("Hands won", profile.hands_won),
        ("Gins", profile.gins),
        ("Undercuts", profile.undercuts),
    ]
    rows += [(name, profile.bonuses.get(kind, 0)) for kind, name in BONUS_NAMES.items()]
    lines = [profile.player.label, *columns(rows, indent="  ")]
    records = [(each.opponent.label, f"{each.wins} won", f"{each.losses} lost") for each in rivals]
    return lines + (["Head to head", *columns(records, indent="  ")] if records else [])


def columns(rows: Sequence[Sequence[object]], indent: str = "") -> list[str]:
    """Rows lined up, counting a wide character as two."""
    cells = [[as_text(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    return [indent + "  ".join(map(set_cell_size, row, widths)).rstrip() for row in cells]


def match_json(match: Match) -> dict[str, Any]:
    return sheet_json(match.sheet, match.id, match.names) | {
        "bots": [player.is_bot for player in match.players],
        "rated": match.terms.rated,
        "started": _instant(match.started),
    }


def ticket_json(ticket: Ticket) -> dict[str, Any]:
    preset, changes = nearest_preset(ticket.terms.rules)
    return {
        "id": ticket.id,
        "kind": ticket.kind,
        "status": ticket.status,
        "owner": player_json(ticket.owner),
        "challenged": player_json(ticket.challenged) if ticket.challenged else None,
        "rules": preset,
        "set": dict(changes),
        "clock": list(ticket.terms.clock or Clock()),
        "rated": ticket.terms.rated,
        "expires": _instant(ticket.expires),
    }


def player_json(player: Player) -> dict[str, Any]:
    value, deviation = (round(each, 1) for each in player.rating) if player.rating else (None, None)
    return {"name": player.name, "bot": player.is_bot, "rating": value, "deviation": deviation}


def profile_json(profile: Profile) -> dict[str, Any]:
    counts = {key: value for key, value in vars(profile).items() if key != "player"}
    return player_json(profile.player) | counts


def _instant(time: datetime) -> str:
    return time.isoformat(timespec="seconds").replace("+00:00", "Z")
