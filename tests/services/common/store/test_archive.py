"""Each kind of store keeps its contract, wherever a stream's entries are."""

import asyncio
import os
from itertools import count
from random import Random

import pytest

from ginrummy_service.archive import batches, mover
from ginrummy_service.archive.mover import MOVING, Mover
from ginrummy_service.store.entries import START, Listing, Write
from ginrummy_service.store.errors import ArchiveUnavailable, Conflict, Damaged, TooNew
from tests.support.archives import archived_names, archived_store, batches_in
from tests.support.entries import append, bodies, damage, flipped

STREAMS = [f"{{t{number % 3}}}game:{number}" for number in range(6)]


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "archive"


@pytest.fixture
async def archive(location, folder):
    async with archived_store(location, folder) as archive:
        yield archive


async def move(archive, *streams, keeps_last=False):
    moving = Mover(archive)
    for stream in streams:
        await moving.add(stream, keeps_last)
    await moving.move()
    return moving.streams


async def filled(store):
    for stream in STREAMS:
        await append(store, stream, stream.encode(), b"", b"last")


async def assert_all_moved_whole(archive):
    assert len(await archived_names(archive.store)) == len(STREAMS)
    assert not await archive.store.all_members(MOVING)
    for stream in STREAMS:
        assert await bodies(archive.store, stream) == [stream.encode(), b"", b"last"]


@pytest.mark.parametrize("keeps_last", [False, True])
async def test_a_stream_reads_the_same_however_it_was_archived_and_added_to(
    archive, keeps_last, monkeypatch
):
    monkeypatch.setattr(mover, "_ENTRIES_A_PART", 4)
    rng, store, stream = Random(keeps_last), archive.store, "{t}standing:ann"
    tips, written, marks = [START], [], []
    for _ in range(12):
        for _ in range(rng.choice([1, 1, 2, 4, 9])):
            written.append(rng.randbytes(rng.randrange(4)))
            tips.append(await append(store, stream, written[-1], after=tips[-1], counted=True))
            marks.append(await store.mark("{t}"))
        if rng.random() < 0.7:
            assert await move(archive, stream, keeps_last=keeps_last) == 1
        assert await store.last(stream) == (tips[-1], written[-1])
        for after in {0, len(written), *rng.sample(range(len(tips)), 2)}:
            limit, seen = rng.randint(1, 12), rng.randrange(len(written))
            found = await bodies(store, stream, tips[after], limit=limit, mark=marks[seen])
            assert found == written[after : seen + 1][:limit]
            with pytest.raises(Conflict):
                await store.read(stream, tips[max(after, 1)]._replace(digest=b"12345678"))
    assert await bodies(store, stream) == written


async def test_an_archived_id_is_never_made_again_and_writing_needs_no_archive(archive, replica):
    first = await append(replica, "{t}game:a", b"one")
    tip = await append(replica, "{t}game:a", b"two", after=first)
    await append(replica, "{t}standing:a", b"one", b"totals")
    await move(archive, "{t}game:a")
    await move(archive, "{t}standing:a", keeps_last=True)
    for stale in (START, first, tip._replace(digest=bytes(8))):
        with pytest.raises(Conflict):
            await append(replica, "{t}game:a", b"again", after=stale)
    for read in (replica.read, replica.last):
        with pytest.raises(ArchiveUnavailable):
            await read("{t}game:a")
    assert await replica.read("{t}game:a", tip) == await replica.read("{t}game:new") == []
    assert (await replica.last("{t}standing:a")).body == b"totals"
    await append(replica, "{t}game:a", b"three", b"four", after=tip)
    assert await bodies(replica, "{t}game:a", tip) == [b"three", b"four"]
    assert await bodies(archive.store, "{t}game:a") == [b"one", b"two", b"three", b"four"]


async def test_a_stream_stays_if_it_moves_on_meanwhile_or_is_damaged(archive):
    store, moving = archive.store, Mover(archive)
    tip = await append(store, STREAMS[0], b"one")
    await moving.add(STREAMS[0], False)
    await append(store, STREAMS[0], b"two", after=tip)
    await append(store, STREAMS[1], b"one", b"two", b"three")
    await damage(store, STREAMS[1], 2)
    with pytest.raises(Damaged):
        await moving.add(STREAMS[1], False)
    await moving.move()
    assert (moving.streams, await archived_names(store)) == (0, set())
    assert await bodies(store, STREAMS[0]) == [b"one", b"two"]


@pytest.mark.parametrize("spoil", [flipped, lambda content: content[:-3], lambda _: b""])
async def test_nothing_is_dropped_unless_it_reads_back_whole(archive, spoil, monkeypatch):
    await filled(archive.store)
    await archive.bind()
    write = archive.objects.write
    monkeypatch.setattr(archive.objects, "write", lambda name, content: write(name, spoil(content)))
    with pytest.raises(ArchiveUnavailable, match="as it was written"):
        await move(archive, *STREAMS)
    assert await archived_names(archive.store) == set()


