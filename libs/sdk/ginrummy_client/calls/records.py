"""Fetching matches' records, and reporting those of matches played with real cards."""

from typing import NamedTuple

from ginrummy.v1 import matchmaker_pb2, pad_pb2
from ginrummy_client.calls.base import BaseCalls
from ginrummy_client.compatibility import UpgradeNeeded, read_each
from ginrummy_client.errors import Refused
from ginrummy_client.models.club import Match, Report, read_report
from ginrummy_client.verification import needs_upgrade
from ginrummy_rules.events import Event
from ginrummy_rules.record import Record, read_record, write_record
from ginrummy_rules.seats import Pair
from ginrummy_wire.limits import LONGEST_REPORT, REPORT_TOO_LONG


class Replay(NamedTuple):
    match: Match
    record: Record  # The finished games, with all cards open.
    in_progress: tuple[Event, ...]  # The game still being played, as the caller may see it.


class RecordCalls(BaseCalls):
    async def replay(self, match_id: str) -> Replay:
        match, assignment = await self._servers.match(match_id, self.token)
        if match.at_table:
            return Replay(match, read_record((await self.record_text(match.id)).encode()), ())
        found = [await self._servers.events(assignment, each) for each in match.game_ids]
        in_progress = () if match.is_over else found.pop().in_order
        if any(needs_upgrade(match, *numbered) for numbered in enumerate(found, 1)):
            raise UpgradeNeeded("The match holds something that this version does not know")
        games = tuple(each.in_order for each in found)
        bots = Pair(*(player.is_bot for player in match.players))
        record = Record(
            match.names, match.terms.rules, games, match.id, match.started, match.ended, bots
        )
        return Replay(match, record, in_progress)

    async def record_text(self, match_id: str) -> str:
        """The text of a match's record, with its finished games."""
        return str((await self._ask(matchmaker_pb2.GetRecordRequest(match_id=match_id))).record)

    async def report(self, record: Record) -> Report:
        """Offers a finished match between two members for their history."""
        if len(text := write_record(record).encode()) > LONGEST_REPORT:
            raise Refused("BAD_RECORD", REPORT_TOO_LONG)
        return read_report((await self._ask(pad_pb2.CreateReportRequest(record=text))).report)

    async def reports(self, limit: int = 20) -> list[Report]:
        """Those that wait for an answer: yours, or for an organiser all."""
        found = await self._pages(pad_pb2.ListReportsRequest(), "reports", limit)
        return read_each(read_report, found)

    async def answer_report(self, match_id: str, *, confirm: bool) -> Report:
        request = pad_pb2.AnswerReportRequest(match_id=match_id, confirm=confirm)
        return read_report((await self._ask(request)).report)
