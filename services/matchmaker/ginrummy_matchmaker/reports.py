"""Matches played with real cards: reported by one person, and counted once another confirms."""

import asyncio
import hashlib
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from datetime import UTC
from typing import Self

from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.ids import MATCH_LENGTH, as_meant, checked_id, id_from
from ginrummy_matchmaker.matches.counting import count
from ginrummy_matchmaker.matches.match import Match, settling
from ginrummy_matchmaker.organising.acts import log_act
from ginrummy_matchmaker.players.account import Account
from ginrummy_matchmaker.players.accounts import Accounts
from ginrummy_matchmaker.repository import Repository, Stream, Transaction, index
from ginrummy_rules.errors import quoted
from ginrummy_rules.options import spelled_options
from ginrummy_rules.record import BadRecord, Record, read_record
from ginrummy_rules.record.writing import body_lines
from ginrummy_rules.scoring.settlement import settle_match
from ginrummy_service.limits import RateLimiter
from ginrummy_service.refusals import forbidden, invalid, not_found, not_now, over_limit
from ginrummy_service.store.entries import Listing, Room
from ginrummy_wire.limits import LONGEST_REPORT, REPORT_TOO_LONG
from ginrummy_wire.times import DAY_MS

MOST_OPEN = 50  # From one reporter.
REPORTS_AN_HOUR = 300

_THREAD = ThreadPoolExecutor(1)  # Reading a record plays every move in it.


def reports_index(player_id: str = "") -> str:
    return index("reports", player_id)


@dataclass(frozen=True)
class Report(Stream):
    """Its id is the one that its match will have."""

    KIND = "report"

    reported: stored.Reported = field(default_factory=stored.Reported)
    match: Match = field(default_factory=lambda: Match(""))
    time_ms: int = 0
    status: str = ""

    def after(self, entry: stored.Entry) -> Self | None:
        if entry.HasField("reported") and (match := Match(self.id).at_table(entry.reported.match)):
            return replace(
                self, reported=entry.reported, match=match, time_ms=entry.time_ms, status="open"
            )
        if entry.HasField("report_answered"):
            confirmed = entry.report_answered.confirmed
            return replace(self, status="confirmed" if confirmed else "declined")
        return None

    def listings(self) -> set[Listing]:
        if self.status != "open":
            return set()
        indexes = {reports_index(), *(reports_index(each.id) for each in self.players())}
        indexes.add(index("reporting", self.reported.reporter.id))
        return {Listing(each, f"{self.time_ms:014} {self.id}") for each in indexes}

    def players(self) -> Iterable[stored.Player]:
        return [self.reported.reporter, *self.match.players()]


