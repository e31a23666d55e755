"""Work spread over fresh Python processes.

It uses loky because `multiprocessing` runs the caller's main module again, and cannot give its
workers an environment of their own.
"""

import os
import re
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, as_completed
from contextlib import ExitStack, contextmanager, redirect_stderr
from itertools import cycle
from multiprocessing import resource_tracker
from threading import Thread
from typing import TypeVar

import loky

T = TypeVar("T")

# Told the work done and the work in all. If it raises, the work stops.
Progress = Callable[[int, int], None]

# One thread each, as the cores are taken, and one order for sets, so that a run repeats.
_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONSAFEPATH": "1",
    "PYTHONUNBUFFERED": "1",
    # Or glibc hands each large array back to the system, and the page faults slow a review.
    "MALLOC_MMAP_THRESHOLD_": str(32 * 2**20),
    "MALLOC_TRIM_THRESHOLD_": str(64 * 2**20),
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e18",  # Replacing a worker would lose its bot's state.
}
_FEEDER_SECONDS = 0.5  # One that is stuck on a full pipe never ends, and so frees nothing.


class WorkerLost(RuntimeError):
    """A worker process ended in the middle of its work."""


def cores() -> int:
    return int(loky.cpu_count())


def run_all(
    tasks: Sequence[Callable[[], T]],
    jobs: int | None = None,
    finished: Callable[[T], None] | None = None,
) -> list[T]:
    """Each task's result, in order. `finished` hears of each as it comes, on this thread."""
    with _submitted(tasks, jobs, in_rotation=False) as futures:
        for future in as_completed(futures):
            result = future.result()
            if finished:
                finished(result)
    return [future.result() for future in futures]


def run_in_order(
    tasks: Sequence[Callable[[], T]], jobs: int | None, in_rotation: bool
) -> Generator[T, None, None]:
    """Each task's result, which is not kept. Closing it stops the work."""
    with _submitted(tasks, jobs, in_rotation) as futures:
        while futures:
            yield futures.popleft().result()


@contextmanager
def _submitted(
    tasks: Sequence[Callable[[], T]], jobs: int | None, in_rotation: bool
) -> Iterator[deque[Future[T]]]:
    """A task goes to the first idle worker or, `in_rotation`, always to the same one."""
    count = min(jobs or cores(), len(tasks))
    with ExitStack() as stack:
        try:
            sizes = [1] * count if in_rotation or not count else [count]
            pools = [start_pool(size, stack) for size in sizes]
            yield deque(pool.submit(task) for task, pool in zip(tasks, cycle(pools)))
        except BrokenExecutor as error:
            status = re.search(r"exit codes of the workers are {\w+\((-?\d+)", str(error))
            how = f", with status {status[1]}" if status else ""
            raise WorkerLost(f"A worker process ended suddenly{how}.") from error


def start_pool(size: int, stack: ExitStack) -> Executor:
    """Workers that are killed when the stack closes."""
    # Starting a pool needs a real standard error, and Textual replaces it.
    with redirect_stderr(sys.__stderr__ or sys.stderr):
        pool: Executor = loky.ProcessPoolExecutor(
            size, env=_ENVIRONMENT, initializer=_prepare_worker, initargs=(os.getpid(),)
        )
        stack.callback(_stop, pool)
        with _ctrl_c_blocked():
            pool.submit(int)  # The first task starts them all.
    return pool


def _stop(pool: loky.ProcessPoolExecutor) -> None:
    """Kills the workers, and waits for the daemon thread that fed them, which loky does not.

    That thread frees the queue's semaphores as it ends. If the program's exit cuts it short, loky
    warns the user of a leak.
    """
    queue = pool._call_queue
    pool.shutdown(kill_workers=True)
    if queue and queue._thread:
        queue._thread.join(_FEEDER_SECONDS)


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """Workers that start meanwhile inherit the block, which leaves Ctrl-C to the parent."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Starting it later would lift the block.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _prepare_worker(parent: int) -> None:
    # A task can read nothing, and what it prints must not spoil the command's output.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """A parent that is killed cannot end its workers, and a task may never return."""
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)
