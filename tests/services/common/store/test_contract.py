"""What every store promises. Each test runs on SQLite, on Redis and on a three-node cluster."""

import asyncio
import time

import pytest

from ginrummy_service.store import notifier, open_store
from ginrummy_service.store.entries import START, Append, Listing, Room, Tip, Write
from ginrummy_service.store.errors import Conflict, Damaged
from ginrummy_service.store.keys import notes_index
from ginrummy_service.store.notifier import Wake
from tests.support.club import eventually
from tests.support.entries import append, bodies, damage, flipped

A, B, INDEX = "{t}game:a", "{t}game:b", "{t}due"


def listed(*members):
    return [Listing(INDEX, member) for member in members]


async def test_what_was_never_written_is_empty(store):
    assert await store.read(A) == await store.members(INDEX, limit=5) == []
    assert (await store.last(A), await store.alive_since("{t}x")) == (None, None)
    assert (await store.count(INDEX), await store.mark("{t}")) == (0, 0)


async def test_any_bytes_come_back_in_order_on_any_replica(store, replica):
    written = [b"", bytes(range(256)), b"\r\n-ERR\r\n", b"12", b"\0" * 100_000, *[b"same"] * 7]
    first = await append(store, A, written[0])
    tip = await append(replica, A, *written[1:], after=first)
    entries = await store.read(A)
    assert [(each.tip.version, each.body) for each in entries] == list(enumerate(written, 1))
    assert await replica.last(A) == entries[-1] == (tip, b"same")
    assert await bodies(replica, A, first) == written[1:]
    assert await store.read(A, tip) == []


async def test_only_the_tip_can_be_appended_to(store):
    first = await append(store, A, b"1")
    tip = await append(store, A, b"2", after=first)
    other_history = first.after(A, b"two")
    for wrong in (START, first, other_history, tip.after(A, b"3"), Tip(2), Tip(3, tip.digest)):
        with pytest.raises(Conflict):
            await append(store, A, b"x", after=wrong)
    with pytest.raises(Conflict):
        await append(store, B, b"x", after=tip)
    assert (await bodies(store, A), await bodies(store, B)) == ([b"1", b"2"], [])


async def test_reading_from_a_tip_that_the_stream_never_had_is_a_conflict(store):
    tip = await append(store, A, b"1")
    for stream, wrong in ((A, START.after(A, b"one")), (A, tip.after(A, b"2")), (B, tip)):
        with pytest.raises(Conflict):
            await store.read(stream, wrong)


async def test_a_write_that_conflicts_anywhere_changes_nothing(store):
    await append(store, B, b"taken", puts=listed("old"))
    fresh = Append.of(A, START, b"a")
    for clash in (Append.of(B, START, b"b"), Append.of(A, START, b"again")):
        with pytest.raises(Conflict):
            await store.write(Write([fresh, clash], listed("new"), listed("old"), counted=True))
    assert (await bodies(store, A), await bodies(store, B)) == ([], [b"taken"])
    assert await store.members(INDEX, limit=5) == ["old"]


async def test_of_racing_appends_exactly_one_lands(store, replica):
    racers = [append((store, replica)[n % 2], A, b"%d" % n, puts=listed(str(n))) for n in range(20)]
    outcomes = await asyncio.gather(*racers, return_exceptions=True)
    (winner,) = [n for n, outcome in enumerate(outcomes) if not isinstance(outcome, Conflict)]
    assert await store.read(A) == [(outcomes[winner], b"%d" % winner)]
    assert await store.members(INDEX, limit=50) == [str(winner)]


async def test_calls_made_together_each_get_their_own_answer(store):
    streams = [f"{{g{n:02}}}game:{n}" for n in range(64)]
    await asyncio.gather(*(append(store, each, each.encode()) for each in streams))
    found = await asyncio.gather(*(bodies(store, each) for each in streams))
    assert found == [[each.encode()] for each in streams]
    assert sorted([name async for name in store.names("stream")]) == streams


async def test_a_caller_that_gives_up_disturbs_no_other(store):
    writes = [asyncio.create_task(append(store, stream, b"1")) for stream in (A, B)]
    await asyncio.sleep(0)
    writes[0].cancel()
    tip = await writes[1]
    assert await store.read(B) == [(tip, b"1")]
    assert await bodies(store, A) in ([], [b"1"])


async def test_members_sort_as_text_and_bounds_are_strict(store):
    members = ["(", "+", "-", "10", "9", "B", "[a", "a", "a b", "~"]
    await store.write(Write(puts=listed(*reversed(members), "a")))
    assert await store.count(INDEX) == len(members)
    assert await store.members(INDEX, limit=99) == members
    assert await store.members(INDEX, limit=2, after="+") == ["-", "10"]
    assert await store.members(INDEX, limit=99, after="9", before="a") == ["B", "[a"]
    assert await store.members(INDEX, limit=2, before="a", reverse=True) == ["[a", "B"]
    assert await store.members(INDEX, limit=99, after="a", before="B") == []


async def test_notes_are_written_with_the_rest_but_are_not_among_the_indexes(store):
    first, second = (Listing(notes_index("due", "{t}"), member) for member in "ab")
    await store.write(Write(puts=[first, second, *listed("c")]))
    await store.write(Write(removes=[first]))
    assert await store.members_of_each([first.index_name, INDEX], 5) == [["b"], ["c"]]
    assert await store.count(first.index_name) == 1
    assert [name async for name in store.names("index")] == [INDEX]


async def test_removes_come_before_puts_and_an_empty_index_is_gone(store):
    await store.write(Write(puts=listed("kept", "dropped")))
    await store.write(Write(puts=listed("kept"), removes=listed("kept", "dropped", "absent")))
    assert await store.members(INDEX, limit=5) == ["kept"]
    assert [name async for name in store.names("index")] == [INDEX]
    await store.write(Write(removes=listed("kept")))
    assert [name async for name in store.names("index")] == []


