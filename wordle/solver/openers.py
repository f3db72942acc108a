"""Rank openers, or pairs of them, exactly; or prove that they cannot beat a bound."""

import hashlib
import json
import re
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import pandas as pd

from ..engine.opening import Opener, checked_opening, opening_words
from ..engine.state import Rules
from ..errors import WordleError, whole_number
from ..position import Position
from ..system.files import PathLike
from ..system.machine import cache_folder
from ..system.progress import note
from ..words.lists import MAX_WORDS, WordLists, Words, identity
from . import rankings
from .checkpoint import VERSION_1_RULES, Finding, Journal, journal
from .cluster import Problem, dask_workers
from .guesses import by_promise
from .kernels.tables import IMPOSSIBLE
from .objective import Objective
from .solver import Solver
from .sweep import Cutoff, local_workers, openings, sweep

if TYPE_CHECKING:
    from ..engine.catalogue import StrategyLike

DEFAULT_TOP = 20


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
    objective: str = "total",
    size: int = 1,
    strategy: "StrategyLike | None" = None,
    repeats: int | None = None,
    seed: int | None = None,
) -> pd.DataFrame:
    """Each of `openers`, or every allowed word, followed by perfect play for the `objective`; best first.

    Only the best `top` (20 when ranking all) and those that beat `bound` get exact figures. Any other's `status`
    says that its figures are bounds (`at least`, `at most`), or that it is `impossible` within `max_guesses`.

    With `size=2` it ranks pairs such as `parse+clint`: those given, those that start with the words given, or
    all. Pairs that a search ruled out get no row. `attrs["others"]` says what is proven of all that is not exact.
    With a `strategy`, that plays after the opener: every answer, `repeats` times, with no limit on guesses.

    `checkpoint` is a file to resume from and add to, or True for one in the cache folder. `scheduler` is a Dask
    cluster's address.
    """
    start = Position.start(words, hard=hard, guess_from=guess_from or Rules.guess_from)
    lists, size = start.words, whole_number("size", size, 1, 2)
    top = None if top is None else whole_number("top", top, 1, MAX_WORDS)
    chosen = _chosen(openers, lists, size)
    if strategy is not None:
        unused = {"bound": bound, "max_guesses": max_guesses, "scheduler": scheduler}
        _refuse(unused | {"objective": None if objective == "total" else objective}, "does not apply to a strategy")
        if size == 2 and not (chosen and "+" in chosen[0]):
            raise WordleError("With a strategy, name the pairs to rank, such as parse+clint.")
        return _rank_played(
            start, chosen, top, checkpoint, strategy, guess_from, 1 if repeats is None else repeats, seed or 0
        )
    _refuse(
        {"repeats": repeats, "seed": seed}, "applies only with a strategy, since perfect play leaves nothing to chance"
    )

    goal, rules = Objective.of(objective, lists, start.state.ids), start.state.rules
    limit, pairing = goal.limit(max_guesses), size == 2 and not (chosen and "+" in chosen[0])
    top = top or (DEFAULT_TOP if bound is None and (pairing or not chosen) else None)
    cutoff = Cutoff(top, IMPOSSIBLE if bound is None else goal.cost(bound))
    ordered = not pairing or rules.hard or bool(chosen)
    header = identity(lists.provenance) | {"hard": rules.hard, "guess_from": rules.guess_from, "max_guesses": limit}
    header |= VERSION_1_RULES | {"objective": goal.identity, "size": size, "ordered": ordered}
    promising = {word: rank for rank, word in enumerate(by_promise(start))}
    queue = sorted(chosen, key=lambda opener: promising.get(opener, len(promising))) or list(promising)
    aim, pairs = (goal.name, goal.deadline, goal.weights), (top, ordered) if pairing else None
    problem = Problem(lists.answers, lists.guesses, rules, aim, limit, len(queue), pairs)
    asked = set(queue)

    def wanted(book: Journal) -> list[Finding]:
        if pairing:
            return [f for f in book.findings.values() if f.exact and f.opener.partition("+")[0] in asked]
        return [finding for finding in book.findings.values() if finding.opener in asked]

    with (
        journal(_checkpoint(checkpoint, header), header, partial(_possible, goal, limit)) as book,
        Solver(start.state, goal, limit, openings=len(queue)) as solver,
    ):
        _recheck(book, solver)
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
    return table


def _refuse(settings: dict[str, Any], reason: str) -> None:
    for name, value in settings.items():
        if value is not None:
            raise WordleError(f"{name} {reason}.")


def _chosen(openers: Opener, words: WordLists, size: int) -> list[str]:
    """The words, or the pairs joined by plus signs, without repeats."""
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


def _checkpoint(checkpoint: PathLike | bool, header: dict[str, Any]) -> PathLike | None:
    if not isinstance(checkpoint, bool):
        return checkpoint or None
    if not checkpoint:
        return None
    telling = {name: value for name, value in header.items() if (name, value) not in VERSION_1_RULES.items()}
    path = cache_folder() / f"openers-{hashlib.sha256(json.dumps(telling).encode()).hexdigest()[:16]}.jsonl"
    note(f"Checkpoint: {path}")
    return path


def _possible(goal: Objective, limit: int, finding: Finding) -> bool:
    """Whether a search could have found this."""
    answers = goal.words.coded.answer_ids
    known = all(word in goal.words.coded.index for word in finding.opener.split("+"))
    within = goal.floor(answers, 0) <= finding.cost <= goal.mass(answers) * limit
    return known and (within or not finding.exact)


def _recheck(book: Journal, solver: Solver) -> None:
    """A version 1 checkpoint has no checksums, so the best of its totals are found again before they are claimed."""
    best = sorted((finding for finding in book.unsealed if finding.exact), key=lambda finding: finding.cost)
    with local_workers(openings(solver)) as workers:
        for finding, again in [(one, workers.submit(one.opener, one.cost + 1)) for one in best[:DEFAULT_TOP]]:
            if again.result() != [finding]:
                raise WordleError(
                    f"{book.path} is damaged: {finding.opener} does not take {finding.cost:,} guesses. "
                    "Delete that line to redo its opener."
                )


def _rank_played(
    start: Position, chosen: list[str], top: int | None, checkpoint: PathLike | bool,
    strategy: "StrategyLike", guess_from: str | None, repeats: int, seed: int,
) -> pd.DataFrame:  # fmt: skip
    from ..engine.openers import OpenerTrial

    play = OpenerTrial(
        strategy, start.words, hard=start.hard or None, guess_from=guess_from, seed=seed, repeats=repeats
    )

    def trial(opener: str, beta: int) -> list[Finding]:
        figures = play(opener.split("+"))._asdict()
        return [Finding(opener, figures.pop("total"), True, figures)]

    header = identity(start.words.provenance) | {"hard": start.hard, "guess_from": guess_from}
    header |= VERSION_1_RULES | {"size": 2 if chosen and "+" in chosen[0] else 1, "strategy": play.provenance}
    queue = chosen or list(start.guesses)
    path = _checkpoint(checkpoint, header)
    with journal(path, header, lambda finding: bool(finding.figures)) as book, local_workers(trial) as workers:
        sweep(queue, Cutoff(None), book, workers, pioneers=0)
    table = rankings.played([book.findings[opener] for opener in queue])
    return table[table["rank"] <= top] if top else table