class Reports:
    def __init__(self, repository: Repository, accounts: Accounts) -> None:
        self._repository, self._accounts = repository, accounts
        self._rate = RateLimiter(REPORTS_AN_HOUR, 3600)

    async def create(self, reporter: Account, data: bytes, names: Sequence[str]) -> Report:
        if len(data) > LONGEST_REPORT:
            raise invalid("BAD_RECORD", REPORT_TOO_LONG)
        if not self._rate.try_take(reporter.id):
            raise over_limit(
                "TOO_MANY_REPORTS", f"You can report {REPORTS_AN_HOUR} matches an hour."
            )
        record, played = await asyncio.wrap_future(_THREAD.submit(_read, data))
        played.made.players.extend(await self._players(reporter, names or record.players))
        await self._require_not_from_here(record)
        # The same match gives the same id, so that sending it twice counts it once.
        ids = " ".join(each.id for each in played.made.players)
        same = f"{ids} {played.started_ms} {played.record}"
        report_id = id_from(hashlib.sha256(same.encode()).digest(), MATCH_LENGTH)
        now = self._repository.store.now()
        if played.started_ms > now + DAY_MS:
            raise invalid("BAD_RECORD", "The record's date, `started`, is in the future.")
        played.started_ms = played.started_ms or now

        async def work(transaction: Transaction) -> Report:
            report = await self._repository.load(Report, report_id)
            if report.status in ("open", "confirmed"):
                return report
            room = Room(index("reporting", reporter.id), MOST_OPEN)
            if await self._repository.store.count(room.index_name) >= MOST_OPEN:
                raise over_limit(
                    "TOO_MANY_REPORTS", f"You have {MOST_OPEN} reports waiting already."
                )
            transaction.needs.append(room)
            reported = stored.Reported(reporter=reporter.player, match=played)
            return transaction.add(report, stored.Entry(reported=reported))

        return await self._repository.atomically(reporter.id, work)

    async def answer(self, caller: Account, match_id: str, confirmed: bool) -> Report:
        report_id = checked_id(match_id, "a report's id")

        async def work(transaction: Transaction) -> Report:
            report = await self._repository.load(Report, report_id)
            is_own = caller.id == report.reported.reporter.id
            is_concerned = any(each.id == caller.id for each in report.players())
            if not report.exists or not (is_concerned or caller.is_organiser):
                raise not_found("NO_SUCH_REPORT", f"You have no report {quoted(match_id.strip())}.")
            if report.status == ("confirmed" if confirmed else "declined"):
                return report
            if report.status != "open":
                raise not_now("REPORT_CLOSED", f"That report has been {report.status} already.")
            if not is_concerned or (is_own and confirmed):
                if not caller.is_organiser:
                    raise forbidden("NOT_YOURS", "Your opponent or an organiser must confirm it.")
                kind = "report_confirmed" if confirmed else "report_declined"
                log_act(transaction, caller, kind, report.match.players(), match_id=report.id)
            if confirmed:
                played = stored.Entry(played_at_table=report.reported.match)
                match = transaction.add(Match(report.id), played)
                await count(self._repository, transaction, match, match.sheet)
            answered = stored.ReportAnswered(confirmed=confirmed)
            return transaction.add(report, stored.Entry(report_answered=answered))

        return await self._repository.atomically(caller.id, work)

    async def _players(self, reporter: Account, names: Sequence[str]) -> list[stored.Player]:
        if len(names) != 2:
            raise invalid("BAD_REQUEST", "Name two players, or none to take the record's.")
        first, second = [await self._accounts.registered(name) for name in names]
        if first.id == second.id:
            raise invalid("BAD_NAME", "A match needs two different players.")
        if reporter.id not in (first.id, second.id) and not reporter.is_organiser:
            raise forbidden("NOT_YOURS", "Only its players or an organiser can report a match.")
        for each in (first, second):
            if each.banned:
                name = quoted(each.player.name)
                raise not_now("OPPONENT_BANNED", f"{name} is banned.")
        return [first.player, second.player]

    async def _require_not_from_here(self, record: Record) -> None:
        match_id = as_meant(record.id or "")
        is_an_id = len(match_id) == MATCH_LENGTH and match_id.isascii() and match_id.isalnum()
        if is_an_id and (await self._repository.load(Match, match_id)).exists:
            raise not_now("ALREADY_COUNTED", f"Match {match_id} is in this club's history already.")


def _read(data: bytes) -> tuple[Record, stored.PlayedAtTable]:
    try:
        record = read_record(data)
    except BadRecord as fault:
        raise invalid("BAD_RECORD", fault.message) from None
    if not record.sheet.winner:
        raise not_now("MATCH_NOT_OVER", "That match has no winner, so it cannot be reported.")
    rules, games, started = record.rules, record.sheet.games, record.started
    if started and started.year <= 1970:
        raise invalid("BAD_RECORD", "The record's date, `started`, must be after 1970.")
    started = started and started.replace(tzinfo=started.tzinfo or UTC)
    sheets = (settle_match(rules, games[:number]) for number in range(1, len(games) + 1))
    return record, stored.PlayedAtTable(
        made=stored.MatchMade(terms=stored.Terms(rules=spelled_options(rules))),
        games=[settling(sheet, []).game_settled for sheet in sheets],
        started_ms=int(started.timestamp() * 1000) if started else 0,
        record="\n".join(body_lines(record)),
    )
