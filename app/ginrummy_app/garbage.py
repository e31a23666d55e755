"""Collecting garbage without stopping play.

A full collection visits every stream and cached game, which takes a second on a busy server. So
each object is examined once, while it is new, and then frozen. Reference counting still frees it
unless it ends up in a cycle, which serving does not do; `test_garbage.py` holds that.
"""

import asyncio
import gc
import sys
import time

_EVERY_SECONDS = 0.25
_DAY_SECONDS = 24 * 3600


async def collect_in_short_pauses() -> None:
    gc.freeze()
    gc.disable()
    usual, usual_at = sys.getallocatedblocks(), time.monotonic()
    while True:
        for _ in range(240):
            await asyncio.sleep(_EVERY_SECONDS)
            gc.collect()
            gc.freeze()
        # Should some fault leave cycles after all, memory doubled for a whole day shows it.
        if sys.getallocatedblocks() < 2 * usual:
            usual_at = time.monotonic()
        elif time.monotonic() - usual_at > _DAY_SECONDS:
            gc.unfreeze()
            gc.collect()
            gc.freeze()
            usual = sys.getallocatedblocks()
