"""Terms, tickets and matches, in words."""

from collections.abc import Sequence

from ginrummy_cli.text.layout.columns import columns
from ginrummy_cli.text.layout.lines import Line
from ginrummy_cli.text.phrases import when
from ginrummy_client import (
    Clock,
    DealCheck,
    Match,
    Member,
    Rating,
    Report,
    Terms,
    Ticket,
)
from ginrummy_rules.notation.counts import counted
from ginrummy_rules.presets import rules_title
from ginrummy_rules.seats import Seat, other


def clock_phrase(clock: Clock | None) -> str:
    if not (clock and clock.move_seconds):
        return "no clock"
    reserve = f" plus {clock.reserve_seconds} s in reserve" if clock.reserve_seconds else ""
    return f"{clock.move_seconds} s a move{reserve}"


def terms_phrase(terms: Terms) -> str:
    rated = "rated" if terms.rated else "unrated"
    memory = "; from memory" * terms.from_memory
    return f"Rules: {rules_title(terms.rules)}; {clock_phrase(terms.clock)}; {rated}{memory}"


def short_terms(terms: Terms) -> str:
    """For a list: `oklahoma, 60+180, rated`."""
    move, reserve = terms.clock or Clock()
    clock = f"{move}+{reserve}" if move else "no clock"
    extras = ", rated" * terms.rated + ", from memory" * terms.from_memory
    return f"{rules_title(terms.rules)}, {clock}{extras}"


def played_under(match: Match) -> str:
    at_table = f"{rules_title(match.terms.rules)}, real cards"
    return at_table if match.at_table else short_terms(match.terms)


def rating_phrase(rating: Rating | None) -> str:
    return f"{rating.value:.0f} ±{rating.deviation:.0f}" if rating else "unrated"


def member_lines(members: Sequence[Member]) -> list[str]:
    return columns(
        [
            (
                m.player.label,
                rating_phrase(m.player.rating),
                "online" * m.online,
                "organiser" * m.organiser,
            )
            for m in members
        ]
    )


def report_sentence(report: Report) -> str:
    match, totals = report.match, report.match.sheet.totals or (0, 0)
    result = ", ".join(f"{name} {total}" for name, total in zip(match.labels, totals, strict=True))
    rules = rules_title(match.terms.rules)
    return f"{result} ({when(match.started)[:10]}, {rules}), reported by {report.reporter.label}"


def offer_sentence(ticket: Ticket) -> str:
    what = "a rematch" if ticket.rematch_of else "a match"
    owner = f"{ticket.owner.label} ({rating_phrase(ticket.owner.rating)})"
    return f"{owner} offers {what}. {terms_phrase(ticket.terms)}."


def waiting_sentence(ticket: Ticket) -> str:
    if ticket.challenged:
        what = "rematch" if ticket.rematch_of else "challenge"
        return f"Waiting for {ticket.challenged.label} to accept {what} {ticket.id}."
    return f"Waiting for {'your friend' if ticket.kind == 'invite' else 'an opponent'}."


def closed_sentence(ticket: Ticket) -> str:
    """Why a ticket led to no match."""
    if ticket.status == "declined" and ticket.challenged:
        return f"{ticket.challenged.label} declined the challenge."
    how = {"cancelled": "was withdrawn", "expired": "expired"}.get(ticket.status, "was closed")
    return f"The offer {how} before anyone took it."


def deal_check_sentence(check: DealCheck) -> str:
    if check.fault:
        return f"UNFAIR DEAL in game {check.game}! {check.fault}"
    if check.needs_upgrade:
        return f"Game {check.game} is not verified. {check.doubt}"
    if check.doubt:
        return f"The deals match the server's secret. {check.doubt}"
    seen = "that you saw before the first" if check.remembered else "that came with the game"
    return f"Fair deal: {counted(check.hands, 'hand')} verified against the commitment {seen}."


def rating_lines(match: Match) -> list[Line]:
    return [
        Line(f"{player.label} is now rated {rating_phrase(new)} ({new.value - old.value:+.0f}).")
        for player, new in zip(match.players, match.new_ratings or (), strict=False)
        if (old := player.rating)
    ]


def outcome_phrase(match: Match, seat: Seat) -> str:
    """How a match went for one seat: `won 351-0`."""
    status, totals, winner = match.sheet.status, match.sheet.totals, match.sheet.winner
    if not (winner and totals):
        return "voided" if match.voided else "no result" if status == "aborted" else status
    verb = "won" if winner == seat else "lost"
    if status == "forfeited":
        return f"{verb} by forfeit"
    score = f"{totals.of(seat)}-{totals.of(other(seat))}"
    if totals.of(winner) <= totals.of(other(winner)):
        return f"{verb} the race to the target ({score})"
    return f"{verb} {score}"
