"""Run a sweep for perfect play, from its checkpoint if it has one, on this machine or on a cluster."""

from collections.abc import Sequence
from functools import partial

from ..files.disk import PathLike
from ..files.notation import split_opening
from .checkpoint import Finding, Header, Journal, header_for, journal
from .cluster import dask_workers
from .problem import Partners, Problem, patterns_checksum
from .solver import Solver
from .sweep import Cutoff, local_workers, sweep


def sweep_perfectly(
    solver: Solver,
    queue: Sequence[str],
    cutoff: Cutoff,
    checkpoint: PathLike | bool,
    scheduler: str | None = None,
    partners: Partners | None = None,
) -> list[Finding]:
    """Settle the openers in order, and return their findings. With `partners`, return those of their best pairs."""
    problem = _problem(solver, len(queue), partners)
    size = 2 if partners or len(queue[0]) > solver.position.words.length else 1
    with journal(checkpoint, _header(solver, problem, size), partial(_possible, solver)) as kept:
        for finding in _asked_for(kept, queue, partners):
            cutoff.add(finding)
        # One first word has pairs enough to set the cutoff.
        pioneers = min(cutoff.missing, 1) if partners else cutoff.missing
        with dask_workers(problem, scheduler) if scheduler else local_workers(problem.trial(solver)) as workers:
            sweep(queue, cutoff, kept, workers, pioneers)
        return _asked_for(kept, queue, partners)


def _problem(solver: Solver, openers: int, partners: Partners | None) -> Problem:
    start = solver.position
    words = start.words
    goal = solver.objective
    return Problem(
        answers=words.answers,
        guesses=words.guesses,
        rule=words.rule,
        rule_checksum=patterns_checksum(words),
        hard=start.hard,
        guess_from=start.options.guess_from,
        objective=goal.name,
        deadline=goal.deadline,
        weights=goal.weights,
        limit=solver.left,
        openers=openers,
        partners=partners,
    )


def _header(solver: Solver, problem: Problem, size: int) -> Header:
    objective = solver.objective.identity
    if solver.breadth:  # such costs prove nothing, so no other search may take them up
        objective += f" with breadth {solver.breadth}"
    return header_for(
        solver.position.words,
        problem.rule_checksum,
        hard=problem.hard,
        guess_from=problem.guess_from,
        max_guesses=problem.limit,
        objective=objective,
        size=size,
        ordered=problem.partners.ordered if problem.partners else True,
    )


def _asked_for(kept: Journal, queue: Sequence[str], partners: Partners | None) -> list[Finding]:
    """The findings that bear on this run. The journal may hold others, from runs that named other openers."""
    asked = set(queue)
    findings = kept.findings.values()
    if partners:
        return [pair for pair in findings if pair.exact and pair.opener[: len(queue[0])] in asked]
    return [finding for finding in findings if finding.opener in asked]


def _possible(solver: Solver, finding: Finding) -> bool:
    """Whether a search could have found this."""
    goal = solver.objective
    if not all(word in goal.words.coded.index for word in split_opening(finding.opener, goal.words.length)):
        return False
    answers = goal.words.coded.answer_ids
    return not finding.exact or goal.floor(answers, 0) <= finding.cost <= goal.mass(answers) * solver.left
