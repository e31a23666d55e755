import gc


async def collect_in_short_pauses() -> None:
    gc.freeze()
    gc.set_threshold(500_000, 1, 1)
