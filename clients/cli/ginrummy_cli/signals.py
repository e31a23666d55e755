"""Being asked to stop, by `kill` or by the closing of a terminal."""

import asyncio
import signal
import threading
from collections.abc import Callable

# Windows has no SIGHUP.
STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]


def on_stop(stop: Callable[[int], object], signals: list[signal.Signals] = STOP_SIGNALS) -> None:
    """Calls `stop` on the event loop, with the signal's number."""
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()
    for number in signals:
        if number.name == "SIGHUP" and signal.getsignal(number) is signal.SIG_IGN:
            continue  # It runs under `nohup`.
        try:
            loop.add_signal_handler(number, stop, number)
        except NotImplementedError:  # Windows.
            signal.signal(number, lambda caught, _: loop.call_soon_threadsafe(stop, caught))
