"""Share work between threads, and stay interruptible meanwhile."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")


def thread_count() -> int:
    """One for each core, unless NUMBA_NUM_THREADS says otherwise."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return int(os.environ.get("NUMBA_NUM_THREADS") or cores or 1)


def in_threads(
    work: Callable[[Job], Outcome], jobs: Iterable[Job], tick: Callable[[int], object] = int
) -> Iterator[Outcome]:
    """`map`, in worker threads. The caller's thread only waits, so Ctrl-C reaches it at once.

    While it waits it calls `tick(0)`, which keeps a progress bar's clock running.
    """
    pool = ThreadPoolExecutor(thread_count(), "wordle")
    try:
        for future in [pool.submit(work, job) for job in jobs]:
            while not wait([future], timeout=0.1).done:
                tick(0)
            yield future.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
