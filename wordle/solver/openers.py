"""Rank openers exactly, or prove that they cannot beat a bound."""

import bisect
import hashlib
import json
from collections import deque
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait

import pandas as pd

from ..engine.opening import Opener, opening_words
from ..errors import WordleError, whole_number
from ..position import Position
from ..system.files import PathLike, cache_folder
from ..system.progress import note, progress
from ..words.lists import MAX_WORDS, Words, identity
from .checkpoint import Finding, Journal, journal
from .kernels.bounds import IMPOSSIBLE
from .solution import by_promise, check_limits
from .workers import Problem, Workers, dask_workers, local_workers

DEFAULT_TOP = 20


class _Cutoff:
    """The total from which an opener needs no exact figure. It falls as good openers are found."""

    def __init__(self, top: int | None, bound: int | None) -> None:
        self.top, self.bound = top, bound or IMPOSSIBLE
        self.totals: list[int] = []

    def add(self, finding: Finding) -> None:
        if finding.exact:
            bisect.insort(self.totals, finding.total)

    @property
    def value(self) -> int:
        if self.top is None or len(self.totals) < self.top:
            return self.bound
        return min(self.bound, self.totals[self.top - 1] + 1)  # ties for the last place are ranked too


def rank_openers(
    words: Words = "original",
    openers: Opener = None,
    *,
    top: int | None = None,
    bound: int | None = None,
    hard: bool = False,
    guess_from: str = "all",
    max_guesses: int = 6,
    checkpoint: PathLike | bool = False,
    scheduler: str | None = None,
) -> pd.DataFrame:
    """The least total from each of `openers`, or from every allowed word, best first.

    Only the best `top` (20 when ranking all) and those under `bound` are totalled exactly. The `status`
    of any other is `at least` its total, or `impossible` within `max_guesses`. `checkpoint` is a file to
    resume from and add to, or True for one in the cache folder. `scheduler` is a Dask cluster's address.
    """
    check_limits(max_guesses)
    start = Position.start(words, hard=hard, guess_from=guess_from)
    lists, rules = start.words, start.state.rules
    top = None if top is None else whole_number("top", top, 1, MAX_WORDS)
    bound = None if bound is None else whole_number("bound", bound, 1, IMPOSSIBLE)
    chosen = list(dict.fromkeys(map(lists.check, opening_words(openers))))
    if openers is not None and not chosen:
        raise WordleError("The list of openers is empty.")
    cutoff = _Cutoff(top or (None if chosen or bound else DEFAULT_TOP), bound)
    header = identity(lists.provenance)
    header |= {"hard": rules.hard, "guess_from": guess_from, "max_guesses": int(max_guesses)}
    if checkpoint is True:
        digest = hashlib.sha256(json.dumps(header).encode()).hexdigest()
        checkpoint = cache_folder() / f"openers-{digest[:16]}.jsonl"
        note(f"Checkpoint: {checkpoint}")
    problem = Problem(" ".join(lists.answers), " ".join(lists.guesses), rules, max_guesses)
    with (
        journal(checkpoint or None, header) as book,
        dask_workers(problem, scheduler) if scheduler else local_workers(problem) as workers,
    ):
        chosen = chosen or by_promise(start)
        _sweep(chosen, cutoff, book, workers)
    return _table([book.findings[opener] for opener in chosen], cutoff.value, len(lists.answers))


def _sweep(openers: Sequence[str], cutoff: _Cutoff, book: Journal, workers: Workers) -> None:
    def settled(opener: str) -> bool:
        known = book.findings.get(opener)
        return known is not None and (known.exact or known.total >= cutoff.value)

    for opener in openers:
        if opener in book.findings:
            cutoff.add(book.findings[opener])
    waiting = deque(opener for opener in openers if not settled(opener))
    if done := len(openers) - len(waiting):
        note(f"Resuming: {done:,} of {len(openers):,} openers are already settled.")
    running: dict[Future[int], tuple[str, int]] = {}
    with progress("openers", len(openers), "openers", initial=done, smoothing=0.05) as bar:
        while waiting or running:
            while waiting and len(running) < 2 * workers.slots:
                opener = waiting.popleft()
                if settled(opener):  # the cutoff has fallen to an earlier run's bound
                    bar.update()
                else:
                    running[workers.submit(opener, cutoff.value)] = opener, cutoff.value
            bar.update(0)
            for future in wait(running, timeout=0.1, return_when=FIRST_COMPLETED).done:
                (opener, beta), total = running.pop(future), future.result()
                book.add(Finding(opener, total, total < beta))
                cutoff.add(book.findings[opener])
                bar.update()


def _table(findings: list[Finding], cutoff: int, answers: int) -> pd.DataFrame:
    """How far past the cutoff a proof went depends on timing, so every such row shows the cutoff itself."""
    table = pd.DataFrame(sorted((min(f.total, cutoff), f.opener) for f in findings), columns=["total", "opener"])
    exact = table["total"] < cutoff
    totals = table["total"].astype("Int64").mask(table["total"] >= IMPOSSIBLE)
    return pd.DataFrame(
        {
            "rank": table["total"].rank(method="min").astype("Int64").where(exact),
            "opener": table["opener"],
            "status": exact.map({True: "exact", False: "at least" if cutoff < IMPOSSIBLE else "impossible"}),
            "total": totals,
            "mean": totals / answers,
        }
    )
