"""A progress bar on standard error, for the commands that keep every core busy."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from ginrummy_bots.process_pool import WorkerLost
from ginrummy_cli.errors import Failure

_LOST = "It crashed, was killed, or ran out of memory."


@contextmanager
def progress_bar(
    doing: str, total: int | None = None, hidden: bool = False, lost: str = _LOST
) -> Iterator[Callable[[int, int], None]]:
    """Gives a function of the work done and the work in all. Only a terminal is shown the bar.

    `lost` says what may have happened to a worker that ends suddenly.
    """
    bar = Progress(
        doing,
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        disable=hidden or not sys.stderr.isatty(),
    )
    task = bar.add_task(doing, total=total)
    try:
        with bar:
            yield lambda done, total: bar.update(task, completed=done, total=total)
    except WorkerLost as error:
        raise Failure(f"{error} {lost}") from None
