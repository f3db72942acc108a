"""Go through openers, costing exactly only those that can still be among the best."""

import bisect
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from ..display.progress import progress
from ..errors import note
from ..files.notation import split_opening
from ..patterns.threads import thread_count
from .checkpoint import Finding, Journal
from .kernels.tables import IMPOSSIBLE
from .solver import Solver

Trial = Callable[[str, int], list[Finding]]  # given an opener and a cutoff; the opener's own finding comes last


class Workers(NamedTuple):
    submit: Callable[[str, int], "Future[list[Finding]]"]  # a trial
    slots: Callable[[], int]  # how many can run at once, which may change


class Cutoff:
    """The cost from which an opener needs no exact figure. It falls as good openers are found."""

    def __init__(self, top: int | None, bound: int = IMPOSSIBLE) -> None:
        self.top = top
        self._bound = bound
        self._costs: list[int] = []
        self._counted: set[str] = set()

    def add(self, finding: Finding) -> None:
        if finding.exact and finding.opener not in self._counted:
            self._counted.add(finding.opener)
            bisect.insort(self._costs, finding.cost)

    @property
    def missing(self) -> int:
        """How many more exact costs it takes to fill the top."""
        return max((self.top or 0) - len(self._costs), 0)

    @property
    def value(self) -> int:
        if self.top is None or self.missing:
            return self._bound
        return min(self._bound, self._costs[self.top - 1] + 1)  # ties for the last place are ranked too


def openings(solver: Solver) -> Trial:
    """Costs one word, or words joined by plus signs."""

    def trial(opener: str, beta: int) -> list[Finding]:
        cost = solver.cost(split_opening(opener, solver.position.words.length), beta)
        return [Finding(opener, cost, cost < beta)]

    return trial


def pairs(solver: Solver, top: int | None, ordered: bool) -> Trial:
    """Costs the pairs that start with a word.

    Outside hard mode, a pair's order matters only to the two words themselves, so the one that is worth more as an
    answer goes first. Unless `ordered`, a word is therefore tried only before those that are worth no more.
    """
    words = solver.position.words
    guesses = solver.position.allowed.ids
    answers = solver.position.left.ids
    # Each word's place in order of worth: the answers, heaviest first, and then the other words.
    standing = np.arange(len(words.guesses)) + len(words.guesses)
    standing[solver.objective.in_order(answers)] = np.arange(len(answers))
    whole = openings(solver)

    def trial(first: str, beta: int) -> list[Finding]:
        own = words.coded.index[first]
        partners = guesses != own if ordered else standing[guesses] > standing[own]
        lows = solver.second_bounds(first, partners, beta)
        cutoff = Cutoff(top, beta)
        found = []
        for at in np.argsort(lows, kind="stable"):
            if lows[at] >= cutoff.value:
                break
            found += whole(f"{first}+{words.guesses[guesses[at]]}", cutoff.value)
            cutoff.add(found[-1])
        found = [pair for pair in found if pair.cost < cutoff.value]
        excepted = {"except": [pair.opener for pair in found]} if found else None
        return [*found, Finding(first, cutoff.value, False, excepted)]

    return trial


@contextmanager
def local_workers(trial: Trial) -> Iterator[Workers]:
    pool = ThreadPoolExecutor(thread_count(), "wordle")
    try:
        yield Workers(lambda opener, beta: pool.submit(trial, opener, beta), thread_count)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def sweep(openers: Sequence[str], cutoff: Cutoff, kept: Journal, workers: Workers, pioneers: int) -> None:
    """Settle each opener into the journal.

    The first `pioneers` are to set the cutoff, and the rest wait for them: a poor opener that set out with
    no cutoff would take far longer than all the others together.
    """

    def settled(opener: str) -> bool:
        known = kept.findings.get(opener)
        if known is None or any(pair not in kept.findings for pair in (known.figures or {}).get("except", ())):
            return False
        return known.exact or known.cost >= cutoff.value

    waiting = deque(opener for opener in openers if not settled(opener))
    if done := len(openers) - len(waiting):
        note(f"Resuming: {done:,} of {len(openers):,} openers are already settled.")
    running: set[Future[list[Finding]]] = set()
    started = 0
    with progress("openers", len(openers), "openers", initial=done, smoothing=0.05) as bar:
        while waiting or running:
            room = 2 * workers.slots()
            while waiting and len(running) < room and not (running and started == pioneers):
                opener = waiting.popleft()
                if settled(opener):  # the cutoff has fallen to an earlier run's bound
                    bar.update()
                else:
                    running.add(workers.submit(opener, cutoff.value))
                    started += 1
            bar.update(0)
            finished, running = wait(running, timeout=0.1, return_when=FIRST_COMPLETED)
            for future in finished:
                kept.add(future.result())
                for finding in future.result():
                    cutoff.add(finding)
                bar.update()
