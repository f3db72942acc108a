"""Where a sweep's openers are searched: on local threads, or on a Dask cluster."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from ..engine.kernels.threads import thread_count
from ..engine.state import Rules, State
from ..errors import WordleError
from ..position import Position
from ..system.progress import note
from ..words.lists import WordLists
from .solver import Solver


class Problem(NamedTuple):
    """All that a worker needs, so a cluster needs the package but none of the files."""

    answers: str  # joined by spaces, which travels and hashes quickly
    guesses: str
    rules: Rules
    max_guesses: int

    def solver(self) -> Solver:
        words = WordLists("sweep", tuple(self.answers.split()), tuple(self.guesses.split()))
        return Solver(Position(State.start(words, self.rules)), self.max_guesses)


class Workers(NamedTuple):
    submit: Callable[[str, int], "Future[int]"]  # an opener and a beta, for `Solver.total`
    slots: int


@contextmanager
def local_workers(problem: Problem) -> Iterator[Workers]:
    pool = ThreadPoolExecutor(thread_count(), "wordle")
    try:
        with problem.solver() as solver:
            yield Workers(lambda opener, beta: pool.submit(solver.total, [opener], beta), thread_count())
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


_remote_solver = lru_cache(maxsize=1)(Problem.solver)


def _remote_total(problem: list[Problem], opener: str, beta: int) -> int:
    return _remote_solver(problem[0]).total([opener], beta)


@contextmanager
def dask_workers(problem: Problem, address: str) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError:
        raise WordleError("--scheduler needs Dask. In the project's folder, run: pip install '.[dask]'") from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WordleError(f"Cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        if not client.nthreads():
            note(f"The cluster at {address} has no workers yet. Waiting for one.")
        # The problem is a task rather than scattered data, so the scheduler can remake it if a worker dies.
        shared, executor = client.submit(lambda: [problem]), client.get_executor(pure=False)
        slots = max(sum(client.nthreads().values()), 2)
        try:
            yield Workers(lambda opener, beta: executor.submit(_remote_total, shared, opener, beta), slots)
        finally:
            executor.shutdown(wait=False)
