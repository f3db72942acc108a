"""Rank openers, or pairs of them, exactly; or prove that they cannot beat a bound."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

import pandas as pd

from ..errors import WordleError, note, whole_number
from ..files.disk import PathLike
from ..files.notation import Opener, checked_opening, opening_words
from ..position import Position
from ..solver import rankings
from ..solver.checkpoint import VERSION_1_RULES, Finding, Journal, journal, path_of
from ..solver.cluster import Problem, dask_workers
from ..solver.guesses import by_promise
from ..solver.kernels.tables import IMPOSSIBLE
from ..solver.objective import Objective, conditions
from ..solver.solver import Solver
from ..solver.sweep import Cutoff, local_workers, openings, sweep
from ..wordlists import MAX_WORDS, WordLists, Words, identity, word_lists
from .catalogue import StrategyLike
from .strategy_openers import rank_played

DEFAULT_TOP = 20
_RECHECKED = 40


def rank_openers(
    words: Words = "original",
    openers: Opener = None,
    *,
    top: int | None = None,
    bound: float | None = None,
    hard: bool = False,
    guess_from: str | None = None,
    max_guesses: int | None = None,
    checkpoint: PathLike | bool = False,
    scheduler: str | None = None,
    objective: str | None = None,
    size: int = 1,
    strategy: StrategyLike | None = None,
    repeats: int | None = None,
    seed: int | None = None,
) -> pd.DataFrame:
    """Each of `openers`, or every allowed word, followed by perfect play for the `objective`; best first.

    Only the best `top` (20 when ranking all) and those that beat `bound` get exact figures. Any other's `status`
    says that its figures are bounds (`at least`, `at most`), or that it is `impossible` within `max_guesses`.

    With `size=2` it ranks pairs such as `parse+clint`: those given, those that start with the words given, or
    all. Pairs that a search ruled out get no row. `attrs["others"]` says what is proven of all that is not exact.
    `attrs["search"]` has the lists and rules in words.
    With a `strategy`, that plays after the opener: every answer, `repeats` times, with no limit on guesses.

    `checkpoint` is a file to resume from and add to, or True for one in the cache folder. `scheduler` is a Dask
    cluster's address.

    >>> rank_openers(openers=["crane", "salet"], strategy="entropy")["opener"].tolist()
    ['salet', 'crane']
    """
    start = Position.start(word_lists(words), hard=hard, guess_from=guess_from or "all")
    lists, size = start.words, whole_number("size", size, 1, 2)
    top = None if top is None else whole_number("top", top, 1, MAX_WORDS)
    chosen = _chosen(openers, lists, size)
    pairing = size == 2 and not (chosen and "+" in chosen[0])  # the second words are still to be found
    if strategy is not None:
        unused = {"bound": bound, "max_guesses": max_guesses, "scheduler": scheduler}
        _refuse(unused | {"objective": None if objective == "total" else objective}, "does not apply to a strategy")
        if pairing:
            raise WordleError("With a strategy, name the pairs to rank, such as parse+clint.")
        return rank_played(start, chosen, size, top, checkpoint, strategy, guess_from, repeats, seed)
    _refuse(
        {"repeats": repeats, "seed": seed}, "applies only with a strategy, since perfect play leaves nothing to chance"
    )

    lists.require_official("The exact solver")
    goal, rules = Objective.of(objective, lists, start.candidate_ids), start.options
    limit = goal.limit(max_guesses)
    top = top or (DEFAULT_TOP if bound is None and (pairing or not chosen) else None)
    cutoff = Cutoff(top, IMPOSSIBLE if bound is None else goal.cost(bound))
    ordered = not pairing or rules.hard or bool(chosen)
    header = identity(lists.provenance) | {"hard": rules.hard, "guess_from": rules.guess_from, "max_guesses": limit}
    header |= VERSION_1_RULES | {"objective": goal.identity, "size": size, "ordered": ordered}
    promising = {word: rank for rank, word in enumerate(by_promise(start))}
    queue = sorted(chosen, key=lambda opener: promising.get(opener, len(promising))) or list(promising)
    weighing, pairs = (goal.name, goal.deadline, goal.weights), (top, ordered) if pairing else None
    problem = Problem(lists.answers, lists.guesses, rules, weighing, limit, len(queue), pairs)
    asked = set(queue)

    def wanted(book: Journal) -> list[Finding]:
        if pairing:
            return [f for f in book.findings.values() if f.exact and f.opener.partition("+")[0] in asked]
        return [finding for finding in book.findings.values() if finding.opener in asked]

    with (
        journal(path_of(checkpoint, header), header, partial(_possible, goal, limit)) as book,
        Solver(start, goal, limit, openings=len(queue)) as solver,
    ):
        _recheck(book, wanted(book), solver)
        for finding in wanted(book):
            cutoff.add(finding)
        with dask_workers(problem, scheduler) if scheduler else local_workers(problem.trial(solver)) as workers:
            sweep(queue, cutoff, book, workers, pioneers=min(cutoff.missing, 1) if pairing else cutoff.missing)
        findings = [finding for finding in wanted(book) if not pairing or finding.cost < cutoff.value]
        table = rankings.searched(findings, cutoff.value, solver)
    count = len(queue)
    if pairing:
        count = (count * len(promising) - len(asked & promising.keys())) // (1 if ordered else 2)
    if rest := count - int((table["status"] == "exact").sum()):
        table.attrs["others"] = rankings.others(rest, "pairs" if size == 2 else "openers", cutoff.value, goal)
    if size == 1 and chosen and (goal.name, limit, rules.guess_from) == ("total", 6, "all"):
        table = rankings.among_all(table, lists, rules.hard)
    aim = {"total": "the least total", "weighted": "the least weighted mean"}.get(goal.name, f"the most {goal.name}")
    table.attrs["search"] = f"{rankings.setting('perfect play', size, lists)}, for {aim}, {conditions(rules, limit)}"
    return table


def _refuse(settings: dict[str, Any], reason: str) -> None:
    for name, value in settings.items():
        if value is not None:
            raise WordleError(f"{name} {reason}.")


def _chosen(openers: Opener, words: WordLists, size: int) -> list[str]:
    """The words, or the pairs joined by plus signs, without repeats."""
    if size == 1 and isinstance(openers, str) and "+" in openers:
        note("Each word is ranked by itself. To rank words that are joined by + as pairs, give --size 2.")
    if size == 1 or openers is None:
        named: list[tuple[str, ...]] = [(word,) for word in opening_words(openers)]
    else:
        items = re.split(r"[\s,]+", openers.strip()) if isinstance(openers, str) else openers
        named = [
            opening_words(item) for item in (items if isinstance(items, Sequence) else opening_words(items)) if item
        ]
    if openers is not None and not named:
        raise WordleError("The list of openers is empty.")
    if len(lengths := set(map(len, named))) > 1 or lengths - {1, 2}:
        raise WordleError("Name either pairs, such as parse+clint, or first words to find the best partners for.")
    return list(dict.fromkeys("+".join(checked_opening(opening, words)) for opening in named))


def _possible(goal: Objective, limit: int, finding: Finding) -> bool:
    """Whether a search could have found this."""
    answers = goal.words.coded.answer_ids
    known = all(word in goal.words.coded.index for word in finding.opener.split("+"))
    within = goal.floor(answers, 0) <= finding.cost <= goal.mass(answers) * limit
    return known and (within or not finding.exact)


def _recheck(book: Journal, wanted: list[Finding], solver: Solver) -> None:
    """A version 1 checkpoint has no checksums, so its first and its best findings are made again before any claim."""
    if book.checked:
        return
    best = sorted(wanted, key=lambda finding: (not finding.exact, finding.cost))
    sample = list(dict.fromkeys(wanted[:_RECHECKED] + best[:_RECHECKED]))
    with local_workers(openings(solver)) as workers:
        for finding, trial in [(one, workers.submit(one.opener, one.cost + one.exact)) for one in sample]:
            (again,) = trial.result()
            if again.exact != finding.exact or (again.exact and again.cost != finding.cost):
                raise WordleError(
                    f"{book.path} is damaged: {finding.opener} does not take {'' if finding.exact else 'at least '}"
                    f"{finding.cost:,} guesses. Delete that line to redo its opener."
                )
    if rest := len(wanted) - len(sample):
        note(f"{book.path} has no checksums. {len(sample)} lines were rechecked, and {rest:,} are taken as they stand.")
