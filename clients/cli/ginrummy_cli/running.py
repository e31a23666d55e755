"""Running a command's work, until it ends or is asked to stop."""

import asyncio
import signal
from collections.abc import Coroutine
from typing import Any, TypeVar

from ginrummy_cli.errors import Failure, WrongUsage
from ginrummy_cli.signals import on_stop
from ginrummy_client import (
    ClientError,
)

T = TypeVar("T")


def run(work: Coroutine[Any, Any, T]) -> T:
    caught: list[int] = []

    async def stoppable() -> T:
        # Ended like Ctrl-C, a command withdraws its ticket, closes its store and says what next.
        task = asyncio.current_task()
        assert task

        def stop(number: int) -> None:
            if not caught:  # A closing terminal and its shell each send a signal.
                task.cancel()
            caught.append(number)

        on_stop(stop)
        return await work

    try:
        return asyncio.run(stoppable())
    except asyncio.CancelledError:
        raise SystemExit(128 + (caught or [signal.SIGTERM])[0]) from None
    except ClientError as error:
        raise Failure(error) from None
    except UnicodeEncodeError:
        raise WrongUsage("A name or an id that was given is not valid UTF-8 text.") from None
