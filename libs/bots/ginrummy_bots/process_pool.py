"""Work spread over fresh Python processes.

`multiprocessing` will not do: it runs the caller's main module again, fails to start while
Textual holds standard error, and cannot give its workers an environment of their own.
"""

import os
import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import IO, Any, TypeVar

T = TypeVar("T")

# Told the work done and the work in all. If it raises, the work stops.
Progress = Callable[[int, int], None]

# One thread each, as the cores are taken, and one order for sets, so that a run repeats.
_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
}
_START = (
    "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN);"  # Ctrl-C is the parent's.
    f"from {__name__} import serve; serve()"
)


class WorkerLost(RuntimeError):
    """A worker process ended in the middle of its work."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_all(
    tasks: Sequence[Callable[[], T]],
    jobs: int | None = None,
    finished: Callable[[T], None] | None = None,
    in_rotation: bool = False,
) -> list[T]:
    """Each task's result, in order. `finished` hears of each as it comes, on the caller's thread.

    A task goes to the first idle worker or, `in_rotation`, always to the same one.
    """
    count = min(jobs or cores(), len(tasks))
    shared = iter(range(len(tasks)))
    replies: SimpleQueue[tuple[int, Any, Exception | None]] = SimpleQueue()
    workers: list[subprocess.Popen[bytes]] = []
    feeders: list[Thread] = []

    def feed(worker: subprocess.Popen[bytes], place: int) -> None:
        assert worker.stdin and worker.stdout
        try:
            for at in range(place, len(tasks), count) if in_rotation else shared:
                _send(tasks[at], worker.stdin)
                result, failure = pickle.load(worker.stdout)
                replies.put((at, result, failure))
        except (EOFError, OSError):
            lost = f"A worker process ended suddenly, with status {worker.wait()}."
            replies.put((0, None, WorkerLost(lost)))
        except Exception as error:
            replies.put((0, None, error))

    results: dict[int, T] = {}
    try:
        for place in range(count):
            workers.append(_started())
            feeders.append(Thread(target=feed, args=(workers[-1], place), daemon=True))
            feeders[-1].start()
        while len(results) < len(tasks):
            at, result, error = replies.get()
            if error:
                raise error
            results[at] = result
            if finished:
                finished(result)
    finally:
        for worker in workers:
            worker.kill()
        for worker, feeder in zip(workers, feeders, strict=False):
            feeder.join(1)
            if not feeder.is_alive():
                with suppress(OSError), worker:  # Closes its pipes, and reaps it.
                    pass
    return [results[at] for at in range(len(tasks))]


def _started() -> subprocess.Popen[bytes]:
    path = {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    return subprocess.Popen(
        [sys.executable, "-P", "-u", "-c", _START],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | _ENVIRONMENT | path,
    )


def _send(message: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def serve() -> None:
    """A worker's life. What a task prints goes to standard error, and it can read nothing."""
    orders, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    tasks: SimpleQueue[Callable[[], object]] = SimpleQueue()

    def listen() -> None:
        try:
            while True:
                tasks.put(pickle.load(orders))
        except EOFError:
            pass  # The parent has gone, so even a task that never returns must end.
        except Exception:
            traceback.print_exc()
        os._exit(1)

    Thread(target=listen, daemon=True).start()
    while True:
        task = tasks.get()
        try:
            reply: tuple[object, Exception | None] = task(), None
        except Exception as error:
            error.add_note(traceback.format_exc())
            reply = None, error
        _send(reply, replies)
