"""The system's limit on open files. Each connection takes one, and past it new clients hang."""

import asyncio
import contextlib
import logging
import sys

import psutil

log = logging.getLogger("ginrummy")

_WANTED = (2**20, 2**16, 10_240)  # macOS refuses too high a limit, and does not say how high.
_NEAR, _CLEAR = 0.9, 0.8


async def watch_open_files() -> None:
    """Raises the limit as far as it may, and logs each time that the process comes near it."""
    if sys.platform == "win32":
        return  # Its sockets have no such limit.
    limit, is_near = _raise_limit(), False
    while True:
        await asyncio.sleep(1)
        used = await asyncio.to_thread(_in_use, limit)
        if used >= _NEAR * limit and not is_near:
            log.warning(
                "%s of the %s files that this process may open are in use, and past that new "
                "clients hang. Raise the hard limit, with `ulimit -Hn` or systemd's LimitNOFILE.",
                used,
                limit,
            )
        is_near = used >= (_CLEAR if is_near else _NEAR) * limit


def _raise_limit() -> int:
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in _WANTED:
        higher = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with contextlib.suppress(ValueError, OSError):
            if soft != resource.RLIM_INFINITY and higher > soft:
                resource.setrlimit(resource.RLIMIT_NOFILE, (higher, hard))
                return higher
    return sys.maxsize if soft == resource.RLIM_INFINITY else soft


def _in_use(limit: int) -> int:
    try:
        return psutil.Process().num_fds()
    except OSError:
        return limit  # Counting them takes one more.
