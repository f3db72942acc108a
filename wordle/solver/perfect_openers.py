"""Rank openers, or pairs of them, by perfect play; or prove that they cannot beat a bound."""

from collections.abc import Sequence
from functools import partial

import pandas as pd

from ..feedback import TURNS
from ..files.disk import PathLike
from ..position import Position
from . import rankings
from .checkpoint import Finding, Journal, header_for, journal
from .cluster import dask_workers
from .guesses import by_promise
from .kernels.tables import IMPOSSIBLE
from .objective import Objective, conditions
from .problem import Partners, Problem, patterns_checksum
from .solver import Solver
from .sweep import Cutoff, local_workers, sweep

DEFAULT_TOP = 20


def rank_perfect(
    start: Position,
    named: list[str],
    size: int,
    *,
    top: int | None,
    bound: float | None,
    objective: str | None,
    max_guesses: int | None,
    checkpoint: PathLike | bool,
    scheduler: str | None,
) -> pd.DataFrame:
    """Rank the `named` openers, or else all. The other arguments are those of `rank_openers`."""
    words = start.words
    goal = Objective.of(objective, words, start.left.ids)
    limit = goal.limit(max_guesses)

    finds_partners = size == 2 and not any("+" in opener for opener in named)
    if top is None and bound is None and (finds_partners or not named):
        top = DEFAULT_TOP
    # Outside hard mode, a search of all pairs need try only the better order of each.
    ordered = not finds_partners or start.hard or bool(named)
    partners = Partners(top, ordered) if finds_partners else None
    queue = _most_promising_first(named, start)
    cutoff = Cutoff(top, IMPOSSIBLE if bound is None else goal.cost(bound))

    problem = Problem(
        answers=words.answers,
        guesses=words.guesses,
        rule=words.rule,
        rule_checksum=patterns_checksum(words),
        hard=start.hard,
        guess_from=start.options.guess_from,
        objective=goal.name,
        deadline=goal.deadline,
        weights=goal.weights,
        limit=limit,
        openers=len(queue),
        partners=partners,
    )
    header = header_for(
        words,
        problem.rule_checksum,
        hard=problem.hard,
        guess_from=problem.guess_from,
        max_guesses=limit,
        objective=goal.identity,
        size=size,
        ordered=ordered,
    )
    with (
        journal(checkpoint, header, partial(_possible, goal, limit)) as kept,
        Solver(start, goal, limit, openings=len(queue)) as solver,
    ):
        for finding in _asked_for(kept, queue, partners):
            cutoff.add(finding)
        # One first word has pairs enough to set the cutoff.
        pioneers = min(cutoff.missing, 1) if partners else cutoff.missing
        with dask_workers(problem, scheduler) if scheduler else local_workers(problem.trial(solver)) as workers:
            sweep(queue, cutoff, kept, workers, pioneers)
        findings = _asked_for(kept, queue, partners)
        if partners:
            findings = [pair for pair in findings if pair.cost < cutoff.value]
        table = rankings.searched(findings, cutoff.value, solver)

    tried = _count_pairs(queue, start.guesses, ordered) if partners else len(queue)
    if others := tried - int((table["status"] == "exact").sum()):
        table.attrs["others"] = rankings.others(others, "pairs" if size == 2 else "openers", cutoff.value, goal)
    as_stored = goal.name == "total" and limit == TURNS and problem.guess_from == "all"
    if named and size == 1 and as_stored:
        table = rankings.among_all(table, words, start.hard)
    setting = rankings.setting("perfect play", size, words)
    table.attrs["search"] = f"{setting}, for {rankings.aim(goal.name)}, {conditions(start.options, limit)}"
    return table


def _most_promising_first(named: list[str], start: Position) -> list[str]:
    """The sooner good openers are found, the less work the others take."""
    promising = by_promise(start)
    if not named:
        return promising
    places = {word: place for place, word in enumerate(promising)}
    return sorted(named, key=lambda opener: places.get(opener, len(places)))


def _asked_for(kept: Journal, queue: list[str], partners: Partners | None) -> list[Finding]:
    """The findings that bear on this run. The journal may hold others, from runs that named other openers."""
    asked = set(queue)
    findings = kept.findings.values()
    if partners:
        return [pair for pair in findings if pair.exact and pair.opener.partition("+")[0] in asked]
    return [finding for finding in findings if finding.opener in asked]


def _count_pairs(firsts: list[str], seconds: Sequence[str], ordered: bool) -> int:
    with_itself = len(set(firsts) & set(seconds))
    count = len(firsts) * len(seconds) - with_itself
    return count if ordered else count // 2


def _possible(goal: Objective, limit: int, finding: Finding) -> bool:
    """Whether a search could have found this."""
    if not all(word in goal.words.coded.index for word in finding.opener.split("+")):
        return False
    answers = goal.words.coded.answer_ids
    return not finding.exact or goal.floor(answers, 0) <= finding.cost <= goal.mass(answers) * limit