async def test_after_a_stop_at_any_step_another_replica_finishes_and_nothing_is_written_twice(
    new_location, tmp_path
):
    class Killed(BaseException):
        pass

    def stopping(call, steps, last):
        async def stop(*arguments):
            if next(steps) > last:
                raise Killed
            return await call(*arguments)

        return stop

    for last in count():
        location, folder, steps = new_location(), tmp_path / str(last), count(1)
        async with archived_store(location, folder) as archive:
            store, objects = archive.store, archive.objects
            await filled(store)
            for owner, name in ((store, "write"), (store, "replace"), (objects, "write")):
                setattr(owner, name, stopping(getattr(owner, name), steps, last))
            try:
                await move(archive, *STREAMS)
                break
            except Killed:
                pass
        async with archived_store(location, folder) as archive:
            await Mover(archive).finish_others()
            await move(archive, *STREAMS)
            await assert_all_moved_whole(archive)
        assert len(batches_in(folder)) == 1
    assert last > len(STREAMS) + 4


async def test_what_a_killed_write_left_in_a_folder_is_cleared_away(archive, folder):
    batch = batches.Batch(archive.store.now())
    draft = folder / f"{batches.object_name(batch.id)}#1"
    draft.parent.mkdir(parents=True)
    draft.write_bytes(b"half")
    await archive.store.write(Write(puts=[Listing(MOVING, batch.id.hex())]))
    await Mover(archive).finish_others()
    assert not draft.exists() and not await archive.store.all_members(MOVING)


async def test_replicas_that_move_the_same_streams_at_once_move_each_once(
    archive, location, folder
):
    async def replica():
        async with archived_store(location, folder) as own:
            return await move(own, *STREAMS)

    await filled(archive.store)
    assert sum(await asyncio.gather(*(replica() for _ in range(5)))) == len(STREAMS)
    await assert_all_moved_whole(archive)


async def test_whatever_befalls_an_object_a_read_is_right_or_names_it(
    tmp_path, folder, monkeypatch
):
    monkeypatch.setattr("ginrummy_service.archive.reader._KEPT_SECONDS", 0)
    async with archived_store(tmp_path / "db", folder) as archive:
        await filled(archive.store)
        await move(archive, *STREAMS[:2])
        (name,) = batches_in(folder)
        whole, refused = (folder / name).read_bytes(), 0
        swapped = whole[len(whole) // 2 :] + whole[: len(whole) // 2]
        places = range(len(whole))
        harmed = [*(flipped(whole, n) for n in places), *(whole[:n] for n in places), swapped]
        for content in harmed:
            (folder / name).write_bytes(content)
            try:
                for stream in STREAMS[:2]:
                    assert await bodies(archive.store, stream) == [stream.encode(), b"", b"last"]
            except Damaged as error:
                assert f"of {stream} is in the archive's object {name}, which is damaged" in str(
                    error
                )
                refused += 1
        assert refused >= len(harmed) - 10  # A read needs neither of the two sizes.
        (folder / name).unlink()
        with pytest.raises(Damaged, match=f"{name}, which is missing"):
            await archive.store.last(STREAMS[0])
        folder.rename(tmp_path / "not mounted")
        for call in (archive.store.last(STREAMS[0]), move(archive, STREAMS[2])):
            with pytest.raises(ArchiveUnavailable, match="is not the archive of"):
                await call
        assert not folder.exists()


async def test_nothing_is_dropped_if_the_folder_was_unmounted_during_the_move(archive, folder):
    await filled(archive.store)
    await archive.bind()
    write = archive.objects.write

    def unmounting(name, content):
        folder.rename(folder.with_name("not mounted"))
        folder.mkdir()
        return write(name, content)

    archive.objects.write = unmounting
    with pytest.raises(ArchiveUnavailable, match="is not the archive of"):
        await move(archive, *STREAMS)
    assert await archived_names(archive.store) == set()


async def test_a_part_from_a_newer_version_is_refused_as_such(tmp_path, folder, monkeypatch):
    async with archived_store(tmp_path / "db", folder) as archive:
        await filled(archive.store)
        with monkeypatch.context() as newer:
            newer.setattr(batches, "FORMAT", batches.FORMAT + 1)
            await move(archive, STREAMS[0])
        with pytest.raises(TooNew):
            await archive.store.read(STREAMS[0])


async def test_a_folder_is_synced_before_any_stream_is_dropped(tmp_path, folder, monkeypatch):
    synced = set()
    monkeypatch.setattr("os.fsync", lambda descriptor: synced.add(os.fstat(descriptor).st_ino))
    async with archived_store(tmp_path / "db", folder) as archive:
        await filled(archive.store)

        async def replace(*_):
            assert synced >= {each.stat().st_ino for each in (tmp_path, folder, *folder.rglob("*"))}
            return True

        archive.store.replace = replace
        assert await move(archive, STREAMS[0]) == 1
