"""PadService: translates calls, and decides nothing."""

from datetime import UTC, datetime
from functools import partial

from ginrummy.v1 import pad_pb2 as api
from ginrummy.v1 import score_pb2
from ginrummy_matchmaker.api.base_servicer import BaseServicer
from ginrummy_matchmaker.api.messages import Messages
from ginrummy_matchmaker.api.paging import page_of
from ginrummy_matchmaker.reports import Report, reports_index
from ginrummy_rules import RulesError, preset
from ginrummy_rules.presets import DEFAULT_PRESET
from ginrummy_rules.record import Record, write_record
from ginrummy_rules.record.pad import Pad, by_deadwood, by_points
from ginrummy_rules.seats import Pair
from ginrummy_service.calls import Call, reads_history
from ginrummy_service.refusals import invalid
from ginrummy_wire.enums import UNKNOWN, word
from ginrummy_wire.rules import read_rules
from ginrummy_wire.scores import write_sheet

_HANDS_A_TURN = 20


class PadServicer(BaseServicer):
    @reads_history
    async def score_pad(self, request: api.ScorePadRequest, call: Call) -> api.ScorePadResponse:
        await self._visitor(call)
        if len(request.players) not in (0, 2):
            raise invalid("BAD_REQUEST", "Name two players, or none.")
        players, started = Pair(*request.players or ("Seat 1", "Seat 2")), _started(request)
        pad = Pad(read_rules(request.rules, preset(request.preset or DEFAULT_PRESET)))
        for start in range(0, len(request.hands), _HANDS_A_TURN):
            hands = request.hands[start : start + _HANDS_A_TURN]
            await call.history.compute(partial(_add, pad, hands))
        record = Record(players, pad.rules, pad.games, started=started)
        return await call.history.compute(
            lambda: api.ScorePadResponse(sheet=write_sheet(pad.sheet), record=write_record(record))
        )

    async def create_report(
        self, request: api.CreateReportRequest, call: Call
    ) -> api.CreateReportResponse:
        reporter = await self._player(call)
        report = await self._matchmaker.reports.create(reporter, request.record, request.players)
        return api.CreateReportResponse(report=(await self._messages(report)).report(report))

    @reads_history
    async def list_reports(
        self, request: api.ListReportsRequest, call: Call
    ) -> api.ListReportsResponse:
        caller = await self._player(call)
        listed = reports_index("" if caller.is_organiser else caller.id)
        ids, token = await page_of(self._matchmaker.store, listed, request, newest_first=True)
        reports = await self._lister(call).messages(Report, ids, Messages.report)
        return api.ListReportsResponse(reports=reports, next_page_token=token)

    async def answer_report(
        self, request: api.AnswerReportRequest, call: Call
    ) -> api.AnswerReportResponse:
        caller = await self._player(call)
        if not request.HasField("confirm"):
            raise invalid("BAD_REQUEST", "Set `confirm` to true, or to false to turn it down.")
        report = await self._matchmaker.reports.answer(caller, request.match_id, request.confirm)
        return api.AnswerReportResponse(report=(await self._messages(report)).report(report))


def _started(request: api.ScorePadRequest) -> datetime | None:
    try:
        return request.start_time.ToDatetime(UTC) if request.HasField("start_time") else None
    except (OverflowError, ValueError):
        raise invalid("BAD_REQUEST", "The start time is not a valid time.") from None


def _add(pad: Pad, hands: list[api.PadHand]) -> None:
    for hand in hands:
        points, counts, end = hand.points, hand.deadwood, word(score_pb2.End, hand.points.end)
        if not hand.WhichOneof("kind") or end == UNKNOWN:
            raise invalid("BAD_REQUEST", "A hand needs its points, or both deadwood counts.")
        try:
            pad.add(
                by_points(points.seat or None, points.points, end, pad.rules, points.doubled)
                if hand.HasField("points")
                else by_deadwood(
                    counts.knocker,
                    counts.knocker_deadwood,
                    counts.defender_deadwood,
                    pad.rules,
                    counts.big_gin,
                    counts.doubled,
                )
            )
        except RulesError as error:
            raise invalid(error.reason, f"Hand {len(pad.hands) + 1}: {error.message}") from None
