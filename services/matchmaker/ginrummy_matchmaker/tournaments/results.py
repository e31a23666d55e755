"""Results: from matches that have ended, and from the organiser."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.terms import rules_of
from ginrummy_matchmaker.tournaments.entries import require_not_over
from ginrummy_matchmaker.tournaments.formats import knockout
from ginrummy_matchmaker.tournaments.formats.rounds import Pairing, Round
from ginrummy_matchmaker.tournaments.tournament import (
    Tournament,
    changing,
    entering,
    keeping_rounds,
    withdrawing,
)
from ginrummy_rules import Sheet
from ginrummy_rules.errors import quoted
from ginrummy_rules.seats import SEATS, Seat
from ginrummy_service.refusals import invalid, not_now

MOST_POINTS = 100_000
_REPORTS_KEPT = 8  # So that a late retry does not undo a correction.


class Ended(NamedTuple):
    """A match that is over."""

    match_id: str
    sheet: Sheet
    left_by: Sequence[Seat] = ()  # Who aborted it before its first deal.


class ReportedResult(NamedTuple):
    """The organiser's word on a pairing. The winner comes first."""

    id: str
    names: Sequence[str]
    totals: Sequence[int]
    both_lose: bool = False
    round: int = 0


def result_of(paired: Round, pairing: Pairing, ended: Ended) -> Pairing:
    _, sheet, left_by = ended
    stayed = [seat for seat in SEATS if left_by and seat not in left_by]
    seat = sheet.winner or next(iter(stayed), None)
    totals = sheet.totals if sheet.status == "finished" else None
    return paired.with_result(pairing, pairing.seeds[seat - 1] if seat else 0, totals or ())


def count_matches(tournament: Tournament, ended: Sequence[Ended]) -> Iterator[stored.Entry]:
    by_id, results = {each.match_id: each for each in ended}, []
    for pairing in tournament.waiting:
        if match := by_id.get(pairing.match_id):
            results.append(result_of(tournament.rounds[-1], pairing, match))
            for seat in _absent_from(match):
                yield withdrawing(tournament.by_seed[pairing.seeds[seat - 1]].player.id, "absent")
    yield changing(len(tournament.rounds), results, by_id)


def _absent_from(match: Ended) -> Sequence[Seat]:
    ending = match.sheet.games[-1].ending if match.sheet.games else None
    if ending is None or ending.cause != "absent":
        return ()
    return [ending.seat] if ending.seat else match.left_by or SEATS


def find_pairing(
    tournament: Tournament, seeds: Sequence[int], report: ReportedResult
) -> tuple[int, Pairing]:
    """The pairing that a report is about, and the number of its round."""
    if tournament.status == "cancelled":
        require_not_over(tournament)
    found = [
        (number, pairing)
        for number, each in enumerate(tournament.rounds, 1)
        if report.round in (0, number)
        and (pairing := each.pairing_of(seeds[0]))
        and pairing.opponent_of(seeds[0]) == seeds[1]
    ]
    if not found:
        when = (
            f"were not paired in round {report.round}" if report.round else "have not been paired"
        )
        raise not_now("NOT_PAIRED", f"{' and '.join(map(quoted, report.names))} {when}.")
    # The two may meet again in the finals, which a late retry must not be taken for.
    return next((each for each in found if report.id in each[1].reports), found[-1])


def check_report(tournament: Tournament, report: ReportedResult) -> None:
    totals = report.totals
    if len(report.names) != 2 or len(totals) not in ((0,) if report.both_lose else (0, 2)):
        raise invalid(
            "BAD_RESULT", "A result has two names, and two totals unless it is a forfeit."
        )
    if max(totals, default=0) > MOST_POINTS:
        raise invalid("BAD_RESULT", f"A total is at most {MOST_POINTS:,}.")
    rules = rules_of(tournament.made.terms)
    if totals and totals[0] < totals[1] and (rules.winner == "tally" or rules.adds_up_games):
        raise invalid(
            "BAD_RESULT",
            f"The winner comes first, and under these rules {totals[0]} cannot beat {totals[1]}.",
        )


def set_result(
    tournament: Tournament, seeds: Sequence[int], report: ReportedResult
) -> list[stored.Entry]:
    number, old = find_pairing(tournament, seeds, report)
    totals = report.totals if old.seeds[0] == seeds[0] else report.totals[::-1]
    new = tournament.rounds[number - 1].with_result(
        old, 0 if report.both_lose else seeds[0], totals
    )
    if report.id in old.reports or (new == old and old.reports):
        return []
    entries = [changing(number, [new._replace(reports=(*old.reports, report.id)[-_REPORTS_KEPT:])])]
    if tournament.made.at_table:
        _require_no_results(tournament, after=number)
        return (
            [keeping_rounds(number), *entries]
            if _decides_next(tournament, number, old, new)
            else entries
        )
    winner = tournament.by_seed[seeds[0]]
    if winner.status == "absent" and not (report.both_lose or tournament.is_over):
        entries.append(entering(winner.player))
    return entries


def _decides_next(tournament: Tournament, number: int, old: Pairing, new: Pairing) -> bool:
    """People may have sat down already, so a slip in the totals moves them only in the finals."""
    this, *later = tournament.rounds[number - 1 :]
    if new.winner != old.winner:
        return bool(later) or tournament.is_over
    return bool(later) and later[0].knockout_of > this.knockout_of


def mend_bracket(tournament: Tournament, number: int, slot: int) -> list[stored.Entry]:
    """After a correction online: the right winner goes on, unless the next match has a result."""
    rounds = tournament.rounds
    if tournament.is_over or number != len(rounds) - 1 or not rounds[number - 1].knockout_of:
        return []
    due = knockout.next_round(rounds[:number], tournament.progress.active)
    return [
        changing(number + 1, [new])
        for old in rounds[-1].pairings
        if old.slot == (slot + 1) // 2 and not (old.is_decided and len(old.seeds) == 2)
        for new in due.pairings
        if new.slot == old.slot and new.seeds != old.seeds
    ]


def pair_again(tournament: Tournament) -> list[stored.Entry]:
    require_not_over(tournament)
    if not (tournament.made.at_table and tournament.rounds):
        raise not_now("NOT_PAIRED", "Only a round with real cards can be paired again, once it is.")
    _require_no_results(tournament, after=len(tournament.rounds) - 1)
    return [keeping_rounds(len(tournament.rounds) - 1)]


def _require_no_results(tournament: Tournament, after: int) -> None:
    for number, each in enumerate(tournament.rounds[after:], after + 1):
        if any(pairing.reports for pairing in each.pairings):
            raise not_now(
                "ROUND_HAS_RESULT", f"It is too late for that: round {number} has a result."
            )
