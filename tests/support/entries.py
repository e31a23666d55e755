"""Writing to a store, and damaging it behind its back."""

import contextlib
import sqlite3

from ginrummy_service.store.entries import START, Append, Write
from ginrummy_service.store.errors import Unavailable
from tests.support.club import eventually


async def append(store, stream, *bodies, after=START, **more):
    """Appends in one write, and gives the new tip."""
    appends = []
    for body in bodies:
        appends.append(Append.of(stream, after, body))
        after = appends[-1].entry.tip
    await store.write(Write(appends, **more))
    return after


async def bodies(store, stream, *after, **mark):
    return [entry.body for entry in await store.read(stream, *after, **mark)]


async def once_available(call):
    async def answers():
        with contextlib.suppress(Unavailable):
            return [await call()]

    return (await eventually(answers))[0]


def flipped(value, place=-1):
    value = bytearray(value)
    value[place] ^= 1
    return bytes(value)


async def damage(store, stream, version, change=flipped):
    """Changes one entry's stored value, or with a change that gives None removes it."""
    if not hasattr(store, "_redis"):
        with contextlib.closing(sqlite3.connect(store.name, timeout=60)) as db, db:
            db.create_function("changed", 1, change)
            where = "WHERE stream = ? AND version = ?"
            db.execute(f"DELETE FROM entries {where} AND changed(value) IS NULL", (stream, version))
            db.execute(f"UPDATE entries SET value = changed(value) {where}", (stream, version))
        return
    send, key = store._redis.send, store._streams + stream
    rows = await send("XRANGE", key, "-", "+")
    # A stream cannot be edited, so it is built anew and takes the old one's place.
    for number, (entry_id, (field, value, *rest)) in enumerate(rows, 1):
        if (value := change(value) if number == version else value) is not None:
            await send("XADD", f"{key}~", entry_id, field, value, *rest)
    await send("EVAL", "return redis.call('RENAME', KEYS[1], KEYS[2])", 2, f"{key}~", key)
