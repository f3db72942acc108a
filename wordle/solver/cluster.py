"""Run a sweep's trials on a Dask cluster.

A worker may have any version of the package, or none. So all that is sent to it is bytes, or a local function, which
Dask sends whole. The package's own code runs there only once it is known to be the same as ours.
"""

import importlib
import logging
import math
import pickle
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any

from .. import __version__
from ..errors import WordleError, note
from ..files.user_code import pickled_with
from .checkpoint import Finding
from .problem import Problem
from .sweep import Trial, Workers
from .version import package_checksum

_SECONDS_BETWEEN_COUNTS = 1.0
# These would report a lost scheduler with tracebacks of their own.
_NOISY_LOGS = ["distributed", "distributed.client", "tornado.application"]


@contextmanager
def dask_workers(problem: Problem, address: str) -> Iterator[Workers]:
    """The workers of the scheduler at this address, for as long as the sweep lasts."""
    try:
        from distributed import Client
        from distributed.client import ClosedClientError
        from distributed.scheduler import KilledWorker
    except ImportError:
        raise WordleError('--scheduler needs Dask 2025.4 or later. Run: pip install "distributed>=2025.4"') from None
    statement = _pickled(problem)
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WordleError(f"Cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        with _quiet_logs(), client:
            yield _workers(client, statement, address)
    except ImportError as error:  # a worker's check can raise no error of ours
        raise WordleError(str(error)) from None
    except (OSError, CancelledError, ClosedClientError, KilledWorker) as error:
        lost = "keeps losing its workers" if isinstance(error, KilledWorker) else "went away"
        raise WordleError(
            f"The Dask scheduler at {address} {lost}. With a checkpoint, the same command resumes the sweep."
        ) from None


def _pickled(problem: Problem) -> bytes:
    try:
        return pickled_with(problem, problem.rule)
    except (pickle.PicklingError, TypeError) as error:
        raise WordleError(f"The feedback rule cannot be sent to a cluster: {error}. Leave out --scheduler.") from None


def _workers(client: Any, statement: bytes, address: str) -> Workers:
    from distributed import get_worker

    check = _worker_check()
    sweep = uuid.uuid4().hex
    this_module = __name__

    def task(statement: bytes, opener: str, beta: int) -> Any:
        check(get_worker())  # it may have joined late
        return importlib.import_module(this_module).run_trial(statement, sweep, opener, beta)

    client.run(check)
    if not client.nthreads():
        note(f"The cluster at {address} has no workers yet. Waiting for one.")
    # The problem is a task rather than scattered data, so the scheduler can remake it if a worker dies.
    shared = client.submit(lambda: statement, pure=False)
    return Workers(partial(client.get_executor(pure=False).submit, task, shared), _ThreadCount(client))


def _worker_check() -> Callable[[Any], None]:
    """A function that raises ImportError on a worker whose package is not the same as ours."""
    our_version = __version__
    our_checksum = package_checksum()
    checksum_module = package_checksum.__module__

    def check(dask_worker: Any) -> None:
        worker = f"The Dask worker at {dask_worker.address}"
        advice = f"Install the package that runs here, version {our_version}, on every worker, and restart them."
        try:
            version = getattr(importlib.import_module("wordle"), "__version__", "unknown")
        except ImportError:
            raise ImportError(f"{worker} cannot import `wordle`. {advice}") from None
        if version != our_version:
            raise ImportError(f"{worker} has version {version} of `wordle`. {advice}")
        try:
            checksum = importlib.import_module(checksum_module).package_checksum()
        except ImportError:
            checksum = None
        if checksum != our_checksum:
            raise ImportError(f"{worker} has version {version} of `wordle`, but its code differs from ours. {advice}")

    return check


class _ThreadCount:
    """Call it for the number of the cluster's threads, which changes as workers come and go."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._threads = 0
        self._counted_at = -math.inf

    def __call__(self) -> int:
        if self._client.status != "running":
            raise ConnectionError
        if time.monotonic() > self._counted_at + _SECONDS_BETWEEN_COUNTS:
            self._threads = sum(self._client.nthreads().values())
            self._counted_at = time.monotonic()
        return max(self._threads, 1)


@contextmanager
def _quiet_logs() -> Iterator[None]:
    levels = {log: log.level for log in map(logging.getLogger, _NOISY_LOGS)}
    for log in levels:
        log.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        for log, level in levels.items():
            log.setLevel(level)


# On a worker

_lock = threading.Lock()


def run_trial(statement: bytes, sweep: str, opener: str, beta: int) -> list[Finding]:
    """Work out one opener of the pickled problem."""
    with _lock:
        trial = _trial_of(statement, sweep)
    return trial(opener, beta)


@lru_cache(maxsize=1)
def _trial_of(statement: bytes, sweep: str) -> Trial:
    """A worker's threads share one solver, and with it the table of bounds, for as long as a `sweep` lasts."""
    try:
        problem: Problem = pickle.loads(statement)
    except ImportError as error:
        raise WordleError(f"A Dask worker cannot load the feedback rule: {error}. Install that on each.") from None
    return problem.trial(problem.solver())