async def test_more_than_a_page_of_members_and_of_names_is_listed_whole(store):
    members = [f"{n:04}" for n in range(1100)]
    appends = [Append.of(f"{{t}}game:{member}", START, b"") for member in members]
    await store.write(Write(appends, listed(*members)))
    assert [each async for page in store.every_member(INDEX) for each in page] == members
    early = [each async for page in store.every_member(INDEX, before="0600") for each in page]
    assert early == members[:600]
    assert sorted([name async for name in store.names("stream")]) == [a.stream for a in appends]


async def test_a_mark_fixes_one_instant_across_streams(store, replica):
    tip = await append(store, A, b"early", counted=True)
    mark = await replica.mark("{t}")
    await append(store, A, b"late", after=tip, counted=True)
    await append(store, B, b"late", counted=True)
    assert await bodies(replica, A, mark=mark) == [b"early"]
    assert await bodies(replica, B, mark=mark) == []
    assert await bodies(replica, B, mark=await replica.mark("{t}")) == [b"late"]


async def test_two_stores_in_one_place_keep_apart(store, opened, new_location):
    await append(store, A, b"ours", puts=listed("ours"))
    other = await opened(new_location())
    assert [name async for name in other.names("stream")] == []
    assert await other.count(INDEX) == 0
    await append(other, A, b"theirs")
    assert await bodies(store, A) == [b"ours"]


async def test_a_write_wakes_its_listeners_here_and_on_other_replicas(store, replica, monkeypatch):
    monkeypatch.setattr(notifier, "TICK_SECONDS", 3600)  # Or a lost wake would go unnoticed.
    tip = START
    with store.listen(A) as here, replica.listen(A) as there:
        for count in range(1, 6):
            writing = asyncio.create_task(append(store, A, b"x", after=tip, wakes=[A]))
            while len(await replica.read(A)) < count:
                assert await there.wait() is Wake.OTHER
            tip = await writing
            assert await here.wait() in (Wake.OWN, Wake.OTHER)
    assert store.notifier.channels == replica.notifier.channels == {}


async def test_a_listener_that_hears_nothing_is_woken_anyway(store, monkeypatch):
    monkeypatch.setattr(notifier, "TICK_SECONDS", 0.02)
    with store.listen(A) as listener:
        while await listener.wait() is not Wake.IDLE:
            pass
        store.notifier.close()
        assert await listener.wait() is Wake.CLOSING


async def test_a_pulse_dates_from_its_last_lapse(store, replica):
    since = await store.keep_alive("{t}me", 600_000)
    assert await replica.keep_alive("{t}me", 600_000) == await replica.alive_since("{t}me") == since
    assert abs(since - time.time() * 1000) < 120_000 > abs(replica.now() - since)
    await store.keep_alive("{t}me", 2)

    async def has_lapsed():
        return await replica.alive_since("{t}me") is None

    await eventually(has_lapsed)
    assert await store.keep_alive("{t}me", 600_000) > since


@pytest.mark.parametrize(
    "change",
    [flipped, lambda value: flipped(value, 0), lambda value: value[:3], lambda value: None],
    ids=["body", "digest", "cut short", "missing"],
)
async def test_a_damaged_entry_is_named_and_spoils_no_other_stream(store, change):
    for stream in (A, B):
        await append(store, stream, b"one", b"two", b"three")
    await damage(store, A, 2, change)
    with pytest.raises(Damaged, match=r"Entry 2 of \{t\}game:a"):
        await store.read(A)
    assert await bodies(store, B) == [b"one", b"two", b"three"]


async def test_the_latest_entry_is_checked_too(store):
    await append(store, A, b"one", b"two")
    await damage(store, A, 2)
    with pytest.raises(Damaged, match="Entry 2"):
        await store.last(A)


async def test_one_stream_cannot_pass_for_another(store):
    await store.write(Write([Append.of(A, START, b"one")._replace(stream=B)]))
    with pytest.raises(Damaged, match="Entry 1"):
        await store.read(B)


@pytest.mark.parametrize("method", ["probe", "warnings", "close"])
@pytest.mark.long
async def test_a_store_stops_when_told_at_any_moment_of_its_first_use(location, method):
    for turns in range(80):
        store = await open_store(location)
        task = None if method == "close" else asyncio.create_task(getattr(store, method)())
        for _ in range(turns):
            # Blocking, so that Redis has answered by the next turn of the loop.
            time.sleep(0.0005)  # noqa: ASYNC251
            await asyncio.sleep(0)
        if task and task.cancel():
            with pytest.raises(asyncio.CancelledError):
                await task
        async with asyncio.timeout(20):
            await store.close()


async def test_a_write_that_needs_room_lands_only_while_there_is_some(store, replica):
    needs = [Room(INDEX, 3)]
    writes = [
        (store, replica)[n % 2].write(Write(puts=listed(str(n)), needs=needs)) for n in range(9)
    ]
    outcomes = await asyncio.gather(*writes, return_exceptions=True)
    assert (outcomes.count(None), await store.count(INDEX)) == (3, 3)


async def test_a_name_is_claimed_once_until_it_lapses(store, replica):
    assert await store.claim(["{t}a"], 600_000) == [True]
    assert await replica.claim(["{t}a", "{u}b"], 1) == [False, True]

    async def is_free():
        return await store.claim(["{u}b"], 1) == [True]

    await eventually(is_free)


async def test_a_long_stream_comes_in_bounded_pieces(store):
    await append(store, A, *[b"x"] * 1100)
    assert [len(piece) async for piece in store.pieces(A)] == [500, 500, 100]
