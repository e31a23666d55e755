"""Stops a bot that thinks for too long."""

import faulthandler
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

GRACE_SECONDS = 5  # After this much longer, a bot that cannot be interrupted ends its process.


class OutOfTime(BaseException):
    """Not an `Exception`, which the bot might catch."""


@contextmanager
def interrupted_after(seconds: float | None) -> Iterator[None]:
    """For a process's main thread. Windows has no alarm, so there only the grace applies."""
    if seconds is None:
        yield
        return
    # An alarm waits for compiled code to return. This watchdog does not, and prints where it is.
    faulthandler.dump_traceback_later(seconds + GRACE_SECONDS, exit=True, file=2)
    try:
        try:
            _set_alarm(seconds)
            yield
        finally:
            _set_alarm(0)  # It may yet ring here.
    finally:
        faulthandler.cancel_dump_traceback_later()


def _set_alarm(seconds: float) -> None:
    if sys.platform != "win32":
        signal.signal(signal.SIGALRM, _ring)
        signal.setitimer(signal.ITIMER_REAL, seconds)


def _ring(*_: object) -> NoReturn:
    raise OutOfTime
