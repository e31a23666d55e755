"""Tournaments, in words and tables."""

from collections.abc import Sequence

from ginrummy_cli.text.layout.columns import columns
from ginrummy_cli.text.layout.lines import BLANK, Line, row
from ginrummy_cli.text.matches import terms_phrase
from ginrummy_cli.text.phrases import when
from ginrummy_client import Entrant, Pairing, Tournament, TournamentSummary
from ginrummy_rules.notation.counts import counted
from ginrummy_rules.presets import rules_title

_FORMATS = {"round-robin": "Round robin", "swiss": "Swiss", "knockout": "Knockout"}
_TIE_BREAKS = {"round-robin": "Among tied", "swiss": "Opp. wins"}
_KNOCKOUT_ROUNDS = {2: "Final", 4: "Semi-finals", 8: "Quarter-finals"}
_STATUSES = {"in": "", "absent": "did not turn up", "left": "left", "removed": "removed"}


def format_phrase(tournament: TournamentSummary) -> str:
    words = _FORMATS.get(tournament.format, "Tournament")
    if tournament.format == "swiss" and tournament.planned_rounds:
        words += f" of {counted(tournament.planned_rounds, 'round')}"
    finals = f" with finals for {tournament.finals}" * bool(tournament.finals)
    return f"{words}{finals}{', real cards' * tournament.at_table}"


def status_phrase(tournament: TournamentSummary) -> str:
    if tournament.status == "open":
        return f"starts {when(tournament.starts)}" if tournament.starts else "open for entries"
    if tournament.status == "running":
        number, planned = tournament.round, tournament.planned_rounds
        return f"in round {number} of {planned}" if number <= planned else "in the finals"
    winners = " and ".join(each.label for each in tournament.winners)
    return f"won by {winners}" if winners else tournament.status


def list_lines(found: Sequence[tuple[TournamentSummary, Entrant | None]]) -> list[str]:
    return columns(
        [
            (t.id, t.title, format_phrase(t), status_phrase(t), _part_phrase(t, entrant))
            for t, entrant in found
        ]
    )


def _part_phrase(tournament: TournamentSummary, entrant: Entrant | None) -> str:
    if entrant and tournament.status in ("running", "finished"):
        return f"place {entrant.rank} of {tournament.entrant_count}"
    return "joined" if entrant else counted(tournament.entrant_count, "player")


def heading_lines(tournament: TournamentSummary) -> list[Line]:
    terms = tournament.terms
    rules = f"Rules: {rules_title(terms.rules)}" if tournament.at_table else terms_phrase(terms)
    status = status_phrase(tournament)
    lines = [
        Line(f"{tournament.title} ({tournament.id})", role="title"),
        Line(f"{format_phrase(tournament)}, by {tournament.organiser.label}. {rules}."),
        Line(f"{status[0].upper()}{status[1:]}. {tournament.note}".strip()),
    ]
    if due := tournament.next_round_time:
        lines.append(Line(f"The next round starts at {due.astimezone():%H:%M:%S}."))
    return lines


def tournament_lines(tournament: Tournament) -> list[Line]:
    lines = heading_lines(tournament)
    for number in range(1, len(tournament.rounds) + 1):
        lines += [BLANK, *round_lines(tournament, number)]
    return [*lines, BLANK, *map(row, standings_lines(tournament))]


def round_title(tournament: Tournament, number: int) -> str:
    name = _KNOCKOUT_ROUNDS.get(tournament.rounds[number - 1].knockout_of)
    return f"Round {number}: {name}" if name else f"Round {number}"


def by_table(tournament: Tournament, number: int) -> list[Pairing]:
    """A round's pairings, with the byes last."""
    return sorted(tournament.rounds[number - 1].pairings, key=lambda each: each.table is None)


def round_lines(tournament: Tournament, number: int) -> list[Line]:
    pairings = pairing_lines(by_table(tournament, number))
    return [row(round_title(tournament, number), "heading"), *map(row, pairings)]


def pairing_lines(pairings: Sequence[Pairing]) -> list[str]:
    rows = [(each.table or "", result_phrase(each), each.match_id or "") for each in pairings]
    return columns(rows, indent="  ")


def result_phrase(pairing: Pairing) -> str:
    if pairing.withdrawn:
        return f"{pairing.players[0].label} wins, since {pairing.withdrawn.label} withdrew"
    if len(pairing.players) == 1:
        return f"{pairing.players[0].label} {'has a bye' if pairing.winner else 'sits out'}"
    order = -1 if pairing.winner == pairing.players[1] else 1
    first, second = (each.label for each in pairing.players[::order])
    if not pairing.winner:
        return f"{first} and {second} both lost" if pairing.is_decided else f"{first} v {second}"
    how = "{} to {}".format(*pairing.totals[::order]) if pairing.totals else "by forfeit"
    return f"{first} beat {second}, {how}"


def standings_lines(tournament: Tournament) -> list[str]:
    """A heading, and a line for each player."""
    if tournament.status == "open":
        names = columns([(each.seed, each.player.label) for each in tournament.standings], "  ")
        return [counted(tournament.entrant_count, "player"), *names]
    tie_break = _TIE_BREAKS.get(tournament.format)
    rows = [
        (
            each.rank,
            each.player.label,
            each.wins,
            each.losses,
            *[each.tie_break] * bool(tie_break),
            f"{each.spread:+}" if each.spread else 0,
            _STATUSES.get(each.status, "withdrawn"),
        )
        for each in tournament.standings
    ]
    return columns([("", "Player", "Won", "Lost", *filter(None, [tie_break]), "Spread", ""), *rows])


def waiting_line(tournament: TournamentSummary, own: Entrant) -> Line:
    if tournament.status == "open":
        start = f", at {when(tournament.starts)}" if tournament.starts else ""
        return Line(f"Waiting for {tournament.title} to start{start}.")
    record = f"You have won {own.wins} and lost {own.losses}"
    return Line(f"{record}. Waiting for the end of round {tournament.round}.")
