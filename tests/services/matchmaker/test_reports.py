"""The score pad, and matches from real tables."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from ginrummy_app.audit import audit
from ginrummy_client import Terms
from ginrummy_rules.record import read_record
from ginrummy_wire.scores import read_sheet
from tests.support.calls import request_for
from tests.support.club import reason, refusal
from tests.support.pads import at_table
from tests.support.processes import ROOT

MARCH = datetime(2026, 3, 6, 19, tzinfo=UTC)


def knock(knocker, own, theirs, **more):
    counts = {"knocker": knocker, "knocker_deadwood": own, "defender_deadwood": theirs}
    return {"deadwood": counts | more}


async def test_a_pad_pays_every_bonus_and_its_record_reads_back(club):
    await club.host()
    hands = [knock(1, 4, 27), knock(1, 9, 7), {"points": {}}, knock(1, 0, 12, doubled=True)]
    hands += [{"points": {"seat": 1, "points": 60}}]
    request = request_for("ScorePad", preset="oklahoma", hands=hands, players=["ann", 'b"ob'])
    answer = await club.raw()("ScorePad", request)
    sheet = read_sheet(answer.sheet)
    assert [hand.points for hand in sheet.games[0].hands] == [
        (23, 0),
        (0, 27),
        (0, 0),
        (74, 0),
        (60, 0),
    ]
    assert sheet.totals == (157 + 100 + 3 * 25, 27 + 25)
    record = read_record(answer.record)
    assert (record.sheet, record.players) == (sheet, ("ann", 'b"ob'))


@pytest.mark.parametrize(
    "hands",
    [
        [knock(1, 10, 20)],
        [knock(3, 1, 20)],
        [knock(1, 1, 101)],
        [knock(1, 0, 9, big_gin=True)],
        [knock(1, 0, 9, doubled=True)],
        [{}],
        [{"points": {"points": 5}}],
        [{"points": {"seat": 1, "points": 255}}],
        [{"points": {"seat": 1, "points": 100}}] * 2,
        [{"points": {}}] * 501,
    ],
)
async def test_a_hand_that_cannot_be_is_refused(club, hands):
    await club.host()
    call = club.raw()("ScorePad", request_for("ScorePad", hands=hands))
    assert (await refusal(call))[0] == "INVALID_ARGUMENT"


async def test_a_report_counts_once_and_only_when_the_opponent_confirms(club):
    first, second = await club.host(), await club.host()
    ann, bob = await club.player("ann", first), await club.player("bob", second)
    record = at_table("ANN", "bob", started=MARCH)
    report = await ann.report(record)
    assert await ann.report(record) == report and await bob.reports() == [report]
    assert await reason(ann.answer_report(report.match.id, confirm=True)) == "NOT_YOURS"
    assert await ann.history() == []
    twin = await club.client(first, bob.token)
    await asyncio.gather(
        *(each.answer_report(report.match.id, confirm=True) for each in (bob, twin) * 2)
    )
    assert (await bob.report(record)).status == "confirmed"
    assert await reason(ann.answer_report(report.match.id, confirm=False)) == "REPORT_CLOSED"
    (match,) = await ann.history()
    assert [match] == await bob.history() and await bob.reports() == []
    assert (match.at_table, match.started, match.sheet) == (True, MARCH, record.sheet)
    profile = await ann.profile()
    assert (profile.wins, profile.rated_matches, profile.hands, profile.points_for) == (
        1,
        0,
        3,
        110,
    )
    assert await reason(ann.report((await ann.replay(match.id)).record)) == "ALREADY_COUNTED"
    found = await audit(first.store)
    assert (found.faults, found.missing, found.stray) == ([], set(), set())


async def test_an_organiser_confirms_a_record_with_cards_which_then_replays(club):
    olga, ann, _ = await club.organiser("olga"), await club.player("ann"), await club.player("bob")
    record = read_record(ROOT / "tests/data/records/hollywood.gin.toml")
    record = replace(record, players=("ann", "bob"))
    await ann.answer_report((await ann.report(record)).match.id, confirm=False)
    await ann.report(record)
    (report,) = await olga.reports()
    await olga.answer_report(report.match.id, confirm=True)
    assert (await ann.replay(report.match.id)).record.games == record.games
    assert (await olga.organiser.acts())[0].kind == "report_confirmed"
    await olga.organiser.void(report.match.id)
    assert (await ann.profile()).hands == 0


async def test_a_bad_report_gets_its_reason_and_changes_nothing(club):
    ann, _ = await club.player("ann"), await club.player("bob")
    records = {
        "NO_SUCH_PLAYER": at_table("ann", "nobody"),
        "BAD_NAME": at_table("ann", "Ann"),
        "MATCH_NOT_OVER": at_table("ann", "bob", hands=[5]),
        "BAD_RECORD": at_table("ann", "bob", started=datetime.now(UTC) + timedelta(days=2)),
    }
    assert [await reason(ann.report(each)) for each in records.values()] == list(records)
    for data in (b"", b"/etc/passwd", b"\xff" * 60_001):
        call = club.raw()("CreateReport", request_for("CreateReport", record=data), ann.token)
        assert await refusal(call) == ("INVALID_ARGUMENT", "BAD_RECORD")
    assert await ann.reports() == []


async def test_history_is_narrowed_by_date_and_by_opponent(club):
    ann, bob, cat = [await club.player(name) for name in ("ann", "bob", "cat")]
    for days, (name, opponent) in enumerate([("bob", bob), ("cat", cat)] * 2):
        report = await ann.report(at_table("ann", name, started=MARCH + timedelta(days)))
        await opponent.answer_report(report.match.id, confirm=True)
    await ann.challenge("easy")

    async def days(**narrowed):
        return [(match.started - MARCH).days for match in await ann.history(**narrowed)]

    assert await days(opponent="BOB") == [2, 0]
    assert await days(since=MARCH + timedelta(1), before=MARCH + timedelta(3)) == [2, 1]
    assert await days(opponent="cat", since=MARCH + timedelta(2)) == [3]
    assert len(await days(opponent="easy (bot)")) == 1
    assert await reason(ann.history(opponent="nobody")) == "NO_SUCH_PLAYER"


async def test_playing_from_memory_is_a_term_that_the_queue_keeps_apart(club):
    ann, bob, cat = [await club.player(name) for name in ("ann", "bob", "cat")]
    await ann.queue(Terms(from_memory=True))
    assert (await bob.queue()).match_id is None
    match = await cat.match((await cat.queue(Terms(from_memory=True))).match_id)
    assert match.names == ("ann", "cat") and match.terms.from_memory


async def test_an_answer_that_says_neither_yes_nor_no_changes_nothing(club):
    ann, bob = await club.player("ann"), await club.player("bob")
    request = request_for(
        "AnswerReport", match_id=(await ann.report(at_table("ann", "bob"))).match.id
    )
    assert (await refusal(club.raw()("AnswerReport", request, bob.token)))[1] == "BAD_REQUEST"
    assert [each.status for each in await bob.reports()] == ["open"]
